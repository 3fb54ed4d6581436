package claims

import (
	"cmp"
	"slices"
	"strings"
)

// A frame is what a heading, lead-in, label, list parent or table header says of the words under it.
type frame struct {
	mood     mood
	act      act  // what was done to the things named
	topic    Kind // what those things are
	registry Registry
	site     string // the address that paths belong to
	loose    bool   // the act may be about something in the things, not the things themselves
	work     bool   // this is an account of changes made
	report   bool   // work has been told of, or the message is too short for a discussion: loose wordings count
	review   bool   // this is an account of things found
	inside   bool   // this is about the inside of a file, so a path may be mere content

	title bool // the words start a heading or a lead-in
	item  bool // the words start a list item or a table cell
}

// Topics that are no kind of claim.
const (
	checks Kind = "checks" // "Verification": runs of any kind
	assets Kind = "assets" // a release's files
)

// isAccount reports whether the words are in a report, and in no part of it that tells of things found.
func (f frame) isAccount() bool { return f.report && !f.review }

// onward returns the frame for the words after the first.
func (f frame) onward() frame {
	f.title, f.item = false, false
	return f
}

// forProse returns the frame for a paragraph or heading, which speaks for itself even in a section of plans.
func (f frame) forProse() frame {
	if f.mood != reported {
		f.mood = asserted
	}
	return f
}

// within returns the frame with the mood of its section, unless it reports deeds of its own.
func (f frame) within(section frame) frame {
	if f.mood == asserted && (f.act == none || f.loose) && f.topic != checks {
		f.mood = section.mood
	}
	return f
}

// inherit returns the clause's frame: that of its line or cell, as the labels before it have changed it.
func (c *clause) inherit() frame {
	p := c.prev
	switch {
	case p == nil:
		return c.frame
	case c.opener.key == "|":
		if p.toks.hasName() || p.head >= 0 && !p.subject().has("file files") {
			return c.frame
		}
		f := c.frame.under(p) // p labels the row
		f.mood, f.item = c.frame.mood, true
		return f
	case c.joint != labelled:
		f := p.frame.onward()
		if p.head >= 0 || c.joint != coordinated {
			f.act = none
		}
		return f
	}
	f := p.frame.under(p)
	if c.opener.key != ":" && (p.head >= 0 || len(p.toks) > 2) {
		f.mood = p.frame.mood // a dash after a whole clause starts afresh
		if p.act().is(stated, failed) {
			f.topic = p.frame.topic
		}
	}
	return f
}

// under returns the frame for the words that a clause introduces.
func (f frame) under(c *clause) frame {
	ts, topic, a := c.toks, topicOf(c.toks), c.actBelow()
	f = f.onward()
	f.mood = cmp.Or(c.moodBelow(), f.mood)
	f.registry = cmp.Or(registryIn(ts), f.registry)
	// A label such as "API" or "Unit tests" lets an outcome through to what follows it.
	if a != none || ts.hasName() || topic != "" && topic != File && !f.act.is(passed, published, deployed, live) {
		f.act, f.loose = a, !c.isAboutItems()
	}
	if ts.hasName() || topic != "" && (f.topic != CI || !topic.IsRun() && topic != checks) {
		f.topic = topic
	}
	if site := ts.first(host, webURL); site.isBareSite() && a.is(live, deployed, published) {
		f.site = strings.TrimSuffix(site.address(), "/")
	}
	if f.entersFile(ts) { // what is in a new folder is new
		f.act, f.inside = none, true
	}
	edits := c.reportsWork() || a.isEdit()
	f.work = f.work || edits || ts.has(workNouns)
	f.review = !edits && (f.review || ts.has(reviewNouns))
	return f
}

// moodBelow returns the mood that a clause gives to what it introduces.
func (c *clause) moodBelow() mood {
	ts := c.toks
	switch {
	case c.mood == reported, c.introducesSample():
		return reported
	case c.mood == unreal && (!c.frame.work || !ts[0].in(editOrders)): // in a report, "Fix the parser" only names a part
		return unreal
	case ts.last().in("does works touches affects"), c.sentence.at(len(c.sentence) - 2).in(conditions), c.introducesPlan():
		return unreal
	case c.mood == denied && !ts.has("no") && !c.saysNoneFailed() && (len(c.subject()) == 0 || len(c.object()) <= 1 || c.subject().has("what")):
		return denied
	}
	return asserted
}

// tellsOfDeed reports whether an introduction says that something was made or done.
func (c *clause) tellsOfDeed() bool {
	return c.act().isDeed() && c.act() != looked && !c.toks[:c.head].has(negators)
}

// introducesSample reports whether what follows is an example or a draft.
func (c *clause) introducesSample() bool {
	ts := c.toks
	switch {
	case ts.hasPair("like", "this"), ts.has(messages) && ts.has(proposing):
		return true
	case c.tellsOfDeed(), ts.hasPair("draft", "pr release"):
		return false
	}
	return ts.has(sampleNouns) || ts.hasPair("commit", "message messages") || ts.has(messages) && ts[0].key == "here's"
}

// introducesPlan reports whether what follows is still to be done.
func (c *clause) introducesPlan() bool {
	ts := c.toks
	const longestTitle = 12
	switch {
	case len(c.sentence) > longestTitle && c.comment() == nil && !c.frame.title && c.sentence.last().key != ":":
		return false // a sentence that merely has items under it
	case c.verb().in(planning), c.isRevisedPlan(), ts.hasPair(editNouns+" files", "to") && ts.last().isNoun() && ts.at(len(ts)-2).key == "to":
		return true
	case c.act() == passed, c.did(created, added, changed, deleted, merged, committed), c.isInvitation():
		return false
	case ts.has(proposing):
		return true
	case c.tellsOfDeed(), c.verb().key == "left" && c.byAgent() && c.object().has("off running"):
		return false
	}
	plan := ts.has(planNouns) && !ts.has("verification") && ts[0].key != "new" && !ts.has(workNouns) && !ts.has(doneWords)
	return plan || ts.hasPair("to", imperatives) || slices.ContainsFunc(ts, token.isModal)
}

// isRevisedPlan reports whether the clause is like "Updated file list", where the verb is a mere adjective.
func (c *clause) isRevisedPlan() bool {
	return c.toks[0].in("updated revised") && len(c.toks) <= 3 && c.toks.last().in("list plan approach proposal") && !c.toks.has(articles)
}

// actBelow returns what an introduction says was done: by its verb, or by a noun such as "changes" or "new files".
func (c *clause) actBelow() act {
	ts := c.toks
	if c.saysDeployed() {
		return deployed
	}
	for _, t := range ts {
		if !t.act.is(none, stated, handled) {
			return t.act
		}
	}
	switch {
	case ts.at(ts.skip(0, fillers)).key == "new" && len(ts) <= 4, ts.hasPair("new generated", "file files"), len(ts) == 1 && ts[0].in(deliverables):
		return created
	case ts.has(editNouns):
		return changed
	}
	return none
}

// isAboutItems reports whether an introduction's act is done to the very things under it, as after "Deleted these files:",
// and not to something in them, as after "Deleted dead code from:".
func (c *clause) isAboutItems() bool {
	ts := c.toks
	switch {
	case ts.last().in("at as"), c.act() == written && (ts.last().key == "to" || c.isPassive() && !ts.has(prepositions)):
		return true
	case ts.all(frameWords, adverbs, fillers, determiners, auxiliaries, firstPerson, words(c.verb().key)):
		return true
	case ts.hasName(), ts.last().in(prepositions), ts.hasPair(prepositions, "file files these the"):
		return false
	case ts.has("file files"), ts.all(deliverables), c.act() == written && ts.last().in(writings):
		return true
	}
	return (ts.has(fileNouns) || ts.hasPair("new", writings)) && !ts.has(prepositions) && c.act() != deleted
}

// topicOf returns the kind of thing that an introduction speaks of.
func topicOf(ts tokens) Kind {
	if ts.namesCI() {
		return CI
	}
	for _, entry := range topics {
		if ts.has(entry.words) {
			return entry.kind
		}
	}
	if nouns := ts.runNouns(); len(nouns) > 0 {
		return kindOfRun(ts[nouns[0]])
	}
	return ""
}

// entersFile reports whether what follows the words is about the inside of a file or an old folder.
func (f frame) entersFile(ts tokens) bool {
	return ts.hasForm(filePath) && (!ts.first(filePath).isFolder() || f.act != created)
}
