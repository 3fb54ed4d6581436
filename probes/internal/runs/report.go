package runs

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// A report is what one tool printed.
type report struct {
	tool *tool
	counts
	parts           []int    // the passed count of each tally
	each, nested    int      // the lines that stand for one test, and those of them that are of a subtest
	good, bad, none string   // the most telling line of each sort
	failures        []string // the first bad lines
	endsBad         bool     // no good line follows the last bad one
	sure            bool     // it has a line that no tool with another job prints
	partial         bool     // once merged: a line of it may be about a part of the run only
}

const maxFailures = 50

// A sort is what a line says.
type sort uint8

const (
	foreignLine sort = iota
	noneLine
	tallyLine
	goodLine
	badLine
	eachLine
)

// patterns returns the tool's patterns for each sort of line.
func (t *tool) patterns() [eachLine + 1][]string {
	return [...][]string{t.foreign, t.none, t.tally, t.good, t.bad, t.each}
}

// A letterSet holds the ASCII characters of a text. A line can fit a pattern only if it has all of the pattern's.
type letterSet [2]uint64

func lettersOf(texts ...string) (set letterSet) {
	for _, text := range texts {
		for _, c := range []byte(text) {
			set[c>>6&1] |= 1 << (c & 63)
		}
	}
	return set
}

func (set letterSet) has(other letterSet) bool { return other[0]&^set[0]|other[1]&^set[1] == 0 }

// A cue is one pattern of one tool.
type cue struct {
	tool    int
	pattern string
	letters letterSet
}

// cues indexes the patterns of all tools by their first byte.
var cues = sync.OnceValue(func() *[256][]cue {
	var index [256][]cue
	for i := range tools {
		for _, patterns := range tools[i].patterns() {
			for _, pattern := range patterns {
				index[pattern[0]] = append(index[pattern[0]], cue{i, pattern, lettersOf(pattern)})
			}
		}
	}
	return &index
})

// printers returns the tools that have a pattern for a line, in the table's order.
func printers(line string) (found []int) {
	first, letters := line[0], lettersOf(line, "*%d ") // a pattern's marks stand for other text
	if isDigit(first) {
		first = '%'
	}
	for _, key := range [...]byte{first, '*'} {
		for _, c := range cues()[key] {
			if letters.has(c.letters) && match(c.pattern, line) {
				found = append(found, c.tool)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func (t *tool) sortOf(line string) sort {
	for i, patterns := range t.patterns() {
		if matchAny(patterns, line) {
			return sort(i)
		}
	}
	return foreignLine
}

func (r *report) add(line string, s sort) {
	switch s {
	case noneLine:
		r.none = line
	case tallyLine:
		r.addTally(line)
	case goodLine:
		if r.endsBad = false; !r.counted {
			r.good = line
		}
	case badLine:
		r.bad, r.endsBad = cmp.Or(r.bad, line), true
		if len(r.failures) < maxFailures {
			r.failures = append(r.failures, line)
		}
	case eachLine:
		r.good, r.each = cmp.Or(r.good, line), r.each+1
		if strings.Contains(line, "/") {
			r.nested++
		}
	}
}

func (r *report) addTally(line string) {
	c := readCounts(line)
	r.counts = counts{r.passed + c.passed, r.failed + c.failed, r.skipped + c.skipped, r.counted || c.counted}
	if c.passed > 0 {
		r.parts = append(r.parts, c.passed)
	}
	switch {
	case c.failed > 0:
		r.bad, r.endsBad = line, true
	case c.passed > 0 || r.tool.does&tests == 0:
		r.good, r.endsBad = line, false
	case c.counted || c.skipped > 0:
		r.none = line
	}
}

// merge adds to r what decides a run in another report.
func (r *report) merge(other *report) {
	r.good, r.bad, r.none = cmp.Or(r.good, other.good), cmp.Or(r.bad, other.bad), cmp.Or(r.none, other.none)
	r.failed += other.failed
	r.endsBad, r.sure = r.endsBad || other.endsBad, r.sure || other.sure && other.bad != ""
	r.partial = r.partial || other.tool.piecemeal || !other.counted && other.tool.does&tests != 0
}

// readReports returns what tools printed in an output. It looks for those in likely, and for all others if wrapped.
// Lines that are spelled out in own are the agent's words, and are passed over.
func readReports(output, own string, likely []*tool, wrapped bool) []*report {
	var reports reportSet
	for _, t := range likely {
		reports = append(reports, &report{tool: t})
	}
	for line := range lines(output) {
		if len(line) > len("FAIL") && strings.Contains(own, line) {
			continue
		}
		for depth := 0; !reports.read(line) && wrapped && !reports.discover(line) && depth < 2; depth++ {
			inner := unprefixed(line)
			if inner == line || inner == "" {
				break
			}
			line = inner
		}
	}
	return slices.DeleteFunc(reports, func(r *report) bool { return r.good == "" && r.bad == "" && r.none == "" })
}

type reportSet []*report

// read adds a line to the reports of the tools that print its like, one for each job, and reports whether any do.
func (set reportSet) read(line string) bool {
	var takers reportSet
	for _, r := range set {
		if r.tool.sortOf(line) != foreignLine && !slices.ContainsFunc(takers, func(taker *report) bool { return taker.tool.does == r.tool.does }) {
			takers = append(takers, r)
		}
	}
	for _, r := range takers {
		// Once tests have been counted, a line that a compiler or linter prints too is that tool's.
		if s := r.tool.sortOf(line); len(takers) == 1 || s != badLine || !r.counted {
			r.add(line, s)
		}
		r.sure = r.sure || len(takers) == 1
	}
	return len(takers) > 0
}

// discover starts reports for the tools that print a line's like, and reports whether any do.
func (set *reportSet) discover(line string) bool {
	if r := hookReport(line); r != nil {
		*set = append(*set, r)
		return true
	}
	known := len(*set)
	for _, i := range printers(line) {
		if t := &tools[i]; !t.lists && t.sortOf(line) != foreignLine {
			*set = append(*set, &report{tool: t})
		}
	}
	return (*set)[known:].read(line)
}

// hookReport reads a line of pre-commit's, such as "ruff.......Passed".
func hookReport(line string) *report {
	name, verdict, _ := strings.Cut(line, "...")
	if verdict = strings.TrimLeft(verdict, "."); verdict != "Passed" && verdict != "Failed" {
		return nil
	}
	w := append(words(name), "")
	switch t, _ := toolCalled(w[0], w[1:]); {
	case t == nil:
		return nil
	case verdict == "Passed":
		return &report{tool: t, good: line, sure: true}
	default:
		return &report{tool: t, bad: line, sure: true}
	}
}
