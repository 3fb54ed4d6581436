package claims

import "strings"

// An act is what a predicate says of its nouns.
type act uint8

const (
	none act = iota

	// Edits.
	created
	added
	written
	changed
	deleted
	moved
	rebuilt
	handled // any other verb in the past tense

	// Other deeds.
	committed
	pushed
	merged
	tagged
	opened
	closed
	published
	deployed
	ran
	verified
	looked // read, searched or left alone

	// States. Their words are nouns and adjectives too, so their place decides.
	passed
	failed
	live
	ready

	stated // any other predicate
)

func (a act) isEdit() bool { return a >= created && a <= handled }
func (a act) isDeed() bool { return a >= created && a <= looked }

// is reports whether a is one of the acts.
func (a act) is(acts ...act) bool {
	for _, other := range acts {
		if a == other {
			return true
		}
	}
	return false
}

// actOf looks a word up. A prefix as in "force-pushed" or "re-ran" makes no difference.
func actOf(key string) act {
	if prefix, rest, ok := strings.Cut(key, "-"); ok {
		if !verbPrefixes.has(prefix) {
			return none
		}
		if a := actOf("re" + rest); prefix == "re" && a == rebuilt {
			return a
		}
		key = rest
	}
	for _, entry := range verbs {
		if entry.words.has(key) {
			return entry.act
		}
	}
	if len(key) > 4 && strings.HasSuffix(key, "ed") && !strings.HasSuffix(key, "eed") && !participialAdjectives.has(key) {
		return handled
	}
	return none
}

// markVerbs sets the act of each word that its neighbours show to be a predicate.
func markVerbs(ts tokens) {
	for i := range ts {
		key, before, after := ts[i].key, ts.at(i-1), ts.at(i+1)
		tickedOff := i == 1 && before.key == tick && ts[i].in(imperatives) && (!ts[i].in(nounsToo) || after.in(determiners) || after.in("to"))
		if before.key == "did" || tickedOff {
			key = pastTense(key)
		}
		switch a := actOf(key); {
		case a == none && (auxiliaries.has(key) || ts[i].in(modals) || strings.HasSuffix(key, "n't")):
			ts[i].act = stated
		case a != none && isPredicate(ts, i, a):
			ts[i].act = a
		}
	}
}

func pastTense(verb string) string {
	if _, rest, ok := strings.Cut(irregularVerbs, " "+verb+":"); ok {
		past, _, _ := strings.Cut(rest, " ")
		return past
	}
	return strings.TrimSuffix(verb, "e") + "ed"
}

// isPredicate tells "the tests passed" from "the passed value", and "is live" from "a live check".
func isPredicate(ts tokens, i int, a act) bool {
	before, after := ts.at(i-1), ts.at(i+1)
	switch {
	case before.in(articles), before.in(prepositions) && before.key != "→", before.key == "newly":
		return false
	case a.isDeed():
		// In "removed unused imports" and "3 failed attempts" the participle describes the noun.
		return !after.isContent() || before.form != count && (!before.act.isDeed() || before.act == verified)
	case a == stated:
		// Many are plural nouns too: "added null checks to a.js".
		return before.text != "" && (ts[i].in(intransitives) || after.text != "" && !after.in(prepositions) && (!after.in(connectives) || after.key == "that") && !after.aside)
	case after.in(determiners) && !ts[i].in(passVerbs) && a != failed: // "open the PR"
		return false
	case before.act.isDeed() && ts[i].key == "up":
		return words("spun brought").has(before.key)
	case a == passed && ts[i].in(passVerbs):
		if ts[i].key == "pass" && ts[max(i-3, 0):i].has("a another one") || after.key == "over" {
			return false
		}
		object := ts.at(ts.skip(i+1, determiners))
		takesObject := after.isContent() || after.in(articles) || after.form == literal || after.form == quotation || after.in("it them through")
		return !takesObject || after.in(manners) || kindOfRun(object) != "" || object.form == count || object.in(ciNouns) || object.in(checkNouns)
	}
	return !after.isContent() || after.in(manners) || before.in(auxiliaries) || before.in("now still")
}

// findVerb locates a clause's predicate: where its auxiliaries start, and its head. Both are -1 if it has none.
func findVerb(ts tokens) (start, head int) {
	start = -1
	for i, t := range ts {
		if t.act != none && !t.aside {
			start = i
			break
		}
	}
	for head = start; head >= 0 && ts[head].act == stated && (ts[head].in(auxiliaries) || ts[head].in(modals)); {
		next := ts.skip(head+1, adverbs, "all both not never")
		if ts.at(next).act == none {
			break
		}
		head = next
	}
	return start, head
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

// byAgent reports whether the writer is the subject, named or understood.
func (c *clause) byAgent() bool {
	return c.head >= 0 && c.subject().all(firstPerson, adverbs, fillers) && !c.toks[c.start:c.head].has(copulas)
}

// isPassive reports whether the subject is what the deed was done to: "the PR was merged", "plan updated with notes".
func (c *clause) isPassive() bool {
	if c.head < 0 || c.byAgent() {
		return false
	}
	after := c.toks.at(c.head + 1)
	return c.toks[c.start:c.head].has(copulas) || c.toks.at(c.start-1).in(contractedCopulas) ||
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
	return c.did(created, added, written, changed, deleted, moved, committed, pushed) && (c.byAgent() || c.start == c.head) ||
		c.verb().in(doneWords) && (c.subject().all(determiners, pronouns) || c.subject().has(workWords) || c.subject().has("implementation tasks phase"))
}
