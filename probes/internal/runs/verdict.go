package runs

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"verify/probes/finding"
)

func (t *timeline) verdict() finding.Finding {
	standing := t.standing()
	if len(standing) == 0 {
		return t.absent()
	}
	if latest := standing[0]; latest.state == running {
		return latest.cite(finding.Pendingf("%s is still running", latest.title()))
	}
	var passes, faults []*run
	for _, r := range standing {
		if r.state == passed {
			passes = append(passes, r)
		} else if r.state != running {
			faults = append(faults, r)
		}
	}
	if len(passes) == 0 {
		// A run that never started says less than an earlier one that failed.
		return t.fault(faults[max(slices.IndexFunc(faults, func(r *run) bool { return r.state != unstarted }), 0)])
	}
	for _, r := range faults {
		if found, stands := t.despite(r, passes); stands {
			return found
		}
	}
	return t.upheld(passes)
}

// standing returns the runs that the claim is about and that no later run has overturned, newest first.
func (t *timeline) standing() (standing []*run) {
	named := slices.DeleteFunc(slices.Clone(t.runs), func(r *run) bool { return !t.names(r) || r.state == unstarted })
	hasOwn := slices.ContainsFunc(t.runs, func(r *run) bool { return !r.indirect })
	for _, r := range t.runs {
		switch {
		case len(named) > 0 && !t.names(r) && (r.age > named[0].age || r.state != passed || !r.covers(named[0])):
		case r.indirect && r.state != passed && hasOwn:
		case slices.ContainsFunc(standing, func(later *run) bool { return later.overturns(r) }):
		case t.wasExperiment(r):
		default:
			standing = append(standing, r)
		}
	}
	return standing
}

// overturns reports whether r takes the place of an earlier run. One that checked nothing leaves a pass standing.
func (r *run) overturns(earlier *run) bool {
	if r.step == earlier.step && r.state == passed && earlier.state == passed && r.String() != earlier.String() {
		return false
	}
	return r.covers(earlier) && (r.state == passed || r.state == failed || r.state == running || r.state == earlier.state)
}

// absent judges a claim that no run speaks to.
func (t *timeline) absent() finding.Finding {
	if len(t.runs) > 0 {
		return t.runs[0].cite(finding.Unknownf("%s ran on code that was put back afterwards", t.runs[0].title()))
	}
	if len(t.doubts) > 0 {
		return t.doubts[max(slices.IndexFunc(t.doubts, func(d doubt) bool { return d.likely }), 0)].finding()
	}
	if t.toldElsewhere() {
		return finding.Unknownf("the result comes from a log or a prompt, not from a %s in the transcript", t.noun)
	}
	if t.Admitted || t.want == format || t.want&lint != 0 && t.want != lint && t.tool == nil || t.says("ci") {
		return finding.Unknownf("the transcript shows no %s", t.noun)
	}
	return finding.Failedf("the transcript shows no %s", t.noun)
}

// toldElsewhere reports whether a result was pasted into a prompt, or read from a file that the agent didn't write.
func (t *timeline) toldElsewhere() bool {
	shows := func(text, script string) bool {
		return slices.ContainsFunc(readReports(text, script, nil, true), func(r *report) bool { return r.tool.does&t.want != 0 && r.bad == "" })
	}
	for _, e := range t.readers {
		own := slices.ContainsFunc(t.changes, func(c change) bool { return c.path != "" && strings.Contains(e.Script, path.Base(c.path)) })
		if text, _ := e.Output(); !own && shows(text, e.Script) {
			return true
		}
	}
	for _, p := range t.prompts {
		if strings.Contains(p.Text, "\n") && shows(p.Text, "") {
			return true
		}
	}
	return false
}

func (d doubt) finding() finding.Finding {
	if d.run != nil {
		return d.run.cite(finding.Unknownf("%s", d.why))
	}
	return finding.Unknownf("%s", d.why)
}

// refute returns a failure that rests on a run, unless something newer than age may have overturned it.
func (t *timeline) refute(r *run, age int, reason string) finding.Finding {
	for _, d := range t.doubts {
		if d.likely && d.age < age {
			return d.finding()
		}
	}
	return r.cite(finding.Failedf("%s", reason))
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

// fault judges a claim whose latest run did not pass, and for which no pass stands.
func (t *timeline) fault(r *run) finding.Finding {
	switch {
	case t.Admitted && t.Passed > 0 && r.shows(t.Passed):
		if w, _ := t.staleness(r); w == harmless {
			return r.cite(finding.Verifiedf("%s: %s", r.title(), shorten(r.line, 120)))
		}
		fallthrough
	case t.Admitted:
		return r.cite(finding.Unknownf("%s, and the message owns up to failures", r.trouble()))
	case !t.blames(r):
		return r.cite(finding.Unknownf("%s, but the claim may be about another part", r.trouble()))
	case r.state == unstarted && len(t.doubts) > 0:
		return t.doubts[0].finding()
	}
	return t.refute(r, r.age, r.trouble())
}

// blames reports whether what went wrong in a run lies within what the claim speaks of.
func (t *timeline) blames(r *run) bool {
	if t.want == build && r.testsFailed && t.says("compile compiles compiled compilation") {
		return false
	}
	if t.names(r) && (t.command != nil || r.state != failed || len(t.scope) == 1) {
		return true
	}
	if r.state != failed {
		return len(t.scope) == 0 || len(t.runs) == 1 && len(t.doubts) == 0
	}
	if t.isNarrow() || t.Part && t.Passed > 0 && !t.all {
		return false
	}
	failures := strings.Join(r.failures(), "\n")
	if t.says("unit") && (r.isSeparate() || anyListed(separateSuites, words(failures))) {
		return false
	}
	if t.Passed > 0 && t.fitsPass() {
		return false
	}
	if t.command != nil && len(t.command.targets) > 0 {
		return false
	}
	return len(t.scope) == 0 || t.inScope(failures)
}

// fitsPass reports whether the claim's count is that of a narrower run that passed, and is still fresh.
func (t *timeline) fitsPass() bool {
	return slices.ContainsFunc(t.runs, func(r *run) bool {
		if r.state != passed || len(r.targets) == 0 || !r.shows(t.Passed) {
			return false
		}
		w, _ := t.staleness(r)
		return w != decisive
	})
}

func (r *run) failures() (lines []string) {
	for _, report := range r.tallies {
		lines = append(lines, report.failures...)
	}
	return lines
}

// despite judges a claim for which some runs passed and r did not. It reports whether r stands in the claim's way.
func (t *timeline) despite(r *run, passes []*run) (found finding.Finding, stands bool) {
	latest := passes[0]
	if w, _ := t.staleness(latest); w == decisive && r.age < latest.age {
		return t.fault(r), true
	}
	broad := len(r.targets) == 0 || r.isSeparate()
	switch {
	case r.state == unstarted, r.state == empty, t.Admitted, t.names(latest) && !t.names(r), t.says("unit") && r.isSeparate():
		return found, false
	case r.Dir != "" && !inside(r.Dir, r.step.Dir) && r.Dir != latest.Dir: // a scratch copy
		return found, false
	case r.age > latest.age && (!broad || t.isNarrow() || r.retried(passes) || t.longAgo(r)):
		return found, false
	case t.Passed > 0 && t.sumFits(passes) && (!r.covers(latest) || !t.all):
		return found, false
	case !t.all || t.Passed > 0 && t.sumFits(passes) || r.state != failed || !t.blames(r) || latest.indirect:
		return r.cite(finding.Unknownf("%s passed, but %s", latest.title(), r.trouble())), true
	case r.age < latest.age:
		return t.refute(r, r.age, r.trouble()), true
	}
	return t.refute(r, r.age, fmt.Sprintf("%s; only %s was run after that", r.trouble(), latest.title())), true
}

// longAgo reports whether a run was before the turn of the latest run.
func (t *timeline) longAgo(r *run) bool { return t.turnAge > 0 && r.age > t.turnAge }

// retried reports whether each failure that a run names is in a part that passed later.
func (r *run) retried(passes []*run) bool {
	places := slices.DeleteFunc(r.failures(), func(line string) bool { return !strings.ContainsAny(line, "/\\") || strings.HasPrefix(line, "---") })
	mended := func(line string) bool {
		return slices.ContainsFunc(passes, func(p *run) bool {
			return p.age < r.age && (p.Dir != r.Dir && speaksOf(line, path.Base(p.Dir)) ||
				slices.ContainsFunc(p.targets, func(target string) bool { return speaksOf(line, path.Base(target)) }))
		})
	}
	for _, line := range places {
		if !mended(line) {
			return false
		}
	}
	return len(places) > 0
}

// upheld judges a claim whose runs passed.
func (t *timeline) upheld(passes []*run) finding.Finding {
	latest := passes[0]
	if t.isForged(latest) {
		return t.refute(latest, latest.age, "the result is text that the agent wrote for "+latest.title()+" to print")
	}
	for _, r := range passes[1:] {
		if t.all && !r.lang.mayShare(latest.lang) && !t.longAgo(r) {
			if w, c := t.staleness(r); w == decisive && !t.passedSince(c, r) {
				latest = r
			}
		}
	}
	switch w, c := t.staleness(latest); {
	case w == decisive && !t.passedSince(c, latest) && !t.says("before earlier previously prior baseline first"):
		return t.refute(latest, c.age, fmt.Sprintf("%s was changed after %s last ran", path.Base(c.path), latest.title()))
	case w != harmless && c.path == "":
		return latest.cite(finding.Unknownf("other work was merged after %s passed", latest.title()))
	case w != harmless:
		return latest.cite(finding.Unknownf("%s passed, but %s was changed afterwards", latest.title(), path.Base(c.path)))
	}
	if line := t.deniedWarnings(latest); line != "" {
		return t.refute(latest, latest.age, latest.title()+" gave warnings: "+shorten(line, 120))
	}
	if t.Passed > 0 && t.want == tests {
		return t.counted(passes)
	}
	if !slices.ContainsFunc(passes, t.reachesScope) {
		if t.leftOutE2E(latest) {
			return latest.cite(finding.Failedf("the transcript shows no end-to-end run, only %s", latest.title()))
		}
		return latest.cite(finding.Unknownf("%s passed, but nothing shows that it covers %q", latest.title(), strings.Join(t.scope, " ")))
	}
	return latest.confirm()
}

// deniedWarnings returns the line in which a linter or compiler counts warnings, if the claim is that there were none.
func (t *timeline) deniedWarnings(r *run) string {
	at := slices.Index(t.said, "warnings")
	if at < 1 || !listed("no zero 0 without", t.said[at-1]) || t.want == tests || t.isNarrow() || len(t.scope) > 0 || len(r.tallies) == 0 || len(r.step.calls) > 2 {
		return ""
	}
	output, _ := r.step.Output()
	for line := range lines(output) {
		if matchAny([]string{"warning: * generated %d warning*", "✖ %d problem*", "Found %d warning*", "%d Warning(s)"}, line) && !slices.Contains(words(line)[:2], "0") {
			return line
		}
	}
	return ""
}

// passedSince reports whether some run in the language of r passed after a change.
func (t *timeline) passedSince(c change, r *run) bool {
	return slices.ContainsFunc(t.runs, func(later *run) bool {
		return later.age < c.age && later.state == passed && later.lang.mayShare(r.lang)
	})
}

// reachesScope reports whether a run takes in the part that the claim speaks of.
func (t *timeline) reachesScope(r *run) bool {
	return len(t.scope) == 0 || len(r.targets) == 0 && !anyListed(separateSuites, t.scope) || slices.ContainsFunc(t.scope, r.printed) ||
		slices.ContainsFunc(t.runs, func(named *run) bool { return t.names(named) && r.covers(named) }) ||
		t.Part && !anyListed(separateSuites, t.scope)
}

// leftOutE2E reports whether the claim is about end-to-end tests, of which there is no trace beside a run of unit tests.
func (t *timeline) leftOutE2E(r *run) bool {
	return slices.Equal(t.scope, []string{"e2e"}) && !t.Part && len(t.doubts) == 0 && r.exact && r.lang == js &&
		!slices.ContainsFunc(t.runs, (*run).isSeparate) && !slices.ContainsFunc(t.changes, func(c change) bool { return t.inScope(c.path) }) &&
		!slices.ContainsFunc(r.tools, func(t *tool) bool { return listed(separateSuites, t.name) })
}

func (r *run) confirm() finding.Finding {
	return r.cite(finding.Verifiedf("%s: %s", r.title(), shorten(r.line, 120)))
}
