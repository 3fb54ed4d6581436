package claims

import "slices"

// A joint is how a clause hangs on the one before it.
type joint uint8

const (
	apart       joint = iota // a new sentence, a semicolon, "but"
	coordinated              // "and", "or" or a comma
	subordinate              // "because", "which", "if"
	labelled                 // a colon, a dash or a cell's border
	bracket                  // in parentheses
)

// A clause is a run of tokens with at most one main predicate.
type clause struct {
	toks        tokens
	start, head int // of the predicate; -1 if there is none
	joint       joint
	opener      token   // the mark or conjunction before it
	prev, next  *clause // its neighbours; an aside's prev is the clause that it stands in
	asides      []*clause
	sentence    tokens
	frame       frame
	mood        mood
}

// longestSentence is the number of tokens after which a sentence is cut, so that rules may scan theirs freely.
const longestSentence = 300

// line reads the sentences of a line and returns the frame that it sets for what stands under it.
func (r *reader) line(toks tokens, f frame) frame {
	if toks.at(0).key == cross {
		f.mood = unreal
	}
	below := f
	below.title = false
	for first := true; len(toks) > 0; first = false {
		end := sentenceEnd(toks)
		clauses := split(toks[:end])
		r.sentence(clauses, func(*clause) frame { return f })
		if len(clauses) > 0 && (first || toks[end-1].key == ":") {
			last := clauses[len(clauses)-1]
			for last.isDependent() {
				last = last.prev
			}
			below = last.frame.under(last)
		}
		toks = toks[end:]
		f.act, f.topic, f.item, f.title = none, "", false, false
	}
	return below
}

// row reads a table row as one sentence, each cell in the frame of its column.
func (r *reader) row(toks tokens, columns []frame) {
	cells := toks[:min(len(toks), longestSentence)].cells()
	undone := slices.ContainsFunc(cells, func(cell tokens) bool { return cell.at(0).key == cross || cell.at(0).in(unfinished) })
	named := false
	var clauses []*clause
	frames := map[*clause]frame{}
	for i, cell := range cells[:min(len(cells), len(columns))] {
		parts := split(cell)
		if len(parts) == 0 {
			continue
		}
		if len(clauses) > 0 {
			last := clauses[len(clauses)-1]
			parts[0].joint, parts[0].opener, parts[0].prev, last.next = labelled, mark("|"), last, parts[0]
		}
		f := columns[i]
		if named {
			f.act = none // the row is about an earlier cell
		}
		named = named || cell.hasName()
		if undone {
			f.mood = unreal
		}
		for _, c := range parts {
			c.sentence, frames[c] = toks[:min(len(toks), longestSentence)], f
		}
		clauses = append(clauses, parts...)
	}
	r.sentence(clauses, func(c *clause) frame { return frames[c] })
}

// sentence settles the frame and mood of each clause, then reads them.
func (r *reader) sentence(clauses []*clause, outer func(*clause) frame) {
	for _, c := range clauses {
		c.frame = c.inherit(outer(c))
		c.mood = c.findMood()
	}
	for _, c := range clauses {
		r.read(c)
		for _, aside := range c.asides {
			aside.frame = frame{mood: c.mood, work: c.frame.work, review: c.frame.review, inside: c.frame.inside, topic: c.frame.under(c).topic}
			aside.mood = aside.findMood()
			r.read(aside)
		}
	}
}

func sentenceEnd(ts tokens) int {
	depth := 0
	for i := range min(len(ts), longestSentence) {
		switch ts[i].key {
		case "(":
			depth++
		case ")":
			depth = max(depth-1, 0)
		case ".", "!", "?":
			if before := ts.at(i - 1); depth == 0 && !before.in(abbreviations) && (i != 1 || before.form != count) {
				return i + 1
			}
		}
	}
	return min(len(ts), longestSentence)
}

// split divides a sentence into clauses.
func split(sentence tokens) []*clause {
	main, asides := liftAsides(sentence)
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
		if len(inner) == 1 || !slices.ContainsFunc(inner, func(t token) bool { return !t.isName() && !t.in(", and") }) {
			main = append(main, slices.DeleteFunc(inner, func(t token) bool { return t.in(", and") })...)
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
			p.toks, i = p.toks[:cap(p.toks)-cap(pieces[j].toks)+len(pieces[j].toks)], j
		} else if last >= 0 && p.joint == coordinated && p.head < 0 && !p.standsAlone() {
			before := clauses[last]
			before.toks = before.toks[:cap(before.toks)-cap(p.toks)+len(p.toks)]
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

// standsAlone reports whether a verbless piece is more than an item of a list: "no errors", "not yet", "tests ✓".
func (c *clause) standsAlone() bool {
	return c.toks[0].in(negators) || c.toks[0].in(imperatives) && c.toks.at(1).text != "" && !c.toks.at(1).isContent() || c.toks.at(len(c.toks)-1).in(tick+" "+cross)
}

// sharedPredicate returns the piece whose predicate the verbless pieces from i on share, as in "lint and tests pass", or else i.
func sharedPredicate(pieces []*clause, i int) int {
	j := i
	for j+1 < len(pieces) && pieces[j].head < 0 && pieces[j+1].joint == coordinated && !pieces[j].toks[0].in(negators) && !pieces[j].toks[0].in(prepositions) {
		j++
	}
	last := pieces[j]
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
		if !ok {
			continue
		}
		if i > from {
			p := &clause{toks: ts[from:i], joint: join, opener: opener}
			p.start, p.head = findVerb(p.toks)
			pieces = append(pieces, p)
		}
		// Of several joints in a row, as in ", and if", the weightiest counts.
		if i > from || j != coordinated && !opener.in(conditions) || opener.key == "," {
			join, opener = j, ts.at(i)
		}
		from = i + 1
	}
	return pieces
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
		return subordinate, i > from && hasVerb() && ts.at(i+1).text != "" && !ts.at(i-1).in(prepositions) || ts.at(i-1).key == "so"
	case t.key == "with": // "merged with all tests passing"
		next := ts[i:min(i+6, len(ts))]
		return subordinate, hasVerb() && next.has("passing green") && !next.has(", and ; .")
	}
	return subordinate, t.in(conditions) || t.in(subordinators)
}

// quote returns the words that assert the clause's claims: its sentence, or if that is long, the clause alone.
func (c *clause) quote() Span {
	const longestQuote = 200
	ts := c.sentence
	if ts[len(ts)-1].span.End-ts[0].span.Start > longestQuote {
		ts = c.toks
	}
	return Span{ts[0].span.Start, ts[len(ts)-1].span.End}
}

// label returns the verbless clause that this one comments on, as in "Build: passes", or nil.
func (c *clause) label() *clause {
	if c.joint == labelled && c.prev != nil && c.prev.head < 0 {
		return c.prev
	}
	return nil
}

// comment returns the clause that this one is the label of, or nil.
func (c *clause) comment() *clause {
	if c.next != nil && c.next.joint == labelled {
		return c.next
	}
	return nil
}

// status returns the bare predicate that a verbless clause is the label of, perhaps some cells on, or nil.
func (c *clause) status() *clause {
	for next := c.comment(); next != nil; next = next.comment() {
		if next.isStatus() {
			return next
		}
		if next.head >= 0 && next.opener.key != "|" {
			break
		}
	}
	return nil
}

// borrowSubject gives a clause the name that it leaves to the one before: "PR #5 is fixed and merged", "wrote a.js; it has two parts".
func (c *clause) borrowSubject() {
	p := c.prev
	if p == nil || p.head < 0 || c.head < 0 {
		return
	}
	pronoun := len(c.subject()) == 1 && c.subject()[0].key == "it"
	omitted := len(c.subject()) == 0 && (c.joint == coordinated && !p.byAgent() || c.opener.key == "which" && p.toks[len(p.toks)-1].isName())
	names := slices.DeleteFunc(slices.Clone(p.toks), func(t token) bool { return !t.isName() })
	if omitted && c.joint == coordinated && p.subject().hasName() {
		names = tokens{p.subject()[slices.IndexFunc(p.subject(), token.isName)]}
	} else if omitted && c.joint == coordinated && !p.act().is(live, deployed) {
		return
	}
	if len(names) == 1 && (pronoun && !c.act().isDeed() || omitted && (!c.act().isDeed() || c.isStatus())) {
		names[0].aside = false
		c.toks = slices.Concat(names, slices.DeleteFunc(slices.Clone(c.toks), func(t token) bool { return t.key == "it" }))
		c.start, c.head = findVerb(c.toks)
	}
}

// borrowObject gives a verb the object that it shares with the next: "created and pushed tag v1".
func (c *clause) borrowObject() {
	if n := c.next; n != nil && n.opener.key == "and" && c.act().is(created, tagged, rebuilt) && c.byAgent() && len(c.object()) == 0 && n.start == 0 {
		c.toks = slices.Concat(c.toks, n.object()[n.object().skip(0, "to out"):])
	}
}
