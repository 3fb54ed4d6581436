package claims

import (
	"net/url"
	"strings"
)

// A githubLink is what a URL on GitHub points at. Its kind is empty if that is nothing that has a kind of its own.
type githubLink struct {
	kind Kind
	repo string
	id   string // a number, SHA, tag or branch
}

// parseGitHub reads a URL on github.com or on a host whose name shows it to be GitHub Enterprise.
// Any host may have a pull request, since no other forge has that path.
func parseGitHub(address string) githubLink {
	u, err := url.Parse(address)
	if err != nil {
		return githubLink{}
	}
	parts := strings.SplitN(strings.Trim(u.Path, "/")+"///", "/", 4)
	link := githubLink{repo: parts[0] + "/" + strings.TrimSuffix(parts[1], ".git")}
	section, rest := parts[2], strings.Trim(parts[3], "/")
	first, tail, _ := strings.Cut(rest, "/")
	name := strings.TrimPrefix(u.Hostname(), "www.")
	onGitHub := strings.HasPrefix(name, "github.") || strings.HasPrefix(name, "ghe.") || strings.HasSuffix(name, ".ghe.com")
	switch {
	case !isRepo(link.repo):
	case section == "pull" && only(first, digits):
		link.kind, link.id = PR, first
	case !onGitHub || words("orgs users settings apps marketplace sponsors features").has(parts[0]):
	case section == "":
		link.kind = Repo
	case section == "issues" && only(first, digits):
		link.kind, link.id = Issue, first
	case section == "commit" && isHash(first, true):
		link.kind, link.id = Commit, first
	case section == "releases" && first == "tag" && tail != "":
		link.kind, link.id = Release, tail
	case section == "actions" && first == "runs":
		link.kind = CI
	case section == "tree" && rest != "" && !trunks.has(first):
		link.kind, link.id = Branch, rest
	}
	return link
}

func (t token) github() githubLink {
	if t.form != githubURL {
		return githubLink{}
	}
	return parseGitHub(t.text)
}

// url returns the token's text if it is a link to GitHub.
func (t token) url() string {
	if t.form != githubURL {
		return ""
	}
	return t.text
}

// isRepoAt reports whether the token at i is a slug that its neighbours call a repository.
func (c *clause) isRepoAt(i int) bool {
	t := c.toks[i]
	return t.form == slug && isRepo(t.text) && (c.toks.at(i-1).in(repoNouns) || c.toks.at(i+1).in(repoNouns) || c.toks.at(i-1).in("called named at") && c.toks.has(repoNouns) || c.head < 0 && c.frame.topic == Repo)
}

// repos finds repositories said to be created or pushed to.
func (r *reader) repos(c *clause) {
	for i, t := range c.toks {
		name := t.text
		if link := t.github(); link.kind == Repo {
			name = link.repo
		} else if !c.isRepoAt(i) {
			continue
		}
		expect := Expect{Link: t.url()}
		switch tie := c.tie(i); {
		case tie.act == pushed && (tie.prep == "to" || tie.prep == ""), tie.verb == "updated" && tie.prep == "":
			expect.State = Changed
		case tie.act == created && (tie.prep == "" || tie.prep == "at") && (c.toks.has(repoNouns) || c.frame.topic == Repo || len(c.object()) == 1):
			expect.State = Created
		case !tie.act.is(live, published) && tie.verb != "forked" || tie.prep == "from":
			continue
		}
		r.claim(c, Repo, name, expect)
	}
}

// releases finds GitHub releases said to be out.
func (r *reader) releases(c *clause) {
	for i, t := range c.toks {
		link := t.github()
		if t.form != version && link.kind != Release {
			continue
		}
		tie := c.tie(i)
		called := c.toks.has("release pre-release prerelease") && !c.toks.hasPair("release", releaseParts)
		expect := Expect{Link: t.url(), Repo: link.repo}
		if c.toks.has("draft drafted") {
			expect.State = Draft
		}
		out := tie.act.is(published, live) || called && (tie.act == created || tie.verb == "drafted" || doneWords.has(tie.verb))
		switch {
		case link.kind == Release && (out || c.head < 0 && !c.frame.review):
			r.claim(c, Release, link.id, expect)
		case link.kind == Release, !out || words("from since in with").has(tie.prep) || c.registry() != "" && !c.toks.has("github"):
		case called || c.toks.has("github") || c.packageName(i) == "" && words("released cut out").has(tie.verb) && t.text[0] == 'v' || tie.verb == "released" && c.byAgent() && c.packageName(i) != "" && t.text[0] == 'v':
			// A "release" that is not said to be on GitHub may be a tag or a package.
			expect.Implied = !c.sentence.has("github") && !(called && tie.act.is(published, created)) || t.text[0] != 'v' && !t.code
			r.claim(c, Release, t.text, expect)
		}
	}
	if c.isAboutAssets() {
		r.attach(c)
	}
}

// isAboutAssets reports whether the files in a clause are a release's, and so need not be in the checkout.
func (c *clause) isAboutAssets() bool {
	return c.frame.topic == assets || c.toks.has("attached") || c.toks.has("release") && (c.toks.has("assets") || c.verb().key == "uploaded" || c.act().is(published, created) && c.toks.has("with"))
}

// assets is the topic of a list of a release's files.
const assets Kind = "assets"

// attach adds the files that a clause names to the release that was claimed last, if that was the last claim.
func (r *reader) attach(c *clause) {
	last := len(r.found) - 1
	if last < 0 || r.found[last].Kind != Release {
		return
	}
	for i, t := range c.toks {
		if t.form == filePath && !strings.Contains(t.text, "/") && !words("from in").has(c.tie(i).prep) && !strings.HasSuffix(t.text, ".md") {
			r.found[last].Expect.Assets = append(r.found[last].Expect.Assets, t.text)
		}
	}
}
