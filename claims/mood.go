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
	firstHand := c.subject().has(firstPerson) && c.act().isDeed()
	switch {
	case c.frame.mood == reported, c.frame.mood != asserted && !firstHand && !c.isTicked():
		return c.frame.mood
	case c.isHearsay():
		return reported
	case c.opener.in(conditions), c.isAsked(), c.isInstruction():
		return unreal
	}
	if m := c.inheritedMood(firstHand); m != asserted {
		return m
	}
	return c.ownMood()
}

// isTicked reports whether the clause is part of a ticked item that stands among things still to do.
func (c *clause) isTicked() bool { return c.sentence[0].text == "[x]" }

// inheritedMood carries a mood over "and", "that" and the like: "will be tagged and pushed", "check that it builds".
func (c *clause) inheritedMood(firstHand bool) mood {
	p := c.prev
	switch {
	case p == nil || c.joint == bracket:
		return asserted
	case c.opener.key == "that" && !p.act().is(verified, looked):
		return unreal // a relative clause or a purpose
	case c.joint == coordinated && len(c.subject()) == 0 && p.act().isDeed() && !p.did(p.act()):
		return reported // "that commit changed a and deleted b"
	case p.mood == asserted || c.joint == apart || c.joint == labelled || firstHand && p.mood != reported:
		return asserted
	case p.mood == denied && c.joint == subordinate && c.opener.key != "that":
		return asserted
	case p.mood == denied && c.joint == coordinated && !c.opener.in("or nor") && (len(c.subject()) > 0 || p.head < 0 || c.opener.key == ",") && !p.toks.has(doubting):
		return asserted
	case p.mood == unreal && c.joint == coordinated && p.isDependent() && len(c.subject()) > 0 && c.opener.key == ",":
		return p.prev.mood // "fixed the check that runs first, tests pass"
	}
	return p.mood
}

// isDependent reports whether the clause trails the one that it depends on.
func (c *clause) isDependent() bool { return c.joint == subordinate && c.prev != nil }

func (c *clause) ownMood() mood {
	// What follows the predicate is not in question: "updated a.js to not crash".
	lead := c.toks
	if c.head >= 0 {
		lead = c.toks[:c.head+1]
	}
	switch {
	case c.isInvitation():
		return asserted
	case slices.ContainsFunc(lead, isModal), lead.hasPair("to", "be have get"), c.isHabitual(), c.toks.hasPair("ready about going", "to") && len(c.subject()) == 0 && !c.act().isDeed():
		return unreal
	case c.isNegated(lead), c.isAnsweredNo():
		return denied
	case c.subject().has(otherPeople), c.object().hasPair("by", otherPeople), c.toks.has(longAgo), c.toks.hasPair("was is were", untrue) && c.toks.has("that"):
		return reported
	}
	return asserted
}

func isModal(t token) bool {
	return t.in(modals) || t.in(hedges) || strings.HasSuffix(t.key, "'ll") || strings.HasSuffix(t.key, "'d")
}

func (c *clause) isNegated(lead tokens) bool {
	for i, t := range lead {
		if (t.in(negators) || strings.HasSuffix(t.key, "n't")) && !t.aside && !lead.at(i-1).in("with") && faultless(c.toks, i) < 0 {
			return true
		}
	}
	return c.head > 0 && c.toks[0].text == "0" && c.act() == passed || c.head >= 0 && c.toks.at(c.head+1).in("no nothing none neither not never") && c.act() != passed && faultless(c.toks, c.head+1) < 0
}

// isAsked reports whether the clause is part of a question. A statement may come before one: "done, want more?".
func (c *clause) isAsked() bool {
	if c.sentence[len(c.sentence)-1].key != "?" || c.joint == bracket {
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
	case i > 0 && c.toks[0].key == tick:
		return false
	case first.in("please without to let let's try ensure make assuming suppose imagine"):
		return first.key != "make" || second.in("sure the it")
	case first.in(progressives):
		return !second.in("at on") && c.act() != passed || first.key != "running"
	case !first.in(imperatives) || first.act != none:
		return false
	}
	// Many orders are nouns too: "commit the fix", but "commit abc1234 created" and "build is green".
	return second.in(determiners) || second.in("that it them whether if") || first.key == "run" && second.form == literal || !first.in(nounsToo) && second.act == none && second.text != ""
}

// isHabitual reports whether a present-tense clause says what happens as a rule, not what has happened.
func (c *clause) isHabitual() bool {
	if c.head < 0 || c.act().isDeed() && !c.toks[c.start:c.head].has("is are gets get") {
		return false
	}
	if c.next != nil && c.next.opener.in(conditions) && !c.next.toks.has("you you're you'd needed") && !c.verb().in("passed succeeded") && c.act() != ready {
		return true
	}
	return c.toks.has(habitually) || c.toks[c.start:c.head].has("gets then") || c.act().isDeed() && (c.subject().has("each every a an any") || c.object().has("each every after before") || c.toks[c.start:c.head].has("only then"))
}

// isHearsay reports whether the clause passes on someone's words, its writer's earlier ones included.
func (c *clause) isHearsay() bool {
	i := c.toks.index(saying)
	if c.head >= 0 && i > c.head && c.act().isDeed() {
		return false
	}
	return i >= 0 && (!c.toks.at(i-1).in(articles) || c.toks.at(i+1).key == "that") && c.toks.at(i+1).act == none && !c.toks[:i].hasForm(literal, webURL, host) && len(runNouns(c.toks[:i])) == 0 || c.toks.hasPair("for", "example instance")
}

// isInvitation reports whether the clause says where the reader can see the result, which asserts that it is there.
func (c *clause) isInvitation() bool {
	i := c.toks.skip(0, adverbs)
	verb := c.toks.skip(i+1, "can", adverbs)
	return c.toks.at(i).in("you you'll") && verb > i+1 == (c.toks.at(i).key == "you") && c.toks.at(verb).in(viewing) && (c.next == nil || !c.next.opener.in(conditions)) && !c.toks.has("after by")
}

// isAnsweredNo reports whether the clause is a heading for its own denial: "Pushed: not yet", "Tests pass ✗".
func (c *clause) isAnsweredNo() bool {
	answer := c.comment()
	return c.toks[len(c.toks)-1].key == cross || answer != nil && (answer.toks[0].key == cross && c.head >= 0 || answer.toks.all(denials))
}
