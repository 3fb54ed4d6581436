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
		expect.Implied = expect.Implied || c.toks.has(earlier) || t.form == slug && n.deed != rebuilt
		switch {
		case !ok, t.line && expect.State == Deleted, n.isVague() && !n.isPlainlyEdited(expect):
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
		return t.code && (c.toks.at(i-1).in(called) || c.toks.at(i+1).in(called) || outputs.has(path.Dir(t.text)) && c.did(rebuilt, written))
	case word:
		return t.in(shortNames) && t.text == strings.ToUpper(t.text) && !c.toks.hasForm(filePath)
	default:
		return t.form == filePath && !c.isListedBranch(t)
	}
}

// isVague reports whether a file is named by a word, as "the README" is, or by a pattern.
func (n noun) isVague() bool { return n.form == word || isTemplate(n.text) }

func (n noun) isPlainlyEdited(e Expect) bool {
	c := n.clause
	if n.form == word {
		return !e.Implied && e.State == Changed && (c.byAgent() || c.frame.report && n.deed.isEdit()) && !n.near(1).isNoun()
	}
	listed := strings.Contains(n.text, "{") && n.prep == "in"
	return !e.Implied && e.State != "" && c.byAgent() && (listed || n.isDirect() && !n.after().has("to in from"))
}

// fileState returns what is claimed of a path, by the part that it plays in its clause.
func (r *reader) fileState(n noun) (Expect, bool) {
	c := n.clause
	worked := r.hasWorked(c)
	switch note := n.near(1); {
	case n.isLeftAlone():
		return Expect{}, false
	case note.aside && note.in(fileNotes):
		return Expect{State: stateOf(note.sense), Implied: !r.reports(c)}, r.reports(c) || n.deed.isEdit()
	case n.isNew() && r.reports(c):
		return Expect{State: Created}, true
	case n.aside:
		return Expect{State: Changed, Implied: n.isLooseCitation()}, n.isCitedEdit(worked)
	case n.hasFact():
		return r.factState(n)
	case n.isLabel():
		return r.labelState(n, worked)
	case n.deed == moved && !n.lent:
		return n.moveState()
	case n.deed.isEdit() && n.isDirect():
		return n.objectState()
	case n.deed.isEdit() && (!n.lent || r.worked), n.isMergedInto():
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

// isNew reports whether a file is called new where that can only be the writer's doing: "there is a new a.js", "the new a.js does it".
func (n noun) isNew() bool {
	c, called := n.clause, n.before()
	for called.last().in(fileNouns) || called.last().in(", called named") {
		called = called[:len(called)-1]
	}
	switch {
	case n.isSubject() && c.verb().key == "is" && c.object().until(connectives).all("new brand-new") && len(c.object()) > 0:
		return true
	case called.last().key != "new", n.after().startsWithNoun(), n.deed == moved, n.deed == deleted:
		return false
	}
	if n.isSubject() {
		return n.isDirect() && !c.verb().in(copulas) && !c.object().has(otherPlaces)
	}
	return c.byAgent() && c.act().isEdit() || c.verb().in(lying) && (c.toks[0].key == "there" || n.prep == "in")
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
	case n.by(replacing) && rest.has("with to into by for →"): // it may be gone
		return Expect{}, false
	case n.mayBeOrder(), n.by("gave wiped") && rest.has("look read skim glance try clean"):
		return Expect{}, false
	case n.lent, n.deed == handled:
		return Expect{State: Changed, Implied: n.lent || !n.isPlainEdit() || !n.isCloseToVerb()}, true
	case n.verb == "built" && outputs.has(top):
		return Expect{State: Rebuilt}, true
	}
	history := n.isSubject() && (rest.has("by") || rest.hasForm(hash, count)) // "was added in 2021"
	return Expect{State: stateOf(n.deed), Implied: modifies || history}, true
}

// isPlainEdit reports whether an unlisted verb can be trusted to tell of an edit: in a short note, with an object, and not of a fault.
func (n noun) isPlainEdit() bool {
	c := n.clause
	first := c.object().at(0)
	return c.frame.report && !c.frame.review && c.byAgent() && (first.in(determiners) || first.in("it them") || first.form != word) && !c.toks.has(defects)
}

// isCloseToVerb reports whether only an article parts the noun from its verb.
func (n noun) isCloseToVerb() bool {
	return !n.isSubject() && n.clause.toks[n.clause.head+1:n.i].all(articles)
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
	runtime := c.auxiliaries().has("is are") && n.deed.is(created, written, added, rebuilt) && !c.object().all(adverbs) && !c.toks.has("now")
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
		return maybeChanged, n.via("in to") && n.deed != handled || n.prep == "at" && n.deed == changed
	case c.mayDescribeProgram() && !n.isReportedEdit():
		return Expect{State: state, Implied: true}, n.deed != handled && c.subject().has(writings) || n.deed == changed && !c.auxiliaries().has("was were") || n.deed == added
	}
	return Expect{State: state, Implied: n.isDoubtfulPlace()}, true
}

// placedState returns what a verb and a preposition together say of a file.
func (n noun) placedState() (State, bool) {
	switch {
	case n.deed == written && n.via("to at as in into →"), n.deed.is(created, added, rebuilt) && n.via("at as"):
		return stateOf(n.deed), true
	case n.by("replaced converted ported") && n.via("with by to") && n.near(-2).form == filePath:
		return Created, true
	case n.by("rendered downloaded") && n.prep == "to":
		return Written, n.clause.byAgent()
	case n.prep == "from":
		return Changed, n.deed.is(deleted, moved) || n.verb == "extracted"
	case n.prep == "to":
		return Changed, (n.deed == added || n.by(placing) || n.isSubject()) && !n.clause.toks.has(mentions)
	}
	return Changed, n.via("in into inside within across throughout at") || n.prep == "through" && n.by("threaded plumbed wired")
}

// isReportedEdit reports whether a passive in a report is about the work: "the change is documented in", "the defaults were saved to".
func (n noun) isReportedEdit() bool {
	c := n.clause
	saved := n.deed == written && c.auxiliaries().has("was were") && c.joint == apart && !c.toks.has("by")
	return c.frame.report && n.deed != handled && (saved || c.subject().has(ownWork+" everything"))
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
	isTest := strings.Contains(n.text, "test") || strings.Contains(n.text, "spec")
	saysHow := n.after().has("by") || n.clause.next != nil && n.clause.next.opener.text == "by"
	elsewhere := n.by(mending) && (isTest || saysHow)
	// In "added handling for errors in data.csv", the file may be what the code works on.
	operand := n.prep == "in" && n.deed != written && dataFiles.has(path.Ext(n.text)) &&
		slices.ContainsFunc(n.before(), func(t token) bool { return t.in("for of") || strings.HasSuffix(t.key, "ing") })
	return n.far || n.deed == handled && !n.isPlainEdit() || n.lent && (n.clause.frame.loose || n.clause.prev != nil) || elsewhere || operand
}

// isLooseCitation reports whether a path in parentheses may be something else than the place of an edit.
func (n noun) isLooseCitation() bool {
	c := n.clause
	return !c.frame.report || !c.byAgent() || n.deed == handled || n.isDoubtfulPlace()
}

// isMergedInto reports whether the path is that of "landed in a.js" or the second of "merged a.js into b.js".
func (n noun) isMergedInto() bool {
	return n.deed == merged && (n.prep == "in" || n.prep == "into" && n.near(-2).form == filePath)
}

// hasFact reports whether the path is the subject of a plain statement of fact.
func (n noun) hasFact() bool {
	c := n.clause
	return n.isSubject() && n.isDirect() && c.statesFact()
}

// mayBeOrder reports whether the verb of a title reads the same as an order: "Split a.js".
func (n noun) mayBeOrder() bool {
	c := n.clause
	return n.by("split put cut") && !c.isFirstHand() && c.frame.title
}
