package runs

import (
	"slices"
	"strings"
)

// A job is a set of the things that a command can check.
type job uint8

const (
	tests job = 1 << iota
	build
	lint
	types
	format

	compiles = build | types
	anyJob   = tests | build | lint | types | format
)

// A tool is a test runner, compiler or linter: how it is called, and what it prints.
//
// Its output is described by patterns over whole lines: see [match].
type tool struct {
	name  string
	calls string // the words that start it, with "|" between alternatives; default: its name
	does  job
	also  job // what its success shows as well
	lang  language
	quiet bool // it prints nothing when all is well
	// piecemeal marks a tool that reports on each package or target in turn, so a part of its output is not the whole result.
	piecemeal bool
	lists     bool // it only lists the files at fault, and exits 0; such lines mean nothing in other output
	final     bool // its good or bad line is the outcome of the whole task

	foreign []string // lines that only look like its own
	tally   []string // lines that count tests or errors: see [readCounts]
	good    []string // lines that show success
	bad     []string // lines that show failure
	none    []string // lines that show that no test ran
	each    []string // lines that each stand for one passed test, where there is no tally
}

// toolCalled returns the tool that a command's words start, and the arguments that are left.
func toolCalled(name string, args []string) (*tool, []string) {
	for i := range tools {
		t := &tools[i]
		calls := t.calls
		if calls == "" {
			calls = t.name
		}
		if !strings.Contains(calls, name) {
			continue
		}
		for call := range strings.SplitSeq(calls, "|") {
			if program, words, _ := strings.Cut(call, " "); program == name {
				if rest, ok := without(args, words); ok {
					return t, rest
				}
			}
		}
	}
	return nil, nil
}

// without takes each of the words out of args, and reports whether all were there.
func without(args []string, words string) ([]string, bool) {
	for word := range strings.FieldsSeq(words) {
		i := slices.Index(args, word)
		if i < 0 {
			return nil, false
		}
		args = slices.Concat(args[:i], args[i+1:])
	}
	return args, true
}

// answersTo reports whether a message may call the tool by a name: "clippy" and "cargo" both mean cargo clippy.
func (t *tool) answersTo(name string) bool {
	return t.name == name || listed(t.name, name) || strings.HasPrefix(t.name, name+"-") || slices.Contains(strings.Split(t.calls, "|"), name)
}

// toolNamed returns the first tool that does one of the jobs and answers to a name.
func toolNamed(name string, jobs job) *tool {
	for i := range tools {
		if t := &tools[i]; name != "" && !listed("format lint type test", name) && t.does&jobs != 0 && t.answersTo(name) {
			return t
		}
	}
	return nil
}
