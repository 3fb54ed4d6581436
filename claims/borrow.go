package claims

import "slices"

// borrowSubject gives a clause the name that it leaves to the one before: "PR #5 is fixed and merged", "wrote a.js; it has two parts".
func (c *clause) borrowSubject() {
	if c.prev == nil || c.prev.head < 0 || c.head < 0 {
		return
	}
	if names := c.antecedents().filter(token.isName); len(names) == 1 {
		names[0].aside = false
		c.setTokens(slices.Concat(names, c.toks.filter(func(t token) bool { return !t.in("it it's") })))
	}
}

// antecedents returns the words in which to look for a subject that the clause leaves out or calls "it".
func (c *clause) antecedents() tokens {
	p, subject := c.prev, c.subject()
	switch {
	case c.act().isDeed() && (len(subject) > 0 || !c.isStatus()):
		return nil
	case len(subject) > 0 && !subject.all("it it's"):
		return nil
	case len(subject) > 0 && c.toks.hasForm(webURL, host):
		return nil // "moved off URL; it is now at URL"
	case len(subject) > 0:
		return p.toks
	case c.opener.key == "which":
		return p.toks[len(p.toks)-1:]
	case c.joint != coordinated || p.byAgent():
		return nil
	case p.act().is(live, deployed):
		return p.toks
	}
	return p.subject()
}

// borrowObject gives a verb the object that it leaves to a neighbour: "created and pushed tag v1", "a.js, which I wrote",
// "opened PR #5 and merged it".
func (c *clause) borrowObject() {
	if !c.byAgent() {
		return
	}
	verb, object, p, n := c.toks[:c.head+1], c.object(), c.prev, c.next
	switch {
	case c.sharesObject():
		c.toks = slices.Concat(verb, n.object()[n.object().skip(0, "to out"):])
	case p == nil:
	case c.opener.in("which that") && c.act().isEdit() && object.all(adverbs) && p.toks.last().form == filePath:
		c.toks = slices.Concat(verb, p.toks[len(p.toks)-1:])
	case c.act().is(created, written, changed, deleted) && object.at(0).in("it one") && !object.at(1).isNoun() && p.onlyFile().text != "":
		c.toks = slices.Concat(verb, tokens{p.onlyFile()}, object[1:])
	case c.joint == coordinated && c.act().is(merged, closed, deleted, published) && object.at(0).key == "it" && p.byAgent():
		named := p.object()
		if !named.hasForm(version) {
			named = named.until(prepositions)
		}
		if named.hasForm(ticket, githubURL, slug, pinned, version) && !named.hasForm(filePath) {
			c.toks = slices.Concat(verb, named, object[1:])
		}
	}
}

// onlyFile returns the file that a clause is about, if it names nothing else that a later "it" could mean: "a.js was unused".
func (c *clause) onlyFile() token {
	rest := c.toks.filter(func(t token) bool { return t.form != filePath && t.act == none && !t.in(adverbs) && !t.in(firstPerson) })
	if c.act().isEdit() || len(c.toks.filter(token.isName)) != 1 || !rest.all(fileStates, negators, "as for at of any more") {
		return token{}
	}
	return c.toks.first(filePath)
}

// sharesObject reports whether the clause is the first verb of "created and pushed tag v1".
func (c *clause) sharesObject() bool {
	n := c.next
	return n != nil && n.opener.key == "and" && n.start == 0 && c.act().is(created, tagged, rebuilt) && len(c.object()) == 0
}
