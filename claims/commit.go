package claims

import "slices"

// commits finds commits made, named or not, and a clean work tree.
func (r *reader) commits(c *clause) {
	named := false
	for i, t := range c.toks {
		if sha, repo := c.shaAt(i); sha != "" {
			if firm, ok := r.isCommit(c, i); ok {
				named = true
				r.claim(c, Commit, sha, Expect{Repo: repo, Link: t.url(), Branch: c.commitBranch(), Implied: !firm})
			}
		}
	}
	everything := (c.toks.has("everything") || c.toks.hasPair("all", "changes work my committed the")) && !c.sentence.has("except apart aside besides")
	if c.saysCommitted() && (!named || everything && c.isPassive()) {
		r.claim(c, Commit, "", Expect{All: everything && c.isPassive(), Branch: c.commitBranch(), Implied: c.isSecondHand()})
	}
	if c.saysTreeClean() {
		r.claim(c, Commit, "", Expect{State: Clean, Implied: c.sentence.has(exceptions) || c.sentence.has("untracked tracked")})
	}
}

// shaAt returns the SHA that the token at i is or links to, and the repository that a link names.
func (c *clause) shaAt(i int) (sha, repo string) {
	t := c.toks[i]
	if link := t.github(); link.kind == Commit {
		return link.id, link.repo
	}
	if t.form == hash && !c.toks.at(i-1).in(otherIDs) && !c.toks.at(i+1).in(otherIDs) || t.form == count && len(t.text) == 7 && only(t.text, digits) && c.toks.at(i-1).in("commit as") {
		return t.text, ""
	}
	return "", ""
}

// isCommit reports whether the SHA at i is put forward as a commit of this work, and whether the words leave no doubt.
func (r *reader) isCommit(c *clause, i int) (firm, ok bool) {
	t, before := c.tie(i), c.toks.at(i-1)
	called := before.in("commit commits") || c.toks[i].aside && c.toks.has("commit commits")
	heads := c.head < 0 && c.isLabel(i)
	switch {
	case words("from against since of off onto").has(t.prep) || c.frame.review && !t.act.isDeed() || t.verb == "introduced":
		return false, false
	case t.act.is(committed, pushed, merged), t.verb == "landed", t.verb == "amended":
		return !t.lent || c.frame.topic == Commit || t.act == committed, true
	case heads && c.frame.topic == Commit:
		return r.worked || c.frame.work || c.frame.act != none || c.label() != nil, true
	case called && (t.act.isEdit() || c.verb().in("is are") && (i > c.head || c.object().has("place in on"))), called && c.head < 0:
		return !c.toks.has("upstream"), r.worked || c.frame.work || c.head >= 0 || c.toks[i].aside
	case t.act.isEdit() && t.act != handled && (t.prep == "in" || t.prep == "as" || c.toks[i].aside):
		return !c.toks[i].aside, len(c.toks[i].text) != checkpointID
	case c.subject().has("head") && t.prep == "at", c.head < 0 && c.frame.topic == Commit && before.in(", and"):
		return false, r.worked
	}
	return false, (heads && (c.frame.item || c.joint == bracket) || c.toks[i].aside && (c.head < 0 || t.act == handled)) && (r.worked || c.frame.work) && len(c.toks[i].text) != checkpointID
}

// checkpointID is the length of the hex ids of containers and the like, which git seldom uses.
const checkpointID = 12

func (c *clause) saysCommitted() bool {
	switch {
	case c.did(committed):
		describes := c.start == 0 && c.toks.at(1).isContent() && c.toks[0].text == c.toks[0].key && c.joint != coordinated // "(committed config)"
		return c.isAboutWork() && !describes && (c.object().at(0).key != "to" || c.isGitPlace(c.head+2)) && !c.toks.has(transactions)
	case c.did(created, added) && !c.toks.has("by"), c.verb().in("made amended") && c.byAgent():
		i := c.toks.index("commit commits")
		return i >= 0 && i <= c.head+4 && c.tie(i).prep == "" && (!c.toks.at(i+1).isContent() || i+1 == c.head)
	}
	return c.verb().in(doneWords) && len(c.subject()) == 1 && c.subject().has("commit")
}

// isAboutWork reports whether a git verb is about the writer's changes, and not about data in a program.
func (c *clause) isAboutWork() bool {
	if c.byAgent() {
		// A participle may go on from a passive: "the rows are sorted and pushed".
		p := c.prev
		return c.joint != coordinated || len(c.subject()) > 0 || p.head < 0 || p.start == p.head && p.act() != stated || p.isAboutWork()
	}
	subject := c.subject()
	return c.start == c.head && !c.object().at(0).in("by") && len(subject) <= 4 || subject.has(workWords) || subject.all(pronouns, determiners, adverbs) ||
		slices.ContainsFunc(subject, token.isName) || c.toks[c.start:c.head].has("been") || c.object().has(remotes) || c.object().hasForm(hash) || c.object().has(trunks)
}

func (c *clause) commitBranch() string {
	for i := c.head + 1; c.act() == committed && i < len(c.toks); i++ {
		if name := c.branchAt(i); name != "" && words("on to").has(c.tie(i).prep) {
			return name
		}
	}
	return ""
}

func (c *clause) saysTreeClean() bool {
	subject := c.subject()
	if label := c.label(); label != nil && len(subject) == 0 {
		subject = label.toks
	}
	tree := subject.has("worktree") || subject.hasPair("git", "status") || len(subject) <= 2 && subject.has("tree") || subject.first(literal).text == "git status"
	return c.verb().key == "clean" && tree
}

// isSecondHand reports whether a git deed may be older than this work, or someone else's: "already pushed", "Mira pushed to main".
func (c *clause) isSecondHand() bool {
	subject := c.subject()
	return c.toks.has(earlier) || subject.hasForm(filePath) && c.toks.has("is are") && !c.toks.has("now") || c.start == c.head && len(subject) == 1 && subject[0].isContent() && !subject.has(workWords) && !subject.has(pronouns) && !subject.has(firstPerson)
}
