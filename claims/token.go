package claims

import (
	"slices"
	"strings"
)

// form is what a token looks like.
type form uint8

const (
	word      form = iota // or a punctuation mark
	literal               // code that is none of the below: an identifier, a command
	quotation             // words in quotation marks
	count                 // 24, 1,204 or 22/24
	filePath
	slug      // a/b: a branch, a repository or a folder
	hash      // 7 to 40 hex digits
	ticket    // #42 or owner/repo#42
	version   // v1.2.0
	pinned    // name@1.2.0 or name==1.2.0
	route     // /blog/post
	host      // shop.example or localhost:3000, perhaps with a path
	webURL    // with its scheme
	githubURL // of a thing that has a kind of its own
)

// A token is a word, a mark or a name.
type token struct {
	form form
	text string // as written, without markup
	key  string // for looking up: a word in lower case, else empty
	link string // the local path that a Markdown link points at
	span Span
	traits

	code  bool // it stood in backticks
	aside bool // it stood in parentheses
	box   bool // the tick was a task box
	line  bool // the path had a line number
	act   act  // what it says happened, if it is used as a verb
}

func (t token) in(list words) bool    { return list.has(t.key) }
func (t token) is(forms ...form) bool { return slices.Contains(forms, t.form) }
func (t token) isFolder() bool        { return strings.HasSuffix(t.text, "/") }
func (t token) isAddress() bool       { return t.form >= host }

// isName reports whether the token names something that a claim could be about.
func (t token) isName() bool { return t.form >= filePath }

// isContent reports whether the token is a noun or an adjective, as far as can be told: no mark and no function word.
func (t token) isContent() bool { return t.content }

// isNoun reports whether the token is a content word that is not used as a verb.
func (t token) isNoun() bool { return t.act == none && t.isContent() }

// isCommand reports whether the token is code of several words.
func (t token) isCommand() bool { return t.form == literal && strings.Contains(t.text, " ") }

type tokens []token

// at returns the token at i, or the zero token past either end.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

func (ts tokens) last() token { return ts.at(len(ts) - 1) }

// through returns the tokens from the start of ts to the end of a later part of the same sentence.
func (ts tokens) through(later tokens) tokens { return ts[:cap(ts)-cap(later)+len(later)] }

func (ts tokens) filter(keep func(token) bool) tokens {
	return slices.DeleteFunc(slices.Clone(ts), func(t token) bool { return !keep(t) })
}

func (ts tokens) every(ok func(token) bool) bool {
	return !slices.ContainsFunc(ts, func(t token) bool { return !ok(t) })
}

func (ts tokens) index(list words) int {
	for i := range ts {
		if list.has(ts[i].key) {
			return i
		}
	}
	return -1
}

// until returns the tokens before the first that is in the list.
func (ts tokens) until(list words) tokens {
	if i := ts.index(list); i >= 0 {
		return ts[:i]
	}
	return ts
}

func (ts tokens) has(list words) bool { return ts.index(list) >= 0 }

// first returns the first token of one of the forms, or the zero token.
func (ts tokens) first(forms ...form) token {
	return ts.at(slices.IndexFunc(ts, func(t token) bool { return t.is(forms...) }))
}

func (ts tokens) hasForm(forms ...form) bool { return ts.first(forms...).text != "" }
func (ts tokens) hasName() bool              { return slices.ContainsFunc(ts, token.isName) }

// all reports whether every token is in one of the lists.
func (ts tokens) all(lists ...words) bool {
	return ts.skip(0, lists...) == len(ts)
}

// hasPair reports whether a word of one list stands right before a word of the other.
func (ts tokens) hasPair(first, second words) bool {
	for i := 1; i < len(ts); i++ {
		if ts[i].in(second) && ts[i-1].in(first) {
			return true
		}
	}
	return false
}

// skip returns the index of the first token from i on that is in none of the lists.
func (ts tokens) skip(i int, lists ...words) int {
	for i < len(ts) && slices.ContainsFunc(lists, ts[i].in) {
		i++
	}
	return i
}

// cells splits a table row at its bars.
func (ts tokens) cells() []tokens {
	var cells []tokens
	if ts.at(0).key == "|" {
		ts = ts[1:]
	}
	for len(ts) > 0 {
		end := ts.index("|")
		if end < 0 {
			return append(cells, ts)
		}
		cells, ts = append(cells, ts[:end]), ts[end+1:]
	}
	return cells
}
