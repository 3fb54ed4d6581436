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
		if t.form != filePath && !c.isFolder(i) {
			continue
		}
		expect, ok := r.fileState(c, i)
		if !ok {
			continue
		}
		if t.line && expect.State == Deleted {
			continue
		}
		expect.Link = t.link
		expect.Implied = expect.Implied || c.toks.has(earlier) || t.form == slug
		if expect.State != Deleted && !expect.Implied && !strings.HasSuffix(t.text, "/") {
			expect.Contains = c.contents(i)
		}
		r.claim(c, File, t.text, expect)
	}
}

// isFolder reports whether the token at i is a slug that its neighbours call a folder or a file.
func (c *clause) isFolder(i int) bool {
	const nouns = "directory folder dir script file"
	return c.toks[i].form == slug && c.toks[i].code && (c.toks.at(i+1).in(nouns) || c.toks.at(i-1).in(nouns))
}

// fileState returns what is claimed of the path at i.
func (r *reader) fileState(c *clause, i int) (Expect, bool) {
	t, after := c.tie(i), c.toks.at(i+1)
	worked := (r.worked || c.frame.work) && !c.frame.review
	placed := words("at in").has(t.prep) && !t.far
	switch {
	case c.toks.has(scratch) && t.act != deleted, c.joint == bracket && i < c.head && t.act == added, after.in(untouched), c.isLeftAlone():
		return Expect{}, false
	case after.aside && after.in("new created deleted removed"):
		return Expect{State: stateOf(actOf(after.key)), Implied: !worked}, worked || t.act.isEdit()
	case c.toks[i].aside:
		titled := c.prev == nil && (c.frame.title || c.comment() != nil)
		edited := t.act.isEdit() && !t.far && t.prep != "with" && (c.byAgent() || c.start == c.head) && (t.act != handled || worked)
		return Expect{State: Changed, Implied: true}, (edited || worked && (c.head < 0 || c.start == c.head && c.act().isDeed()) && titled) && !c.frame.inside && !strings.HasSuffix(c.toks[i].text, "/")
	case c.head < 0 && t.prep == "" && c.isLabel(i):
		return r.labelState(c, i, t)
	case t.act == moved && !t.lent:
		return c.moveState(i, t)
	case t.act.isEdit() && t.prep == "":
		return c.objectState(i, t)
	case t.act.isEdit(), t.act == merged && t.prep == "in":
		return c.placeState(i, t)
	case i < c.head && t.prep == "" && c.toks[c.start-1:c.head+1].has("now") && !c.verb().in(copulas) && !c.act().isDeed():
		return Expect{State: Changed, Implied: !c.verb().in(holding)}, worked || c.verb().in(holding)
	case i < c.head && t.prep == "" && c.verb().in(holding) && c.prev != nil && c.prev.toks.first(filePath) == c.toks[i]:
		return Expect{}, true // "created a.js; it contains X"
	case c.toks.at(i-1).in("in to") && c.toks.at(i-2).in("changes") && c.frame.title, placed && c.verb().in("is are") && c.subject().has("change changes"):
		return Expect{State: Changed, Implied: true}, worked
	case placed && (t.act == ready || c.verb().in("is are") && c.subject().has(writings) || c.isInvitation() && c.toks.has(writings)):
		return Expect{Implied: c.subject().has("file docs doc script")}, !c.frame.review && (worked || !c.subject().has("file docs doc script"))
	}
	return Expect{}, false
}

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

// isLeftAlone reports whether the comment on a label says that nothing was done to it.
func (c *clause) isLeftAlone() bool {
	next := c.comment()
	return c.head < 0 && next != nil && (next.toks[:min(len(next.toks), 3)].has(untouched) || next.toks[0].in(negators) && next.toks[0].key != "no-longer" || next.toks[0].key == cross)
}

// isLabel reports whether the path at i heads its clause, alone or in a list of names.
func (c *clause) isLabel(i int) bool {
	return !slices.ContainsFunc(c.toks[:i], func(t token) bool {
		return !t.isName() && !t.aside && !t.in(fillers) && !t.in(", and → new") && !t.in(fileNouns) && !t.in(articles)
	})
}

// labelState reads a path that has no verb of its own: its frame or the comment after it must supply one.
func (r *reader) labelState(c *clause, i int, t tie) (Expect, bool) {
	next, after := c.comment(), c.toks.at(i+1)
	worked := (r.worked || c.frame.work) && !c.frame.review
	switch {
	case c.toks.at(i-1).key == "→" && c.toks.at(i-2).form == filePath:
		return Expect{State: Renamed, From: c.toks[i-2].text, Implied: t.act != moved}, t.act.isEdit() && !c.frame.inside
	case after.key == "→" && c.toks.at(i+2).form == filePath, t.act == moved, next != nil && !r.worked && next.mood == unreal && next.opener.key != "|":
		return Expect{}, false
	case t.act == ready && c.prev != nil && c.prev.toks.has(writings):
		return Expect{}, true
	case t.act.isEdit() && (!t.lent || !c.frame.loose) && t.act != handled:
		// Under "Changes", a file may well have been deleted or renamed: the comment says so.
		gone := t.act == changed && next != nil && next.act().is(deleted, moved) && (next.isStatus() || next.toks.has("file entirely it"))
		return Expect{State: stateOf(t.act), Implied: gone || after.isContent()}, true
	case c.toks[max(i-2, 0):i].has("new") && (worked || c.frame.item && !c.frame.review && len(r.found) > 0):
		return Expect{State: Created}, true
	case next != nil && next.mood == asserted && next.byAgent() && next.act().isEdit() && !c.frame.inside:
		return Expect{State: Changed, Implied: next.act() == handled || !worked}, worked || next.act() != handled
	case t.act.isEdit():
		return Expect{State: Changed, Implied: true}, true
	}
	heads := (c.prev == nil || c.frame.topic == File || c.opener.key == "|" && c.frame.work) && (!after.isContent() || after.in(workNouns))
	return Expect{State: Changed, Implied: true}, worked && heads && !c.frame.inside && t.act == none && (c.frame.work || c.frame.title || next != nil)
}

// objectState reads a path that is the direct object of an edit, or the subject of a passive one.
func (c *clause) objectState(i int, t tie) (Expect, bool) {
	end := i + 1
	for end < len(c.toks) && (c.toks[end].form == filePath || c.toks[end].aside || c.toks[end].in(", and") && c.toks.at(c.toks.skip(end, ", and")).form == filePath) {
		end++
	}
	rest, after := c.toks[end:], c.toks.at(end)
	if i < c.head {
		rest = c.object()
	}
	modifies := after.form == slug || after.isContent() && after.act == none && !strings.HasSuffix(after.key, "ing") && after.key != "next" &&
		(!after.in(fileNouns) && !after.in(writings) || c.toks.at(end+1).isContent() && c.toks.at(end+1).act == none) // "removed the a.js import"
	runtime := i < c.head && c.toks[c.start:c.head].has("is are") && t.act.is(created, written, added, rebuilt) && !c.toks.has("now")
	switch {
	case isListed(t.act, rest), t.lent && !c.frame.item, c.toks[:i].has(mentions), runtime && len(rest) > 0:
		return Expect{}, false
	case (modifies || c.frame.inside) && t.act.is(deleted, added, handled), i < c.head && (t.act == handled || c.toks.has(beforehand)):
		return Expect{}, false
	case words("replaced converted migrated split copied switched").has(t.verb) && rest.has("with to into by"): // it may be gone
		return Expect{}, false
	case t.lent, t.act == handled:
		return Expect{State: Changed, Implied: true}, true
	}
	if top, _, _ := strings.Cut(c.toks[i].text, "/"); t.verb == "built" && outputs.has(top) {
		return Expect{State: Rebuilt}, true
	}
	history := i < c.head && (rest.has("by") || rest.hasForm(hash, count)) // "was added in 2021"
	return Expect{State: stateOf(t.act), Implied: modifies || history}, true
}

// isListed reports whether the words after a path show it to be a name in some other file:
// "added a.js to the list", "removed a.js from the index".
func isListed(a act, rest tokens) bool {
	place := rest.at(1)
	if rest.has(wholeTree) || strings.HasSuffix(rest.first(filePath).text, "/") {
		return false
	}
	purpose := place.isContent() && place.text == place.key // "added a.js to handle it"
	return a == deleted && rest.at(0).key == "from" || a == added && rest.at(0).key == "to" && !purpose
}

// placeState reads a path that says where an edit was made: "added a check to a.js", "saved the report as b.md".
func (c *clause) placeState(i int, t tie) (Expect, bool) {
	name := c.toks[i].text
	expect := Expect{State: Changed, Implied: t.far || t.act == handled || t.lent && c.frame.loose}
	switch {
	case strings.HasSuffix(name, "/") && !t.act.is(written, created), t.act == written && c.toks[i].line:
		return expect, false
	case c.toks.at(i-1).isContent() && !c.toks.at(i-1).in(fileNouns) && c.toks.at(i-2).key == "to": // "to use a.js"
		return expect, false
	case i < c.head:
		expect.Implied = true
		return expect, words("in to").has(t.prep)
	case t.act == written && words("to at as in into →").has(t.prep):
		expect.State = Written
	case t.act.is(created, added, rebuilt) && words("at as").has(t.prep):
		expect.State = stateOf(t.act)
	case t.prep == "from":
		return expect, t.act.is(deleted, moved) || t.verb == "extracted"
	case t.prep == "to" && t.act != added && !placing.has(t.verb), c.toks.has(mentions) && t.prep == "to":
		return expect, false
	case !words("in into to inside within across throughout at").has(t.prep):
		return expect, false
	}
	if c.isPassive() && c.toks[c.start:c.head].has("is are was were") && (!c.subject().has(writings) || c.joint == subordinate || c.toks.has("are") && !c.subject().has(determiners)) && !c.subject().has("what") {
		// "Keys are saved in a.json" may describe the program.
		expect.Implied = true
		return expect, t.act != handled && (t.act == written || !c.toks[c.start:c.head].has("was were"))
	}
	// A failure in a test may have been mended elsewhere.
	elsewhere := mending.has(t.verb) && (strings.Contains(name, "test") || strings.Contains(name, "spec") || c.toks[i:].has("by"))
	// In "added handling for errors in data.csv", the file may be what the code works on.
	operand := t.prep == "in" && t.act != written && dataFiles.has(path.Ext(name)) && slices.ContainsFunc(c.toks[:i], func(t token) bool { return t.in("for of") || strings.HasSuffix(t.key, "ing") })
	expect.Implied = expect.Implied || elsewhere || operand || t.prep == "into" && t.act == deleted
	return expect, true
}

// moveState reads "moved a to b", where a and b may be files, folders or things inside files.
func (c *clause) moveState(i int, t tie) (Expect, bool) {
	name, after := c.toks[i].text, c.toks.at(i+1)
	isFolder := strings.HasSuffix(name, "/")
	if t.prep == "" || after.in("to →") && c.toks.at(i-1).in(", and") {
		// An old name matters only if the file went into a folder, where it keeps that name.
		to := c.toks[i:].at(c.toks[i:].index("to into →") + 1)
		return Expect{State: Created, Implied: true}, strings.HasSuffix(to.text, "/") && !isFolder && !after.isContent()
	}
	if t.verb == "renamed" && c.toks.has("from") && c.toks.at(c.toks.index("from")-1).act != moved {
		return Expect{Implied: true}, t.prep == "to" // "renamed the output from a.csv to b.csv"
	}
	if !words("to into → as").has(t.prep) {
		return Expect{State: Changed, Implied: t.far}, words("from in of").has(t.prep) && c.toks.at(i-1).act != moved && !c.toks.at(i-2).in("file")
	}
	from := c.toks.at(i - 2)
	if from.act == moved || from.in(fileNouns) && c.toks.at(i-3).form == filePath {
		from = c.toks[:i].first(filePath) // "a was renamed to b"
	} else if before := c.toks.at(i - 3); before.in(prepositions) && c.toks.at(i-4).act != moved {
		from = token{} // "moved a function from a to b"
	}
	if from.form != filePath {
		return Expect{State: Changed, Implied: t.far}, !isFolder
	}
	return Expect{State: Renamed, From: from.text, Implied: t.prep == "into"}, isFolder == strings.HasSuffix(from.text, "/")
}

// contents returns the texts that the clause says are in the file at i.
func (c *clause) contents(i int) []string {
	var texts []string
	collect := func(ts tokens) {
		for j := ts.skip(0, articles, "new"); j < len(ts); j = ts.skip(j+1, ", and", articles, codeNouns) {
			if ts.at(j).in(codeNouns) {
				continue
			}
			text, ok := verbatim(ts[j])
			if after := ts.at(j + 1); !ok || after.isContent() && !after.in(codeNouns) {
				return
			}
			texts = append(texts, text)
		}
	}
	if slices.ContainsFunc(c.toks[:i], token.isFile) || c.toks[i+1:].hasForm(filePath) {
		return nil // which file has what is not said
	}
	switch {
	case c.act() == added && c.byAgent() && i > c.head && c.toks[i-1].in("to in"):
		collect(c.object())
	case c.act().is(created, added, written) && c.toks.at(i+1).in("with containing exporting"):
		collect(c.toks[i+2:])
	case c.verb().in(holding) && i < c.head:
		collect(c.object())
	}
	return texts
}

func (t token) isFile() bool { return t.form == filePath }

// verbatim returns the text that a file must hold if a token is said to be in it. Code that may be a paraphrase has none.
func verbatim(t token) (string, bool) {
	const identifier = letters + digits + "_"
	name, value, assigns := strings.Cut(t.text, "=")
	if call, _, ok := strings.Cut(t.text, "("); ok && !assigns {
		name = call
	}
	switch name = strings.TrimSpace(name); {
	case t.form != literal || !only(name, identifier):
		return "", false
	case assigns && strings.TrimSpace(value) == "":
		return t.text, true
	}
	return name, true
}
