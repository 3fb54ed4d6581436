package claims

import (
	"path"
	"slices"
	"strings"
)

// files finds what a clause says was done to files.
func (r *reader) files(c *clause) {
	if c.isAboutAssets() {
		return
	}
	for i, t := range c.toks {
		if !c.isPathAt(i) {
			continue
		}
		n := c.noun(i)
		expect, ok := r.fileState(n)
		expect.Link = t.link
		expect.Implied = expect.Implied || c.toks.has(earlier) || t.form == slug
		switch {
		case !ok, t.line && expect.State == Deleted, t.form == word && (expect.Implied || expect.State != Changed || !c.byAgent() || n.near(1).isNoun()):
			continue
		case expect.State != Deleted && !expect.Implied && !t.isFolder():
			expect.Contains = n.contents()
		}
		r.claim(c, File, t.text, expect)
	}
}

// isPathAt reports whether the token at i names a file: as a path, as "the README", or as a slug that is called one.
func (c *clause) isPathAt(i int) bool {
	const called = "directory folder dir script file"
	switch t := c.toks[i]; t.form {
	case slug:
		return t.code && (c.toks.at(i-1).in(called) || c.toks.at(i+1).in(called))
	case word:
		return t.in(shortNames) && t.text == strings.ToUpper(t.text) && !c.toks.hasForm(filePath)
	default:
		return t.form == filePath
	}
}

// fileState returns what is claimed of a path, by the part that it plays in its clause.
func (r *reader) fileState(n noun) (Expect, bool) {
	c := n.clause
	worked := (r.worked || c.frame.work) && !c.frame.review
	switch note := n.near(1); {
	case n.isLeftAlone():
		return Expect{}, false
	case note.aside && note.in("new created deleted removed"):
		return Expect{State: stateOf(actOf(note.key)), Implied: !worked}, worked || n.deed.isEdit()
	case n.aside:
		return maybeChanged, n.isCitedEdit(worked)
	case n.isSubject() && n.isDirect() && c.statesFact():
		return r.factState(n)
	case n.isLabel():
		return r.labelState(n, worked)
	case n.deed == moved && !n.lent:
		return n.moveState()
	case n.deed.isEdit() && n.isDirect():
		return n.objectState()
	case n.deed.isEdit() && (!n.lent || r.worked), n.deed == merged && n.prep == "in":
		return n.placeState()
	}
	return n.describedState(worked)
}

// maybeChanged is claimed of a path that only its place in a report suggests was changed.
var maybeChanged = Expect{State: Changed, Implied: true}

func stateOf(a act) State {
	switch a {
	case created, added, none:
		return Created
	case written:
		return Written
	case deleted:
		return Deleted
	case rebuilt:
		return Rebuilt
	default:
		return Changed
	}
}

// isLeftAlone reports whether a file is said to be untouched, or was never meant to last.
func (n noun) isLeftAlone() bool {
	c := n.clause
	if next := c.comment(); c.head < 0 && next != nil {
		return next.toks[:min(len(next.toks), 3)].has(untouched) || next.toks[0].in("no not nothing "+cross)
	}
	return n.near(1).in(untouched) || c.toks.has(scratch) && n.deed != deleted || c.joint == bracket && n.isSubject() && n.deed.is(added, written)
}

// isCitedEdit reports whether a path in parentheses says where a change was made: "Fixed the parser (a.js)".
func (n noun) isCitedEdit(worked bool) bool {
	c := n.clause
	simple := c.byAgent() || c.start == c.head
	switch {
	case c.frame.inside, n.isFolder(), !simple:
		return false
	case n.deed.isEdit() && n.deed != handled && !n.far && n.prep != "with":
		return true
	}
	titles := c.prev == nil && (c.frame.title || c.comment() != nil)
	return worked && (titles && (c.head < 0 || c.act().isDeed()) || n.deed == handled && !n.far)
}

// objectState reads a path that is the direct object of an edit, or the subject of a passive one.
func (n noun) objectState() (Expect, bool) {
	c, rest := n.clause, n.afterList()
	modifies := rest.startsWithNoun() // "removed the a.js import"
	if n.isSubject() {
		rest = c.object()
	}
	top, _, _ := strings.Cut(n.text, "/")
	switch {
	case n.isListed(rest), n.before().has(mentions), n.lent && !c.frame.item, n.isSubject() && n.isBackground():
		return Expect{}, false
	case (modifies || c.frame.inside) && n.deed.is(deleted, added, handled):
		return Expect{}, false
	case n.by(replacing) && rest.has("with to into by"): // it may be gone
		return Expect{}, false
	case n.lent, n.deed == handled:
		return maybeChanged, true
	case n.verb == "built" && outputs.has(top):
		return Expect{State: Rebuilt}, true
	}
	history := n.isSubject() && (rest.has("by") || rest.hasForm(hash, count)) // "was added in 2021"
	return Expect{State: stateOf(n.deed), Implied: modifies || history}, true
}

// afterList returns what follows the list of paths that the noun is in.
func (n noun) afterList() tokens {
	rest := n.after()
	for rest.at(0).aside || rest.at(rest.skip(0, ", and")).form == filePath {
		rest = rest[1:]
	}
	return rest
}

// startsWithNoun reports whether the words after a path go on with its phrase, other than to call it a file.
func (ts tokens) startsWithNoun() bool {
	first := ts.at(0)
	if first.in(fileNouns) || first.in(writings) {
		return ts.at(1).isNoun()
	}
	return first.form == slug || first.isNoun() && first.key != "next" && !strings.HasSuffix(first.key, "ing")
}

// isListed reports whether the words after a path show it to be a name in some other file:
// "added a.js to the list", "removed a.js from the index".
func (n noun) isListed(rest tokens) bool {
	if rest.has(wholeTree) || rest.first(filePath).isFolder() {
		return false
	}
	purpose := rest.at(1).isContent() && rest.at(1).text == rest.at(1).key // "added a.js to handle it"
	return n.deed == deleted && rest.at(0).key == "from" || n.deed == added && rest.at(0).key == "to" && !purpose
}

// isBackground reports whether a passive says how a file comes about, or what befell it before: "a.js is generated by the build".
func (n noun) isBackground() bool {
	c := n.clause
	runtime := c.auxiliaries().has("is are") && n.deed.is(created, written, added, rebuilt) && len(c.object()) > 0 && !c.toks.has("now")
	return runtime || n.deed == handled || c.toks.has(beforehand)
}

// placeState reads a path that says where an edit was made: "added a check to a.js", "saved the report as b.md".
func (n noun) placeState() (Expect, bool) {
	c := n.clause
	state, ok := n.placedState()
	switch {
	case !ok, n.near(-2).key == "to" && n.near(-1).isContent() && !n.near(-1).in(fileNouns): // "to use a.js"
		return Expect{}, false
	case n.isFolder() && !n.deed.is(written, created), n.line && n.deed == written:
		return Expect{}, false
	case n.isSubject():
		return maybeChanged, n.via("in to") || n.prep == "at" && n.deed == changed
	case c.mayDescribeProgram():
		return Expect{State: state, Implied: true}, n.deed != handled && c.subject().has(writings) || n.deed == changed && !c.auxiliaries().has("was were") || n.deed == added
	}
	return Expect{State: state, Implied: n.isDoubtfulPlace()}, true
}

// placedState returns what a verb and a preposition together say of a file.
func (n noun) placedState() (State, bool) {
	switch {
	case n.deed == written && n.via("to at as in into →"), n.deed.is(created, added, rebuilt) && n.via("at as"):
		return stateOf(n.deed), true
	case n.prep == "from":
		return Changed, n.deed.is(deleted, moved) || n.verb == "extracted"
	case n.prep == "to":
		return Changed, (n.deed == added || n.by(placing) || n.isSubject()) && !n.clause.toks.has(mentions)
	}
	return Changed, n.via("in into inside within across throughout at") || n.prep == "through" && n.by("threaded plumbed wired")
}

// mayDescribeProgram reports whether a passive may be about what the code does: "keys are saved in a.json".
func (c *clause) mayDescribeProgram() bool {
	subject := c.subject()
	if !c.auxiliaries().has("is are was were") && !subject.has(contractedCopulas) || subject.has("what") {
		return false
	}
	return !subject.has(writings) || c.joint == subordinate || c.auxiliaries().has("are") && !subject.has(determiners)
}

// isDoubtfulPlace reports whether the edit may have been made somewhere else than in the file.
func (n noun) isDoubtfulPlace() bool {
	// A failing test may have been mended in the code.
	elsewhere := n.by(mending) && (strings.Contains(n.text, "test") || strings.Contains(n.text, "spec") || n.after().has("by"))
	// In "added handling for errors in data.csv", the file may be what the code works on.
	operand := n.prep == "in" && n.deed != written && dataFiles.has(path.Ext(n.text)) &&
		slices.ContainsFunc(n.before(), func(t token) bool { return t.in("for of") || strings.HasSuffix(t.key, "ing") })
	return n.far || n.deed == handled || n.lent && (n.clause.frame.loose || n.clause.prev != nil) || n.prep == "into" && n.deed == deleted || elsewhere || operand
}

// describedState reads a path that no edit governs: "a.js now exports b", "the report is in a.md", "changes to a.js:".
func (n noun) describedState(worked bool) (Expect, bool) {
	c := n.clause
	switch {
	case n.isSubject() && n.isDirect():
		return n.subjectState(worked)
	case n.near(-1).in("in to") && n.near(-2).in(editNouns+" fix") && c.head < 0:
		return maybeChanged, worked && (c.frame.title || c.comment() != nil)
	case n.i == 1 && n.prep == "in" && c.head < 0 && c.next != nil: // "in a.js, I added a check"
		return Expect{State: Changed}, c.next.mood == asserted && c.next.isFirstHand() && c.next.act().is(added, changed, deleted)
	case n.via("at in") && !n.far:
		return n.locationState(worked)
	}
	return Expect{}, false
}

// locationState reads a path in which something is said to be.
func (n noun) locationState(worked bool) (Expect, bool) {
	c := n.clause
	is := c.verb().in("is are")
	switch {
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
	if c.toks[n.i:c.head].has("now") && !c.verb().in(copulas) && !c.act().isDeed() {
		return Expect{State: Changed, Implied: !holds}, worked || holds
	}
	return Expect{}, holds && c.prev != nil && c.prev.act().isEdit() && c.prev.toks.first(filePath) == n.token // "created a.js; it contains b"
}

// statesFact reports whether the clause says only that its subject is there, is not empty or holds a quoted text.
func (c *clause) statesFact() bool {
	object := c.object()
	return c.verb().in(existing) && !object.has(conditions) || c.verb().in(holding) && object.texts() != nil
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
	return expect, r.isBrief() && !c.frame.review && !c.toks.has("still "+earlier)
}
