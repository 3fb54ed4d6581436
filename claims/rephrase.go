package claims

import (
	"slices"
	"strings"
)

// fuse replaces an idiom at the end of the tokens by its plainer words. An underscore among those keeps the idiom's first word.
func fuse(ts tokens) tokens {
	if !ts.last().endsIdiom {
		return ts
	}
	for _, idiom := range idioms {
		start := ts.startOf(idiom.run)
		if start < 0 {
			continue
		}
		span, first := Span{ts[start].span.Start, ts.last().span.End}, ts[start]
		ts = ts[:start]
		for plain := range strings.FieldsSeq(idiom.plain) {
			t := first
			if plain != "_" {
				t = classify(plain, false)
			}
			t.span = span
			ts = append(ts, t)
		}
		break
	}
	return ts
}

// startOf returns where an idiom's run starts if the tokens end in it, or -1.
func (ts tokens) startOf(run string) int {
	for i, t := range slices.Backward(ts) {
		bar := strings.LastIndexByte(run, '|')
		if !t.in(words(run[bar+1:])) {
			break
		}
		if bar < 0 {
			return i
		}
		run = run[:bar]
	}
	return -1
}

// rephrase puts a sentence into the plain forms that the rules know.
func rephrase(sentence tokens) tokens {
	ts := slices.Clone(sentence)
	for i := 0; i < len(ts); i++ {
		switch t := ts[i]; {
		case t.key == "":
		case ts.hidesCopula(i):
			ts = slices.Insert(ts, i+1, t.as("is"))
			ts[i] = t.as(strings.TrimSuffix(strings.TrimSuffix(t.key, "'s"), "'re"))
		case i == 0 && t.key == "having" && ts.at(ts.skip(1, adverbs)).sense.isDeed(): // "having merged it, I moved on"
			ts[i] = t.as("i")
		case ts.isDoneGerund(i):
			ts[i-1].key, ts[i] = "and", t.as(pastTense(t.key))
		case t.key == "for" && ts.at(i-1).form == count && ts.at(i-1).text == ts.at(i+1).text: // "16 for 16"
			ts[i-1].text += "/" + ts[i+1].text
			ts = slices.Delete(ts, i, i+2)
		case ts.resultAfter(i) > 0:
			j := ts.resultAfter(i)
			copy(ts[i:], ts[i+1:j])
			ts[j-1] = t.as("is")
			ts = slices.Concat(ts[:i].filter(func(t token) bool { return !t.in(firstPerson) }), ts[i:])
		case ts.saysInTrunk(i):
			ts = slices.Insert(ts, i, t.as("merged"))
		case ts.at(i+1).key == "to" && ts.at(i+2).in("pass compile build") && ts[max(i-4, 0):i].has("got"): // "got it to pass"
			ts[i+1], ts[i+2] = ts[i+1].as("now"), ts[i+2].as(strings.Replace(ts[i+2].key+"s", "sss", "sses", 1))
		default:
			ts = ts.joinParticle(i)
		}
	}
	return ts
}

// hidesCopula tells the 's of "CI's green" from that of "CI's log".
func (ts tokens) hidesCopula(i int) bool {
	t, next := ts[i], ts.at(ts.skip(i+1, adverbs, "all"))
	if !strings.HasSuffix(t.key, "'s") && !strings.HasSuffix(t.key, "'re") || t.in(contractedCopulas) || t.in("here's what's let's you're we're") {
		return false
	}
	return t.key == "there's" || next.key == "been" || next.sense != none && next.sense != stated && !ts.at(ts.skip(i+1, adverbs, "all")+1).isContent()
}

// isDoneGerund reports whether the word at i tells of a deed, as in "fixed it by editing a.js" and "after pushing, I opened a PR".
func (ts tokens) isDoneGerund(i int) bool {
	if !ts.at(i-1).in("by after") || !strings.HasSuffix(ts[i].key, "ing") || !actOf(pastTense(ts[i].key)).isDeed() {
		return false
	}
	if i > 1 {
		return ts.at(ts.skip(0, firstPerson, adverbs, "have")).in(mending)
	}
	subject := ts.index(firstPerson)
	return ts[0].key == "after" && subject > 0 && ts.startsOwnDeed(subject)
}

// startsOwnDeed reports whether the words from i on are like "I have also pushed".
func (ts tokens) startsOwnDeed(i int) bool {
	if !ts[i].in(firstPerson) {
		return false
	}
	verb := ts.skip(i+1, adverbs, "have")
	return ts.at(verb).sense.isDeed() || ts.at(verb).key == "did" && ts.at(verb+1).isContent() && !ts.at(verb+1).in(negators)
}

// resultAfter returns where the result stands in "got it pushed" or "made the page available", whose verb is at i, or else 0.
func (ts tokens) resultAfter(i int) int {
	if !ts[i].in("got made left") || !ts[:i].all(firstPerson, adverbs) || !ts.at(i+1).in("it everything the") {
		return 0
	}
	for j := i + 2; j < min(len(ts), i+5); j++ {
		if ts[j].sense.is(committed, pushed, deployed, published, live) && !ts.at(j+1).isContent() {
			return j
		}
	}
	return 0
}

// saysInTrunk reports whether the word at i is the "in" of "is now in main".
func (ts tokens) saysInTrunk(i int) bool {
	return ts[i].key == "in" && ts.at(i-1).in("is are now") && trunks.has(ts.at(i+1).text) && !ts.at(i+2).isContent()
}

// joinParticle makes one word of a verb at i and its particle.
func (ts tokens) joinParticle(i int) tokens {
	const longestObject = 4
	for j := i + 1; j < min(len(ts), i+longestObject+2); j++ {
		if plain := ts.phrasal(i, j); plain != "" {
			if ts[i] = ts[i].as(plain); ts.at(j+1).key == "of" {
				ts[j+1] = ts[j+1].as("from")
			}
			return slices.Delete(ts, j, j+1)
		}
		if !ts[i].takesParticle && (j > i+1 || !ts[j].in("it them")) || ts[j].in(connectives) || ts[j].in(prepositions) {
			break
		}
	}
	return ts
}

// phrasal returns the one verb for the word at i with the particle at j, if they go together.
func (ts tokens) phrasal(i, j int) string {
	verb, particle, after := ts[i], ts[j], ts.at(j+1)
	switch {
	case after.key == "of" && (!verb.takesParticle || ts.at(j+2).key == "draft"), j > i+1 && after.isContent():
		return ""
	case verb.key == "checked" && particle.key == "in":
		if rest := ts[j+1:].until(connectives); len(rest) == 0 || rest[0].key == "as" || rest.has("git") || j == i+1 && rest.all(determiners, gitWork) {
			return "committed"
		}
		return ""
	}
	for _, p := range phrasals {
		if verb.takesParticle && verb.in(p.verbs) && particle.in(p.particles) {
			return p.plain
		}
	}
	if verb.sense.isEdit() || verb.sense.is(closed, pushed) || verb.key == "sent" {
		if particle.in(particles) {
			return verb.key
		}
	}
	return ""
}
