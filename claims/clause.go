package claims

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

func newClause(ts tokens, join joint, opener token) *clause {
	c := &clause{joint: join, opener: opener}
	c.setTokens(ts)
	return c
}

func (c *clause) setTokens(ts tokens) {
	c.toks = ts
	c.start, c.head = findVerb(ts)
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

// act returns what the clause's own verb says.
func (c *clause) act() act { return c.toks.at(c.head).act }

// verb returns the head of the clause's predicate.
func (c *clause) verb() token { return c.toks.at(c.head) }

// subject returns what stands before the predicate, without opening adverbs and marks.
func (c *clause) subject() tokens {
	ts := c.toks[:max(c.start, 0)]
	return ts[ts.skip(0, adverbs, fillers):]
}

// object returns what follows the predicate.
func (c *clause) object() tokens { return c.toks[c.head+1:] }

// auxiliaries returns what stands between the subject and the head of the predicate.
func (c *clause) auxiliaries() tokens { return c.toks[max(c.start, 0):max(c.head, 0)] }

// byAgent reports whether the writer is the subject, named or understood.
func (c *clause) byAgent() bool {
	return c.head >= 0 && c.subject().all(firstPerson, adverbs, fillers) && !c.auxiliaries().has(copulas)
}

// isPassive reports whether the subject is what the deed was done to: "the PR was merged", "plan updated with notes".
func (c *clause) isPassive() bool {
	if c.head < 0 || c.byAgent() {
		return false
	}
	after := c.toks.at(c.head + 1)
	return c.auxiliaries().has(copulas) || c.toks.at(c.start-1).in(contractedCopulas) ||
		after.text == "" || after.aside || after.in(prepositions) || after.in(adverbs) || after.in(fillers) || after.form == githubURL
}

// did reports whether the clause tells of one of the deeds, and names no other doer.
func (c *clause) did(acts ...act) bool { return c.act().is(acts...) && (c.byAgent() || c.isPassive()) }

// isStatus reports whether the clause is a bare predicate, such as "merged" or "✓ live", that needs a label to be about.
func (c *clause) isStatus() bool {
	if c.head < 0 {
		return c.toks.has(tick)
	}
	after := c.object().at(c.object().skip(0, adverbs, fillers))
	return c.subject().all(pronouns, determiners, adverbs) && (after.text == "" || after.aside || after.in(prepositions))
}

// reportsWork reports whether the clause says that the writer has made changes.
func (c *clause) reportsWork() bool {
	if subject := c.subject(); c.verb().in(doneWords) {
		return subject.all(determiners, pronouns) || subject.has(workWords) || subject.has("implementation tasks phase")
	}
	return c.did(created, added, written, changed, deleted, moved, committed, pushed, published) && (c.byAgent() || c.isHeadline()) && !c.isRevisedPlan()
}

// isHeadline reports whether the clause is short and does without auxiliaries: "plan updated", "3 files changed".
func (c *clause) isHeadline() bool { return c.start == c.head && len(c.subject()) <= 4 }

// isAside reports whether the clause stands in parentheses.
func (c *clause) isAside() bool { return c.joint == bracket || c.prev != nil && c.prev.isAside() }

// isDependent reports whether the clause trails the one that it depends on.
func (c *clause) isDependent() bool { return c.joint == subordinate && c.prev != nil }

// isCell reports whether the clause starts a table cell that has another before it.
func (c *clause) isCell() bool { return c.opener.key == "|" && c.prev != nil }
