package claims

import (
	"hash/maphash"
	"strings"
	"sync/atomic"
)

// traits are what the vocabulary says of a word, wherever it stands.
type traits struct {
	sense         act  // what it says happened, should it be used as a verb
	content       bool // it is a noun, verb or adjective
	endsIdiom     bool
	takesParticle bool
	run           Kind
}

// anyAdverb is the key of every adverb in -ly that means nothing to the rules.
const anyAdverb = "-ly"

// plainWord makes a token of a word in lower case.
func plainWord(text, key string) token {
	e := lookUp(key)
	return token{text: text, key: e.key, traits: e.traits}
}

// as returns another word in the token's place.
func (t token) as(key string) token {
	other := plainWord(key, key)
	other.span = t.span
	return other
}

// An entry is the outcome of looking a word up in all the lists.
type entry struct {
	word, key string
	traits
}

// recent holds the entries last looked up. Unlike an index of the vocabulary, it costs nothing until a word comes by.
var (
	recent [4096]atomic.Pointer[entry]
	seed   = maphash.MakeSeed()
)

func lookUp(w string) *entry {
	slot := &recent[maphash.String(seed, w)%uint64(len(recent))]
	e := slot.Load()
	if e == nil || e.word != w {
		e = newEntry(strings.Clone(w)) // the message must not be kept alive
		slot.Store(e)
	}
	return e
}

func newEntry(w string) *entry {
	e := &entry{word: w, key: w}
	if strings.HasSuffix(w, "ly") && only(w, lowercase) && !adverbs.has(w) && !notMereAdverbs.has(w) {
		e.key = anyAdverb
		return e
	}
	e.sense, e.run = actOf(w), scriptKind(w)
	e.content = w != "" && only(w[:1], lowercase) && !functionWords.has(w)
	for _, idiom := range idioms {
		e.endsIdiom = e.endsIdiom || words(idiom.run[strings.LastIndexByte(idiom.run, '|')+1:]).has(w)
	}
	e.takesParticle = w == "checked"
	for _, p := range phrasals {
		e.takesParticle = e.takesParticle || p.verbs.has(w)
	}
	return e
}
