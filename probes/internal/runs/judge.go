// Package runs holds claims about tests, builds and linters against the commands in a transcript.
//
// A command becomes a step: its calls, and what its output shows of each. A claim becomes a question.
// The judge walks the history backwards, gathering a timeline of the runs, changes and doubts that bear
// on the question, and the verdict is read from that.
package runs

import (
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
				t.addReader(e)
			} else {
				t.addStep(j.step(e))
			}
		case *transcript.Edit:
			if !e.Failed {
				t.addChange(changeOfEdit(e))
			}
		case *transcript.Call:
			t.addToolCall(e)
		case *transcript.Gap:
			t.addGap(true, "the transcript has a gap: "+e.Why)
		case *transcript.Prompt:
			// The turn of the latest run is enough to confirm a claim. To refute one takes the whole history.
			if len(t.runs) > 0 && t.turnAge == 0 {
				if found := t.verdict(); found.Status == finding.Verified {
					return found
				}
				t.turnAge = t.age
			}
			t.addPrompt(e)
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
