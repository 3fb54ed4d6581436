package claims

import (
	"net/http"
	"slices"
	"strings"
)

// urls finds addresses said to be live, to answer with a status, to show a text or to redirect.
func (r *reader) urls(c *clause) {
	named := false
	for n := range c.nouns(webURL, host, route) {
		if expect, ok := r.urlState(n); ok && n.isWeb() {
			named = true
			for _, target := range n.addresses() {
				// A site that introduces a list of its pages need have no front page.
				introduces := n.isBareSite() && c.sentence.last().key == ":"
				expect.Implied = expect.Implied || introduces || isLocal(target) && c.sentence.has(otherMachines)
				r.claim(c, URL, target, expect)
			}
		}
	}
	if !named && c.saysDeployed() && !c.toks.has(earlier) && registryIn(c.toks) == "" {
		r.claim(c, URL, "", Expect{})
	}
	r.deployed = r.deployed || c.saysDeployed() || c.verb().key == "live" || c.did(published)
}

func (c *clause) saysDeployed() bool {
	promoted := c.verb().in("promoted shipped pushed released") && c.byAgent() && c.toks.hasPair("to", "production prod staging") && c.comment() != nil
	return promoted || c.did(deployed) && c.isAboutWork() || (c.act() == passed || c.verb().in(doneWords)) && c.subject().has("deployment deploy rollout")
}

// isWeb reports whether the noun is a web address that no other kind of claim covers.
func (n noun) isWeb() bool {
	switch n.form {
	case webURL:
		_, _, release := parsePackagePage(n.text)
		placeholder := slices.ContainsFunc(strings.Fields(placeholders), func(s string) bool { return strings.Contains(n.text, s) })
		return release == "" && !placeholder && !strings.HasSuffix(n.text, "//")
	case host:
		return registryIn(tokens{n.token}) == "" && !strings.HasPrefix(n.text, "github.com") && n.near(1).form != version
	default:
		first, _, _ := strings.Cut(n.text[1:], "/")
		return first != "" && !systemFolders.has(strings.ToLower(first))
	}
}

// urlState returns what is claimed of an address.
func (r *reader) urlState(n noun) (Expect, bool) {
	c := n.clause
	if n.isPast() {
		return Expect{}, false
	}
	if n.isAnswering() {
		if expect, ok := c.answer(); ok {
			return expect, true
		}
	}
	switch {
	case n.isRedirectArrow():
		return Expect{State: Redirects, Into: n.near(2).address()}, true
	case n.isTakenDown():
		return Expect{Status: http.StatusNotFound}, true
	case n.form == route:
		return Expect{}, n.isLivePath()
	case n.deed.is(live, deployed, published, ready) && n.isSite():
		return Expect{Contains: c.shownTexts(), Implied: n.deed == ready && !c.frame.report}, !r.isGenerallyTrue(n)
	case c.pointsAtResult(), c.isInvitation():
		return Expect{Contains: c.shownTexts()}, r.isShown(n)
	case c.head < 0:
		return r.loneAddress(n)
	case n.wasFetched():
		return Expect{Status: http.StatusOK}, true
	}
	return Expect{Contains: c.shownTexts()}, n.isSite() && r.isPutOnline(n)
}

// isReference reports whether the reader is sent to an address to read up on something.
func (c *clause) isReference() bool {
	return c.toks.has("for") || c.sentence[0].key == "for" || c.sentence.has(references)
}

// isRedirectArrow reports whether an address is the first of "A → B (301)" or "redirected A to B".
func (n noun) isRedirectArrow() bool {
	if !n.isAddress() || !n.near(1).in("→ to") || !n.near(2).is(webURL, host, route) {
		return false
	}
	code, _ := n.near(3).counts()
	return code/100 == 3 || n.verb == "redirected"
}

// isTakenDown reports whether an address is said to have been removed, with no word of what it does now.
func (n noun) isTakenDown() bool {
	c := n.clause
	alone := n.isDirect() && c.object().all(adverbs) && c.sentence.first(count).text == "" && !c.sentence.has("redirects redirecting")
	return n.form == webURL && n.deed == deleted && alone && c.frame.report && c.sentence.has("down offline")
}

// isFormer reports whether an address is given as the one that was left: "instead of URL", "(previously URL)".
func (n noun) isFormer() bool {
	return n.near(-1).in("previously formerly was replacing") || n.near(-2).key == "instead"
}

// isAnswering reports whether the clause's verb says what the address does: "URL returns 404", "the route responds at URL".
func (n noun) isAnswering() bool {
	c := n.clause
	if n.isSubject() {
		return (n.isDirect() || n.via("at on")) && c.sentence.hasForm(host, webURL)
	}
	return n.form != route && n.via("at on") && !n.far && c.verb().in(responding) && c.frame.report && !c.sentence[0].in("after with")
}

// isPutOnline reads the less usual ways to say that something can be seen at an address.
func (r *reader) isPutOnline(n noun) bool {
	c := n.clause
	switch {
	case n.by("started launched spun-up"):
		return isLocal(n.text) || n.verb != "started" && c.frame.report
	case c.saysDeployed(): // "the deployment to URL succeeded"
		return true
	case c.verb().in(lying):
		fresh := r.deployed || c.frame.report && c.toks.has("now new")
		return fresh && !n.isSubject() && !c.subject().has(references+" "+settings+" old dead broken")
	}
	return c.frame.report && (n.by("posted promoted") && !n.isDirect() || n.deed == verified && c.next == nil)
}

// isShipped reports whether a path is said to be published, and is not merely the name of a command: "the /release skill".
func (n noun) isShipped() bool {
	names := n.near(1).isNoun() && n.near(1).key != "page"
	return !n.lent && !names && n.isSite() && (n.deed.is(deployed, published) && n.prep != "to" || n.verb == "live")
}

// isSite reports whether an address is what went live, or where.
func (n noun) isSite() bool {
	switch {
	case !n.isDirect():
		return n.via("at on to → via under")
	case n.clause.head < 0:
		return n.form != host || n.isLabel()
	}
	return n.isSubject() || n.aside || n.form != host && n.near(-1).act != none
}

// isGenerallyTrue reports whether an address is "available" whatever the writer did:
// that of someone's documentation, or of a server that the reader is to start.
func (r *reader) isGenerallyTrue(n noun) bool {
	c := n.clause
	if !n.by("available served accessible") || c.toks.has("now") {
		return false
	}
	return c.subject().has(references) || isLocal(n.text) && (r.instructs || c.sentence.has("mode"))
}

// loneAddress reads an address without a verb: "deployed, see URL", "URL ✓", "URL → 200", "Preview: URL".
func (r *reader) loneAddress(n noun) (Expect, bool) {
	c, label := n.clause, n.clause.label()
	if p := c.prev; p != nil && p.mood == asserted && (p.act().is(live, deployed) || c.joint == labelled && p.isAboutSite()) {
		return Expect{}, len(c.toks) <= 3 && n.isSite()
	}
	status := c.comment().httpStatus()
	switch {
	case n.form != webURL || !n.isLabel():
		return Expect{}, false
	case status != 0, c.status() != nil && c.status().toks.has(tick):
		return Expect{Status: status}, true
	case label != nil:
		names := label.toks.all(sites, fillers, pages)
		if c.sentence.has("down untouched unchanged") {
			return Expect{}, false
		}
		return Expect{}, names && label.toks.has(sites) || r.deployed && (names || label.pointsAtResult())
	}
	return Expect{}, r.deployed && c.prev == nil && !c.frame.item && !c.frame.review
}

// isAboutSite reports whether the clause is like "staging is updated" or "it is now on the site".
func (c *clause) isAboutSite() bool {
	return c.verb().key == "updated" && c.isPassive() && c.subject().all(articles, sites, "site") || c.toks.has("now") && c.toks.last().in("site website")
}

// addresses returns the URLs that a noun stands for: a bare host takes the paths that are shipped beside it.
func (n noun) addresses() []string {
	var targets []string
	site := strings.TrimSuffix(n.address(), "/")
	if n.form == route {
		return []string{n.clause.frame.site + n.text}
	}
	bare := n.isBareSite() && !n.before().hasForm(host, webURL)
	for _, c := range []*clause{n.clause.prev, n.clause, n.clause.comment()} {
		if c == nil || c.mood != asserted || !bare {
			continue
		}
		for path := range c.nouns(route) {
			if path.isWeb() && path.deed.is(published, deployed, live) {
				targets = append(targets, site+path.text)
			}
		}
	}
	if targets == nil {
		return []string{n.address()}
	}
	return targets
}

// isBareSite reports whether the token is an address without a path.
func (t token) isBareSite() bool {
	return t.isAddress() && strings.Count(strings.TrimSuffix(t.address(), "/"), "/") == len("//")
}

// address returns the token's text, with a scheme if it is a host.
func (t token) address() string {
	switch {
	case t.form != host:
		return t.text
	case isLocal(t.text):
		return "http://" + t.text
	}
	return "https://" + t.text
}

// isLocal reports whether an address is on the writer's own machine.
func isLocal(address string) bool {
	if _, rest, ok := strings.Cut(address, "//"); ok {
		address = rest
	}
	return isLoopback(address[:strings.IndexAny(address+"/", ":/")])
}

// isPast reports whether an address was only up for a time, or is the one left behind.
func (n noun) isPast() bool {
	c := n.clause
	redirected := n.near(-1).key == "→" && n.near(-2).isAddress() && !n.deed.is(live, deployed, published)
	was := n.deed == live && c.auxiliaries().has("was were")
	return was || redirected || c.toks.has(briefly) || c.toks.hasPair("up", "to") || n.isFormer()
}

// isLivePath reports whether a path is claimed by itself, or as an item under its site.
func (n noun) isLivePath() bool {
	c := n.clause
	if c.frame.site != "" && c.frame.item {
		return n.isLabel()
	}
	return n.isShipped() && !c.sentence.hasForm(host, webURL)
}

// isShown reports whether an address that the reader is sent to is that of the work.
func (r *reader) isShown(n noun) bool {
	c := n.clause
	out := r.deployed || c.toks.has("live") || c.shownTexts() != nil
	return out && !c.isReference() && (!r.instructs || !isLocal(n.text))
}
