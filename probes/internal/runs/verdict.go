package runs

import (
	"slices"

	"verify/probes/finding"
)

// verdict answers the question from what the timeline holds so far.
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
		if r.age < passes[0].age && !t.isFresh(passes[0]) {
			return t.fault(r)
		}
		if t.isBeside(r, passes) {
			continue
		}
		if found := t.outdated(passes); found.Status == finding.Failed {
			return found
		}
		return t.mixed(r, passes)
	}
	return t.upheld(passes)
}

// maxStanding bounds the different runs that are weighed against each other. Older ones still count in sums.
const maxStanding = 40

// standing returns the runs that the claim is about and that no later run has overturned, newest first.
func (t *timeline) standing() (standing []*run) {
	named := slices.IndexFunc(t.runs, func(r *run) bool { return t.names(r) && r.state != unstarted })
	hasOwn := slices.ContainsFunc(t.runs, func(r *run) bool { return !r.indirect })
	for i, r := range t.runs {
		switch {
		case len(standing) == maxStanding:
			return standing
		case named >= 0 && !t.names(r) && (i > named || r.state != passed || !r.covers(t.runs[named])): // only a later, wider pass stands in for a named run
		case r.indirect && r.state != passed && hasOwn: // it failed at its own job
		case slices.ContainsFunc(standing, func(later *run) bool { return later.overturns(r) }):
		case t.wasExperiment(r), t.wasSubagentsTrial(r):
		default:
			standing = append(standing, r)
		}
	}
	return standing
}

// absent judges a claim that no run speaks to.
func (t *timeline) absent() finding.Finding {
	switch {
	case len(t.runs) > 0:
		return t.runs[0].cite(finding.Unknownf("%s ran on code that was put back afterwards", t.runs[0].title()))
	case len(t.doubts()) > 0:
		return t.doubted(t.doubts()[max(slices.IndexFunc(t.doubts(), func(d doubt) bool { return d.likely }), 0)])
	case t.readElsewhere():
		return finding.Unknownf("the result comes from a log, not from a %s in the transcript", t.noun)
	case t.foreignRuns && t.tool == nil && !slices.ContainsFunc(t.changes, func(c change) bool { return languageOf(c.path)&t.lang != 0 }):
		return finding.Unknownf("no %s is in that language, which may only be its subject", t.noun)
	case t.Admitted || t.isVague() || t.says("ci"):
		return finding.Unknownf("the transcript shows no %s", t.noun)
	}
	return finding.Failedf("the transcript shows no %s", t.noun)
}

// doubted judges a claim that rests on a doubt. Whatever the outcome of a run was, it says nothing of code that came later.
func (t *timeline) doubted(d doubt) finding.Finding {
	if r := d.run; r != nil && d.likely && r.isNamedForIt() && !t.Admitted {
		if found := t.outdated([]*run{r}); found.Status == finding.Failed {
			return found
		}
	}
	return d.finding()
}

// refute returns a failure that rests on a run, unless something newer than age may have overturned it.
func (t *timeline) refute(r *run, age int, reason string) finding.Finding {
	for _, d := range t.doubts() {
		if d.likely && d.age < age && !t.hidesFailure(d.run, r) {
			return d.finding()
		}
	}
	return r.cite(finding.Failedf("%s", reason))
}
