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
		case r.state == passed:
		case c.kind == switched, c.kind == restored && (languageOf(c.path) != 0 || path.Ext(c.path) == "" || t.touchedBefore(r, c.path)),
			c.kind == removed && languageOf(c.path) != 0 && t.touchedBefore(r, c.path), c.kind == edited && t.undoes(r, c):
			return true
		}
	}
	return false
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
	if i < 0 || languageOf(c.path) == 0 {
		return false
	}
	return weigh([]change{c}) != harmless && weigh([]change{t.changes[i], c}) != decisive
}
