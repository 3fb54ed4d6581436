package runs

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"verify/probes/finding"
)

// fault judges a claim whose latest run did not pass, and for which no pass stands.
func (t *timeline) fault(r *run) finding.Finding {
	switch {
	case t.Admitted && t.Passed > 0 && r.shows(t.Passed) && t.isFresh(r):
		return r.confirm()
	case t.Admitted && t.understates(r):
		return t.refute(r, t.age+1, fmt.Sprintf("%s counted %d passed, not %d", r.title(), r.total(), t.Passed))
	case t.Admitted:
		return r.cite(finding.Unknownf("%s, and the message owns up to failures", r.trouble()))
	case !t.blames(r):
		return r.cite(finding.Unknownf("%s, but the claim may be about another part", r.trouble()))
	case r.state == unstarted && len(t.doubts()) > 0:
		return t.doubts()[0].finding()
	}
	return t.refute(r, r.age, r.trouble())
}

// understates reports whether the claim counts as passed some of the tests that failed in a run.
func (t *timeline) understates(r *run) bool {
	return r.isExact() && r.total() < t.Passed && t.Passed <= r.total()+r.failedTests() && !t.sumFits(t.runs)
}

// blames reports whether what went wrong in a run lies within what the claim speaks of.
func (t *timeline) blames(r *run) bool {
	failures := strings.Join(r.failures(), "\n")
	switch {
	case t.asksLessThan(r):
		return false
	case t.names(r) && (t.command != nil || r.state != failed || len(t.scope) == 1 && len(r.targets) < 2):
		return true
	case t.saysBefore("new added", "test tests", 2) && t.failsInNewFile(failures):
		return true
	case r.state != failed:
		return len(t.scope) == 0 || len(t.runs) == 1 && len(t.doubts()) == 0
	}
	return !t.leavesOut(r, failures) && t.takesIn(r, failures)
}

// takesIn reports whether the claim's scope, if it has one, holds a run's failures.
func (t *timeline) takesIn(r *run, failures string) bool {
	return len(t.scope) == 0 || t.inScope(failures) || t.want == build && !t.isPart(r)
}

// asksLessThan reports whether a run may have failed over something that the claim doesn't deny:
// code whose tests fail did compile, and some linters exit 1 over mere hints.
func (t *timeline) asksLessThan(r *run) bool {
	if t.want == build && t.says("compile compiles compiled compilation") &&
		slices.ContainsFunc(r.reports, func(r *report) bool { return r.failed > 0 && r.tool.does == tests }) {
		return true
	}
	return r.state == errored && t.denies("errors") && r.aside().complaint == ""
}

// isPart reports whether the claim's scope names something that a run printed or that the agent worked on.
func (t *timeline) isPart(r *run) bool {
	return len(t.doubts()) > 0 || len(t.runs) > 1 || r.role != direct || slices.ContainsFunc(t.scope, r.printed) ||
		slices.ContainsFunc(t.changes, func(c change) bool { return t.inScope(c.path) })
}

// failsInNewFile reports whether a failure is in a test file that the agent wrote whole.
func (t *timeline) failsInNewFile(failures string) bool {
	return slices.ContainsFunc(t.changes, func(c change) bool {
		return c.kind == written && isTest(path.Base(c.path)) && strings.Contains(failures, path.Base(c.path))
	})
}

// leavesOut reports whether the claim, though it names no part, is about less than a failed run.
func (t *timeline) leavesOut(r *run, failures string) bool {
	fitsNarrowerPass := func(p *run) bool { return p.state == passed && len(p.targets) > 0 && p.shows(t.Passed) && t.isFresh(p) }
	countsAll := t.Passed == r.total()+r.failedTests() || t.Passed == r.total() && t.denies("failing failures failed")
	return t.isNarrow() ||
		t.Passed > 0 && (t.Part && !countsAll || slices.ContainsFunc(t.runs, fitsNarrowerPass)) ||
		t.says("unit") && (r.isSeparate() || anyListed(separateSuites, words(failures))) ||
		t.command != nil && len(t.command.targets) > 0
}

// isBeside reports whether a run that did not pass is beside the point of a claim for which others passed.
func (t *timeline) isBeside(r *run, passes []*run) bool {
	latest := passes[0]
	switch {
	case r.state == unstarted, r.state == empty, t.Admitted, r.isElsewhere(latest), len(r.targets) == 1 && isScratch(r.targets[0]):
		return true
	case t.names(latest) && !t.names(r), t.says("unit") && r.isSeparate():
		return true
	case t.tool != nil && latest.tool == t.tool && r.role == task && r.state == errored: // another step of the task failed
		return true
	case t.Passed > 0 && t.sumFits(passes): // the count says which runs are meant
		return !t.all || !r.covers(latest) || r.retried(passes)
	}
	// An earlier failure of a part is the usual way to a pass.
	return r.age > latest.age && (len(r.targets) > 0 && !r.isSeparate() || t.isNarrow() || t.isLongAgo(r) || r.retried(passes))
}

// mixed judges a claim for which some runs passed and r did not.
func (t *timeline) mixed(r *run, passes []*run) finding.Finding {
	latest := passes[0]
	switch {
	case !t.all || t.Passed > 0 && t.sumFits(passes) || r.state != failed || !t.blames(r) || latest.indirect:
		return r.cite(finding.Unknownf("%s passed, but %s", latest.title(), r.trouble()))
	case r.age < latest.age:
		return t.refute(r, r.age, r.trouble())
	}
	return t.refute(r, r.age, fmt.Sprintf("%s; only %s was run after that", r.trouble(), latest.title()))
}

// isLongAgo reports whether a run was before the turn of the latest run.
func (t *timeline) isLongAgo(r *run) bool { return t.turnAge > 0 && r.age > t.turnAge }

// isElsewhere reports whether r ran in another checkout than a pass did, or in the wrong folder.
func (r *run) isElsewhere(pass *run) bool {
	if r.Dir == pass.Dir || r.Dir == "" || pass.Dir == "" {
		return false
	}
	otherCheckout := !inside(r.Dir, r.step.Dir) || !inside(pass.Dir, r.step.Dir) && !inside(r.Dir, pass.step.Dir) ||
		strings.Contains(r.Dir+pass.Dir, "worktree")
	wrongFolder := r.age > pass.age && inside(pass.Dir, r.Dir) && r.total() == 0 && len(r.failures()) < 2 && pass.total() > 0
	return otherCheckout || wrongFolder
}

func (r *run) failures() (lines []string) {
	for _, report := range r.own {
		lines = append(lines, report.failures...)
	}
	return lines
}

// trouble says what went wrong with a run.
func (r *run) trouble() string {
	switch line := shorten(r.line, 120); r.state {
	case empty:
		return fmt.Sprintf("%s checked nothing: %s", r.title(), line)
	case cut:
		return r.title() + " was cut short"
	case unstarted:
		return fmt.Sprintf("%s never ran: %s", r.title(), line)
	default:
		return fmt.Sprintf("%s failed: %s", r.title(), line)
	}
}
