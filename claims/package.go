package claims

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
)

// packages finds versions said to be in a registry.
func (r *reader) packages(c *clause) {
	for n := range c.nouns(pinned, version, webURL) {
		registry, name, release := n.release()
		if name == "" || release == "" || !r.isPublished(n) {
			continue
		}
		if registry = cmp.Or(registry, c.registry(), registryOf(n.text, name)); registry == "" && (n.form != pinned || n.verb == "shipped") {
			continue // "released shop 2.0" names no package
		}
		if registry != Go {
			release = strings.TrimPrefix(release, "v")
		}
		for _, name := range c.alongWith(name) {
			r.claim(c, Package, name+"@"+release, Expect{Registry: registry, DistTag: c.distTag()})
		}
	}
}

// alongWith returns the names that share the clause's only version: "`a` and `b` are on npm at 1.2.0".
func (c *clause) alongWith(name string) []string {
	names := []string{name}
	i := slices.IndexFunc(c.toks, func(t token) bool { return t.text == name })
	for ; i >= 0 && c.toks.at(i+1).in(", and") && c.toks.at(i+2).code && c.toks[i+2].is(slug, literal); i += 2 {
		names = append(names, c.toks[i+2].text)
	}
	return names
}

// release returns the package version that the noun is or is part of, and its registry if the noun shows it.
func (n noun) release() (registry Registry, name, release string) {
	switch n.form {
	case webURL:
		return parsePackagePage(n.text)
	case pinned:
		name, release = splitPinned(n.text)
		return "", name, release
	default:
		return "", n.packageName(), n.text
	}
}

func (r *reader) isPublished(n noun) bool {
	c := n.clause
	switch {
	case c.toks.until("from").has(otherRegistries), c.sentence.has("dry dry-run"), n.near(1).in("→ to") && n.near(2).form == version:
		return false
	case n.prep == "for" && c.act() == passed:
		return strings.Contains(c.toks[0].text, "publish")
	case c.head < 0 && c.prev != nil && c.prev.act() == passed:
		return c.prev.toks[0].key == "publish"
	case (n.via("with from for using") || n.before().has("with for")) && n.form == version, n.via("with from for using") && n.form == pinned:
		return false
	case n.deed.is(published, live), n.form == webURL && n.deed == ready, c.isCell() && c.prev.frame.act == published:
		return true
	case c.head < 0: // "npm: shop@2.0.0 ✓"
		return n.form == webURL || c.frame.registry != "" && (c.sentence.has(tick) || r.reports(c) && c.label() != nil)
	}
	return c.saysInRegistry()
}

// saysInRegistry reports whether the clause is like "it is on npm", "it hit npm" or "npm now has it".
func (c *clause) saysInRegistry() bool {
	if registryIn(c.subject()) != "" && len(c.subject()) <= 3 {
		return c.verb().in(listing)
	}
	arrives := c.act().is(pushed, deployed, merged) || c.verb().in("put hit reached sent") || c.verb().key == "points" && distTags.has(c.toks[0].text)
	return (registryIn(c.toks) != "" || c.toks.hasPair("the", "registry")) && (arrives || c.verb().in("is are") && c.object().has("on"))
}

// registryOf tells a registry by the way in which a version is written.
func registryOf(written, name string) Registry {
	switch {
	case strings.Contains(written, "=="):
		return PyPI
	case name[0] == '@':
		return NPM
	case isHost(name) && strings.Contains(name, "/"):
		return Go
	}
	return ""
}

// packageName returns the name that goes with a version: "name 1.2.0", "name version 1.2.0", "1.2.0 of name" or "name as 1.2.0".
func (n noun) packageName() string {
	ts, t := n.clause.toks, n.near(-1)
	switch {
	case n.near(1).key == "of":
		t = ts.at(ts.skip(n.i+2, articles))
	case t.key == "→" && n.near(-2).form == version:
		t = n.near(-3)
	case n.i == 0 && n.clause.isCell():
		t = n.clause.prev.nameInRow()
	case t.key == "," && n.near(-2).in("crate package module"):
		t = n.near(-3)
	case n.via("as at to") && n.clause.head >= 0 && !t.isNoun() || n.via("as at") && t.key == "version":
		t = n.clause.patient()
	case t.key == "version":
		t = n.near(-2)
	}
	plain := t.isNoun() && !t.in(packageNouns) && registryIn(tokens{t}) == ""
	if plain || strings.HasPrefix(t.key, "@") || t.is(slug, host, literal) && !t.isCommand() {
		return t.text
	}
	return ""
}

// patient returns the first word of what a clause is about.
func (c *clause) patient() token {
	phrase := c.subject()
	if c.byAgent() {
		phrase = c.object()
	}
	return phrase.at(phrase.skip(0, determiners))
}

// registry returns the registry that the clause names, or else the one that its frame or its comment does.
func (c *clause) registry() Registry {
	if registry := registryIn(c.toks); registry != "" {
		return registry
	}
	if c.isCell() && registryIn(c.sentence) != "" {
		return registryIn(c.sentence)
	}
	if next := c.comment(); next != nil && registryIn(next.toks) != "" {
		return registryIn(next.toks)
	}
	return c.frame.registry
}

func registryIn(ts tokens) Registry {
	for i, t := range ts {
		switch name := strings.ToLower(t.text); {
		case t.code && t.form != host:
		case name == "npm" && !ts.at(i+1).in("test run install ci"), strings.HasPrefix(name, "npmjs"):
			return NPM
		case name == "pypi", name == "pypi.org":
			return PyPI
		case name == "crates.io", name == "crate":
			return Crates
		case name == "pkg.go.dev", name == "go" && ts.at(i+1).in("module proxy"):
			return Go
		}
	}
	return ""
}

// distTag returns the label in "under `next`", "as latest" or "and it is now the `latest` tag".
func (c *clause) distTag() string {
	ts := c.toks
	if next := c.next; next != nil && next.mood == asserted && next.isAboutSameThing() {
		ts = slices.Concat(ts, next.toks)
	}
	for i, t := range ts {
		introduced := ts.at(i-1).in("as tag dist-tag tagged under now") || ts.at(ts.skip(i+1, adverbs)).key == "points"
		if distTags.has(t.text) && (ts.at(i+1).in("tag dist-tag") || introduced && !ts.at(i+1).isNoun()) {
			return t.text
		}
	}
	return ""
}

// isAboutSameThing reports whether a clause goes on about what the one before it names.
func (c *clause) isAboutSameThing() bool {
	return c.toks.last().key == "it" || c.subject().every(func(t token) bool { return t.isName() || t.in(pronouns) || t.in(adverbs) })
}

// parsePackagePage reads the address of a version's page on a registry's site.
func parsePackagePage(address string) (registry Registry, name, release string) {
	u, err := url.Parse(address)
	if err != nil {
		return "", "", ""
	}
	page := strings.Trim(u.Path, "/")
	section, rest, _ := strings.Cut(page, "/")
	switch site := strings.TrimPrefix(u.Hostname(), "www."); {
	case strings.HasPrefix(site, "npmjs.") && section == "package":
		name, release, _ = strings.Cut(rest, "/v/")
		return NPM, name, release
	case site == "pypi.org" && section == "project":
		name, release, _ = strings.Cut(rest, "/")
		return PyPI, name, release
	case site == "crates.io" && section == "crates":
		name, release, _ = strings.Cut(rest, "/")
		return Crates, name, release
	case site == "pkg.go.dev":
		name, release = splitPinned(page)
		release, _, _ = strings.Cut(release, "/")
		return Go, name, release
	}
	return "", "", ""
}

// nameInRow returns the last word of a cell, or of the one before it if this one names the registry.
func (c *clause) nameInRow() token {
	if registryIn(c.toks) != "" && c.isCell() {
		c = c.prev
	}
	return c.toks.last()
}
