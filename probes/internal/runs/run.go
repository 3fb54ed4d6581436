package runs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"verify/probes/finding"
	"verify/probes/shell"
	"verify/transcript"
)

// A state is how a run turned out.
type state uint8

const (
	unclear   state = iota // its outcome can't be seen
	passed                 // it succeeded
	failed                 // a tool's own words show failure
	errored                // only its exit status does
	empty                  // it ran no tests
	cut                    // it was interrupted or timed out
	unstarted              // it was refused, or is not installed
	running
)

// A run is one call, seen as a check of certain jobs.
type run struct {
	call
	step  *step
	age   int // its place in the timeline
	state state
	line  string // the deciding line
	// indirect marks a run that is for another job, and shows this one by the way: go test compiles.
	indirect    bool
	tools       []*tool
	reports     []*report
	shared      bool // its step ran other checks as well
	testsFailed bool // whatever it is judged for
	exact       bool // its tallies count every test that it ran
}

// asRun judges a call as a check of the wanted jobs, and reports whether it is one.
func asRun(s *step, c call, r result, want job) (run, bool) {
	out := run{call: c, step: s}
	named, shown := c.jobs&want != 0, false
	for _, inner := range append([]call{c}, r.announced...) {
		if inner.tool != nil && (inner.jobs|inner.tool.also)&want != 0 {
			out.tools = append(out.tools, inner.tool)
		}
		shown = shown || inner.jobs&want != 0
	}
	for _, report := range r.reports {
		out.testsFailed = out.testsFailed || report.tool.does == tests && report.bad != ""
		if t := report.tool; (t.does|t.also)&want != 0 {
			out.tools, out.reports = append(out.tools, t), append(out.reports, report)
			shown = shown || t.does&want != 0 && c.role != direct
		}
	}
	if !shown && len(out.tools) == 0 || r.skipped {
		return out, false
	}
	out.indirect, out.shared = !shown, r.started > 1
	if len(out.tools) > 0 {
		out.lang = 0
	}
	for _, t := range out.tools {
		out.lang |= t.lang
	}
	out.state, out.line = out.decide(r, want, named)
	out.exact = r.sight == whole || !slices.ContainsFunc(out.tools, func(t *tool) bool { return t.piecemeal }) && c.role == direct ||
		len(out.reports) == 1 && !out.reports[0].tool.piecemeal && len(r.announced) > 0 && r.sight == ending
	return out, true
}

func (r *run) decide(res result, want job, named bool) (state, string) {
	if state, line := r.byReports(res, want, named); line != "" {
		return state, line
	}
	exit := fmt.Sprintf("exit status %d", r.step.Exit)
	switch {
	case r.step.Ending == transcript.Refused:
		return unstarted, "it was refused"
	case r.step.Ending == transcript.Running || r.Background:
		return running, ""
	case r.step.Ending == transcript.Interrupted && res.outcome != shell.Succeeded:
		if res.started > 1 { // it may have ended before another hung
			return unclear, ""
		}
		return cut, ""
	case res.outcome == shell.Succeeded && r.isHollow(res):
		return empty, "> " + res.announced[0].String()
	case res.outcome == shell.Succeeded && r.script && res.trouble != "":
		return unclear, res.trouble
	case res.outcome == shell.Succeeded:
		return passed, "exit status 0"
	case r.neverBegan(res):
		return unstarted, res.unstarted
	case res.outcome == shell.Failed && r.step.Exit == timedOut:
		return cut, exit
	case (res.outcome == shell.Failed || res.gaveUp != "") && named && r.failsOnlyAt(want):
		return errored, cmp.Or(res.trouble, res.gaveUp, exit)
	}
	if (res.outcome == shell.Hidden || res.outcome == shell.Suspect && res.silent && len(r.Needs) == 0 && r.step.Exit == 1) && want != tests && r.silenceIsSuccess(res) {
		return passed, "no errors in its output"
	}
	return unclear, ""
}

// neverBegan reports whether the output's complaint about a missing program, script or flag is about this call.
func (c call) neverBegan(res result) bool {
	if res.unstarted == "" || res.outcome == shell.Succeeded || len(res.reports) > 0 || c.Conditional {
		return false
	}
	return res.outcome == shell.Failed || strings.Contains(res.unstarted, c.Name()) || res.started == 1 && c.role == task
}

// failsOnlyAt reports whether the call's failure must be a failure of the wanted jobs.
func (r *run) failsOnlyAt(want job) bool {
	return r.role == direct || r.jobs&^want&^types == 0 || r.lang == jvm && (want == tests) == r.Has("test")
}

const timedOut = 124 // the status that timeout(1) gives

// byReports judges a run by its tools' summaries. It returns no line if they don't settle it.
func (r *run) byReports(res result, want job, named bool) (state, string) {
	var good, bad, none string
	endsBad, piecemeal := false, false
	for _, t := range r.reports {
		if t.tool.does&want == 0 && !r.indirect {
			continue
		}
		good, bad, none = cmp.Or(good, t.good), cmp.Or(bad, t.bad), cmp.Or(none, t.none)
		endsBad, piecemeal = endsBad || t.endsBad, piecemeal || t.tool.piecemeal || !t.counted && t.tool.does&tests != 0
	}
	ended := r.step.Ending != transcript.Running && r.step.Ending != transcript.Interrupted
	switch {
	case bad != "" && r.tool != nil && r.tool.lists:
		return failed, bad
	case bad != "" && res.outcome == shell.Succeeded && !endsBad && r.lang == jvm: // flaky tests, run again
		return passed, good
	case bad != "" && res.outcome == shell.Succeeded && (!endsBad || !named || r.jobs&tests == 0):
		// The lines may be warnings, a retry, or the output of the code under test.
		if r.role == direct {
			return passed, "exit status 0"
		}
		return unclear, bad
	case bad != "" && (r.role > hook && r.reports[0].failed == 0 || r.role == task && !named && r.jobs != 0 || res.shared && r.step.changesFiles()):
		return unclear, bad
	case bad != "":
		return failed, bad
	case good != "" && (res.outcome == shell.Failed || res.gaveUp != "") && !res.showsFailure():
		if r.role == task && r.jobs == want && want != tests {
			return errored, cmp.Or(res.gaveUp, res.trouble, good)
		}
		return unclear, good
	case good != "" && piecemeal && res.outcome != shell.Succeeded && (res.sight == blind || !ended):
		return unclear, ""
	case good != "":
		return passed, good
	case none != "" && r.indirect:
		return unclear, ""
	case none != "" && (res.sight == whole || res.sight == ending && !piecemeal):
		return empty, none
	}
	return unclear, none
}

// isHollow reports whether a task's whole script was an echo or the like.
func (r *run) isHollow(res result) bool {
	return len(res.announced) == 1 && res.announced[0].jobs == 0 && r.Name() == "npm"
}

// silenceIsSuccess reports whether a build or check whose status was hidden would have shown a failure.
func (r *run) silenceIsSuccess(res result) bool {
	if !res.recorded || r.Muted || res.trouble != "" || r.Conditional && !res.silent || res.sight == blind {
		return false
	}
	tellsOfFailure := r.role == task && res.sight >= ending && listed("pnpm yarn bun make mise just turbo", r.Name())
	return tellsOfFailure || res.silent && (r.role == task || r.tool != nil && r.tool.quiet)
}

func (s *step) changesFiles() bool {
	return slices.ContainsFunc(s.calls, func(c call) bool { return len(changesOf(c)) > 0 })
}

// title returns the run's command, short enough for a reason.
func (r *run) title() string {
	if r.Args[0] == "?" {
		return "a command"
	}
	if r.role == hook {
		return "a git hook"
	}
	return "`" + shorten(r.String(), 60) + "`"
}

// cite adds the run to a finding as its evidence.
func (r *run) cite(f finding.Finding) finding.Finding {
	f.Evidence = finding.Evidence{Command: shorten(r.step.Script, 300), Time: r.step.Time, Output: shorten(r.line, 200)}
	return f
}

// shorten puts a text on one line of at most limit characters.
func shorten(s string, limit int) string {
	s = strings.Join(strings.Fields(s), " ")
	if runes := []rune(s); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return s
}
