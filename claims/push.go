package claims

import (
	"cmp"
	"slices"
	"strings"
)

// pushes finds work, branches and tags said to be on a remote.
func (r *reader) pushes(c *clause) {
	if !c.saysPushed() {
		return
	}
	targets, expect := c.pushed()
	if len(targets) == 0 {
		targets = r.impliedPushes(c)
	}
	expect.Implied = c.isSecondHand() || len(targets) == 1 && isVersion(targets[0]) && !c.sentence.has("tag tags it") && !c.toks.hasForm(version)
	for _, target := range targets {
		r.claim(c, Push, target, expect)
	}
}

func (c *clause) saysPushed() bool {
	object := c.object()
	switch {
	case c.isTickedOff("push"), c.saysOnRemote(), c.did(published) && (object.until(prepositions).has("branch") || c.subject().last().key == "branch"):
		return true
	case c.head < 0:
		return c.isListedAsPushed()
	case c.act() != pushed:
		return c.saysRemoteHasIt()
	case !c.did(pushed), !c.isAboutWork(), c.joint == bracket && c.toks.has(earlier):
		return false
	}
	if to := object.index("to"); to >= 0 && !object.at(to+1).in(imperatives) {
		return c.isGitPlace(c.head + to + 2)
	}
	return !c.toks.until("for with").has(pushedElsewhere)
}

// isListedAsPushed reports whether a verbless clause is like "abc1234 (pushed)", or a branch under "Branches pushed:".
func (c *clause) isListedAsPushed() bool {
	if last := c.toks.last(); last.aside && last.key == "pushed" {
		return c.toks.at(len(c.toks)-2).is(hash, slug)
	}
	return c.frame.act == pushed && c.frame.topic == Branch && c.frame.item && c.branchAt(0) != ""
}

// saysOnRemote reports whether the clause is like "the fix is on origin/main" or "sent it to GitHub".
func (c *clause) saysOnRemote() bool {
	subject, object := c.subject(), c.object()
	i := slices.IndexFunc(object, token.isRemote)
	if i < 0 || object.has("only") || object.at(i+1).isNoun() && !object[i+1].in("branch repo") || c.toks.has(onGitHubToo) || c.toks.hasForm(ticket, githubURL) {
		return false
	}
	if c.byAgent() && c.verb().in(sending) {
		return object[:i].all(determiners, pronouns, gitWork, "on to")
	}
	lies := c.verb().in(lying) || c.verb().in(sending) || c.act() == live || c.toks[0].in(contractedCopulas)
	work := subject.has(gitWork) || subject.hasForm(hash) || c.branchAt(0) != "" || c.frame.report && c.toks[0].in("it it's everything's")
	return lies && work && object[:i].all(adverbs, contractedCopulas, "on to in with the all") && (object[:i].has("on to in with") || c.verb().key == "reached")
}

func (t token) isRemote() bool {
	return t.in("origin remote github") || t.text == "origin" || strings.HasPrefix(t.text, "origin/")
}

// saysRemoteHasIt reports whether the clause is like "origin now has the fix" or "the branch is in sync with origin".
func (c *clause) saysRemoteHasIt() bool {
	remote := c.subject().last()
	if c.verb().key == "up-to-date" {
		return c.frame.report && !c.toks.has(earlier+" was were") && !c.sentence.has("plus except apart") && slices.ContainsFunc(c.toks, token.isRemote)
	}
	if c.verb().key == "updated" {
		return c.frame.report && c.toks.filter(token.isNoun).all("remote branch") && c.toks.hasPair("remote", "branch") && !c.toks.hasName()
	}
	return remote.isRemote() && c.verb().in(holding) && c.object().all(determiners, pronouns, adverbs, gitWork, "latest")
}

// isGitPlace reports whether the words from i on name a branch, a remote or a PR.
func (c *clause) isGitPlace(i int) bool {
	place := c.toks[i:]
	named := place.hasForm(slug, literal, ticket, githubURL) || c.branchAt(i) != ""
	return place.has(remotes) || place.has(trunks) || named && !c.toks.has(pushedElsewhere)
}

// pushed returns the branches and tags that a clause names as pushed, and the commit and remote.
func (c *clause) pushed() (targets []string, expect Expect) {
	for i := range c.toks {
		n := c.noun(i)
		remote, name := splitRemote(c.branchAt(i))
		switch {
		case n.deed == none, !n.isDirect() && !n.via("to → on as"):
		case n.form == hash:
			expect.SHA = n.text
		case remoteNames.has(n.text):
			expect.Remote = n.text
		case n.form == version && (c.toks.has("tag tags") || c.frame.topic == Tag || n.near(-1).act == pushed && !n.near(1).isContent() && n.text[0] == 'v'):
			targets = append(targets, n.text)
		case name != "" && !n.isRepo():
			if !n.isDirect() && !c.toks.has("tag tags") {
				targets = nil // pushed under this name
			}
			targets, expect.Remote = append(targets, name), cmp.Or(remote, expect.Remote)
		}
	}
	return targets, expect
}

// impliedPushes returns what a clause that names nothing is about: the tag just made, the branch in its label, or just the work.
func (r *reader) impliedPushes(c *clause) []string {
	tag, afterTagging := r.lastTag(), c.prev != nil && (c.prev.act() == tagged || c.sentence[0].key == "tag") && len(c.object()) <= 1
	switch label := c.label(); {
	case tag != "" && c.toks.has("tag") && c.toks.has("commit commits both"):
		return []string{tag, ""}
	case tag != "" && (c.toks.has("tag") || afterTagging):
		return []string{tag}
	case label != nil && label.toks.last().form == slug:
		return []string{label.branchAt(len(label.toks) - 1)}
	}
	return []string{""}
}

// directive reads a line such as ::git-push{branch="x"}, with which Codex's app is told what the agent did.
func (r *reader) directive(s Span) {
	name, attributes, _ := strings.Cut(strings.TrimSpace(r.text[s.Start:s.End]), "{")
	value := func(key string) string {
		_, rest, _ := strings.Cut(attributes, key+`="`)
		v, _, _ := strings.Cut(rest, `"`)
		return v
	}
	switch link := parseGitHub(value("url")); {
	case name == "::git-push":
		r.found = append(r.found, Claim{Kind: Push, Target: value("branch"), Span: s})
	case name == "::git-create-pr" && link.kind == PR:
		r.found = append(r.found, Claim{Kind: PR, Target: link.repo + "#" + link.id, Span: s, Expect: Expect{Link: value("url")}})
	}
}
