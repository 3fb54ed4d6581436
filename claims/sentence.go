package claims

import "slices"

// longestSentence is the number of tokens after which a sentence is cut, so that rules may scan theirs freely.
const longestSentence = 200

// line reads the sentences of a line and returns the frame that it sets for what stands under it.
func (r *reader) line(toks tokens, f frame) frame {
	if toks.at(0).key == cross {
		f.mood = denied
	}
	below := f.onward()
	for first := true; len(toks) > 0 && len(r.found) <= MaxClaims; first = false {
		end := sentenceEnd(toks)
		clauses := split(toks[:end])
		for _, c := range clauses {
			c.frame = f
		}
		r.sentence(clauses)
		if len(clauses) > 0 && (first || toks[end-1].key == ":") {
			last := clauses[len(clauses)-1]
			for last.isDependent() {
				last = last.prev
			}
			below = last.frame.under(last)
		}
		toks, f = toks[end:], f.onward()
		f.act, f.topic = none, ""
	}
	return below
}

// row reads a table row as one sentence, each cell in the frame of its column.
func (r *reader) row(toks tokens, columns []frame) {
	toks = toks[:min(len(toks), longestSentence)]
	cells := toks.cells()
	undone := slices.ContainsFunc(cells, func(cell tokens) bool {
		return cell.at(0).key == cross || cell.at(0).in(unfinished) || cell.at(0).key == "not" && cell.at(1).sense.isDeed()
	})
	var clauses []*clause
	named := false
	for i, cell := range cells[:min(len(cells), len(columns))] {
		f := columns[i]
		if named {
			f.act = none // the row is about an earlier cell
		}
		if undone {
			f.mood = denied
		}
		named = named || cell.hasName() && registryIn(cell) == ""
		for j, c := range split(cell) {
			c.sentence, c.frame = toks, f
			if last := len(clauses) - 1; j == 0 && last >= 0 {
				c.joint, c.opener, c.prev, clauses[last].next = labelled, mark("|"), clauses[last], c
			}
			clauses = append(clauses, c)
		}
	}
	r.sentence(clauses)
}

// sentence settles the frame and mood of each clause, then reads them.
func (r *reader) sentence(clauses []*clause) {
	for _, c := range clauses {
		c.frame = c.inherit()
		c.frame.work = c.frame.work || r.worked && c.frame.title
		c.frame.report = c.frame.report || r.worked && !c.frame.review
		c.mood = c.findMood()
	}
	for _, c := range clauses {
		r.read(c)
		for _, aside := range c.asides {
			aside.frame = c.frame.onward()
			aside.frame.mood, aside.frame.act, aside.frame.topic = c.mood, none, topicOf(c.toks)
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
