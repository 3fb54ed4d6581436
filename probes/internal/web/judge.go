package web

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/internal/wording"
)

// soon is the longest wait, for a cache to expire or a server to wake, that makes a claim pending rather than false.
const soon = 10 * time.Minute

func wantsRedirect(want claims.Expect) bool {
	return want.State == claims.Redirects || want.Status/100 == 3 && want.Status != http.StatusNotModified
}

// judge compares what was found with the claim, and says so if a cache gave the answer that contradicts it.
func (v *visit) judge(claim claims.Claim) finding.Finding {
	found := v.compare(claim)
	if age, left := v.cached(); found.Status == finding.Failed && age > 0 {
		found.Reason += "; this copy came from a cache and is " + age.String() + " old"
		if left > 0 && left <= soon {
			found.Status = finding.Pending
		}
	}
	return found
}

func (v *visit) compare(claim claims.Claim) finding.Finding {
	want := claim.Expect
	switch {
	case wantsRedirect(want) && len(v.hops) > 0:
		return v.judgeRedirect(claim)
	case v.walled():
		return finding.Unknownf("it leads to a sign-in page")
	case v.loops() && !slices.ContainsFunc(v.hops, func(h hop) bool { return h.cookie }):
		return finding.Failedf("it redirects in a loop")
	case v.StatusCode == want.Status && want.Status/100 != 2:
		return v.judgeContent(claim)
	case v.StatusCode/100 != 2 && want.Status == 0 && v.isErrorPage(claim.Quote):
		return finding.Unknownf("%s, which may be the error page that is meant", v.status())
	case v.StatusCode/100 != 2:
		return v.judgeError(claim)
	case wantsRedirect(want) || want.Status != 0 && want.Status != v.StatusCode:
		return v.judgeUnexpectedPage(claim)
	}
	return v.judgePage(claim)
}

// judgePage judges a success, which may still be the wrong page.
func (v *visit) judgePage(claim claims.Claim) finding.Finding {
	switch {
	case v.bounced():
		return v.judgeBounce()
	case v.isErrorPage(claim.Quote):
	case len(v.hops) > 0 && wording.Among("404 notfound", segments(v.landed())...):
		return finding.Failedf("it redirects to %s", show(v.landed()))
	case len(claim.Expect.Contains) > 0: // the text tells whether it is the right page
	case v.page.notFound:
		return finding.Failedf("%s, but the page says that it was not found", v.status())
	case v.showsNotice(claim.Quote):
		return finding.Unknownf("%s, but the page says %q", v.status(), v.page.notice)
	case site(v.asked) == site(v.landed()) && !isHome(v.asked) && strings.HasPrefix(bare(v.asked), bare(v.landed())+"/") && v.landed().RawQuery == "":
		return finding.Unknownf("it redirects up to %s", show(v.landed()))
	}
	return v.judgeContent(claim)
}

// showsNotice reports whether the page is a notice, and not one that the claim or the address leads one to expect.
func (v *visit) showsNotice(quote string) bool {
	if v.page.notice == signIn {
		return v.page.password && !isSignIn(v.asked) && !isHome(v.asked)
	}
	return !strings.Contains(phrase(quote+" "+v.asked.Path), v.page.notice)
}

func (v *visit) judgeContent(claim claims.Claim) finding.Finding {
	if len(claim.Expect.Contains) == 0 {
		return finding.Verifiedf("%s", v.status())
	}
	found, prose := v.judgeText(claim.Expect.Contains), claim.Quote
	for _, text := range claim.Expect.Contains {
		prose = strings.ReplaceAll(prose, text, "")
	}
	if found.Status == finding.Failed && isConditional(prose) {
		return finding.Unknownf("%s to a plain request", found.Reason)
	}
	return found
}

func (v *visit) judgeRedirect(claim claims.Claim) finding.Finding {
	want, first := claim.Expect, v.hops[0].status
	i := slices.IndexFunc(v.hops, func(h hop) bool { return leadsTo(h.to, want.Into) })
	permanent := func(status int) bool {
		return status == http.StatusMovedPermanently || status == http.StatusPermanentRedirect
	}
	switch {
	case i < 0 && (v.walled() || v.page.shell || v.page.refreshes || isConditional(claim.Quote)):
		return finding.Unknownf("it redirects to %s, but may go on from there in a browser", show(v.landed()))
	case i < 0:
		return finding.Failedf("it redirects to %s", show(v.landed()))
	case want.Status/100 == 3 && !slices.ContainsFunc(v.hops, func(h hop) bool { return h.status == want.Status }):
		if permanent(first) == permanent(want.Status) || len(v.hops) == 1 && samePath(v.asked, v.landed()) {
			return finding.Unknownf("it redirects with %d, not %d", first, want.Status)
		}
		return finding.Failedf("it redirects with %d, not %d", first, want.Status)
	case len(want.Contains) > 0 && v.StatusCode/100 == 2:
		return v.judgeContent(claim)
	case len(want.Contains) > 0:
		return v.judgeError(claim)
	}
	return finding.Verifiedf("%d to %s", v.hops[i].status, show(v.hops[i].to))
}

// judgeError judges an answer that is neither a page nor the status that was claimed.
func (v *visit) judgeError(claim claims.Claim) finding.Finding {
	wait, _ := strconv.Atoi(v.Header.Get("Retry-After"))
	switch code := v.StatusCode; {
	case code/100 == 3:
		return finding.Unknownf("%s, which only a browser can follow", v.status())
	case code == http.StatusNotFound || code == http.StatusGone:
		return v.judgeAbsence(claim)
	case code < http.StatusInternalServerError, code > 599, code == http.StatusNotImplemented,
		code == http.StatusNetworkAuthenticationRequired, v.Header.Get("Cf-Mitigated") != "":
		return finding.Unknownf("%s: the server won't show it to this kind of request", v.status())
	case code == http.StatusServiceUnavailable && wait > 0 && wait <= 60:
		return finding.Pendingf("%s: the server asks for %d seconds", v.status(), wait)
	case namesMethod(claim.Quote) && code == http.StatusInternalServerError:
		return finding.Unknownf("%s, but only GET was tried", v.status())
	}
	return finding.Failedf("%s", v.status())
}

// judgeUnexpectedPage judges a success where another status or a redirect was claimed.
func (v *visit) judgeUnexpectedPage(claim claims.Claim) finding.Finding {
	want, p := claim.Expect, v.page
	said := "a redirect"
	if want.Status != 0 {
		said = strconv.Itoa(want.Status)
	}
	switch {
	case p.shell || p.refreshes || p.notFound || p.password || wantsRedirect(want) && strings.Contains(p.code, "location"):
		return finding.Unknownf("%s, not %s, but a browser may show otherwise", v.status(), said)
	case isConditional(claim.Quote), !wantsRedirect(want) && !slices.Contains([]int{401, 403, 404, 410}, want.Status):
		return finding.Unknownf("%s, not %s, but that may take another kind of request", v.status(), said)
	case v.bounced():
		return finding.Unknownf("it redirects to the home page, and gives no %s", said)
	}
	return finding.Failedf("%s, not %s", v.status(), said)
}

// bounced reports whether a deep link led to its own site's front page.
func (v *visit) bounced() bool {
	return !isHome(v.asked) && isHome(v.landed()) && site(v.asked) == site(v.landed()) && v.asked.Port() == v.landed().Port()
}

func (v *visit) judgeBounce() finding.Finding {
	switch to := v.landed(); {
	case to.Fragment != "" || to.RawQuery != "":
		return finding.Unknownf("it redirects to a view of the home page")
	case wording.Among("account admin app billing cart checkout console dashboard login logout me my portal profile settings", segments(v.asked)...):
		return finding.Unknownf("it redirects to the home page, as it may for anyone not signed in")
	}
	return finding.Failedf("it redirects to the home page")
}
