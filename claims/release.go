package claims

import (
	"cmp"
	"strings"
)

// releases finds GitHub releases said to be out, and their assets.
func (r *reader) releases(c *clause) {
	for n := range c.nouns(version, githubURL) {
		link := n.github()
		firm, ok := n.isRelease()
		if link.kind == Release {
			firm, ok = true, n.isOut() || c.head < 0 && !c.frame.review
		}
		if !ok {
			continue
		}
		expect := Expect{Link: n.url(), Repo: link.repo, Implied: !firm}
		if repo := n.after().first(slug); expect.Repo == "" && isRepo(repo.text) && n.after().has("of on in for") && !repo.looksLikeBranch() {
			expect.Repo = repo.text
		}
		if c.toks.has("draft drafted") {
			expect.State = Draft
		}
		r.claim(c, Release, cmp.Or(link.id, n.text), expect)
	}
	if last := len(r.found) - 1; last >= 0 && r.found[last].Kind == Release && c.isAboutAssets() {
		for n := range c.nouns(filePath) {
			if !n.via("from in") && !strings.Contains(n.text, "/") && !strings.HasSuffix(n.text, ".md") {
				r.found[last].Expect.Assets = append(r.found[last].Expect.Assets, n.text)
			}
		}
	}
}

// isRelease reports whether a version is said to be released, and whether that must mean on GitHub:
// it may also mean a tag or a package.
func (n noun) isRelease() (firm, ok bool) {
	c := n.clause
	switch label := c.label(); {
	case n.form == version && label != nil && label.toks.hasPair("github", "release"):
		return (c.toks.has(tick) || c.frame.report) && !n.isBareVersion(), true
	case n.form != version, !n.isOut(), n.via("from since in with"), c.registry() != "" && !c.toks.has("github"), c.saysOnRemote():
		return false, false
	case c.namesRelease() || c.toks.has("github"):
		return !n.isBareVersion() && (c.sentence.has("github") || n.deed != live || c.frame.report && !n.by(doneWords)), true
	}
	released := n.packageName() == "" && n.by("released cut") || n.verb == "released" && c.byAgent()
	return c.frame.report && n.verb == "released" && len(c.object()) == 1, released && n.text[0] == 'v'
}

func (n noun) isOut() bool {
	c := n.clause
	stands := c.frame.report && (c.toks.hasPair("releases", "page") || c.verb().in(holding) && c.toks.hasForm(filePath))
	return n.deed.is(published, live) || c.namesRelease() && (n.deed == created || n.by(doneWords+" drafted made attached") || stands)
}

// namesRelease tells "the release" from "the release notes".
func (c *clause) namesRelease() bool {
	return c.toks.has("release releases pre-release prerelease") && !c.toks.hasPair("release", releaseParts)
}

// isAboutAssets reports whether the files in a clause are a release's, and so need not be in the checkout.
func (c *clause) isAboutAssets() bool {
	if c.toks.has("release") && (c.toks.has("assets uploaded attached") || c.act().is(published, created, live) && c.toks.has("with") || c.verb().in(holding)) {
		return true
	}
	return c.frame.topic == assets || c.verb().key == "attached"
}
