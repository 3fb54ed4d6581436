// Package secret removes credentials from text that is about to be kept.
//
// It runs on the hook's path, so it scans and compiles nothing. It knows secrets by their shape, by the name
// that stands before them, or by being in this process's environment; any other goes unnoticed.
package secret

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
)

// Mark stands where a secret was.
const Mark = "[redacted]"

// Redact returns text without its secrets.
func Redact(text string) string { return redact(text, fromEnvironment()) }

// RedactJSON redacts the string values of what [json.Marshal] wrote, and leaves the keys.
func RedactJSON(data []byte) []byte {
	known, text := fromEnvironment(), string(data)
	out := make([]byte, 0, len(data))
	for {
		start := strings.IndexByte(text, '"')
		if start < 0 {
			return append(out, text...)
		}
		end := start + 1
		for ; text[end] != '"'; end++ {
			if text[end] == '\\' {
				end++
			}
		}
		literal, value := text[start:end+1], text[start+1:end]
		out, text = append(out, text[:start]...), text[end+1:]
		if strings.Contains(value, `\`) {
			_ = json.Unmarshal([]byte(literal), &value) // Marshal wrote it
		}
		if clean := redact(value, known); clean != value && !strings.HasPrefix(text, ":") {
			quoted, _ := json.Marshal(clean) // any string can be
			literal = string(quoted)
		}
		out = append(out, literal...)
	}
}

// fromEnvironment returns the values of variables that are named like secrets, longest first.
// Those that could be ordinary words or paths are left out, since they would be blanked wherever they stand.
func fromEnvironment() (known []string) {
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if (looksRandom(value) || len(value) >= 20) && value[0] != '/' && (namesSecret(name) || strings.HasSuffix(name, "_KEY")) {
			known = append(known, value)
		}
	}
	slices.SortFunc(known, func(a, b string) int { return len(b) - len(a) })
	return known
}

// redact takes time in proportion to the text's length.
func redact(text string, known []string) string {
	for _, value := range known {
		text = strings.ReplaceAll(text, value, Mark)
	}
	var out strings.Builder
	copied := 0
	for i := 0; i < len(text); {
		word := text[i : i+span(text[i:], inWord)]
		from, to := find(word, text[i+len(word):])
		if from == to {
			i += max(len(word), 1)
			continue
		}
		out.WriteString(text[copied : i+from])
		out.WriteString(Mark)
		i += to
		copied = i
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}

// span returns how many of text's first bytes are of a class.
func span(text string, class func(byte) bool) int {
	n := 0
	for n < len(text) && class(text[n]) {
		n++
	}
	return n
}

func inWord(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-'
}

// inValue reports whether a byte can be part of a value that has no quotes around it.
func inValue(c byte) bool { return c > ' ' && strings.IndexByte("\"'`&;,<>()\\", c) < 0 }
