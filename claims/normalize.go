package claims

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"
)

// normalized is a message without the marks that terminals and word processors leave, and the way back to it.
type normalized struct {
	clean  string
	shifts []shift
}

// A shift says that from offset at of the clean text on, the original lies by bytes further.
type shift struct{ at, by int }

func normalize(message string) normalized {
	var n normalized
	var out strings.Builder
	out.Grow(len(message))
	for i := 0; i < len(message); {
		plain, size := plainForm(message[i:])
		out.WriteString(plain)
		i += size
		if len(plain) != size {
			n.shifts = append(n.shifts, shift{out.Len(), i - out.Len()})
		}
	}
	n.clean = out.String()
	return n
}

// plainForm returns what stands for the first character or escape sequence of s, and the size of that.
func plainForm(s string) (string, int) {
	r, size := utf8.DecodeRuneInString(s)
	switch {
	case r >= ' ' && r <= '~', r == '\n', r == '\t':
		return s[:1], 1
	case strings.HasPrefix(s, "\r\n"):
		return "\n", 2
	case strings.HasPrefix(s, "\x1b["):
		rest := strings.TrimLeft(s[2:], "0123456789;:?")
		return "", min(len(s), len(s)-len(rest)+1)
	case r == '\r', r == '\u2028', r == '\u2029':
		return "\n", size
	case r == '‘', r == '’':
		return "'", size
	case r == '“', r == '”', r == '„':
		return `"`, size
	case r == '•', r == '●', r == '⏺', r == '‑':
		return "-", size
	case unicode.IsSpace(r):
		return " ", size
	case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector):
		return "", size
	}
	return s[:size], size
}

// original maps a span of the clean text to the message.
func (n normalized) original(s Span) Span {
	at := func(offset int) int {
		i := sort.Search(len(n.shifts), func(i int) bool { return n.shifts[i].at > offset })
		if i == 0 {
			return offset
		}
		return offset + n.shifts[i-1].by
	}
	return Span{at(s.Start), at(s.End)}
}
