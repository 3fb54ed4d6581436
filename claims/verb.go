package claims

import (
	"path"
	"slices"
	"strings"
)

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

func (a act) is(acts ...act) bool { return slices.Contains(acts, a) }

// actOf looks a word up. A prefix as in "force-pushed" or "re-ran" makes no difference.
func actOf(key string) act {
	if prefix, rest, ok := strings.Cut(key, "-"); ok {
		if a := actOf("re" + rest); prefix == "re" && a == rebuilt {
			return a
		}
		if verbPrefixes.has(prefix) {
			key = rest
		}
	}
	for _, entry := range verbs {
		if entry.words.has(key) {
			return entry.act
		}
	}
	if len(key) > 4 && !strings.Contains(key, "-") && strings.HasSuffix(key, "ed") && !strings.HasSuffix(key, "eed") && !participialAdjectives.has(key) &&
		!strings.HasPrefix(key, "un") {
		return handled
	}
	return none
}

// markVerbs sets the act of each word that its neighbours show to be a predicate.
func markVerbs(ts tokens) {
	for i := range ts {
		a := ts[i].sense
		if ts.isPastInEffect(i) {
			a = actOf(pastTense(ts[i].key))
		}
		switch {
		case a == none && ts.followsNow(i):
			ts[i].act = stated
		case a == none && (ts[i].in(auxiliaries) || ts[i].in(modals) || strings.HasSuffix(ts[i].key, "n't")):
			ts[i].act = stated
		case a != none && isPredicate(ts, i, a):
			ts[i].act = a
		}
	}
}

// followsNow reports whether an unlisted word is the verb of "a.js now validates it".
func (ts tokens) followsNow(i int) bool {
	return ts.at(i-1).key == "now" && ts.at(i-2).isName() && ts[i].isContent() && strings.HasSuffix(ts[i].key, "s")
}

// isPastInEffect reports whether a verb tells of the past without showing it: "did push", "✓ add a test", "I set it up".
func (ts tokens) isPastInEffect(i int) bool {
	t, before, after := ts[i], ts.at(i-1), ts.at(i+1)
	switch {
	case !t.isContent():
		return false
	case before.key == "did", before.key == "finished" && strings.HasSuffix(t.key, "ing"):
		return true
	case i == 1 && before.key == tick:
		return t.in(imperatives) && (!t.in(nounsToo) || after.in(determiners) || after.key == "to")
	case t.key == "set-up" && (before.in(copulas) || i == 0 && after.in("a an the") && !ts.soundsLikeOrder()):
		return true
	case t.key == "set" && i == 0:
		return ts.setsConstant()
	}
	return t.in("set set-up") && ts[:i].has(firstPerson) && ts[:i].all(firstPerson, adverbs, "have")
}

func pastTense(verb string) string {
	stem := strings.TrimSuffix(strings.TrimSuffix(verb, "ing"), "e")
	if _, rest, ok := strings.Cut(strings.ReplaceAll(irregularVerbs, "\t", " "), " "+stem+":"); ok {
		return strings.Fields(rest)[0]
	}
	return stem + "ed"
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
		return isPresentVerb(ts, i)
	case ts[i].in(passVerbs):
		return isVerdict(ts, i)
	}
	return isState(ts, i, a)
}

// isPresentVerb tells "it builds" and "checks the key" from "no compile errors", "42 nightly builds" and "the checks are green".
func isPresentVerb(ts tokens, i int) bool {
	t, before, after := ts[i], ts.at(i-1), ts.at(i+1)
	counted := before.form == count || i > 2 && ts[i-2].form == count
	switch {
	case t.in(buildVerbs) && (counted || after.in(faults) || before.key == "clean"):
		return false
	case i == 0 && (!t.in(buildVerbs) || after.key == ":" && t.key != "compiles"):
		return false
	}
	return t.in(intransitives) && !after.in("is are was were have") || startsObject(after)
}

// isState reports whether an adjective is a predicate: "the site is live", "lint clean".
func isState(ts tokens, i int, a act) bool {
	switch before, after := ts.at(i-1), ts.at(i+1); {
	case after.in(determiners) && !before.in(copulas) && ts[i].key != "live": // "open the PR"
		return a == failed
	case ts[i].key == "success" && after.key == "and", ts[i].key == "happy" && after.key == "to":
		return false
	case ts[i].in("happy visible"):
		return before.in(copulas) || before.key == "now"
	case ts[i].key == "clean" && (after.run == Lint || after.run == Build && i == 0 && !ts.at(i+2).isContent()):
		return true
	case ts[i].key == "up" && before.act.isDeed(): // "cleaned up"
		return false
	default:
		return !after.isContent() || after.in(manners) || before.in(auxiliaries) || before.in("now still")
	}
}

// startsObject tells a verb from a plural noun by the token after it: "checks the key", but "null checks to a.js".
func startsObject(t token) bool {
	return t.key == "that" || t.text != "" && !t.aside && !t.in(prepositions) && !t.in(connectives) && !t.in(auxiliaries) && !t.in(passVerbs)
}

// isVerdict tells the "pass" of "tests pass" and "passes lint" from those of "passes a clock" and "a second pass".
func isVerdict(ts tokens, i int) bool {
	after, object := ts.at(i+1), ts.at(ts.skip(i+1, determiners, wholes, "existing strict"))
	switch {
	case ts[i].key == "pass" && ts.at(i-1).form != count && ts[max(i-3, 0):i].has("a another one more final next"), after.in("over through it them"):
		return false
	case after.isContent(), after.in(articles), after.is(literal, quotation):
		return after.in(manners) || kindOfRun(object) != "" || object.form == count || object.in(ciNouns) || object.in(checkNouns)
	}
	return true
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
	for head = start; head >= 0 && (ts[head].act == stated || ts[head].key == "finished") && (ts[head].in(auxiliaries+" finished") || ts[head].in(modals)); {
		next := ts.skip(head+1, adverbs, "all both not never")
		if ts.at(next).act == none {
			break
		}
		head = next
	}
	return start, head
}

// soundsLikeOrder reports whether a sentence whose verb has no past form of its own shows signs of being an instruction.
func (ts tokens) soundsLikeOrder() bool {
	return ts.has("your you first then before like if :") || ts.hasPair("and", imperatives)
}

// setsConstant reports whether a sentence is like "Set `LIMIT = 9` in a.js", which unlike a setting is seldom left to the reader.
func (ts tokens) setsConstant() bool {
	after := ts.at(1)
	return strings.Contains(after.text, " = ") && !ts.has("to") && !dataFiles.has(path.Ext(ts.first(filePath).text)) && !ts.soundsLikeOrder()
}
