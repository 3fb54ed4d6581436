package claims

import "slices"

// split divides a sentence into clauses.
func split(sentence tokens) []*clause {
	main, asides := liftAsides(rephrase(sentence))
	clauses := chain(main, sentence)
	for _, aside := range asides {
		if len(clauses) == 0 {
			return chain(aside, sentence)
		}
		i := slices.IndexFunc(clauses, func(c *clause) bool { return c.toks[0].span.Start > aside[0].span.Start })
		if i < 0 {
			i = len(clauses)
		}
		host := clauses[max(i-1, 0)]
		if parts := chain(aside, sentence); len(parts) > 0 {
			parts[0].joint, parts[0].prev = bracket, host
			host.asides = append(host.asides, parts...)
		}
	}
	for _, c := range clauses {
		c.borrowSubject()
		c.borrowObject()
	}
	return clauses
}

// liftAsides takes what is in parentheses out of a sentence. A single token or a list of names stays, marked as an aside.
func liftAsides(sentence tokens) (main tokens, asides []tokens) {
	main = make(tokens, 0, len(sentence))
	var inner tokens
	depth := 0
	for i, t := range sentence {
		switch {
		case t.key == "(":
			depth++
		case t.key == ")":
			depth = max(depth-1, 0)
		case depth > 0:
			t.aside = true
			inner = append(inner, t)
		case i == 0 && t.form == count && sentence.at(1).in(". )"): // an item's number
		default:
			main = append(main, t)
		}
		if len(inner) == 0 || depth > 0 && i < len(sentence)-1 {
			continue
		}
		if names := inner.filter(func(t token) bool { return !t.in(", and") }); len(inner) == 1 || names.every(token.isName) {
			main = append(main, names...)
		} else {
			for j := range inner {
				inner[j].aside = false
			}
			asides = append(asides, inner)
		}
		inner = nil
	}
	return main, asides
}

// chain cuts tokens at every joint, then puts lists back together.
func chain(ts, sentence tokens) []*clause {
	markVerbs(ts)
	var clauses []*clause
	pieces := cut(ts)
	for i := 0; i < len(pieces); i++ {
		p := pieces[i]
		last := len(clauses) - 1
		if j := sharedPredicate(pieces, i); j > i {
			p.toks, i = p.toks.through(pieces[j].toks), j
		} else if last >= 0 && p.joint == coordinated && p.continuesList() {
			clauses[last].toks = clauses[last].toks.through(p.toks)
			continue
		}
		p.start, p.head = findVerb(p.toks)
		p.sentence = sentence
		if last >= 0 {
			p.prev, clauses[last].next = clauses[last], p
		}
		clauses = append(clauses, p)
	}
	return clauses
}

// continuesList reports whether a piece is only one more item: "and b.js", "and b.zip attached".
func (c *clause) continuesList() bool {
	return c.head < 0 && !c.standsAlone() || c.verb().key == "attached" && c.head == 1 && c.toks[0].form == filePath
}

// standsAlone reports whether a verbless piece is more than an item of a list: "no errors", "not yet", "tests ✓".
func (c *clause) standsAlone() bool {
	first, second := c.toks[0], c.toks.at(1)
	order := first.in(imperatives) && second.text != "" && !second.isContent()
	ticked := c.toks.last().in(tick+" "+cross) || second.key == tick
	return order || ticked || first.in(negators) || c.toks.faultless(0) || c.isDoubtTag()
}

// sharedPredicate returns the piece whose predicate the verbless pieces from i on share, as in "lint and tests pass", or else i.
func sharedPredicate(pieces []*clause, i int) int {
	j := i
	for j+1 < len(pieces) && pieces[j].head < 0 && pieces[j+1].joint == coordinated && !pieces[j].toks[0].in(negators) && !pieces[j].toks[0].in(prepositions) {
		j++
	}
	last := pieces[j]
	if j > i && last.opener.key == "and" && len(pieces[i].toks) == 1 && len(last.toks) == 2 && last.toks[1].key == tick {
		return j // "build + tests ✓"
	}
	if j == i || last.head < 0 || last.byAgent() || last.opener.key == "," && j == i+1 {
		return i
	}
	if i > 0 && pieces[i].joint == coordinated {
		// After "updated a", the pieces are more objects, unless a comma starts a list that "and" ends.
		before := pieces[i-1]
		intransitive := before.head >= 0 && (before.head == len(before.toks)-1 || !before.act().isDeed())
		if !intransitive && (pieces[i].opener.key != "," || last.opener.key == "," || pieces[i].toks.hasName()) {
			return i
		}
	}
	return j
}

// cut splits tokens at marks and conjunctions.
func cut(ts tokens) []*clause {
	var pieces []*clause
	from, join, opener := 0, apart, token{}
	for i := 0; i <= len(ts); i++ {
		j, ok := apart, true
		if i < len(ts) {
			j, ok = jointAt(ts, from, i)
		}
		if !ok && ts.restartsAt(from, i) {
			pieces = append(pieces, newClause(ts[from:i], join, opener))
			from, join, opener = i, subordinate, mark("that")
		}
		if !ok {
			continue
		}
		if i > from {
			pieces = append(pieces, newClause(ts[from:i], join, opener))
		}
		// Of several joints in a row, as in ", and if", the weightiest counts.
		if i > from || j != coordinated && !opener.in(conditions) || opener.key == "," {
			join, opener = j, ts.at(i)
		}
		from = i + 1
	}
	return pieces
}

// restartsAt reports whether the writer's own deed starts at i after other words, which are then a clause apart:
// "along the way I added it", "the helper I wrote".
func (ts tokens) restartsAt(from, i int) bool {
	return ts.startsOwnDeed(i) && !ts[from:i].all(adverbs, fillers) && !ts[i-1].in(auxiliaries) && !ts[i-1].in(modals)
}

// jointAt reports whether the token at i ends the piece that began at from.
func jointAt(ts tokens, from, i int) (joint, bool) {
	t := ts[i]
	hasVerb := func() bool { _, head := findVerb(ts[from:i]); return head >= 0 }
	switch {
	case t.form != word:
		return 0, false
	case t.in(", and or nor then plus"):
		return coordinated, true
	case t.in(". ! ? ; but however"):
		return apart, !ts.at(i - 1).in(abbreviations)
	case t.in(": — |"):
		return labelled, true
	case t.key == "→":
		return labelled, !hasVerb() && (ts.at(i-1).form != ts.at(i+1).form || ts.at(i-1).form == word)
	case t.key == "that":
		return subordinate, i > from && (hasVerb() || ts[i-1].in(announcing)) && ts.at(i+1).text != "" && !ts.at(i-1).in(prepositions) || ts.at(i-1).key == "so"
	case t.act == verified: // "confirmed the page loads" has an unspoken "that"
		rest := ts[i+1:].until(connectives + " with via by using")
		start, _ := findVerb(rest)
		return subordinate, start > 0 && ts[from:i].all(firstPerson, adverbs, "have") && !rest[start].act.isDeed()
	case t.key == "once" && ts.at(i+1).in("; . , and"): // "it flaked once"
		return 0, false
	case t.key == "with": // "merged with all tests passing"
		next := ts[i:min(i+6, len(ts))]
		return subordinate, hasVerb() && next.until(", and ; .").has("passing green")
	}
	return subordinate, t.in(conditions) || t.in(subordinators)
}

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
	case n != nil && n.opener.key == "and" && c.act().is(created, tagged, rebuilt) && len(object) == 0 && n.start == 0:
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
