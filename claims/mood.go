package claims

import (
	"slices"
	"strings"
)

// mood says whether a clause's words are put forward as true.
type mood uint8

const (
	asserted mood = iota
	denied        // negated
	unreal        // planned, conditional, asked, instructed, or what a program does when it runs
	reported      // quoted, given as an example, or someone else's word or deed
)

// findMood judges a clause by its frame, by the clause that it hangs on, and by its own words.
func (c *clause) findMood() mood {
	switch {
	case c.frame.mood != asserted && !c.escapesFrame():
		return c.frame.mood
	case c.isHearsay():
		return reported
	case c.opener.in(conditions) && !c.isNarrative(), c.isAsked(), c.isInstruction():
		return unreal
	}
	if m := c.inheritedMood(); m != asserted {
		return m
	}
	return c.ownMood()
}

// isFirstHand reports whether the clause is like "I pushed".
func (c *clause) isFirstHand() bool { return c.act().isDeed() && c.subject().has(firstPerson) }

// isNarrative reports whether a clause after "when" or "once" tells of the past: "when I ran the tests".
func (c *clause) isNarrative() bool {
	return c.opener.in("when once") && c.toks[0].key == "i" && c.head == 1 && c.act().is(ran, changed)
}

// escapesFrame reports whether a clause tells of a deed so plainly that it counts even among things still to do.
func (c *clause) escapesFrame() bool {
	if c.frame.mood == reported {
		return false
	}
	next := c.comment()
	describesEdit := c.toks.hasForm(filePath) && next != nil && next.byAgent() && next.act().is(added, changed)
	return c.isFirstHand() || c.sentence[0].box || describesEdit && c.frame.mood == unreal && c.frame.work
}

// inheritedMood carries a mood over "and", "that" and the like: "will be tagged and pushed", "check that it builds".
func (c *clause) inheritedMood() mood {
	p := c.prev
	switch {
	case p == nil || c.joint != coordinated && c.joint != subordinate:
		return asserted
	case c.opener.key == "that" && p.announces():
		return asserted
	case c.opener.key == "that" && c.isFirstHand():
		return p.moodOfDeedWithin()
	case c.standsOnItsOwn():
		return asserted
	case c.opener.key == "that" && !p.act().is(verified, looked):
		return unreal // a relative clause or a purpose
	case c.continuesOthersDeed():
		return reported
	case p.mood != reported && c.isFirstHand(), p.mood == denied && c.outlastsDenial():
		return asserted
	case p.mood == unreal && p.isDependent() && c.opener.key == "," && len(c.subject()) > 0:
		return p.prev.mood // "fixed the check that runs first, tests pass"
	}
	return p.mood
}

// standsOnItsOwn reports whether a clause is a reason, a result or the main part, to which the mood of the one before does not reach.
func (c *clause) standsOnItsOwn() bool {
	p := c.prev
	if c.opener.key != "," {
		return c.opener.in("so although though") && c.isFirstHand() || c.opener.in("although though") && p.mood != reported
	}
	fronted := p.prev == nil && (p.toks[0].in("as per like given") || p.opener.in(conceding)) // "as you asked,", "although I couldn't,"
	reason := c.toks[0].key == "as" && p.mood != reported && !p.opener.in(conditions)
	return fronted || reason || p.toks[0].key == "couldn't" && c.act().isDeed()
}

// moodOfDeedWithin returns the mood of an "I did" that follows the clause without a mark. It stands unless the clause doubts it.
func (c *clause) moodOfDeedWithin() mood {
	last := c.toks.last()
	switch {
	case c.mood == reported && !c.subject().has(otherPeople), last.in(saying):
		return reported
	case c.opener.in(conditions), last.in(suspending), c.isLongAgo(), c.toks.has("evidence proof"):
		return unreal
	}
	return asserted
}

// outlastsDenial reports whether the clause is beyond the reach of a negation in the one before.
func (c *clause) outlastsDenial() bool {
	if c.joint == subordinate {
		return c.opener.key != "that"
	}
	fresh := len(c.subject()) > 0 || c.prev.head < 0 || c.opener.key == ","
	return fresh && !c.opener.in("or nor") && !c.prev.toks.has(doubting)
}

func (c *clause) ownMood() mood {
	// What follows the predicate is not in question: "updated a.js to not crash".
	lead := c.toks
	if c.head >= 0 {
		lead = c.toks[:c.head+1]
	}
	switch {
	case c.isInvitation(), c.saysNoneFailed():
		return asserted
	case slices.ContainsFunc(lead, token.isModal), lead.hasPair("to", "be have get"), c.isHabitual():
		return unreal
	case c.statesAim(), c.awaitsServer():
		return unreal
	case c.toks.hasPair("ready about going", "to") && len(c.subject()) == 0 && !c.act().isDeed():
		return unreal
	case c.isNegated(lead), c.isAnsweredNo():
		return denied
	case c.next != nil && c.next.isDoubtTag():
		return unreal
	case c.subject().has(otherPeople), c.object().hasPair("by", otherPeople), c.isLongAgo(), c.isElsewhere():
		return reported
	}
	return asserted
}

// statesAim reports whether the clause says what is wanted: "my goal for today is a clean build".
func (c *clause) statesAim() bool {
	is := c.toks.index("is was remains")
	i := c.toks.skip(0, determiners, "my our your main only end")
	return is > i && c.toks.at(i).in(goals) && c.toks.at(is+1).act == none && !c.toks.at(is+1).in("met reached achieved done complete")
}

// awaitsServer reports whether an address answers only once the reader has started something: "after `npm start`, it loads at URL".
func (c *clause) awaitsServer() bool {
	lead := c.sentence.until(",")
	starts := lead.at(0).key == "after" && lead.at(1).code || lead.at(0).key == "with" && lead.last().key == "running"
	return starts && c.act() == live && !strings.HasSuffix(c.verb().key, "ed")
}

// isDoubtTag reports whether the clause is like the "I think" at the end of a sentence.
func (c *clause) isDoubtTag() bool {
	return len(c.toks) == 2 && c.toks[0].key == "i" && c.toks[1].in(hedges)
}

func (c *clause) isLongAgo() bool {
	return c.toks.has(longAgo) && !c.toks.hasPair(moments, "ago") || c.toks.hasPair("last next", periods)
}

// isElsewhere reports whether the clause is about another machine or project: "the tests pass on your laptop", "it exists upstream".
func (c *clause) isElsewhere() bool {
	abroad := c.toks.hasPair("other old", "repo repository version project") || c.toks.has("upstream") && !c.byAgent() && c.toks.hasForm(hash, filePath)
	return abroad || c.toks.hasPair("your their", machines) || c.act() == passed && c.toks.hasPair("for", "you them")
}

func (t token) isModal() bool {
	return t.in(modals) || t.in(hedges) || strings.HasSuffix(t.key, "'ll") || strings.HasSuffix(t.key, "'d")
}

// negates reports whether the token at i denies something. The "no" of "no errors" does not.
func (ts tokens) negates(i int) bool {
	t := ts.at(i)
	return (t.in(negators) || strings.HasSuffix(t.key, "n't")) && !t.aside && ts.at(i-1).key != "with" && !ts.faultless(i)
}

func (c *clause) isNegated(lead tokens) bool {
	for i := range lead {
		if c.toks.negates(i) {
			return true
		}
	}
	if c.act() == passed {
		return c.toks[0].text == "0"
	}
	return c.head >= 0 && c.toks.negates(c.head+1) // "changed nothing"
}

// isAnsweredNo reports whether the clause is a heading for its own denial: "Pushed: not yet", "Tests pass ✗".
func (c *clause) isAnsweredNo() bool {
	answer := c.comment()
	if c.head < 0 && len(c.asides) > 0 && c.asides[0].isPostponement() {
		return true // "PR: #5 (not opened yet)"
	}
	if c.next != nil && c.next.opener.key == "but" && c.next.toks.all(firstPerson, "couldn't failed") {
		return true
	}
	return c.toks.last().key == cross || answer != nil && (answer.toks[0].key == cross && c.head >= 0 || answer.toks.all(denials))
}

// isPostponement reports whether an aside is like "not opened yet", "to be created" or "once you build it".
func (c *clause) isPostponement() bool {
	return c.opener.in(conditions) || c.toks[0].key == "not" && c.toks.has("yet") || c.toks.hasPair("to", "be")
}

// isAsked reports whether the clause is part of a question. A statement may come before one: "done, want more?".
func (c *clause) isAsked() bool {
	if c.sentence.last().key != "?" || c.joint == bracket {
		return false
	}
	for next := c.next; next != nil; next = next.next {
		if next.joint == labelled || next.joint == apart || next.toks[0].in(questionWords) {
			return c.toks[0].in(questionWords)
		}
	}
	return true
}

// isInstruction reports whether the clause starts with an order, a purpose or a deed in progress.
func (c *clause) isInstruction() bool {
	i := c.toks.skip(0, adverbs, fillers)
	first, second := c.toks.at(i), c.toks.at(i+1)
	switch {
	case c.toks[0].key == tick, c.pointsAtResult():
		return false
	case first.in(supposing):
		return true
	case first.key == "running": // "running at URL" and "running it passed" are reports
		return !second.in("at on") && c.act() != passed && !c.toks.has(showing)
	case first.in(progressives), first.in("i'm we're") && strings.HasSuffix(second.key, "ing"):
		return true
	case !first.in(imperatives) || first.act != none:
		return false
	case first.in(nounsToo): // "commit the fix", but "commit abc1234 created" and "build is green"
		return second.in(determiners) || second.in("that it them whether if sure") || first.in("run check see edit review update fix") && second.code
	}
	return second.act == none && second.text != ""
}

// isInvitation reports whether the clause says where the reader can see the result, which asserts that it is there.
func (c *clause) isInvitation() bool {
	ts := c.toks[c.toks.skip(0, adverbs):]
	offer := ts.at(0).key == "you'll" || ts.at(0).key == "you" && ts.at(1).key == "can"
	return offer && ts.at(ts.skip(1, "can", adverbs)).in(viewing) && !c.isConditional() && !ts.has("after by")
}

// pointsAtResult reports whether an order only tells the reader where to look: "check it out at URL", "see abc1234".
func (c *clause) pointsAtResult() bool {
	shown := c.toks.hasForm(webURL, githubURL, host, hash, ticket) || c.comment() != nil && c.comment().toks[0].isAddress()
	return shown && (c.toks[0].in(viewing) || c.toks.hasPair("a", "look")) && !c.isConditional() && !c.toks.has("after that")
}

// isConditional reports whether a condition follows the clause, other than a polite "if you like".
func (c *clause) isConditional() bool {
	return c.next != nil && c.next.opener.in(conditions) && !c.next.toks.has("you're you'd want like needed ready")
}

// isHabitual reports whether a present-tense clause says what happens as a rule, not what has happened.
func (c *clause) isHabitual() bool {
	deed, aux := c.act().isDeed(), c.auxiliaries()
	switch {
	case c.head < 0, deed && !aux.has("is are gets get"):
		return false
	case c.toks.has(habitually), aux.has("gets then"):
		return true
	case c.isConditional():
		return !c.verb().in("passed succeeded") && c.act() != ready
	}
	if lead := c.sentence.until(","); deed && lead.at(0).in(prepositions) && lead.has("each every option") {
		return true // "on every merge, the site is deployed"
	}
	return deed && (c.subject().has("each every a an any") || c.object().has("each every after before") || aux.has("only"))
}

// isHearsay reports whether the clause passes on someone's words, its writer's earlier ones included.
// What a page or a tool says is no hearsay.
func (c *clause) isHearsay() bool {
	i := c.toks.index(saying)
	switch {
	case c.toks.hasPair("for", "example instance"), c.toks.has("that") && c.toks.hasPair("was is were", untrue):
		return true
	case i < 0, i > c.head && c.act().isDeed(), c.toks.at(i-1).key == "now", c.toks.at(i+1).act != none:
		return false
	case c.toks.at(i - 1).in(articles):
		return c.toks.at(i+1).key == "that"
	}
	speaker := c.toks[:i]
	return !speaker.hasForm(literal, webURL, host) && !speaker.namesRun()
}

// announces reports whether the clause only leads up to a statement: "I should mention that".
func (c *clause) announces() bool {
	return c.mood != reported && c.toks.last().in(announcing) && !c.toks.has(negators)
}

// continuesOthersDeed reports whether the clause is the end of "that commit changed a and deleted b".
func (c *clause) continuesOthersDeed() bool {
	p := c.prev
	return c.joint == coordinated && len(c.subject()) == 0 && p.act().isDeed() && !p.did(p.act())
}
