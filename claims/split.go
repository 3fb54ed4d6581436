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
	for j+1 < len(pieces) && pieces[j].head < 0 && pieces[j+1].joint == coordinated && !pieces[j].toks[0].in(negators+" "+prepositions) {
		j++
	}
	last := pieces[j]
	if j > i && sharesTick(pieces[i], last) {
		return j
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
	case t.act == verified:
		return subordinate, ts.hasUnspokenThat(from, i)
	case t.in("once soon") && ts.at(i+1).in("; . , and"): // "it flaked once"
		return 0, false
	case t.key == "with": // "merged with all tests passing"
		return subordinate, hasVerb() && ts[i:min(i+6, len(ts))].holdsVerdict()
	}
	return subordinate, t.in(conditions) || t.in(subordinators)
}

// sharesTick reports whether two pieces are the ends of "build + tests ✓".
func sharesTick(first, last *clause) bool {
	return last.opener.key == "and" && len(first.toks) == 1 && len(last.toks) == 2 && last.toks[1].key == tick
}

// hasUnspokenThat reports whether a clause follows the verb at i, as in "confirmed the page loads".
func (ts tokens) hasUnspokenThat(from, i int) bool {
	rest := ts[i+1:].until(connectives + " with via by using")
	start, _ := findVerb(rest)
	return start > 0 && ts[from:i].all(firstPerson, adverbs, "have") && !rest[start].act.isDeed()
}

// holdsVerdict reports whether the words after "with" are a clause of their own.
func (ts tokens) holdsVerdict() bool {
	return ts.until(", and ; .").has("passing green") || ts.hasPair("tests", "passed")
}
