package runs

import (
	"cmp"
	"fmt"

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

// decide returns a run's state and the line that shows it. What a tool says of itself goes before an exit status.
func (r *run) decide() (state, string) {
	var all report
	for _, own := range r.own {
		if own.tool.does&r.want != 0 || r.indirect {
			all.merge(own)
		}
	}
	switch {
	case all.bad != "":
		return r.afterBadLine(all)
	case all.good != "" && (!all.partial || r.outcome == shell.Succeeded || r.sight != blind && r.hasEnded()):
		return r.afterGoodLine(all)
	case all.none == "" || all.good != "" || !r.hasEnded():
		return r.byStatus()
	case !r.indirect && len(r.announced) < 2 && (r.sight == whole || r.sight == ending && (!all.partial || r.isExact())):
		return empty, all.none
	}
	return unclear, all.none
}

func (r *run) hasEnded() bool {
	return r.step.Ending != transcript.Running && !r.wasStopped()
}

func (r *run) wasStopped() bool {
	const timedOut = 124 // what timeout(1) exits with
	return r.step.Ending == transcript.Interrupted || r.outcome == shell.Failed && r.step.Exit == timedOut
}

func (r *run) isNamedForIt() bool { return r.jobs&r.want != 0 || r.quoted }

func (r *run) afterBadLine(all report) (state, string) {
	switch {
	case r.tool != nil && r.tool.lists, r.Has("--exit-zero"):
	case r.outcome == shell.Succeeded && (!all.endsBad || r.jobs&r.want&tests == 0):
		// The lines were warnings, a retry, or the output of the code under test.
		if r.role == direct || r.lang == jvm {
			return passed, cmp.Or(all.good, "exit status 0")
		}
		return unclear, all.bad
	case !all.sure && (r.started > 1 || !r.isNamedForIt()), // they may be another tool's
		r.role > hook && all.failed == 0,                   // or an unknown program's
		r.role == task && r.jobs != 0 && !r.isNamedForIt(), // or a test's
		r.shared && r.step.changesFiles():                  // or from before a fix
		return unclear, all.bad
	}
	return failed, all.bad
}

func (r *run) afterGoodLine(all report) (state, string) {
	switch {
	case !r.hasFailed() || r.showsFailure(): // the failure is then another job's
		return passed, all.good
	case r.role == task && r.jobs == r.want && r.want != tests:
		return errored, cmp.Or(r.aside().gaveUp, r.aside().complaint, all.good)
	}
	return unclear, all.good // a threshold for coverage, perhaps
}

func (r result) hasFailed() bool {
	return r.outcome == shell.Failed || r.outcome != shell.Succeeded && r.aside().gaveUp != ""
}

func (r *run) byStatus() (state, string) {
	switch {
	case r.step.Ending == transcript.Refused:
		return unstarted, "it was refused"
	case r.outcome == shell.Succeeded:
		return r.afterSuccess()
	case r.step.Ending == transcript.Running || r.Background:
		return running, ""
	case r.wasStopped():
		if r.started > 1 { // it may have ended before another hung
			return unclear, ""
		}
		return cut, ""
	case r.neverBegan():
		return unstarted, r.aside().refusal
	case r.hasFailed() && r.isNamedForIt() && r.doesNothingElse():
		return errored, cmp.Or(r.aside().complaint, r.aside().gaveUp, fmt.Sprintf("exit status %d", r.step.Exit))
	case r.errorCount == "0":
		return passed, "0 errors"
	case r.errorCount != "":
		return errored, r.errorCount + " errors"
	case r.want != tests && r.wouldHaveComplained():
		return passed, "no errors in its output"
	}
	return unclear, ""
}

func (r *run) afterSuccess() (state, string) {
	switch {
	case len(r.announced) == 1 && r.announced[0].jobs == 0 && r.Name() == "npm": // the whole script is an echo
		return empty, "> " + r.announced[0].String()
	case r.script && r.aside().complaint != "":
		return unclear, r.aside().complaint
	}
	return passed, "exit status 0"
}

// neverBegan reports whether the output's word of a missing program, script or flag is about this call.
func (r *run) neverBegan() bool {
	if r.outcome == shell.Succeeded || len(r.reports) > 0 || r.Conditional || r.aside().refusal == "" {
		return false
	}
	return r.outcome == shell.Failed || speaksOf(r.aside().refusal, r.Name()) || r.started == 1 && r.role == task
}

// doesNothingElse reports whether the call's failure must be a failure of the wanted jobs.
func (r *run) doesNothingElse() bool {
	return r.role == direct || r.quoted || r.jobs&^r.want&^types == 0 || r.lang == jvm && (r.want == tests) == r.Has("test")
}

// wouldHaveComplained reports whether a call whose status was hidden is silent where a failure would have shown.
func (r *run) wouldHaveComplained() bool {
	switch {
	case !r.recorded, r.Muted, r.sight == blind, r.aside().complaint != "", !r.surelyRan():
		return false
	case r.role == task:
		return r.aside().silent || r.sight >= ending && listed("pnpm yarn bun make mise just turbo", r.Name()) // these end with a word of failure
	}
	return r.aside().silent && r.tool != nil && r.tool.quiet
}

// surelyRan reports whether nothing before a call whose status was hidden can have kept it from running.
func (r *run) surelyRan() bool {
	if r.outcome == shell.Suspect { // a grep that finds nothing exits 1
		return r.aside().silent && len(r.Needs) == 0 && r.step.Exit == 1
	}
	return r.outcome == shell.Hidden && (!r.Conditional || r.aside().silent)
}
