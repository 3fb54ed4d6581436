package shell

import (
	"strconv"
	"strings"
)

// Outcome is what can be known of one command's exit status.
type Outcome uint8

// The outcomes.
const (
	Hidden    Outcome = iota // a pipe, a "|| true" or a later command took the place of its status
	Succeeded                // it exited 0
	Failed                   // it exited otherwise
	Suspect                  // it is one of several commands, of which one failed
)

// NoExit stands for the exit status of a script whose end wasn't seen.
const NoExit = -1

// status records the ways in which a command's exit status reaches the record.
type status struct {
	binding bool // the script fails if this command does
	masked  bool // but a failure may be that of a command which is not
	alone   bool // no other command is likely to have made the script fail

	report            *report // `; echo "exit=$?"`
	shared            bool    // the report is of several commands
	ifGood, ifNotGood string  // `&& echo OK`, `|| echo FAILED`
}

// A report is the text around a printed exit status, and which of the script's like reports it is.
type report struct {
	before, after string
	nth, of       int
}

// Outcome tells how the command ended, given the exit status (or [NoExit]) and the output of its whole script.
func (c Command) Outcome(exit int, output string) Outcome {
	s := c.status
	if code, ok := s.report.read(output); ok {
		s.binding, s.alone, exit = true, !s.shared, code
	}
	switch {
	case s.binding && exit == 0, hasLine(output, s.ifGood):
		return Succeeded
	case !s.masked && (s.binding && s.alone && exit > 0 || hasLine(output, s.ifNotGood)):
		return Failed
	case s.binding && exit > 0:
		return Suspect
	}
	return Hidden
}

func (r *report) read(output string) (code int, ok bool) {
	if r == nil {
		return 0, false
	}
	var codes []int
	for line := range strings.Lines(output) {
		digits, begins := strings.CutPrefix(strings.TrimSpace(line), r.before)
		digits, ends := strings.CutSuffix(digits, r.after)
		if !begins || !ends || len(digits) > 3 {
			continue
		}
		if code, err := strconv.Atoi(digits); err == nil {
			codes = append(codes, code)
		}
	}
	if len(codes) != r.of {
		return 0, false
	}
	return codes[r.nth], true
}

func hasLine(output, want string) bool {
	if want == "" {
		return false
	}
	for line := range strings.Lines(output) {
		if strings.TrimSpace(line) == want {
			return true
		}
	}
	return false
}

// Printed returns the text that an echo or printf writes, or that cat copies from a here-document.
func (c Command) Printed() (text string, ok bool) {
	switch c.Name() {
	case "echo", "printf", "Write-Host", "Write-Output":
		words := c.Args[1:]
		for len(words) > 0 && (words[0] == "-e" || words[0] == "-n" || words[0] == "--") {
			words = words[1:]
		}
		if c.Name() == "printf" && len(words) > 1 {
			text = strings.ReplaceAll(words[0], "%d", "%s")
			for _, word := range words[1:] {
				if !strings.Contains(text, "%s") {
					text += words[0]
				}
				text = strings.Replace(text, "%s", word, 1)
			}
			words = []string{text}
		}
		return strings.ReplaceAll(strings.Join(words, " "), `\n`, "\n"), true
	case "cat", "tee":
		return c.Stdin, c.Stdin != ""
	}
	return "", false
}

// settle completes the statuses once the whole script is read.
func settle(commands []Command, loose bool) {
	fallible := 0
	reports := map[report]int{}
	counted := map[*report]bool{}
	for _, c := range commands {
		if c.status.binding && !c.trivial() {
			fallible++
		}
		if r := c.status.report; r != nil && !counted[r] {
			counted[r] = true
			like := report{before: r.before, after: r.after}
			r.nth = reports[like]
			reports[like]++
		}
	}
	for r := range counted {
		r.of = reports[report{before: r.before, after: r.after}]
	}
	for i, c := range commands {
		commands[i].status.alone = fallible == 1 && !loose && !c.trivial()
	}
}

// trivial reports whether the command is one that hardly ever fails.
func (c Command) trivial() bool {
	switch c.Name() {
	case "cd", "pushd", "popd", "echo", "printf", "set", "true", ":", "sleep", "mkdir", "tail", "head", "tee", "pwd":
		return true
	}
	return false
}
