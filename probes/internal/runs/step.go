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
	silent    bool   // nothing in the output is this call's, or sounds bad
	trouble   string // the first line that sounds bad
	gaveUp    string // the line in which a task runner says that its task failed
	unstarted string // the line that says why it never began
	hints     job    // the jobs that the output speaks of
	shared    bool   // its reports may be another call's
	skipped   bool   // an earlier command of its && chain failed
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
	wrapped, started := false, 0
	for i, c := range s.calls {
		if c.role == inert {
			continue
		}
		started++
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
	for _, report := range readReports(output, s.spelledOut(), likely, wrapped) {
		owners := s.owners(report, results)
		for _, i := range owners {
			results[i].reports = append(results[i].reports, report)
			results[i].shared = results[i].shared || len(owners) > 1
		}
	}
	s.followChain(results)
	for i, c := range s.calls {
		if r := &results[i]; c.role != inert && (c.role != direct || r.outcome != shell.Succeeded) {
			s.listen(r, output, started)
		}
	}
	return results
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

// followChain tells which command of a failed && chain was the one to fail, where the output shows it.
func (s *step) followChain(results []result) {
	reached, broken := -1, false
	for i, r := range results {
		if r.outcome == shell.Suspect && len(r.reports) > 0 && !r.shared {
			reached = i
		}
	}
	for i := range results {
		if r := &results[i]; r.outcome == shell.Suspect && i < reached {
			r.outcome = shell.Succeeded
		} else if r.outcome == shell.Suspect {
			r.skipped = broken && len(r.reports) == 0
			broken = broken || slices.ContainsFunc(r.reports, func(r *report) bool { return r.bad != "" })
		}
	}
}

// listen notes what an output says outside any tool's summary.
func (s *step) listen(r *result, output string, started int) {
	own, others := s.spelledOut(), false
	for line := range lines(output) {
		if strings.Contains(own, line) || match("[* *] *", line) || match("create mode *", line) {
			continue // an echo, or git repeating the agent's commit
		}
		r.hints |= hinted(line)
		if r.trouble == "" && soundsBad(line) {
			r.trouble = line
		}
		if r.outcome != shell.Succeeded && r.unstarted == "" && cannotStart(line) {
			r.unstarted = line
		}
		if started == 1 && announcedByWrapper(line) {
			r.gaveUp = line
		}
		others = others || line[0] != '>' && line[0] != '$' && !match("*:*%d", line) && !match("*=%d", line)
	}
	r.silent = r.trouble == "" && (!others || started > 1)
}

// hinted returns the jobs that a line of an unknown program's output may be reporting on.
func hinted(line string) job {
	w := words(line)
	jobs := jobsNamed(w)
	if anyListed("pass passed passing passes", w) {
		jobs |= tests
	}
	if anyListed("built compiled compiling building", w) {
		jobs |= compiles
	}
	if anyListed("husky lefthook hook hooks staged", w) {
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
