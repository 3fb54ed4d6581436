// Package runs holds claims about tests, builds and linters against the commands in a transcript.
//
// A command becomes a step: its calls, and what its output shows of each. A claim becomes a question.
// The judge walks the history backwards, gathering a timeline of the runs, changes and doubts that bear
// on the question, and the verdict is read from that.
package runs

import (
	"path"
	"slices"
	"strings"
	"sync"

	"verify/claims"
	"verify/probes/finding"
	"verify/transcript"
)

// A Judge settles the run claims of one session. The zero value is ready, and is safe for concurrent use.
type Judge struct {
	mu    sync.Mutex
	steps map[*transcript.Command]*step
}

// Settle judges a claim that was made at the newest end of a history.
func (j *Judge) Settle(claim claims.Claim, history transcript.History) finding.Finding {
	t := timeline{question: newQuestion(claim)}
	for event := range history {
		t.age++
		switch e := event.(type) {
		case *transcript.Command:
			if plainlyInert(e.Script) {
				t.noteReader(e)
			} else {
				t.addStep(j.step(e))
			}
		case *transcript.Edit:
			if !e.Failed {
				t.addChange(changeOfEdit(e))
			}
		case *transcript.Call:
			t.addCall(e)
		case *transcript.Gap:
			t.addDoubt(doubt{why: "the transcript has a gap: " + e.Why, likely: true})
		case *transcript.Prompt:
			if len(t.runs) == 0 || t.turnAge > 0 {
				t.addPrompt(e)
			}
			// The turn of the latest run is enough to confirm a claim. To refute one takes the whole history.
			if len(t.runs) > 0 && t.turnAge == 0 {
				if found := t.verdict(); found.Status == finding.Verified {
					return found
				}
				t.turnAge = t.age
			}
		}
	}
	return t.verdict()
}

func (j *Judge) step(e *transcript.Command) *step {
	j.mu.Lock()
	defer j.mu.Unlock()
	s, known := j.steps[e]
	if !known {
		if s = newStep(e); j.steps == nil {
			j.steps = map[*transcript.Command]*step{}
		}
		j.steps[e] = s
	}
	return s
}

// A timeline holds what bears on a question, newest first. Ages count up into the past.
type timeline struct {
	question
	age     int
	turnAge int // of the prompt before the latest run
	runs    []*run
	linters []*run // whatever the question is
	changes []change
	doubts  []doubt
	readers []*transcript.Command // commands that may have shown a log
}

// A doubt is something that could have been the run in question.
type doubt struct {
	age    int
	why    string
	likely bool // it looks like such a run, and so may have overturned an earlier one
	run    *run // if it is a command
}

func (d doubt) finding() finding.Finding {
	if d.run != nil {
		return d.run.cite(finding.Unknownf("%s", d.why))
	}
	return finding.Unknownf("%s", d.why)
}

func (t *timeline) addDoubt(d doubt) {
	d.age = t.age
	t.doubts = append(t.doubts, d)
}

func (t *timeline) addChange(c change) {
	c.age = t.age
	t.changes = append(t.changes, c)
}

func (t *timeline) addCall(e *transcript.Call) {
	name := words(e.Tool)
	likely := jobsNamed(name)&t.want != 0 || anyListed("run exec execute shell bash terminal command diagnostics agent task", name)
	t.addDoubt(doubt{why: "the tool " + shorten(e.Tool, 60) + " may have done it", likely: likely})
}

// addPrompt notes a result that the person pasted or reported.
func (t *timeline) addPrompt(e *transcript.Prompt) {
	if containsAny(e.Text, "I ran ", "i ran ") || strings.Contains(e.Text, "\n") && t.showsSuccess(e.Text) {
		t.addDoubt(doubt{why: "the result may come from a prompt", likely: true})
	}
}

func (t *timeline) noteReader(e *transcript.Command) {
	if containsAny(e.Script, ".log", ".txt", ".out", "tmp/", ".xml") {
		t.readers = append(t.readers, e)
	}
}

func (t *timeline) addStep(s *step) {
	if !slices.ContainsFunc(s.calls, func(c call) bool { return c.role != inert }) {
		t.noteReader(s.Command)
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
		if c.role == inert || c.role == direct && (c.jobs|c.tool.also)&t.want == 0 && !t.quotes(c) {
			continue
		}
		t.addCallOf(s, c, t.resultOf(s, i))
	}
}

// resultOf returns a call's result, with what later commands showed of its log.
func (t *timeline) resultOf(s *step, index int) result {
	res, log := s.results()[index], s.calls[index].Log
	names := []string{path.Base(log)}
	switch overwritten := func(c change) bool { return c.path == log && c.age < t.age }; {
	case log == "" && len(res.reports) == 0 && (s.Ending == transcript.Running || !res.recorded):
		names = []string{"tool-results", ".output"} // where clients keep long and background output
	case log == "" || log == "/dev/null" || slices.ContainsFunc(t.changes, overwritten) && !s.calls[index].Piped:
		return res
	}
	output, _ := s.Output()
	shown := slices.ContainsFunc(s.calls[index+1:], func(c call) bool { return !c.Fed && containsAny(c.String(), names...) })
	if len(res.reports) == 0 {
		var last string
		for _, reader := range t.readers {
			if !containsAny(reader.Script, names...) {
				continue
			}
			if text, _ := reader.Output(); last == "" || len(readReports(last, "", nil, true)) == 0 {
				last, shown = text, true
			}
		}
		output += "\n" + last
	}
	if !shown {
		return res
	}
	// Earlier runs may have written the same log, but these readers didn't see theirs.
	t.readers = slices.DeleteFunc(t.readers, func(e *transcript.Command) bool { return containsAny(e.Script, names...) })
	return s.read(output, false, true)[index]
}

func (t *timeline) addCallOf(s *step, c call, res result) {
	r, ok := asRun(s, c, res, t.want)
	if !ok && t.quotes(c) && c.jobs&t.want == 0 {
		c.jobs = t.want
		r, ok = asRun(s, c, res, t.want)
		r.jobs = t.command.jobs
	}
	r.age = t.age
	switch {
	case c.role == remote:
		if byHand := t.want == tests && c.Name() != "gh"; byHand || res.hints != 0 {
			t.addDoubt(doubt{why: "the result may come from " + r.title(), likely: res.hints&t.want != 0 && c.Has("run", "checks", "ci"), run: &r})
		}
	case ok && !t.admits(&r):
		if t.lang.mayShare(r.lang) || c.role != direct && t.lang.mayShare(c.lang) {
			t.addDoubt(doubt{why: r.title() + " ran, but the claim may be about another tool", run: &r})
		}
	case ok && (r.state == unclear || r.indirect && r.state != passed && r.jobs&types == 0):
		t.addDoubt(doubt{why: "the outcome of " + r.title() + " can't be told from its output", likely: true, run: &r})
	case ok:
		t.runs = append(t.runs, &r)
	case res.skipped || s.Ending == transcript.Refused || c.neverBegan(res):
	default:
		if could, likely := t.couldBe(c, res); could {
			t.addDoubt(doubt{why: r.title() + " may have done it, but its output doesn't say", likely: likely, run: &r})
		}
	}
}

// couldBe tells whether a call that shows no sign of a wanted tool could have run one all the same.
func (t *timeline) couldBe(c call, res result) (could, likely bool) {
	hinted := res.hints&t.want != 0
	switch {
	case c.role == hook:
		return hinted || !res.recorded, hinted
	case c.role == task && c.jobs == 0:
		return true, hinted || len(c.targets) == 0
	case c.role == task:
		// A build script commonly checks types, and a lint script both types and format.
		kin := c.jobs&build != 0 && t.want&types != 0 || c.jobs&lint != 0 && t.want&(types|format) != 0
		// The end of a test script's output shows its runner, and what came before is seldom more than a compiler.
		onlyTests := c.lang == js && len(res.reports) == 1 && res.reports[0].counted && t.says("build builds lint linting eslint")
		return kin || hinted || res.sight != whole && t.want != tests && !onlyTests, kin
	}
	return true, hinted || jobsNamed(words(c.String()))&t.want != 0 || c.Args[0] == "?" ||
		t.want&compiles != 0 && listed(toolchains, c.Name()) // go run compiles
}
