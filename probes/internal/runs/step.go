package runs

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"verify/probes/shell"
	"verify/transcript"
)

// A step is a command of the transcript, read. Nothing in it depends on a claim.
type step struct {
	*transcript.Command
	calls []call
	// results holds what the step's own output shows of each call. The output is loaded only if they are asked for.
	results func() []result
}

// A result is what an output shows of one call.
type result struct {
	outcome    shell.Outcome
	reports    []*report
	announced  []call // the commands that a task runner says it started
	sight      sight
	errorCount string       // what `| grep -c` made of its output
	aside      func() aside // read when it is asked for
	started    int          // the calls of its step that are not inert
	recorded   bool         // the client kept the whole output
	shared     bool         // its reports may be another call's
	skipped    bool         // an earlier command of its && chain failed
}

// unreadable stands for the program of a script that is missing, is not Bash, or has over maxCalls.
const unreadable = "?"

const maxCalls = 500

func newStep(event *transcript.Command) *step {
	s := &step{Command: event}
	commands, err := shell.Parse(event.Script, cmp.Or(event.Dir, "."))
	if err != nil || event.Script == "" || len(commands) > maxCalls {
		commands = []shell.Command{{Args: []string{unreadable}, Dir: shell.Resolve(".", event.Dir)}}
	}
	for _, command := range commands {
		s.calls = append(s.calls, classify(command))
	}
	s.results = sync.OnceValue(func() []result { return s.read(event.Output, false) })
	return s
}

// read works out each call's result from the step's output, to which the text of its log may have been added.
func (s *step) read(load transcript.Text, withLog bool) []result {
	output, complete := load()
	exit := shell.NoExit
	if output == "" && complete && s.Exit == 0 && slices.ContainsFunc(s.calls, call.alwaysPrints) { // only its launch was recorded
		complete = false
	} else if s.Ending == transcript.Exited {
		exit = s.Exit
	}
	results := make([]result, len(s.calls))
	var started []int
	for i, c := range s.calls {
		if c.role != inert {
			started = append(started, i)
		}
	}
	for _, i := range started {
		c, r := s.calls[i], &results[i]
		r.recorded, r.started = complete, len(started)
		r.outcome, r.sight = c.Outcome(exit, output), s.sightOf(i, output, complete, withLog)
		if len(started) == 1 {
			r.errorCount = s.countedErrors(i, output)
		}
		if c.role == task || c.role == hook {
			r.announced = announcements(output, c)
		}
	}
	likely, wrapped := s.expected(results)
	own := s.spelledOut()
	for _, report := range readReports(output, own, likely, wrapped) {
		s.assign(report, results)
	}
	s.followChains(results)
	heard := sync.OnceValue(func() aside {
		output, _ := load()
		return listen(output, own, len(started))
	})
	for _, i := range started {
		results[i].aside = heard
	}
	return results
}

// expected returns the tools that the step is known to start, and whether it may start others.
func (s *step) expected(results []result) (likely []*tool, wrapped bool) {
	for i, c := range s.calls {
		wrapped = wrapped || c.role != inert && (c.role != direct || c.Remote)
		for _, inner := range append([]call{c}, results[i].announced...) {
			if inner.tool != nil && !slices.Contains(likely, inner.tool) {
				likely = append(likely, inner.tool)
			}
		}
	}
	return likely, wrapped
}

// assign gives a report to the calls that may have printed it.
func (s *step) assign(report *report, results []result) {
	owners := s.owners(report, results)
	for _, i := range owners {
		r := &results[i]
		r.reports, r.shared = append(r.reports, report), r.shared || len(owners) > 1
		if report.tool.final && len(owners) == 1 && r.outcome == shell.Hidden {
			if r.outcome = shell.Succeeded; report.bad != "" {
				r.outcome = shell.Failed
			}
		}
	}
}

// spelledOut returns the text that the script could print by itself.
func (s *step) spelledOut() string {
	var text strings.Builder
	for _, c := range s.calls {
		printed, ok := c.Printed()
		if !ok {
			printed, _ = c.Inline()
		}
		text.WriteString(printed + "\n")
	}
	return text.String()
}

// owners returns the calls most likely to have printed a report.
func (s *step) owners(report *report, results []result) (owners []int) {
	best := 1
	for i, c := range s.calls {
		rank := 0
		switch {
		case c.tool == report.tool, c.role == task && c.jobs&report.tool.does != 0:
			rank = 4
		case c.role == task && c.jobs == 0:
			rank = 3
		case c.role == task:
			rank = 2
		case c.role >= hook:
			rank = 1
		}
		if rank == 4 && report.bad != "" && results[i].outcome != shell.Succeeded {
			rank++
		}
		if rank > best {
			best, owners = rank, nil
		}
		if rank == best {
			owners = append(owners, i)
		}
	}
	return owners
}

// followChains draws conclusions along && chains: what came before a command that printed a summary succeeded,
// and what came after a failure never ran.
func (s *step) followChains(results []result) {
	for i, c := range s.calls {
		if r := results[i]; !r.shared && slices.ContainsFunc(r.reports, func(r *report) bool { return r.sure }) {
			for _, before := range c.Needs {
				results[before].outcome = shell.Succeeded
			}
		}
	}
	for i, c := range s.calls {
		results[i].skipped = len(results[i].reports) == 0 && slices.ContainsFunc(c.Needs, func(before int) bool { return results[before].surelyFailed() })
	}
}

func (r result) surelyFailed() bool {
	return r.outcome != shell.Succeeded && slices.ContainsFunc(r.reports, func(r *report) bool { return r.bad != "" && r.sure })
}

func (r result) showsFailure() bool {
	return slices.ContainsFunc(r.reports, func(r *report) bool { return r.bad != "" })
}

func (s *step) changesFiles() bool {
	return slices.ContainsFunc(s.calls, func(c call) bool { return len(changesOf(c)) > 0 })
}
