package claims

import "iter"

// A noun is a token in its clause, tied to the verb that governs it.
type noun struct {
	token
	clause *clause
	i      int // its index there

	deed act    // what is said to have been done to it, or none
	verb string // the word that says so, unless the frame does
	prep string // the preposition between them; empty for a subject or a direct object
	far  bool   // more than one phrase lies between them
	lent bool   // the clause has no verb, and the deed is its frame's
}

// nouns yields the clause's tokens of the given forms.
func (c *clause) nouns(forms ...form) iter.Seq[noun] {
	return func(yield func(noun) bool) {
		for i := range c.toks {
			if c.toks[i].is(forms...) && !yield(c.noun(i)) {
				return
			}
		}
	}
}

// noun ties the token at i to its verb.
func (c *clause) noun(i int) noun {
	n := noun{token: c.toks[i], clause: c, i: i}
	switch {
	case c.head < 0:
		n.borrowVerb()
	case c.act().isDeed() && !c.did(c.act()), i < c.head && c.byAgent() && !n.aside:
		return n
	default:
		n.deed, n.verb = c.act(), c.verb().key
	}
	from := 0
	if i > c.head {
		from = c.head + 1
	}
	n.follow(from)
	return n
}

// borrowVerb gives a noun in a verbless clause the verb of the status after it, or else that of its frame.
func (n *noun) borrowVerb() {
	switch s := n.clause.status(); {
	case s != nil && s.mood != asserted:
	case s == nil || s.head < 0 || s.act() == handled:
		n.deed, n.lent = n.clause.frame.act, true
	case s.act().isEdit() && (s.object().has(prepositions) || s.next == nil && s.sentence.last().key == ":"):
		n.deed, n.verb = changed, s.verb().key // "a.js: removed from the list"
	default:
		n.deed, n.verb = s.act(), s.verb().key
	}
}

// follow walks from the verb to the noun. Another verb or a comparison on the way cuts the tie.
func (n *noun) follow(from int) {
	ts := n.clause.toks
	for j := from; j < n.i; j++ {
		switch t := &ts[j]; {
		case t.aside, t.key == "":
		case t.act != none && t.act != n.deed && (n.deed.isDeed() || t.act == stated), t.in(comparing) && !ts.at(j+1).in("in into"):
			*n = noun{token: n.token, clause: n.clause, i: n.i}
			return
		case t.key == "of" && ts.at(j-2).in("line lines"), t.key == "of" && ts.at(j-1).in("top bottom end"):
			n.prep, n.far = "in", false // "on line 79 of a.js"
		case t.in(prepositions):
			n.far = n.far || n.prep != "" && !n.via("of for") && !ts.at(j-1).isName()
			n.prep = t.key
		case t.in(", and") && ts.at(j+1).in(articles) && !n.far && n.prep != "in":
			n.prep = "" // another object: "added a flag to a.js and a new b.js"
		}
	}
}

// near returns the token so many places after the noun, or before it.
func (n noun) near(offset int) token { return n.clause.toks.at(n.i + offset) }

func (n noun) before() tokens       { return n.clause.toks[:n.i] }
func (n noun) after() tokens        { return n.clause.toks[n.i+1:] }
func (n noun) via(preps words) bool { return preps.has(n.prep) }
func (n noun) by(verbs words) bool  { return verbs.has(n.verb) }
func (n noun) isDirect() bool       { return n.prep == "" }
func (n noun) isSubject() bool      { return n.i < n.clause.head }

// isCalled reports whether one of the words stands next to the noun.
func (n noun) isCalled(list words) bool { return n.near(-1).in(list) || n.near(1).in(list) }

// isLabel reports whether the noun heads a verbless clause, alone or in a list of names.
func (n noun) isLabel() bool {
	return n.clause.head < 0 && n.before().every(func(t token) bool {
		return t.isName() && (t.code || t.form != slug) || t.aside || t.in(fillers) || t.in(", and → new") || t.in(fileNouns) || t.in(articles) || t.in(prNouns+" issue")
	})
}

// holdsWork reports whether the writer's changes are said to be there: "the fix is in X", "X has the fix", "see X for the fix".
func (n noun) holdsWork() bool {
	c := n.clause
	switch subject := c.subject(); {
	case n.isSubject():
		return n.isDirect() && c.verb().in(holding) && c.object().until(prepositions).has(ownWork) || n.near(1).key == "fixes"
	case c.toks[0].key == "see":
		return n.near(1).key == "for" && n.after().has(ownWork)
	default:
		isWork := subject.last().in(ownWork) || subject.has("everything everything's") || c.frame.report && len(subject) == 1 && subject[0].key == "it"
		return isWork && (c.verb().in(lying) || c.act() == live) && (n.isDirect() || n.via("in on at as")) || c.toks[0].key == "it's" && n.near(-1).in("in on")
	}
}

// isMade reports whether the noun is said to be brought into being, in one of the many words for that.
func (n noun) isMade() bool { return n.deed.is(created, opened) || n.by(making) }
