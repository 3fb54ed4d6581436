package claims

import (
	"net/url"
	"strings"
)

// packages finds versions said to be in a registry.
func (r *reader) packages(c *clause) {
	for i, t := range c.toks {
		var name, release string
		registry := Registry("")
		switch t.form {
		case pinned:
			name, release = splitPinned(t.text)
		case version:
			name, release = c.packageName(i), t.text
		case webURL:
			registry, name, release = parsePackagePage(t.text)
		default:
		}
		if name == "" || release == "" {
			continue
		}
		if registry == "" {
			registry = c.registry()
		}
		tie := c.tie(i)
		onRegistry := registryIn(c.toks) != "" && (tie.act == pushed || c.verb().in("is are") && c.object().has("on"))
		listed := c.head < 0 && (t.form == webURL || c.frame.registry != "" && (c.sentence.has(tick) || r.worked && c.label() != nil))
		certain := registry != "" || t.form == pinned && tie.verb != "shipped" || name[0] == '@'
		if !tie.act.is(published, live) && !onRegistry && !listed || !certain || c.toks.has(otherRegistries) || c.sentence.has("dry dry-run") || words("with from for using").has(tie.prep) && t.form != webURL {
			continue
		}
		switch {
		case registry != "":
		case strings.Contains(t.text, "=="):
			registry = PyPI
		case name[0] == '@':
			registry = NPM
		case isHost(name) && strings.Contains(name, "/"):
			registry = Go
		}
		if registry != Go && !isHost(name) {
			release = strings.TrimPrefix(release, "v")
		}
		r.claim(c, Package, name+"@"+release, Expect{Registry: registry, DistTag: c.distTag()})
	}
}

// packageName returns the name that goes with the version at i: "name 1.2.0", "name version 1.2.0" or "1.2.0 of name".
func (c *clause) packageName(i int) string {
	t := c.toks.at(i - 1)
	if t.key == "version" {
		t = c.toks.at(i - 2)
	}
	if t.key == "as" && c.act() == published {
		t = c.toks.at(c.toks.skip(c.head+1, articles))
	}
	if c.toks.at(i+1).key == "of" {
		t = c.toks.at(c.toks.skip(i+2, articles))
	}
	if t.isContent() && t.act == none && !t.in(packageNouns) && registryIn(tokens{t}) == "" || t.form == word && strings.HasPrefix(t.text, "@") ||
		t.form == slug || t.form == host || t.form == literal && !strings.Contains(t.text, " ") {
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
