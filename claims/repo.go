package claims

import "cmp"

// repos finds repositories said to be created or pushed to.
func (r *reader) repos(c *clause) {
	for n := range c.nouns(slug, githubURL, host) {
		link := n.github()
		if n.form == host && c.toks.has(repoNouns) {
			link = parseGitHub(n.address())
		}
		if link.kind != Repo && !n.isRepo() {
			continue
		}
		if state, ok := n.repoState(); ok || r.reports(c) && c.frame.topic == Repo && n.standsAlone() {
			r.claim(c, Repo, cmp.Or(link.repo, n.text), Expect{State: state, Link: n.url()})
		}
	}
}

// isRepo reports whether the noun is a slug that its neighbours call a repository.
func (n noun) isRepo() bool {
	c := n.clause
	called := n.isCalled(repoNouns) || n.near(-1).in("called named at ,") && c.toks.has(repoNouns) || c.head < 0 && c.frame.topic == Repo ||
		n.deed == created && n.near(2).key == "github" && !n.looksLikeBranch() && !c.toks.has("branch") || n.verb == "forked"
	return n.form == slug && isRepo(n.text) && called
}

func (n noun) repoState() (State, bool) {
	switch c := n.clause; {
	case n.deed == pushed:
		return Changed, n.isDirect() || n.prep == "to"
	case n.verb == "updated":
		return Changed, n.isDirect()
	case c.verb().in(lying):
		return "", c.frame.report && n.prep == "at" && (c.toks.has("new now") || c.subject().all(articles, repoNouns))
	case n.deed == created, n.by(making):
		return Created, (n.isDirect() || n.prep == "at") && (c.toks.has(repoNouns) || c.frame.topic == Repo || len(c.object()) == 1)
	}
	return "", (n.deed.is(live, published) || n.verb == "forked") && n.prep != "from"
}
