package claims

import (
	"slices"
	"strings"
)

// urls finds addresses said to be live, to answer with a status, to show a text or to redirect.
func (r *reader) urls(c *clause) {
	named := false
	for i, t := range c.toks {
		if !c.isWebAt(i) {
			continue
		}
		expect, ok := r.urlState(c, i)
		if !ok {
			continue
		}
		named = true
		for _, target := range c.compose(t) {
			r.claim(c, URL, target, expect)
		}
	}
	if !named && c.saysDeployed() && !c.toks.has(earlier) {
		r.claim(c, URL, "", Expect{})
	}
	r.deployed = r.deployed || c.saysDeployed() || c.verb().key == "live" || c.did(published)
}

func (c *clause) saysDeployed() bool {
	return c.did(deployed) && c.isAboutWork() || c.subject().has("deployment deploy rollout") && (c.act() == passed || c.verb().in(doneWords))
}

// isWebAt reports whether the token at i is a web address that no other kind of claim covers.
func (c *clause) isWebAt(i int) bool {
	t := c.toks[i]
	switch t.form {
	case webURL:
		_, _, release := parsePackagePage(t.text)
		return release == "" && !isPlaceholder(t.text) && len(t.text) > len("https://")
	case host:
		return registryIn(c.toks[i:i+1]) == "" && !strings.HasPrefix(t.text, "github.com") && c.toks.at(i+1).form != version
	case route:
		return !isSystemPath(t.text)
	default:
		return false
	}
}

func isPlaceholder(address string) bool {
	return strings.Contains(address, "your-") || strings.Contains(address, "yourdomain") || strings.Contains(address, "/:") || strings.Contains(address, "xxx")
}

func isSystemPath(s string) bool {
	first, _, _ := strings.Cut(s[1:], "/")
	return systemFolders.has(strings.ToLower(first)) || s == "/"
}

// urlState returns what is claimed of the address at i.
func (r *reader) urlState(c *clause, i int) (Expect, bool) {
	t, tok := c.tie(i), c.toks[i]
	if c.toks[:max(c.head, 0)].has("was were") && t.act == live || c.toks.has(briefly) || c.toks.hasPair("up", "to") {
		return Expect{}, false
	}
	if i < c.head && (t.prep == "" || t.prep == "at") && (tok.form != route || c.sentence.hasForm(host, webURL)) {
		if expect, ok := c.answer(); ok {
			expect.Implied = expect.Implied || c.toks.has("post put patch delete")
			return expect, true
		}
	}
	located := t.prep == "" && (i < c.head || c.head < 0 || tok.aside || c.toks.at(i-1).act != none) || words("at on to → via under").has(t.prep)
	switch {
	case tok.form == route:
		return Expect{}, located && !t.lent && (!c.toks.at(i+1).isContent() || c.toks.at(i+1).act != none || c.toks.at(i+1).key == "page") && (t.act.is(deployed, published) && t.prep != "to" || t.verb == "live") && !c.sentence.hasForm(host, webURL)
	case t.act.is(live, deployed, published, ready) && located && (!t.lent || t.prep != "" || tok.form == webURL || c.isLabel(i)):
		// Documentation is "available at" an address whoever put it there.
		cited := t.verb == "available" && c.subject().has(references) ||
			words("available served accessible").has(t.verb) && isLocal(tok.text) && (r.instructs || c.sentence.has("mode")) && !c.toks.has("now")
		return Expect{Contains: c.shownTexts(), Implied: t.act == ready || t.lent && c.frame.loose && c.frame.item && tok.form == host}, !cited && (tok.form == webURL || t.prep != "" || c.head < 0 || i < c.head)
	case words("started launched").has(t.verb) && located && isLocal(tok.text):
		return Expect{}, true
	case c.isInvitation():
		return Expect{}, c.toks.at(i-1).in("at on") && (r.deployed || c.toks.has("live"))
	case c.head < 0 && c.prev != nil && c.prev.mood == asserted && c.prev.act().is(live, deployed) && len(c.toks) <= 3 && (tok.form == webURL || c.isLabel(i)):
		return Expect{}, true // "deployed, see URL"
	case c.head < 0 && tok.form == webURL && c.isLabel(i):
		s := c.status()
		return Expect{Status: statusIn(c.comment())}, s != nil && s.toks.has(tick) || statusIn(c.comment()) != 0 || c.isNamedSite(r.deployed)
	}
	return Expect{}, false
}

// answer reads what an address is said to do: "returns 404", "now shows "Sale"", "redirects to /new".
func (c *clause) answer() (Expect, bool) {
	object := c.object()
	switch {
	case c.verb().in("redirects redirecting"):
		expect := Expect{State: Redirects}
		if to := object.first(webURL, host, route); to.text != "" {
			expect.Into = withScheme(to)
		}
		return expect, true
	case c.verb().in(answering) && statusIn(c) != 0:
		// An error that is "still" returned is a complaint.
		return Expect{Status: statusIn(c), Implied: !c.toks.has("now") && c.sentence.has("without with")}, statusIn(c) < 400 || c.toks.has("now correctly expected")
	case c.verb().in(showing) && !object.has(negators):
		var expect Expect
		for i, t := range object {
			if t.form == quotation && !object[:i].has("instead than of from") {
				expect.Contains = append(expect.Contains, strings.TrimRight(t.text, ".,…"))
			}
		}
		return expect, len(expect.Contains) > 0 || c.toks.has("now")
	}
	return Expect{}, c.verb().in("responds loads works") && !c.toks.has(negators)
}

// statusIn returns the HTTP status that a clause's predicate starts with, or 0.
func statusIn(c *clause) int {
	if c == nil {
		return 0
	}
	object := c.object()
	t := object.at(object.skip(0, articles, fillers, "with http status code"))
	if n, of := t.counts(); n >= 200 && n < 600 && of == 0 && !object.at(slices.Index(object, t)+1).in("items rows results products bytes ms records") {
		return n
	}
	return 0
}

// compose returns the addresses that a token stands for: a bare host takes the paths that its sentence ships.
func (c *clause) compose(t token) []string {
	base := withScheme(t)
	var targets []string
	if _, rest, _ := strings.Cut(strings.TrimSuffix(base, "/"), "//"); t.form != route && !strings.Contains(rest, "/") {
		for _, other := range []*clause{c.prev, c} {
			for i := 0; other != nil && other.mood == asserted && i < len(other.toks); i++ {
				if tie := other.tie(i); other.toks[i].form == route && other.isWebAt(i) && tie.act.is(published, deployed, live) {
					targets = append(targets, strings.TrimSuffix(base, "/")+other.toks[i].text)
				}
			}
		}
	}
	if targets == nil {
		return []string{base}
	}
	return targets
}

func withScheme(t token) string {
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

// isNamedSite reports whether a lone address is labelled as the site itself: "Preview: URL".
func (c *clause) isNamedSite(deployed bool) bool {
	label := c.label()
	if label == nil {
		return deployed && c.prev == nil && !c.frame.item && !c.frame.review
	}
	return label.toks.all(sites, fillers, "url") && (deployed || label.toks.has(sites))
}

// shownTexts returns the quoted texts in "is live with the heading "Sale"".
func (c *clause) shownTexts() []string {
	var texts []string
	for i, t := range c.toks {
		if t.form == quotation && i > c.head && c.toks.at(i-1).in(pageParts) {
			texts = append(texts, t.text)
		}
	}
	return texts
}
