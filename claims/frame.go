package claims

import "slices"

// A frame is what a heading, lead-in, label, list parent or table header says of the words under it.
type frame struct {
	mood     mood
	act      act  // what was done to the things named
	topic    Kind // what those things are
	registry Registry
	loose    bool // the act may be about something in the things, not the things themselves
	work     bool // this is an account of changes made
	review   bool // this is an account of things found
	inside   bool // this is about the inside of a file, so a path may be mere content
	title    bool // the words are a heading or a lead-in
	item     bool // the words start a list item or a table cell
}

// checks is the topic of "Verification" and "Checks": runs of any kind.
const checks Kind = "checks"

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

// under returns the frame for the words that a clause introduces.
func (f frame) under(c *clause) frame {
	ts := c.toks
	f.item, f.title = false, false
	if m := c.moodBelow(); m != asserted {
		f.mood = m
	}
	if registry := registryIn(ts); registry != "" {
		f.registry = registry
	}
	topic, a := topicOf(ts), c.actBelow()
	if topic != "" || a != none || ts.hasName() {
		if a != none || f.act != passed && !f.act.is(published, deployed, live) && topic != File || ts.hasName() {
			f.act = a
			f.loose = !c.isAboutItems()
		}
		if topic != "" && (f.topic != CI || !topic.IsRun() && topic != checks) || ts.hasName() {
			f.topic = topic
		}
	}
	if ts.hasForm(filePath) {
		f.act, f.inside = none, true
	}
	f.work = f.work || c.reportsWork() || ts.has(workNouns) || a.isEdit() && a != handled
	f.review = !c.reportsWork() && !a.isEdit() && (f.review || ts.has(reviewNouns))
	return f
}

// moodBelow returns the mood that a clause gives to what it introduces.
func (c *clause) moodBelow() mood {
	ts, deed := c.toks, c.act().isDeed() && c.act() != looked && !c.toks[:c.head].has(negators)
	switch {
	case c.mood == reported, ts.has(sampleNouns) && !deed && !ts.hasPair("draft", "pr release"), ts.hasPair("commit", "message messages") && !deed, ts.hasPair("like", "this"),
		ts.has(messages) && (ts.has(proposing) || ts[0].key == "here's" && !deed):
		return reported
	case c.mood == unreal, slices.ContainsFunc(ts, isModal) && !deed && !c.isInvitation(), ts[len(ts)-1].in("does works"), c.sentence.at(len(c.sentence) - 2).in(conditions):
		return unreal
	case c.verb().in(planning), ts.has(proposing) && !c.did(created, added, changed, deleted, merged, committed) && c.act() != passed,
		ts.has(planNouns) && ts[0].key != "new" && !deed && c.act() != passed && !ts.has(workNouns) && !ts.has(doneWords), ts.hasPair("to", imperatives) && !deed:
		return unreal
	case c.mood == denied && !ts.has("no") && (c.head < 0 || len(c.subject()) == 0 || c.isStatus() || c.subject().has("what")):
		return denied
	}
	return asserted
}

// actBelow returns what an introduction says was done: by its verb, or by a noun such as "changes" or "new files".
func (c *clause) actBelow() act {
	ts := c.toks
	if c.saysDeployed() {
		return deployed
	}
	for _, t := range ts {
		if t.act != none && t.act != stated && t.act != handled {
			return t.act
		}
	}
	switch {
	case ts.at(ts.skip(0, fillers)).key == "new" && len(ts) <= 4, ts.hasPair("new", "file files"):
		return created
	case ts.has("changes change edits modifications updates fixes"):
		return changed
	}
	return none
}

// topicOf returns the kind of thing that an introduction speaks of.
func topicOf(ts tokens) Kind {
	for _, entry := range topics {
		if ts.has(entry.words) && (entry.kind != CI || !ts.hasPair(ciNouns, ciImitations)) {
			return entry.kind
		}
	}
	if nouns := runNouns(ts); len(nouns) > 0 {
		return kindOfRun(ts[nouns[0]])
	}
	return ""
}

// inherit returns the clause's frame: that of its line or cell, as the labels before it have changed it.
func (c *clause) inherit(outer frame) frame {
	p := c.prev
	switch {
	case p == nil:
		return outer
	case c.opener.key == "|":
		if (p.head < 0 || p.head == len(p.toks)-1 && p.toks.has("file files")) && !p.toks.hasName() { // a row's label
			f := outer.under(p)
			f.mood, f.item = outer.mood, true
			return f
		}
		return outer
	case c.joint != labelled:
		f := p.frame
		f.item, f.title = false, false
		if p.head >= 0 || c.joint != coordinated {
			f.act = none
		}
		return f
	}
	f := p.frame.under(p)
	if c.opener.key != ":" && (p.head >= 0 || len(p.toks) > 2) {
		f.mood = p.frame.mood // a dash after a whole clause starts afresh
	}
	return f
}

// A tie is how a noun hangs on the verb that governs it.
type tie struct {
	act  act
	verb string // the verb's word, if there is one
	prep string // the preposition between them; empty for a subject or a direct object
	far  bool   // more than one phrase lies between them
	lent bool   // the act comes from the frame
}

// tie finds what the clause says was done to the token at i.
func (c *clause) tie(i int) tie {
	from := 0
	t := tie{act: c.act(), verb: c.verb().key}
	switch {
	case c.head < 0:
		t = tie{act: c.frame.act, lent: true}
		if s := c.status(); s != nil && s.mood != asserted {
			return tie{}
		} else if s != nil && s.head >= 0 && s.act() != handled {
			t = tie{act: s.act(), verb: s.verb().key}
			if t.act.isEdit() && (s.object().has(prepositions) || s.next == nil && s.sentence[len(s.sentence)-1].key == ":") {
				t.act = changed // "a.js: removed from the list"
			}
		}
	case t.act.isDeed() && !c.did(t.act), i < c.head && c.byAgent() && !c.toks[i].aside:
		return tie{}
	case i > c.head:
		from = c.head + 1
	}
	for j := from; j < i; j++ {
		switch w := c.toks[j]; {
		case w.aside:
		case w.act != none && w.act != t.act && (t.act.isDeed() || w.act == stated), w.in(comparing):
			return tie{}
		case w.in(prepositions):
			t.far = t.far || t.prep != "" && !c.toks.at(j-1).isName() && t.prep != "of" && t.prep != "for"
			t.prep = w.key
		case w.in(", and") && c.toks.at(j+1).in(articles) && !t.far && t.prep != "in":
			t.prep = "" // another object: "added a flag to a.js and a new b.js"
		}
	}
	return t
}

// isAboutItems reports whether an introduction's act is done to the very things under it, as after "Deleted these files:",
// and not to something in them, as after "Deleted dead code from:".
func (c *clause) isAboutItems() bool {
	ts := c.toks
	if ts[len(ts)-1].in("at as") || ts[len(ts)-1].key == "to" && c.act() == written {
		return true
	}
	return !ts.hasName() && !ts.hasPair(prepositions, "file files these the") && !ts[len(ts)-1].in(prepositions) && (ts.has("file files") || ts.has(fileNouns) && !ts.has(prepositions) && c.act() != deleted) ||
		ts.all(frameWords, adverbs, fillers, determiners, auxiliaries, firstPerson, words(c.verb().key))
}
