package claims

import "cmp"

// commits finds commits made, named or not, and a clean work tree.
func (r *reader) commits(c *clause) {
	named := false
	for n := range c.nouns(hash, count, githubURL) {
		link := n.github()
		if link.kind != Commit && !n.isSHA() {
			continue
		}
		if firm, ok := r.isCommit(n); ok {
			named = true
			r.claim(c, Commit, cmp.Or(link.id, n.text), Expect{Repo: link.repo, Link: n.url(), Branch: c.commitBranch(), Implied: !firm})
		}
	}
	if c.saysCommitted() && (!named || c.isAboutEverything()) {
		r.claim(c, Commit, "", Expect{All: c.isAboutEverything(), Branch: c.commitBranch(), Implied: c.isSecondHand()})
	}
	if c.saysTreeClean() {
		r.claim(c, Commit, "", Expect{State: Clean, Implied: c.sentence.has(exceptions) || c.sentence.has("but only untracked tracked")})
	}
}

// isSHA tells a commit's SHA from other hex ids, and from numbers.
func (n noun) isSHA() bool {
	if n.form == count {
		return len(n.text) == 7 && only(n.text, digits) && (n.near(-1).in("commit as") || n.code)
	}
	return n.form == hash && !n.isCalled(otherIDs)
}

// isCommit reports whether a SHA is put forward as a commit of this work, and whether the words leave no doubt.
func (r *reader) isCommit(n noun) (firm, ok bool) {
	c := n.clause
	worked := r.worked || c.frame.work
	switch {
	case n.isCited():
		return false, false
	case n.deed.is(committed, pushed, merged), n.verb == "amended":
		return !n.lent || c.frame.topic == Commit || n.deed == committed, true
	case n.isLabel() && c.frame.topic == Commit:
		return worked || c.frame.act != none || c.label() != nil, true
	case n.isCalledCommit():
		return !c.toks.has("upstream"), worked || n.isPresented()
	case len(n.text) == shortID:
		return false, false
	case n.isPlaceOfEdit():
		return true, true
	case n.holdsWork(), c.namesNewHead():
		return true, r.reports(c)
	}
	return false, (worked || n.code && !c.toks.has("sessions ids")) && n.isReference()
}

// shortID is the length of the hex ids of containers and the like, which git seldom uses.
const shortID = 12

// isCited reports whether a commit is only a starting point, a thing found, one that is gone, or another project's.
func (n noun) isCited() bool {
	c := n.clause
	start := n.via("from against since of off onto")
	found := n.verb == "introduced" || c.frame.review && !n.deed.isDeed() || n.isSubject() && c.object().has("by")
	gone := c.toks[0].key == "was" || n.deed == deleted && n.isDirect() || n.near(-2).key == "old"
	pin := c.isCell() && c.sentence.hasForm(slug) && c.sentence.hasForm(version) || c.toks.has("pinned pins")
	return start || found || gone || pin
}

// isCalledCommit reports whether the clause says that there is such a commit: "the fix is in commit abc1234".
func (n noun) isCalledCommit() bool {
	c := n.clause
	called := n.near(-1).in("commit commits") || n.aside && c.toks.has("commit commits")
	located := c.verb().in("is are") && (n.isDirect() || n.prep == "in") && (!n.isSubject() || c.object().has("in-place in on"))
	holds := c.frame.report && n.isSubject() && c.verb().in(holding) && !c.toks.has(defects)
	return called && (c.head < 0 || n.deed.isEdit() || located || holds)
}

// isReference reports whether a SHA stands where a report of work would cite its commit.
func (n noun) isReference() bool {
	c := n.clause
	switch {
	case n.aside:
		return c.head < 0 || c.frame.item || n.deed.isEdit()
	case n.isLabel(), n.i == 0 && n.code:
		return c.frame.item || c.joint == bracket
	}
	return c.subject().has("head") && n.prep == "at" || c.frame.topic == Commit && n.near(-1).in(", and")
}

func (c *clause) saysCommitted() bool {
	switch {
	case c.did(committed):
		return c.meansGitCommit()
	case c.act().isEdit() && c.frame.report && c.toks.last().key == "commit" && c.toks.hasPair("in into as", "a one"): // "saved in a commit"
		return true
	case c.verb().in("is are") && c.toks.hasPair("in", "git") && c.subject().has(ownWork+" everything"):
		return c.toks.last().in("git now")
	case c.isTickedOff("commit"):
		return true
	case c.did(created, added) && !c.toks.has("by"), c.verb().in("made amended") && c.byAgent():
		i := c.toks.index("commit commits")
		return i >= 0 && i <= c.head+4 && c.noun(i).isDirect() && !c.toks.at(i+1).isNoun()
	}
	return false
}

// isStepOfRule reports whether the clause is a side of an arrow that tells what follows from what: "file committed → untracked".
func (c *clause) isStepOfRule() bool {
	next := c.next
	return c.opener.key == "→" || next != nil && next.opener.key == "→" && !next.toks.hasName() && next.act() != pushed
}

// isTickedOff reports whether a step is named by a noun and said to be done: "Push ✓", "Commit: done", "commit and push succeeded".
func (c *clause) isTickedOff(step words) bool {
	name, outcome := c.subject(), c
	if c.head < 0 {
		name, outcome = c.toks.filter(func(t token) bool { return t.key != tick }), cmp.Or(c.status(), c)
	}
	if command := name.first(literal); len(name) == 1 && command.isCommand() && c.head >= 0 {
		name = lex(command.text, Span{0, len(command.text)}).until("— origin")
	}
	background := c.joint == subordinate || c.prev != nil && c.prev.act() == stated // "when it runs, the commit is done"
	return name.has(step) && name.all(determiners, "git commit push and force") && !background && outcome.saysDone()
}

// saysDone reports whether the clause is a word of success about a step.
func (c *clause) saysDone() bool {
	switch verb := c.verb(); {
	case c.mood != asserted, verb.key == "clean":
		return false
	case c.head < 0:
		return c.toks.has(tick) && c.frame.report
	default:
		return verb.in(doneWords+" worked") || verb.key == "made" && c.isHeadline() || c.act().is(passed, verified)
	}
}

// isAboutEverything reports whether the clause is like "all my work is committed".
func (c *clause) isAboutEverything() bool {
	all := c.toks.has("everything") || c.toks.hasPair("all", "changes work my committed the")
	return all && c.isPassive() && !c.sentence.has(exceptions)
}

// isAboutWork reports whether a verb is about the writer's changes, and not about data in a program.
func (c *clause) isAboutWork() bool {
	subject, object := c.subject(), c.object()
	switch p := c.prev; {
	case c.byAgent():
		// A participle may go on from a passive: "the rows are sorted and pushed".
		return c.joint != coordinated || len(subject) > 0 || p == nil || p.start == p.head && p.act() != stated || p.isAboutWork()
	case c.isHeadline() && object.at(0).key != "by":
		return true
	case subject.has(workWords), subject.hasName(), subject.all(pronouns, determiners, adverbs), c.auxiliaries().has("been"):
		return true
	}
	plain := c.frame.report && c.joint != subordinate && !c.sentence[0].in(prepositions) && object.all(adverbs, fillers) && !subject.has(records)
	thenPushed := c.act() == committed && c.next != nil && c.next.act() == pushed
	return plain || thenPushed || object.has(remotes+" worktree "+trunks) || object.hasForm(hash)
}

// isSecondHand reports whether a git deed may be older than this work, or someone else's: "already pushed", "Mira pushed to main".
func (c *clause) isSecondHand() bool {
	subject := c.subject()
	person := c.start == c.head && len(subject) == 1 && subject[0].isContent() && !subject.all(workWords, pronouns, firstPerson, remotes, "push commit")
	return c.toks.has(earlier) || person
}

func (c *clause) commitBranch() string {
	for i := c.head + 1; c.act() == committed && i < len(c.toks); i++ {
		if name := c.branchAt(i); name != "" && c.noun(i).via("on to") {
			return name
		}
	}
	return ""
}

func (c *clause) saysTreeClean() bool {
	switch ts := c.toks; {
	case ts.has("all-committed"), ts.hasPair("clean", "worktree tree"), ts.hasPair("worktree tree", "clean") && c.verb().key == "left":
		return c.frame.report && ts.filter(func(t token) bool { return !t.code }).all(cleanTree, articles, copulas, adverbs)
	case !c.verb().in("clean spotless"), c.object().has("of"):
		return false
	}
	subject := c.subject()
	if label := c.label(); label != nil && len(subject) == 0 {
		subject = label.toks
	}
	return subject.has("worktree") || len(subject) <= 2 && subject.has("tree") || subject.hasPair("git", "status") || subject.first(literal).text == "git status"
}

// isPlaceOfEdit reports whether the SHA is that of "fixed in abc1234".
func (n noun) isPlaceOfEdit() bool {
	c := n.clause
	return (n.deed.isEdit() || n.deed == published) && n.via("in as into") && (n.deed != handled || c.frame.report || c.toks.has("now"))
}

// namesNewHead reports whether the clause is like "HEAD is now abc1234".
func (c *clause) namesNewHead() bool {
	return c.subject().all(articles, "head commit latest new") && c.verb().key == "is" && c.toks.has("now new")
}

// isPresented reports whether more than the bare words "commit abc1234" is said.
func (n noun) isPresented() bool {
	c := n.clause
	return c.head >= 0 || n.aside || n.holdsWork() || n.near(-2).key == "new"
}

// meansGitCommit reports whether "committed" tells of the writer's work going into git.
func (c *clause) meansGitCommit() bool {
	adjective := c.toks[0].text == "committed" && c.toks.at(1).isContent() && c.joint != coordinated // "(committed config)"
	resolves := c.object().at(0).key == "to" && !c.isGitPlace(c.head+2)                              // "committed to the design"
	tracked := c.subject().hasForm(filePath) && c.auxiliaries().has("is are") && !c.toks.has("now")  // "a.js is committed"
	return c.isAboutWork() && !c.isStepOfRule() && !adjective && !resolves && !tracked && !c.toks.has(transactions)
}
