package web

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"verify/probes/internal/wording"
)

// What an address tells by its shape alone.

// segments returns the parts of a path without their separators and extensions: /Sign-In.php gives "signin".
func segments(u *url.URL) []string {
	var list []string
	for part := range strings.SplitSeq(u.Path, "/") {
		if part != "" {
			list = append(list, strings.Join(wording.Words(strings.TrimSuffix(part, path.Ext(part))), ""))
		}
	}
	return list
}

// isOneTime reports whether fetching u might use it up, or act in someone's name.
func isOneTime(u *url.URL) bool {
	for name := range u.Query() {
		name = strings.Join(wording.Words(name), "")
		if strings.HasSuffix(name, "token") || wording.Among("tokenhash otp oobcode nonce ticket magic unsubscribe", name) {
			return true
		}
	}
	acts := false
	for part := range strings.SplitSeq(u.Path, "/") {
		if acts && looksSecret(part) {
			return true
		}
		acts = acts || wording.Says(part, "accept activate activation approve auth callback cancel confirm confirmation invitation invitations invite "+
			"invites login logout magic magiclink optout recover redeem reset signin signout unsub unsubscribe verification verify")
		acts = acts || wording.Among("sign-in sign_in opt-out", strings.ToLower(part))
	}
	for name := range u.Query() {
		if acts && !isReturnAddress(name) {
			return true
		}
	}
	return false
}

// looksSecret tells a random key from words: it has a long unbroken run, or one with several digits.
func looksSecret(part string) bool {
	return slices.ContainsFunc(wording.Words(part), func(word string) bool {
		return len(word) >= 20 || len(word) >= 5 && strings.IndexFunc(word, unicode.IsDigit) < strings.LastIndexFunc(word, unicode.IsDigit)
	})
}

// isReturnAddress reports whether a parameter says where to go after signing in.
func isReturnAddress(name string) bool {
	name = strings.Join(wording.Words(name), "")
	return strings.HasPrefix(name, "redirect") || strings.HasPrefix(name, "return") || wording.Among("next continue callbackurl from rd", name)
}

func isSignIn(u *url.URL) bool {
	for name, values := range u.Query() {
		if isReturnAddress(name) && strings.Contains(values[0], "/") {
			return true
		}
	}
	host := wording.Words(u.Hostname())
	return wording.Among("auth authenticate authorize authwall consent login logon oauth oauth2 password saml servicelogin session sessions signin signup sso ssoapi wplogin", segments(u)...) ||
		len(host) > 2 && wording.Among("accounts auth id idp login signin sso", host[0]) || wording.Among("auth0 cloudflareaccess okta", host...)
}

// isTemplate reports whether the address stands for many: /orders/:id, /{slug}, /*.
func isTemplate(address string) bool {
	return strings.ContainsAny(address, "{}<>*…") || strings.Contains(address, "/...") || strings.Contains(address, "/[") && !strings.Contains(address, "//[") ||
		strings.Contains(address, "/:") || strings.Contains(address, "/$")
}

// isHome reports whether u is a site's front page, in any language.
func isHome(u *url.URL) bool {
	parts := slices.DeleteFunc(strings.Split(strings.ToLower(u.Path), "/"), func(part string) bool {
		return wording.Among("index default home", strings.TrimSuffix(part, path.Ext(part))) || part == ""
	})
	return len(parts) == 0 || len(parts) == 1 && isLocale(parts[0])
}

func isLocale(part string) bool {
	return len(part) == 5 && strings.ContainsAny(part[2:3], "-_") ||
		wording.Among("ar cs da de el en es fi fr he hi hu it ja ko nb nl no pl pt ro ru sv th tr uk us vi zh", part)
}

func site(u *url.URL) string { return strings.TrimPrefix(strings.ToLower(u.Hostname()), "www.") }

// bare returns a path without the endings that servers add and drop at will.
func bare(u *url.URL) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(u.Path), ".html"), "/index"), "/")
}

func samePath(a, b *url.URL) bool { return site(a) == site(b) && bare(a) == bare(b) }

// leadsTo reports whether u is the place that a message calls into: a URL, a host, or the end of a path.
// Any u will do if into is no address.
func leadsTo(u *url.URL, into string) bool {
	if !strings.ContainsAny(into, "./") {
		return true
	}
	if !strings.Contains(into, "://") && !strings.HasPrefix(into, "/") {
		return leadsTo(u, "//"+into) || leadsTo(u, "/"+into)
	}
	want, err := url.Parse(into)
	switch {
	case err != nil:
		return true
	case want.Scheme == "https" && u.Scheme != "https", want.Host != "" && site(want) != site(u),
		strings.HasPrefix(want.Host, "www.") && !strings.HasPrefix(u.Host, "www."):
		return false
	case bare(want) == "":
		return isHome(u) || want.Path == "" // a bare host stands for any page on it
	}
	return strings.HasSuffix(bare(u), bare(want))
}

// show words an address that a server chose. It is kept short, since the reason may be handed to an agent.
func show(u *url.URL) string {
	return fmt.Sprintf("%.80s", &url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path})
}
