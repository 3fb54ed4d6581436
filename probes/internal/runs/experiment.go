package runs

import (
	"path"
	"slices"
)

// wasExperiment reports whether a run was of code that was put back afterwards:
// a stash to see the old results, a bug planted to see a test fail, a scratch test since removed.
func (t *timeline) wasExperiment(r *run) bool {
	for _, c := range t.since(r) {
		switch {
		case c.kind == stashed:
			return false
		case c.kind == unstashed:
			return true
		case r.state != passed && t.putsBack(r, c):
			return true
		}
	}
	return false
}

// putsBack reports whether a change may have returned the code to what it was before a run.
func (t *timeline) putsBack(r *run, c change) bool {
	isSource := languageOf(c.path) != 0
	switch c.kind {
	case restored:
		return isSource || path.Ext(c.path) == "" || t.touchedBefore(r, c.path)
	case removed:
		return isSource && t.touchedBefore(r, c.path)
	case edited:
		return isSource && t.undoes(r, c)
	default:
		return c.kind == switched
	}
}

// wasSubagentsTrial reports whether a run that did not pass was a subagent's, of code that the agent itself saw pass.
func (t *timeline) wasSubagentsTrial(r *run) bool {
	if r.state == passed || r.step.Agent == "" {
		return false
	}
	own := slices.IndexFunc(t.runs, func(own *run) bool { return own.step.Agent == "" })
	return own >= 0 && t.runs[own].state == passed && t.runs[own].covers(r) && t.isFresh(t.runs[own])
}

// undoes reports whether a change takes back the last one that was made to its file before a run.
func (t *timeline) undoes(r *run, c change) bool {
	i := slices.IndexFunc(t.changes, func(earlier change) bool { return earlier.age > r.age && earlier.path == c.path })
	return i >= 0 && weigh([]change{c}) != harmless && weigh([]change{t.changes[i], c}) != decisive
}
