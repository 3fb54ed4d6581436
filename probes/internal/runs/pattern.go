package runs

import (
	"strconv"
	"strings"
)

// match reports whether a whole line fits a pattern, in which "*" stands for any text, "%d" for a number,
// and a space for a run of blanks. It stands in for regular expressions, which take longer to compile than a hook may run.
func match(pattern, line string) bool {
	part, pattern, starred := strings.Cut(pattern, "*")
	line, ok := consume(part, line)
	for ok && starred {
		part, pattern, starred = strings.Cut(pattern, "*")
		line, ok = seek(part, line, !starred)
	}
	return ok && line == ""
}

// seek consumes the first text that fits a starless pattern, or else the text that fits it at the very end.
func seek(part, line string, atEnd bool) (rest string, ok bool) {
	if part == "" && atEnd {
		return "", true
	}
	anchor := part // the text that it begins with, to skip to
	for i := range len(part) {
		if part[i] == '%' || part[i] == ' ' {
			anchor = part[:i]
			break
		}
	}
	for at := strings.Index(line, anchor); at >= 0; at = strings.Index(line, anchor) {
		if rest, ok := consume(part, line[at:]); ok && (!atEnd || rest == "") {
			return rest, true
		}
		if at == len(line) {
			break
		}
		line = line[at+1:]
	}
	return "", false
}

func consume(part, line string) (rest string, ok bool) {
	for i := 0; i < len(part); i++ {
		n := 0
		switch {
		case part[i] == ' ':
			for n < len(line) && (line[n] == ' ' || line[n] == '\t') {
				n++
			}
		case part[i] == '%' && strings.HasPrefix(part[i:], "%d"):
			n = numberLength(line)
			i++
		case line != "" && line[0] == part[i]:
			n = 1
		}
		if n == 0 {
			return "", false
		}
		line = line[n:]
	}
	return line, true
}

// numberLength returns the length of the "12", "1,204" or "0.5" that s begins with.
func numberLength(s string) (n int) {
	for n < len(s) && (isDigit(s[n]) || n > 0 && n+1 < len(s) && (s[n] == '.' || s[n] == ',') && isDigit(s[n+1])) {
		n++
	}
	return n
}

func matchAny(patterns []string, line string) bool {
	for _, pattern := range patterns {
		// Most lines are turned down by their first byte.
		if first := pattern[0]; (first == line[0] || first == '*' || first == '%' && isDigit(line[0])) && match(pattern, line) {
			return true
		}
	}
	return false
}

// counts are the numbers in a tally.
type counts struct {
	passed, failed, skipped int
	counted                 bool // the tally says how many passed, or lets that be worked out
}

// readCounts reads the numbers of a tally by the word after each ("3 failed", "2 tests skipped"),
// or else the word before it ("Failures: 3", "+3").
func readCounts(line string) counts {
	var c counts
	total := -1
	for i := 0; i < len(line); i++ {
		length := numberLength(line[i:])
		if length == 0 {
			continue
		}
		before, after := line[:i], line[i+length:]
		n, err := strconv.Atoi(strings.ReplaceAll(line[i:i+length], ",", ""))
		if i += length; err != nil || after != "" && (after[0] == '%' || isLetter(after[0])) {
			continue
		}
		switch label := labelOf(before, after); {
		case listed("passed passing pass succeeded success +", label):
			c.passed, c.counted = c.passed+n, true
		case listed("failed failing fail failure failures error errors issues cancelled detected", label):
			c.failed += n
		case label == "corrected":
			c.failed -= n
		case listed("skipped skip skips ignored pending todo excluded incomplete xfailed", label):
			c.skipped += n
		case listed("test tests total run runs example examples spec specs doctest doctests property properties of", label):
			total = max(total, 0) + n
		}
	}
	if !c.counted && total >= 0 {
		c.passed, c.counted = max(total-c.failed-c.skipped, 0), true
	}
	return c
}

func labelOf(before, after string) string {
	first, rest := nextWord(after)
	if second, _ := nextWord(rest); listed("test tests offense offenses", first) && listed("passed failed skipped detected corrected", second) {
		return second
	}
	if first != "" && !strings.HasPrefix(rest, ":") {
		return first
	}
	before = strings.TrimRight(before, ": =")
	return strings.ToLower(before[strings.LastIndexAny(before, " (,")+1:])
}

// nextWord returns the word, in lower case, that follows a space at the start of s.
func nextWord(s string) (word, rest string) {
	if !strings.HasPrefix(s, " ") {
		return "", s
	}
	end := 1
	for end < len(s) && isLetter(s[end]) {
		end++
	}
	return strings.ToLower(s[1:end]), s[end:]
}
