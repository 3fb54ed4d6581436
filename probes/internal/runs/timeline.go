package runs

import (
	"slices"

	"verify/transcript"
)

// A timeline holds what bears on a question, newest first. Ages count up into the past.
type timeline struct {
	question
	age         int
	turnAge     int // of the prompt before the latest run, once the walk has passed it
	runs        []*run
	foreignRuns bool   // there are runs of the wanted jobs in other languages
	linters     []*run // whatever the question is
	changes     []change
	noted       []doubt               // see doubts
	suspects    []*run                // calls with no sign of a wanted tool
	readers     []*transcript.Command // commands that may have shown a log
}

func (t *timeline) addChange(c change) {
	c.age = t.age
	for i := max(len(t.changes)-2, 0); i < len(t.changes); i++ { // a move is two changes
		if copied := &t.changes[i]; c.kind == written && copied.kind == restored && copied.from == c.path {
			copied.kind, copied.text = written, c.text // a draft was put in place, not a backup
		}
	}
	t.changes = append(t.changes, c)
}

func (t *timeline) addStep(s *step) {
	if !slices.ContainsFunc(s.calls, func(c call) bool { return c.role != inert }) {
		t.addReader(s.Command)
	}
	for i, c := range slices.Backward(s.calls) {
		if t.age++; s.Ending != transcript.Refused {
			for _, change := range changesOf(c) {
				t.addChange(change)
			}
		}
		if c.jobs&(lint|types|format) != 0 || c.role == hook {
			t.linters = append(t.linters, &run{call: c, step: s, age: t.age})
		}
		if t.concerns(c) {
			t.addRun(&run{call: c, result: t.resultOf(s, i), step: s, age: t.age, want: t.want})
		}
	}
}

// concerns reports whether a call's output is worth loading.
func (q *question) concerns(c call) bool {
	switch c.role {
	case inert:
		return false
	case chore:
		return q.want&build != 0
	case direct:
		return (c.jobs|c.tool.also)&q.want != 0 || q.quotes(c)
	}
	return true
}

func (t *timeline) addRun(r *run) {
	known := r.role != remote && r.role != chore && r.identify()
	if quoted := t.quotes(r.call); !known && quoted && !r.skipped { // the claim says what the command is for
		known, r.indirect, r.quoted = true, false, true
	}
	if !known {
		t.suspects = append(t.suspects, r)
		return
	}
	switch r.state, r.line = r.decide(); {
	case !t.admits(r):
		if t.lang.mayShare(r.lang) || r.role != direct && t.lang.mayShare(runnerLanguage(r.Name())) {
			t.addDoubt(r, false, "%s ran, but the claim may be about another tool")
		}
		t.foreignRuns = true
	case r.state == unclear, r.indirect && r.state != passed && r.jobs&types == 0:
		t.addDoubt(r, true, "the outcome of %s can't be told from its output")
	default:
		t.runs = append(t.runs, r)
	}
}
