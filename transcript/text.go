package transcript

import (
	"strconv"
	"strings"
)

const escape = 0x1b

// escapeEnd returns the index after the terminal escape sequence that starts at s[i].
func escapeEnd[T string | []byte](s T, i int) int {
	if i++; i == len(s) {
		return i
	}
	// After "[" come a colour's or movement's parameters and then a letter; after "]" a title or link
	// and then a bell or another escape; after "(" the letter of a character set.
	kind := s[i]
	if kind == '[' || kind == ']' || kind == '(' {
		i++
	}
	for i < len(s) && s[i] >= ' ' && (kind == ']' || kind == '[' && s[i] < '@') {
		i++
	}
	if i < len(s) && s[i] != escape && s[i] != '\n' {
		i++
	}
	return min(i, len(s))
}

// plain returns text without terminal escapes, and with Unix line ends.
func plain(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	var out strings.Builder
	for {
		i := strings.IndexByte(text, escape)
		if i < 0 {
			return out.String() + text
		}
		out.WriteString(text[:i])
		text = text[escapeEnd(text, i):]
	}
}

// output tidies what a tool printed, and reports whether it lacks the marks that clients leave where they cut.
func output(text string) (string, bool) {
	return plain(text), !containsAny(text, " truncated] ...", " truncated…", "characters omitted] ...", "[Truncated", "[... omitted ",
		"Warning: truncated output", "Total output lines: ", "Output too large", "...output truncated...", "<output too long")
}

// unrecorded is the [Text] of a tool whose output the record lacks.
func unrecorded() (string, bool) { return "", false }

// joined returns the texts one after the other. Any may be nil.
func joined(first, second Text) Text {
	switch {
	case first == nil:
		return second
	case second == nil:
		return first
	}
	return func() (string, bool) {
		a, wholeA := first()
		b, wholeB := second()
		return a + b, wholeA && wholeB
	}
}

// partial marks a text as known to lack something.
func partial(text Text) Text { return joined(text, unrecorded) }

// between returns what lies between the first opener and the closer after it, or the end.
func between(text, opener, closer string) string {
	_, text, _ = strings.Cut(text, opener)
	text, _, _ = strings.Cut(text, closer)
	return text
}

// element returns the content of the first XML-like element of that name.
func element(text, name string) string { return between(text, "<"+name+">", "</"+name+">") }

// numberAfter returns the integer that follows the last label in text.
func numberAfter(text, label string) (int, bool) {
	i := strings.LastIndex(text, label)
	if i < 0 {
		return 0, false
	}
	text = text[i+len(label):]
	n, err := strconv.Atoi(text[:len(text)-len(strings.TrimLeft(text, "-0123456789"))])
	return n, err == nil
}

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}
