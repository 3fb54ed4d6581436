package audit

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"time"

	"verify/claims"
	"verify/cmd/internal/secret"
	"verify/probes"
	"verify/probes/finding"
	"verify/transcript"
)

// lookBack bounds how many events one claim is held against, which keeps a replay linear in the transcript.
const lookBack = 5000

// A Place says where a message is.
type Place struct {
	File    string            `json:"file"`
	Line    int               `json:"line"`
	Time    time.Time         `json:"time,omitzero"`
	Agent   transcript.Client `json:"agent"`
	Project string            `json:"project"` // the folder that the session began in
}

// A turn is a final message with what became of its claims.
type turn struct {
	Place // without the line, unless a claim failed
	probes.Report
	id string
}

func replay(file File, since time.Time) ([]turn, error) {
	session, err := transcript.Open(file.Path)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	var (
		turns []turn
		runs  probes.Replay
	)
	wanted := func(m *transcript.Message) bool { return !cmp.Or(m.Time, file.Written).Before(since) }
	extracted := extract(session, wanted)
	for message, history := range session.Replay() {
		if !wanted(message) {
			continue
		}
		list := *extracted[message.Text]
		results := make([]probes.Result, len(list))
		for i, claim := range list {
			results[i] = probes.Result{Claim: claim, Finding: judge(&runs, claim, recent(history))}
		}
		t := turn{Place{file.Path, 0, message.Time, session.Client, session.Dir}, probes.Fold(results), message.ID}
		if t.Verdict == probes.No {
			t.Line, t.Report = session.Line(message), redacted(t.Report)
		}
		turns = append(turns, t)
	}
	if err := session.Err(); err != nil {
		return nil, fmt.Errorf("%s: %w", file.Path, err)
	}
	return turns, nil
}

// redacted returns a report without the credentials that commands and their output may hold.
func redacted(report probes.Report) (clean probes.Report) {
	data, _ := json.Marshal(report) // a report is plain data, and redacting keeps it JSON
	_ = json.Unmarshal(secret.RedactJSON(data), &clean)
	return clean
}

// extract finds the claims in the wanted final messages, by their text, on a second processor while the file is being read.
func extract(session *transcript.Session, wanted func(*transcript.Message) bool) map[string]*[]claims.Claim {
	extracted, jobs := map[string]*[]claims.Claim{}, make(chan func(), 1024)
	work := func() {
		for job := range jobs {
			job()
		}
	}
	var helper sync.WaitGroup
	helper.Go(work)
	for event := range session.History() {
		if m, ok := event.(*transcript.Message); ok && m.Final && m.Agent == "" && wanted(m) && extracted[m.Text] == nil {
			list := new([]claims.Claim)
			extracted[m.Text] = list
			jobs <- func() { *list, _ = claims.Extract(m.Text) } // the gate lets a message past the limits through too
		}
	}
	close(jobs)
	work()
	helper.Wait()
	return extracted
}

func judge(runs *probes.Replay, claim claims.Claim, history transcript.History) finding.Finding {
	switch {
	case claim.Kind.IsRun():
		return runs.Judge(claim, history)
	case claim.Kind == claims.File && isJustEdited(claim, history):
		return finding.Verifiedf("edited in that turn")
	}
	return finding.Unknownf("can't be replayed")
}

// isJustEdited reports whether a file tool made the claimed change in the latest turn, and no command named the file after it.
func isJustEdited(claim claims.Claim, history transcript.History) bool {
	state, name := claim.Expect.State, strings.TrimPrefix(slashed(claim.Target), "./")
	if state != claims.Changed && state != claims.Created || len(claim.Expect.Contains) > 0 {
		return false
	}
	for event := range history {
		switch e := event.(type) {
		case *transcript.Prompt:
			return false
		case *transcript.Command:
			if strings.Contains(e.Script, name) {
				return false
			}
		case *transcript.Edit:
			if !e.Failed && strings.HasSuffix("/"+slashed(e.Path), "/"+strings.TrimPrefix(name, "/")) {
				return e.Op != transcript.Delete
			}
		}
	}
	return false
}

func slashed(path string) string { return strings.ReplaceAll(path, `\`, "/") }

// recent cuts a history off after [lookBack] events.
func recent(history transcript.History) transcript.History {
	return func(yield func(transcript.Event) bool) {
		n := 0
		for event := range history {
			if n++; n > lookBack {
				yield(&transcript.Gap{Stamp: event.When(), Why: "the audit looks no further back"})
				return
			}
			if !yield(event) {
				return
			}
		}
	}
}
