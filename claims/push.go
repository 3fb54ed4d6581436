package claims

import "strings"

// pushes finds work, branches and tags said to be on a remote.
func (r *reader) pushes(c *clause) {
	if !c.saysPushed() {
		return
	}
	expect := Expect{Implied: c.isSecondHand() && c.act() == pushed}
	var targets []string
	for i, t := range c.toks {
		tie := c.tie(i)
		name := c.branchAt(i)
		switch {
		case tie.act == none && c.act() == pushed, !words("to → on as").has(tie.prep) && tie.prep != "":
		case t.form == hash:
			expect.SHA = t.text
		case t.in(remoteNames) || t.code && remoteNames.has(t.text):
			expect.Remote = strings.ToLower(t.text)
		case t.form == version && (c.toks.has("tag tags") || c.toks.at(i-1).act == pushed && !c.toks.at(i+1).isContent() && t.text[0] == 'v'):
			targets = append(targets, t.text)
		case name != "" && !c.isRepoAt(i):
			if remote, rest, _ := strings.Cut(name, "/"); remoteNames.has(remote) {
				expect.Remote, name = remote, rest
			}
			if tie.prep != "" && !c.toks.has("tag tags") {
				targets = nil // pushed under this name
			}
			targets = append(targets, name)
		}
	}
	if tag := r.lastTag(); tag != "" && len(targets) == 0 && (c.toks.has("tag") || c.prev != nil && c.prev.act() == tagged && len(c.object()) <= 1) {
		r.claim(c, Push, tag, Expect{Remote: expect.Remote, Implied: !c.toks.has("tag")})
		if !c.toks.has("commit commits both") {
			return
		}
	}
	if label := c.label(); len(targets) == 0 && label != nil && label.toks.hasForm(slug) && label.branchAt(len(label.toks)-1) != "" {
		targets = []string{label.toks[len(label.toks)-1].text}
	}
	if len(targets) == 0 {
		targets = []string{""}
	}
	for _, target := range targets {
		r.claim(c, Push, target, expect)
	}
}

func (c *clause) saysPushed() bool {
	subject, object := c.subject(), c.object()
	switch {
	case c.verb().in("is are") && subject.has(workWords) && !subject.has("release site app docs file files"): // "the fix is on origin/main"
		place := object.at(object.skip(0, adverbs, "on the"))
		return object.has("on") && (place.in("origin remote github") || strings.HasPrefix(place.text, "origin/")) && !object.has("only")
	case c.act() != pushed:
		return subject.at(len(subject)-1).key == "push" && len(subject) <= 2 && (c.verb().in(doneWords) || c.act().is(passed, verified) || c.verb().key == "went")
	case !c.did(pushed) || !c.isAboutWork() || c.joint == bracket && c.toks.has(earlier):
		return false
	}
	to := object.index("to")
	if to < 0 || object.at(to+1).in(imperatives) {
		return !c.toks.until("for with").has(pushedElsewhere)
	}
	return c.isGitPlace(c.head + to + 2)
}

// isGitPlace reports whether the words from i on name a branch, a remote or a PR.
func (c *clause) isGitPlace(i int) bool {
	place := c.toks[i:]
	return place.has(remotes) || place.has(trunks) || place.has("git") ||
		!c.toks.has(pushedElsewhere) && (place.hasForm(slug, literal, ticket, githubURL) || c.branchAt(i) != "")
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
