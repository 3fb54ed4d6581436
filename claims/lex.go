package claims

import (
	"net/url"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"mvdan.cc/xurls/v2"
)

// The keys of the marks that say how an item went.
const (
	tick  = "✓"
	cross = "✗" // also an empty box, an hourglass and the like
)

// longestInline is how far a closing mark is looked for. It keeps the lexer linear.
const longestInline = 1000

// lex splits a span of text into tokens, dropping emphasis, tags, decoration and struck-out words.
func lex(text string, s Span) tokens {
	toks := make(tokens, 0, (s.End-s.Start)/5+1)
	for i := s.Start; i < s.End; {
		t, size := nextToken(text[i:s.End])
		if t.text != "" {
			t.span = Span{i, i + size}
			toks = fuse(toks.appendParts(t))
		}
		i += size
	}
	return toks
}

// nextToken returns the token that s starts with, if any, and how many bytes to move on.
func nextToken(s string) (token, int) {
	r, size := utf8.DecodeRuneInString(s)
	if r <= ' ' {
		return token{}, 1
	}
	if t, n := markup(s[:min(len(s), longestInline)]); n > 0 {
		return t, n
	}
	if strings.HasPrefix(s, "./...") { // all of Go's packages
		return token{}, len("./...")
	}
	if n := atomLength(s); n > 0 {
		if isURL(s) {
			n = max(urlLength(s[:n]), len("http://"))
		}
		return classify(s[:n], false), n
	}
	switch {
	case strings.HasPrefix(s, "->"), strings.HasPrefix(s, "=>"):
		return mark("→"), 2
	case strings.HasPrefix(s, "--"):
		return mark("—"), 2
	case strings.ContainsRune("-–—·", r):
		return mark("—"), size
	case strings.ContainsRune("→⇒➜➡", r):
		return mark("→"), size
	case strings.ContainsRune(ticks, r):
		return mark(tick), size
	case strings.ContainsRune(crosses, r):
		return mark(cross), size
	case r == '&', r == '+':
		return mark("and"), size
	case strings.ContainsRune(".,;:!?()|", r):
		return mark(s[:1]), 1
	}
	return token{}, size
}

func mark(key string) token { return token{text: key, key: key} }

// markup reads the inline construct that s starts with. Its size is 0 if there is none.
func markup(s string) (token, int) {
	switch s[0] {
	case '`':
		fence := s[:len(s)-len(strings.TrimLeft(s, "`"))]
		if inner, _, ok := strings.Cut(s[len(fence):], fence); ok {
			return classify(strings.TrimSpace(inner), true), len(inner) + 2*len(fence)
		}
		return token{}, len(fence)
	case '"', '\'':
		inner, rest, ok := strings.Cut(s[1:], s[:1])
		if !ok || s[0] == '\'' && rest != "" && only(rest[:1], letters) {
			return token{}, 1
		}
		t := classify(strings.Trim(inner, "`"), true)
		if !t.isName() || t.form == version {
			t = token{form: quotation, text: inner}
		}
		return t, len(inner) + 2
	case '~':
		if inner, _, ok := strings.Cut(s[min(2, len(s)):], "~~"); ok && strings.HasPrefix(s, "~~") {
			return token{}, len(inner) + 4
		}
	case '<':
		if inner, _, ok := strings.Cut(s[1:], ">"); ok && only(inner, lowercase+"/-_") {
			return token{}, len(inner) + 2
		}
	case '[':
		return bracketed(s)
	}
	return token{}, 0
}

// bracketed reads a task box or a link.
func bracketed(s string) (token, int) {
	switch strings.ToLower(s[:min(len(s), 3)]) {
	case "[x]":
		return token{text: tick, key: tick, box: true}, 3
	case "[ ]":
		return mark(cross), 3
	}
	label, rest, _ := strings.Cut(s[1:], "](")
	end := closing(rest)
	if end < 0 || strings.Count(label, "[") != strings.Count(label, "]") || strings.Index(label, "]") < strings.Index(label, "[") {
		return token{}, 1
	}
	size := len(label) + end + len("[]()")
	target, _, _ := strings.Cut(strings.Trim(rest[:end], " <>"), ` "`)
	if isURL(target) {
		return classify(target, false), size
	}
	if plain, err := url.PathUnescape(target); err == nil {
		target = plain
	}
	target = cleanPath(strings.TrimPrefix(target, "file://"))
	t := classify(strings.Trim(label, "`*"), true)
	if t.form != filePath {
		if t = classify(target, true); t.form != filePath && strings.HasSuffix(target, cleanPath(label)) {
			t = token{form: filePath, text: cleanPath(label)}
		}
	}
	t.link = target
	return t, size
}

// closing returns the index of the parenthesis that closes one opened before s, or -1.
func closing(s string) int {
	depth := 0
	for i := range len(s) {
		switch s[i] {
		case '(':
			depth++
		case ')':
			if depth--; depth < 0 {
				return i
			}
		}
	}
	return -1
}

// atomLength measures the word or name that s starts with. Marks belong to it only where they are inside.
func atomLength(s string) int {
	const longestGap = 3
	end, depth := 0, 0
	for i, r := range s {
		switch {
		case unicode.IsLetter(r), unicode.IsDigit(r), unicode.IsMark(r), strings.ContainsRune("_/%", r):
			end = i + utf8.RuneLen(r)
		case i > 0 && opensBracket(s, i):
			depth++
		case (r == ')' || r == ']' || r == '}' || r == '>') && depth > 0:
			depth--
			end = i + 1
		case i > end+longestGap || !isInnerMark(s, i):
			return end
		}
	}
	return end
}

// opensBracket reports whether s has a bracket at i that is part of a name, as in app/(shop)/[id] and parse().
func opensBracket(s string, i int) bool {
	return s[i] == '[' || (s[i] == '{' || s[i] == '<') && s[i-1] == '/' || s[i] == '(' && (s[i-1] == '/' || isURL(s) || strings.HasPrefix(s[i:], "()"))
}

// isInnerMark reports whether the name that s starts with can go on after the mark at i.
func isInnerMark(s string, i int) bool {
	m := s[i : i+1]
	switch {
	case only(m, `.#@~\$`):
		return true
	case i == 0:
		return false
	case isURL(s):
		return only(m, "-:'=+?&;,!{}")
	case m == ",":
		return only(s[i-1:min(i+2, len(s))], digits+",") || strings.Contains(s[max(i-longestInline, 0):i], "/{")
	}
	return only(m, "-:'=+") || m == "*" && s[i-1] == '/'
}

func isURL(s string) bool { return strings.HasPrefix(s, "https://") || strings.HasPrefix(s, "http://") }

// urlFinder is compiled for the first message that holds a URL.
var urlFinder = sync.OnceValue(func() func(string) string {
	pattern, err := xurls.StrictMatchingScheme(`https?://`)
	if err != nil {
		panic(err) // the scheme is a constant
	}
	return pattern.FindString
})

// urlLength measures the URL that s starts with. A template, such as one that holds {id}, is taken whole.
func urlLength(s string) int {
	if isTemplate(s) {
		return len(s)
	}
	return len(urlFinder()(s))
}

// appendParts appends a token, or if it is like "lint/build/tests", the list that it stands for.
func (ts tokens) appendParts(t token) tokens {
	if t.form != slug || t.code {
		return append(ts, t)
	}
	var list tokens
	for part := range strings.SplitSeq(strings.ToLower(t.text), "/") {
		if list = append(list, t.as("and"), t.as(part)); list.last().run == "" {
			return append(ts, t)
		}
	}
	return append(ts, list[1:]...)
}
