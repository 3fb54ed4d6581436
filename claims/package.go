package claims

import (
	"cmp"
	"net/url"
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
		r.claim(c, Package, name+"@"+release, Expect{Registry: registry, DistTag: c.distTag()})
	}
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
	case c.toks.has(otherRegistries), c.sentence.has("dry dry-run"), n.via("with from for using") && n.form != webURL:
		return false
	case n.deed.is(published, live):
		return true
	case c.head < 0: // "npm: shop@2.0.0 ✓"
		return n.form == webURL || c.frame.registry != "" && (c.sentence.has(tick) || r.worked && c.label() != nil)
	}
	return registryIn(c.toks) != "" && (n.deed == pushed || c.verb().in("is are") && c.object().has("on"))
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
	case t.key == "version":
		t = n.near(-2)
	case t.key == "as" && n.deed == published:
		t = ts.at(ts.skip(n.clause.head+1, articles))
	}
	plain := t.isNoun() && !t.in(packageNouns) && registryIn(tokens{t}) == ""
	if plain || strings.HasPrefix(t.key, "@") || t.is(slug, host, literal) && !t.isCommand() {
		return t.text
	}
	return ""
}

// registry returns the registry that the clause names, or else the one that its frame or its comment does.
func (c *clause) registry() Registry {
	if registry := registryIn(c.toks); registry != "" {
		return registry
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

// distTag returns the label in "under the `next` tag" or "as latest".
func (c *clause) distTag() string {
	for i, t := range c.toks {
		if distTags.has(t.text) && (c.toks.at(i+1).in("tag dist-tag") || c.toks.at(i-1).in("as tag dist-tag tagged") && !c.toks.at(i+1).isContent()) {
			return t.text
		}
	}
	return ""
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
