package claims

// tickets finds pull requests and issues said to be opened, merged, closed or ready.
func (r *reader) tickets(c *clause) {
	named := false
	for i, t := range c.toks {
		kind, target := c.ticketAt(i)
		if target == "" {
			continue
		}
		named = true
		tie := c.tie(i)
		if kind == "" {
			kind = kindByVerb(tie)
		}
		if expect, ok := r.ticketState(c, i, kind, tie); ok && kind != "" {
			expect.Link = t.url()
			r.claim(c, kind, target, expect)
		}
	}
	if i := c.toks.index("pr"); i >= 0 && !named {
		r.unnamedPR(c, i)
	}
}

// ticketAt returns the number at i as a target, with its kind if the words around it give one.
func (c *clause) ticketAt(i int) (Kind, string) {
	t := c.toks[i]
	switch link := t.github(); {
	case link.kind == PR, link.kind == Issue:
		return link.kind, link.repo + "#" + link.id
	case t.form == count && only(t.text, digits) && len(t.text) > 1 && c.toks.at(i-1).in("pr"):
		t.text = "#" + t.text
	case t.form != ticket:
		return "", ""
	}
	if j := i + c.toks[i:].index("in"); t.text[0] == '#' && j > i && c.toks.at(j+1).form == slug && isRepo(c.toks[j+1].text) {
		t.text = c.toks[j+1].text + t.text
	}
	j := i - 1
	for j >= 0 && (c.toks[j].form == ticket || c.toks[j].in(", and as")) {
		j--
	}
	switch before := c.toks.at(j); {
	case before.in(prNouns):
		return PR, t.text
	case before.in("issue issues"):
		return Issue, t.text
	case before.isContent() && before.act == none:
		return "", "" // "task #3"
	case c.frame.topic == PR || c.frame.topic == Issue:
		return c.frame.topic, t.text
	}
	return "", t.text
}

// kindByVerb guesses what a bare number is from what was done to it.
func kindByVerb(t tie) Kind {
	switch {
	case t.act == merged, t.act == ready, t.act == opened && t.verb != "filed":
		return PR
	case t.act == closed, t.verb == "filed":
		return Issue
	}
	return ""
}

// ticketState returns what is claimed of the pull request or issue at i.
func (r *reader) ticketState(c *clause, i int, kind Kind, t tie) (Expect, bool) {
	linked := c.toks[i].form == githubURL
	direct := t.prep == "" || t.prep == "as" || linked && words("at →").has(t.prep) || c.toks[i].aside
	expect := Expect{Implied: t.lent && !linked && !c.toks.has(prNouns) && c.frame.topic != kind}
	expect.Implied = expect.Implied || c.toks[i].text[0] == '#' && c.toks.has("upstream repo repository")
	if c.toks[:i].has(closingWords) || c.toks.hasPair("to", "be") || t.lent && !linked && !c.isLabel(max(i-1, 0)) && c.frame.topic != kind || c.frame.review && t.act == none {
		return expect, false
	}
	switch {
	case !direct:
		return expect, linked && t.prep == "in" && t.act.is(written, handled, changed) && kind == Issue || t.act == pushed && t.prep == "to" && kind == PR
	case t.act == merged && kind == PR:
		expect.State = Merged
	case t.act == closed:
		expect.State = Closed
	case kind == PR && (t.verb == "marked" && c.toks.has("ready") || c.toks.hasPair("of", "draft")):
		expect.State = Ready
	case kind == PR && c.isDraft() && (t.act != none || c.head < 0):
		expect.State = Draft
	case t.verb == "open" || t.verb == "reopened":
		expect.State = Open
		return expect, kind == PR || t.verb == "reopened" || c.toks.has("is are")
	case t.act.is(opened, created, live), kind == PR && (t.act == ready || t.act.is(changed, published) && !t.lent && t.verb != "fixed"):
	case kind == PR && i < c.head && c.toks[i:c.head+1].has("now"):
	case c.head < 0 && c.comment() != nil && c.comment().toks.has("ready") && kind == PR:
	default:
		// A link that stands alone, or after "PR:".
		return expect, c.head < 0 && linked && c.isLabel(i) && (c.label() != nil || !c.frame.item) && c.next == nil || c.head < 0 && kind == PR && c.frame.topic == PR && c.label() != nil && r.worked
	}
	return expect, true
}

func (c *clause) isDraft() bool {
	return c.toks.has("draft") || c.head < 0 && c.label() != nil && c.label().toks.has("draft") ||
		c.head < 0 && c.prev != nil && c.joint == labelled && c.prev.toks.hasPair("draft", "pr")
}

// unnamedPR reads "opened a PR" and "the PR is merged", which are about the current branch's.
func (r *reader) unnamedPR(c *clause, i int) {
	t := c.tie(i)
	if after := c.toks.at(i + 1); c.head < 0 || c.sentence.has("|") || t.prep != "" || after.isContent() && after.act == none || after.form == count || c.toks.has(earlier) || c.toks.has("browser") {
		return
	}
	switch {
	case t.act == merged:
		r.claim(c, PR, "", Expect{State: Merged, Implied: true})
	case t.act.is(opened, created), t.verb == "up", t.verb == "open":
		r.claim(c, PR, "", Expect{})
	}
}
