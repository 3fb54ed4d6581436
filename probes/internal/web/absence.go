package web

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/internal/wording"
)

// judgeAbsence fails a 404 or 410, unless honest servers give one for this kind of address.
func (v *visit) judgeAbsence(claim claims.Claim) finding.Finding {
	route := slices.DeleteFunc(segments(v.asked), func(part string) bool {
		return part == "api" || len(part) <= 3 && strings.TrimRight(part, "0123456789") == "v"
	})
	want := claim.Expect
	switch {
	case want.Status == http.StatusNotFound || want.Status == http.StatusGone:
		return finding.Unknownf("%s, not %d", v.status(), want.Status)
	case strings.Contains(v.page.source, "DEPLOYMENT_NOT_FOUND"): // Vercel's own answer, so not the app's
	case namesMethod(claim.Quote), want.Status > http.StatusOK && !wantsRedirect(want), v.takesInput(route, claim.Quote):
		return finding.Unknownf("%s, but only GET was tried", v.status())
	case want.Status == 0 && len(want.Contains) == 0 && v.isBase(route, claim.Quote):
		return finding.Unknownf("the server answers, but has nothing at its base address (%d)", v.StatusCode).
			WithHint("name an address that answers GET, such as a health check")
	case v.page.shell && !v.page.notFound:
		return finding.Unknownf("%s, but with an app that may draw the page in a browser", v.status())
	}
	return finding.Failedf("%s", v.status())
}

// takesInput reports whether the address seems to be for POST alone. Express and others then say 404 to a GET, not 405.
// route is its path without /api and a version.
func (v *visit) takesInput(route []string, quote string) bool {
	if len(route) == 0 || wording.Says(v.asked.Host+v.asked.Path, "blog changelog doc docs guide guides help reference") {
		return false
	}
	isAPI := wording.Says(v.asked.Host+v.asked.Path, "api functions") || wording.Says(quote, "api endpoint handler route")
	return wording.Among("auth graphql hook hooks ingest mcp oauth rpc socket trpc ws", route[0]) || wording.Among("callback webhook webhooks", route...) ||
		isAPI && (wording.Says(quote, "accepts accepting form handler receives receiving submissions webhook") ||
			wording.Says(v.asked.Path, "add charge chat checkout completions contact create delete events generate import login logout notify pay "+
				"predict refresh refund register reset send signin signup submit subscribe sync token track trigger update upload verify"))
}

// isBase reports whether the address seems to be the one that an API's routes start from, which need hold nothing itself.
func (v *visit) isBase(route []string, quote string) bool {
	if len(route) > 0 {
		return wording.Says(strings.ReplaceAll(quote, v.asked.Path, ""), "base mounted prefix") || wording.Mentions(quote, "under http", "under /", "under `")
	}
	return len(segments(v.asked)) > 0 || v.asked.Port() != "" || strings.Contains(v.Header.Get("Content-Type"), "json") ||
		wording.Says(quote+" "+v.asked.Host, "api backend bucket cdn endpoint function gateway lambda proxy registry server service webhook worker")
}

// isErrorPage reports whether the claim is about a page whose purpose is to report an error.
func (v *visit) isErrorPage(quote string) bool {
	return wording.Among("404 500 503 notfound", segments(v.asked)...) ||
		wording.Mentions(phrase(quote), "404 page", "500 page", "found page", "error page", "maintenance page", "maintenance mode")
}

// mayBeHidden reports whether address is on a host that answers 404 for what a stranger may not see.
// On a forge, a repository that is public hides nothing but its drafts and settings.
func (p *Prober) mayBeHidden(ctx context.Context, address *url.URL) bool {
	host, parts := site(address), strings.Split(address.Path, "/")
	if wording.Among("github.com gitlab.com bitbucket.org codeberg.org", host) {
		return len(parts) < 5 || wording.Among("releases security settings", parts[3]) || !p.serves(ctx, address, strings.Join(parts[:3], "/"))
	}
	return slices.ContainsFunc(strings.Fields("github.com githubusercontent.com docs.google.com drive.google.com notion.so atlassian.net "+
		"figma.com hub.docker.com huggingface.co pkg.go.dev vercel.com"), func(hider string) bool {
		return host == hider || strings.HasSuffix(host, "."+hider)
	})
}
