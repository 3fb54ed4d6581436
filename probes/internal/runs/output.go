package runs

import (
	"iter"
	"slices"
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

// A report is what one tool printed.
type report struct {
	tool *tool
	counts
	parts           []int  // the passed count of each tally
	good, bad, none string // the most telling line of each sort
	failures        []string
	endsBad         bool
	each, nested    int
}

const maxFailures = 50

// read adds a line to the report, if it is one of the tool's.
func (r *report) read(line string) bool {
	switch t := r.tool; {
	case matchAny(t.none, line):
		r.none = line
	case matchAny(t.tally, line):
		r.addTally(line)
	case matchAny(t.good, line):
		if r.endsBad = false; !r.counted {
			r.good = line
		}
	case matchAny(t.bad, line) && !(t.lists && strings.Contains(line, " ")):
		if r.endsBad = true; r.bad == "" {
			r.bad = line
		}
		if len(r.failures) < maxFailures {
			r.failures = append(r.failures, line)
		}
	case matchAny(t.each, line):
		if r.each++; r.good == "" {
			r.good = line
		}
		if strings.Contains(line, "/") {
			r.nested++
		}
	default:
		return false
	}
	return true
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

// readReports returns what tools printed in an output. It looks for those in likely, and for all others if wrapped.
// Lines that the script itself spells out are the agent's own words, and are passed over.
func readReports(output, script string, likely []*tool, wrapped bool) []*report {
	var reports []*report
	for _, t := range likely {
		reports = append(reports, &report{tool: t})
	}
	for line := range lines(output) {
		if len(line) > len("FAIL") && strings.Contains(script, line) {
			continue
		}
		for range 3 {
			if slices.ContainsFunc(reports, func(r *report) bool { return r.read(line) }) || !wrapped {
				break
			}
			if r := firstReport(line); r != nil {
				reports = append(reports, r)
				break
			}
			inner := unprefixed(line)
			if inner == line || inner == "" {
				break
			}
			line = inner
		}
	}
	return slices.DeleteFunc(reports, func(r *report) bool { return r.good == "" && r.bad == "" && r.none == "" })
}

func firstReport(line string) *report {
	if name, verdict, ok := strings.Cut(line, "..."); ok { // pre-commit's "ruff.......Passed"
		if w := words(name); len(w) > 0 {
			switch t, _ := toolCalled(w[0], w[1:]); {
			case t != nil && strings.HasSuffix(verdict, ".Passed"):
				return &report{tool: t, good: line}
			case t != nil && strings.HasSuffix(verdict, ".Failed"):
				return &report{tool: t, bad: line}
			}
		}
	}
	for i := range tools {
		if r := (report{tool: &tools[i]}); !r.tool.lists && r.read(line) {
			found := r
			return &found
		}
	}
	return nil
}

// soundsBad reports whether the words of a line speak of an error, other than to count none.
func soundsBad(w []string) bool {
	for i, word := range w {
		if listed("error errors err fail failed failure failures failing fatal panic elifecycle cannot traceback killed denied", word) &&
			(i == 0 || !listed("0 no without", w[i-1])) {
			return true
		}
	}
	return false
}

// cannotStart reports whether a line says that a command never got as far as checking anything.
func cannotStart(line string) bool {
	return containsAny(strings.ToLower(line),
		"command not found", ": not found", "is not recognized as", "missing script", "no rule to make target", "script not found",
		"go.mod file not found", "does not contain main module", "cannot find main module", "could not find `cargo.toml`",
		"no module named pytest", "unrecognized arguments", "unknown flag", "unknown option", "unexpected argument",
		"could not read package.json", "failed to spawn", "cd: ", "file or directory not found", "no task ",
		"unrecognized subcommand", "run_no_script", "directory not found")
}

// announcedByWrapper reports whether a line is a task runner's word that its task failed.
func announcedByWrapper(line string) bool {
	return matchAny([]string{
		"make*: * Error %d", "npm error Lifecycle script * failed*", "npm ERR! code ELIFECYCLE", "npm ERR! Test failed*", "*ELIFECYCLE*",
		"error Command failed with exit code %d.", "error: script * exited with code %d", "*ERROR task failed", "*ERROR run failed: *",
		"error: Recipe * failed *", "task: Failed to run task *", "*ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL*", "evaluation failed :(*",
	}, line)
}
