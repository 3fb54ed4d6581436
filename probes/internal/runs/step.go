package runs

import (
	"cmp"
	"slices"
	"strconv"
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
	outcome   shell.Outcome
	reports   []*report
	announced []call // the commands that a task runner says it started
	sight     sight
	aside
	started  int  // the calls of its step that are not inert
	recorded bool // the client kept the whole output
	shared   bool // its reports may be another call's
	skipped  bool // an earlier command of its && chain failed
}

// sight is how much of a command's output reached the record.
type sight uint8

const (
	blind    sight = iota // a failure could have been left out
	failures              // a filter would have let a failure through
	ending                // at least its last lines
	whole
)

func newStep(event *transcript.Command) *step {
	s := &step{Command: event}
	commands, err := shell.Parse(event.Script, event.Dir)
	if err != nil || event.Script == "" {
		commands = []shell.Command{{Args: []string{"?"}, Dir: shell.Resolve(".", event.Dir)}}
	}
	for _, command := range commands {
		s.calls = append(s.calls, classify(command))
	}
	s.results = sync.OnceValue(func() []result {
		output, complete := event.Output()
		return s.read(output, complete, false)
	})
	return s
}

// read works out each call's result from the step's output, to which the text of its log may have been added.
func (s *step) read(output string, complete, withLog bool) []result {
	exit := shell.NoExit
	if s.Ending == transcript.Exited {
		exit = s.Exit
	}
	results := make([]result, len(s.calls))
	var likely []*tool
	var started []int
	wrapped := false
	for i, c := range s.calls {
		if c.role == inert {
			continue
		}
		started = append(started, i)
		r := &results[i]
		r.outcome, r.sight = c.Outcome(exit, output), s.sightOf(i, output, complete, withLog)
		if c.role == task || c.role == hook {
			r.announced = announcements(output, c)
		}
		wrapped = wrapped || c.role != direct || c.Remote
		for _, inner := range append([]call{c}, r.announced...) {
			if inner.tool != nil && !slices.Contains(likely, inner.tool) {
				likely = append(likely, inner.tool)
			}
		}
	}
	for _, i := range started {
		results[i].recorded, results[i].started = complete, len(started)
	}
	own := s.spelledOut()
	for _, report := range readReports(output, own, likely, wrapped) {
		s.assign(report, results)
	}
	s.followChains(results)
	if wrapped || slices.ContainsFunc(started, func(i int) bool { return results[i].outcome != shell.Succeeded }) {
		heard := listen(output, own, len(started))
		for _, i := range started {
			results[i].aside = heard
		}
	}
	return results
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
		if r := results[i]; len(r.reports) > 0 && !r.shared {
			for _, before := range c.Needs {
				results[before].outcome = shell.Succeeded
			}
		}
	}
	for i, c := range s.calls {
		results[i].skipped = len(results[i].reports) == 0 && slices.ContainsFunc(c.Needs, func(before int) bool {
			return results[before].outcome != shell.Succeeded && results[before].showsFailure()
		})
	}
}

func (r result) showsFailure() bool {
	return slices.ContainsFunc(r.reports, func(r *report) bool { return r.bad != "" })
}

// An aside is what an output says outside any tool's summary.
type aside struct {
	trouble   string // the first line that sounds bad
	gaveUp    string // the line in which a task runner says that its task failed
	unstarted string // the line that says why a command never began
	hints     job    // the jobs that it speaks of
	silent    bool   // nothing in it sounds bad, or has to be this call's
}

// gitLines are those in which git repeats the agent's own words: its message, its branch, its files.
var gitLines = []string{"[* *] *", "create mode *", "delete mode *", "rename *", "* -> *", "remote: *", "To *", "branch '*"}

// listen reads the asides in the output of a script that started so many programs, and spells out own.
func listen(output, own string, started int) (a aside) {
	spoke := false
	for line := range lines(output) {
		if strings.Contains(own, line) || matchAny(gitLines, line) {
			continue
		}
		w := words(line)
		a.hints |= hinted(w)
		if a.unstarted == "" && cannotStart(line) {
			a.unstarted = line
		}
		if a.trouble == "" && (soundsBad(w) || a.unstarted != "") {
			a.trouble = line
		}
		if a.trouble != "" && started == 1 && announcedByWrapper(line) {
			a.gaveUp = line
		}
		spoke = spoke || line[0] != '>' && line[0] != '$' && !match("*:*%d", line) && !match("*=%d", line)
	}
	a.silent = a.trouble == "" && (!spoke || started > 1)
	return a
}

// hinted returns the jobs that the words of a line of output may be reporting on.
func hinted(w []string) job {
	jobs := jobsNamed(w)
	if anyListed("pass passed passing passes ok success", w) {
		jobs |= tests
	}
	if anyListed("built compiled compiling building", w) {
		jobs |= compiles
	}
	if anyListed("husky lefthook hook hooks staged tasks", w) {
		jobs |= anyJob
	}
	return jobs
}

// sightOf follows a call's output down its pipeline.
func (s *step) sightOf(index int, output string, complete, withLog bool) sight {
	seen := whole
	if !complete || withLog {
		seen = ending
	}
	if c := s.calls[index]; c.Log != "" && !c.Piped && !withLog || c.Piped && (index+1 == len(s.calls) || !s.calls[index+1].Fed) {
		return blind
	}
	for _, filter := range s.calls[index+1:] {
		if !filter.Fed {
			break
		}
		seen = min(seen, filter.lets(strings.Count(strings.TrimRight(output, "\n"), "\n")+1))
	}
	return seen
}

// lets returns how much a filter lets through, given the number of lines that came out.
func (c call) lets(shown int) sight {
	limit, _ := strconv.Atoi(strings.TrimLeft(c.Args[len(c.Args)-1], "-n"))
	uncut := shown < cmp.Or(limit, 10)-1 // clients trim a blank line at either end
	switch name := c.Name(); {
	case listed("cat tee", name), listed("head tail", name) && uncut && !c.Has("-c"):
		return whole
	case name == "tail":
		return ending
	case listed("grep egrep rg", name) && !c.Has("-c", "-q") && c.Has("-v", "-vE", "-Ev") != containsAny(strings.ToLower(c.String()), "fail", "error"):
		return failures
	}
	return blind
}

// announcements returns the commands that a task runner or a git hook echoed before it ran them.
func announcements(output string, runner call) (calls []call) {
	const maxAnnounced = 30
	for line := range lines(output) {
		line = unprefixed(line)
		script, marked := strings.CutPrefix(line, "$ ")
		if !marked {
			script, marked = strings.CutPrefix(line, "> ")
		}
		if first, _, _ := strings.Cut(line, " "); !marked && (!listed("make gmake just", runner.Name()) || first != strings.ToLower(first) || strings.HasSuffix(first, ":")) {
			continue
		}
		commands, _ := shell.Parse(script, runner.Dir)
		for _, command := range commands {
			if c := classify(command); (c.jobs != 0 || marked && listed("echo true exit", c.Name()) && len(commands) == 1) && len(calls) < maxAnnounced {
				calls = append(calls, c)
			}
		}
	}
	return calls
}
