package claims

import "strings"

// labelState reads a path that has no verb of its own: its frame or the comment after it must supply one.
func (r *reader) labelState(n noun, worked bool) (Expect, bool) {
	c, next := n.clause, n.clause.comment()
	switch {
	case n.near(-1).key == "→" && n.near(-2).form == filePath:
		return Expect{State: Renamed, From: n.near(-2).text, Implied: n.deed != moved}, n.deed.isEdit() && !c.frame.inside
	case n.isOldName(), n.deed == moved:
		return Expect{}, false
	case !r.worked && next != nil && next.mood == unreal && next.opener.key != "|": // "a.js: add a check"
		return Expect{}, false
	case n.deed == ready && c.prev != nil && c.prev.toks.has(writings):
		return Expect{}, true
	case n.deed.isEdit() && (!n.lent || !c.frame.loose):
		return Expect{State: stateOf(n.deed), Implied: n.near(1).isContent() || n.isGainsaid()}, true
	}
	return n.commentedState(worked)
}

// isGainsaid reports whether a file under "Changes" has a comment by which it may be gone, or yet to be changed.
func (n noun) isGainsaid() bool {
	next := n.clause.comment()
	if n.deed != changed || next == nil {
		return false
	}
	gone := next.act().is(deleted, moved) && (next.isStatus() || next.toks.has("file entirely it"))
	return gone || next.mood == unreal && next.toks[0].in(editOrders+" change")
}

// commentedState reads a label under a frame that does not say what was done to it.
func (n noun) commentedState(worked bool) (Expect, bool) {
	c, next := n.clause, n.clause.comment()
	switch {
	case n.before()[max(n.i-2, 0):].has("new"):
		return Expect{State: Created, Implied: !worked}, worked || c.frame.item && !c.frame.review
	case next != nil && next.mood == asserted && next.byAgent() && next.act().isEdit():
		doubtful := next.act() == handled || c.frame.inside
		return Expect{State: Changed, Implied: doubtful || !worked && (!c.frame.isAccount() || n.line)}, worked || !doubtful
	case next != nil && len(next.toks) == 1 && next.toks[0].key == "new":
		return Expect{State: Created}, worked || c.frame.report
	case c.handsOver():
		return Expect{}, true
	case n.deed.isEdit(), n.deed.is(looked, failed, passed, verified):
		return maybeChanged, n.deed.isEdit()
	}
	return maybeChanged, worked && n.headsAccount()
}

// headsAccount reports whether a path stands where a report of work names the file that it goes on to tell of.
func (n noun) headsAccount() bool {
	c, f := n.clause, n.clause.frame
	first := c.prev == nil || f.topic == File || c.label() != nil && c.label().toks.all("tests docs") && f.work || c.opener.key == "|" && f.work
	alone := !n.near(1).isContent() || n.near(1).in(workNouns)
	return first && alone && !f.inside && (f.work || f.title || c.label() != nil && c.label().toks.all("file files") || c.comment() != nil)
}

// isOldName reports whether the path is the left side of an arrow.
func (n noun) isOldName() bool { return n.near(1).key == "→" && n.near(2).form == filePath }

// moveState reads "moved a to b", where a and b may be files, folders or things inside files.
func (n noun) moveState() (Expect, bool) {
	c := n.clause
	from := c.toks.index("from")
	switch {
	case n.isDirect(), n.near(1).in("to →") && n.near(-1).in(", and"):
		// An old name matters only if the file went into a folder, where it keeps that name.
		to := n.after().at(n.after().index("to into →") + 1)
		return Expect{State: Created, Implied: true}, to.isFolder() && !n.isFolder() && !n.near(1).isContent()
	case n.verb == "renamed" && from > c.head+1: // "renamed the output from a.csv to b.csv"
		return Expect{Implied: true}, n.prep == "to"
	case !n.via("to into → as"):
		return Expect{State: Changed, Implied: n.far}, n.via("from in of") && n.near(-2).act != moved && n.near(-2).key != "file"
	}
	if old := n.oldName(); old.form == filePath {
		return Expect{State: Renamed, From: old.text, Implied: n.prep == "into"}, n.isFolder() == old.isFolder()
	}
	return Expect{State: Changed, Implied: n.far}, !n.isFolder()
}

// oldName returns what was moved to this path.
func (n noun) oldName() token {
	switch old := n.near(-2); {
	case old.act == moved, old.in(fileNouns) && n.near(-3).form == filePath: // "a was renamed to b"
		return n.before().first(filePath)
	case n.near(-3).in(prepositions) && n.near(-4).act != moved: // "moved a function from a to b"
		return token{}
	default:
		return old
	}
}

// contents returns the texts that the clause says are in the file.
func (n noun) contents() []string {
	switch c := n.clause; {
	case n.before().hasForm(filePath), n.after().hasForm(filePath):
		return nil // which file has what is not said
	case c.verb().in(holding) && n.isSubject():
		return c.object().texts()
	case (c.act().is(added, created) || c.verb().key == "implemented") && n.near(-1).in("to in") && !n.far:
		if c.byAgent() {
			return c.object().identifiers()
		}
		return c.subject().identifiers()
	case c.head < 0 && c.frame.report && c.comment() != nil && c.comment().did(added):
		return c.comment().object().until(prepositions).identifiers()
	case c.act().is(created, added, written) && n.near(1).in("with containing exporting"):
		return n.after()[1:].identifiers()
	}
	return nil
}

// identifiers returns the names in the list that the words start with: "a `parse()` helper and `LIMIT`".
func (ts tokens) identifiers() []string {
	var texts []string
	for i := 0; ; i++ {
		i = ts.skip(i, ", and new", articles, codeNouns)
		text, ok := ts.at(i).verbatim()
		if ts.at(i).form == quotation && ts.at(i+1).in("section heading") {
			return append(texts, ts[i].text)
		}
		if after := ts.at(i + 1); !ok || after.isContent() && !after.in(codeNouns) {
			return texts
		}
		texts = append(texts, text)
	}
}

// texts returns the quotation or the identifiers that the words start with.
func (ts tokens) texts() []string {
	if t := ts.at(ts.skip(0, articles, "text string line word words phrase")); t.form == quotation || t.form == literal && strings.HasPrefix(t.text, `"`) {
		return []string{t.text}
	}
	return ts.identifiers()
}

// handsOver reports whether a path is held out as a result: "Report: a.md", "✓ a.md".
func (c *clause) handsOver() bool {
	ticked := c.toks.has(tick) && len(c.toks) == 2 && c.frame.act == none
	labelled := c.label() != nil && c.label().toks.all(writings)
	return c.frame.isAccount() && c.next == nil && (ticked || labelled)
}
