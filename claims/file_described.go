package claims

// describedState reads a path that no edit governs: "a.js now exports b", "the report is in a.md", "changes to a.js:".
func (n noun) describedState(worked bool) (Expect, bool) {
	c := n.clause
	switch {
	case n.isSubject() && n.isDirect():
		return n.subjectState(worked)
	case n.isNewName():
		return Expect{State: Renamed, From: c.toks[0].text}, c.frame.report
	case n.near(-2).key == "made" && n.near(-3).in(editNouns): // "the changes made to a.js"
		return maybeChanged, worked
	case n.near(-1).in("in to") && n.near(-2).in(editNouns+" fix tweak") && c.head < 0:
		return maybeChanged, worked && (c.frame.title || c.comment() != nil)
	case n.isLeftBehind():
		return Expect{State: Written}, true
	case n.holdsWork() && c.frame.isAccount():
		return Expect{State: Changed, Implied: !worked}, true
	case n.i == 1 && n.prep == "in" && c.head < 0 && c.next != nil: // "in a.js, I added a check"
		return Expect{State: Changed}, c.next.tellsOfOwnEdit()
	case n.via("at in") && !n.far:
		return n.locationState(worked)
	}
	return Expect{}, false
}

// isLeftBehind reports whether the clause is like "left a note in a.md" or "the output went to a.csv".
func (n noun) isLeftBehind() bool {
	c := n.clause
	if c.verb().key == "went" {
		return n.prep == "to" && !n.far && c.subject().has(writings)
	}
	return n.by("left stored") && c.byAgent() && n.via("in at") && !n.far && n.before().has(writings) && (n.verb == "stored" || c.object()[0].in("a an some"))
}

// locationState reads a path in which something is said to be.
func (n noun) locationState(worked bool) (Expect, bool) {
	c := n.clause
	is := c.verb().in("is are")
	switch {
	case c.verb().in(lying) && c.frame.report && (c.subject().has("new") || c.verb().key == "lives" && c.toks.has("now")):
		return Expect{}, !c.frame.review
	case is && c.subject().has(editNouns+" fix"):
		return maybeChanged, worked
	case is && c.subject().has("file docs doc script"):
		return Expect{Implied: true}, worked
	}
	delivered := n.deed == ready || n.before().has(writings) && (is || c.isInvitation())
	return Expect{}, delivered && !c.frame.review && !n.isFolder()
}

// subjectState reads what a file is said to do or hold.
func (n noun) subjectState(worked bool) (Expect, bool) {
	c := n.clause
	holds := c.verb().in(holding)
	switch {
	case c.toks[n.i:c.head].has("now") && !c.verb().in(copulas) && !c.act().isDeed():
		return Expect{State: Changed, Implied: !holds && !c.verb().in(describing)}, worked || holds || c.frame.report
	case c.verb().key == "got" && c.object().at(0).in("a an"), holds && c.object().hasPair("a", "new"):
		return Expect{State: Changed}, c.frame.report
	case c.verb().in("ready up-to-date") && c.object().all(adverbs):
		return Expect{}, c.frame.report
	}
	return Expect{}, holds && c.prev != nil && c.prev.act().isEdit() && c.prev.toks.first(filePath) == n.token // "created a.js; it contains b"
}

// statesFact reports whether the clause says only that its subject is there, is not empty or holds a quoted text.
func (c *clause) statesFact() bool {
	object := c.object()
	return c.verb().in(existing) && !object.has(otherPlaces) && c.comment() == nil && (c.start < c.head || c.act() == stated) || c.verb().in(holding) && object.texts() != nil
}

// factState reads what a person would type to have it checked. In a longer text it is more often an observation than a claim.
func (r *reader) factState(n noun) (Expect, bool) {
	c := n.clause
	if expect, ok := n.subjectState(r.worked); ok {
		return expect, true
	}
	var expect Expect
	if c.verb().key == "non-empty" {
		expect.State = Written
	}
	return expect, c.frame.report && !c.frame.review && !c.toks.has("still "+earlier)
}

// isNewName reports whether the path is the second of "a.js is now b.js".
func (n noun) isNewName() bool {
	c := n.clause
	if c.verb().key != "is" || c.toks[0].form != filePath || n.isSubject() {
		return false
	}
	return c.object().has("now") && c.toks[c.head+1:n.i].all("now called named at")
}

func (c *clause) tellsOfOwnEdit() bool {
	own := c.isFirstHand() || c.byAgent() && c.frame.report
	return own && c.mood == asserted && c.act().is(added, changed, deleted, moved)
}
