package runs

import (
	"path"
	"slices"
)

// since returns the changes made after a run, oldest first.
func (t *timeline) since(r *run) []change {
	newer, _ := slices.BinarySearchFunc(t.changes, r.age, func(c change, age int) int { return c.age - age })
	changes := slices.Clone(t.changes[:newer])
	slices.Reverse(changes)
	return changes
}

// staleness returns the weightiest change since a run to source that it covers.
func (t *timeline) staleness(r *run) (most weight, culprit change) {
	changes := t.since(r)
	byFile := map[string][]change{}
	for _, c := range changes {
		byFile[c.path] = append(byFile[c.path], c)
	}
	for _, c := range changes {
		w, blamed := doubtful, c
		if c.kind != merged {
			w, blamed = t.weighFile(r, byFile[c.path])
			delete(byFile, c.path)
		}
		if w > most {
			most, culprit = w, blamed
		}
		if most == decisive {
			break
		}
	}
	return most, culprit
}

// weighFile tells how the changes to one file bear on a run, and returns the last of them that altered its code.
func (t *timeline) weighFile(r *run, history []change) (w weight, culprit change) {
	if len(history) == 0 {
		return harmless, culprit
	}
	culprit = history[0]
	if w = t.bearing(r, culprit); w == harmless {
		return w, culprit
	}
	if last := history[len(history)-1]; last.kind == removed && history[0].kind != written && t.misses(r, last.path) {
		return w, last
	}
	if w = min(w, weigh(history)); w == decisive && t.want&lint == 0 && t.pleasesLinter(r, history) {
		w = doubtful
	}
	for _, later := range history[1:] {
		if weigh([]change{later}) == decisive {
			culprit = later
		}
	}
	return w, culprit
}

// misses reports whether a run can't stand for the code without a removed file:
// it came before all the work, or it showed tests that are named for the file, and they were left as they are.
func (t *timeline) misses(r *run, file string) bool {
	name := subject(file)
	if isTest(file) || slices.ContainsFunc(t.since(r), func(c change) bool { return c.path != file && subject(c.path) == name }) {
		return false
	}
	return t.lastSourceBefore(r) == "" || slices.ContainsFunc([]string{name + ".test.", name + ".spec.", "test_" + name + ".py"}, r.printed)
}

// isFresh reports whether no change since a run is sure to bear on it.
func (t *timeline) isFresh(r *run) bool {
	w, _ := t.staleness(r)
	return w != decisive
}

// pleasesLinter reports whether the changes to a file are slight, and answer a linter's complaint about it.
// Such changes are meant to leave behaviour alone. For tests, the linter must also have been run again.
func (t *timeline) pleasesLinter(r *run, history []change) bool {
	const slight = 3 // lines
	first, last := history[0], history[len(history)-1]
	rerun := len(t.linters) > 0 && t.linters[0].age < last.age
	if out, in, _ := netChange(history); max(len(out), len(in)) > slight*len(history) || t.want == tests && !rerun {
		return false
	}
	return slices.ContainsFunc(t.linters, func(linter *run) bool {
		return first.age < linter.age && linter.age < r.age && linter.printed(path.Base(last.path))
	})
}
