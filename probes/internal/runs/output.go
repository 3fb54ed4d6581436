package runs

import (
	"iter"
	"strings"
)

const maxLine = 500 // no summary is longer

// lines yields the lines of an output without colours, padding or banners of "=", and skips blank ones.
func lines(output string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(output) {
			line = strings.TrimRight(line, "\r\n")
			line = uncoloured(line[strings.LastIndexByte(line, '\r')+1:])
			if line = trim(line[:min(len(line), maxLine)]); line != "" && !yield(line) {
				return
			}
		}
	}
}

func trim(line string) string {
	if line = strings.TrimSpace(line); strings.HasPrefix(line, "=") && strings.HasSuffix(line, "=") {
		return strings.Trim(line, "= ")
	}
	return line
}

func uncoloured(line string) string {
	if !strings.Contains(line, "\x1b[") {
		return line
	}
	var b strings.Builder
	for i, part := range strings.Split(line, "\x1b[") {
		if i > 0 {
			part = strings.TrimLeft(part, "0123456789;:?")
			part = part[min(len(part), 1):]
		}
		b.WriteString(part)
	}
	return b.String()
}

// unprefixed takes off the label that a task runner puts before its tasks' lines:
// "[test] ", "web-1 | ", "web:test: ", "apps/web test: " or "#8 0.42 ".
func unprefixed(line string) string {
	label, rest, _ := strings.Cut(line, " ")
	second, after, _ := strings.Cut(strings.TrimLeft(rest, " "), " ")
	switch {
	case match("[*]", label), match("*:*:", label) && !match("*:%d:", label):
		return trim(rest)
	case second == "|", match("#%d", label) && match("%d", second), match("*:", second) && jobsNamed(words(second)) != 0:
		return trim(after)
	case match("*$", second) && jobsNamed(words(second)) != 0:
		return "$ " + after
	}
	return line
}
