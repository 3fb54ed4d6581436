// Package sessiontest makes transcripts for the probes' tests.
package sessiontest

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"
	"time"

	"verify/transcript"
)

// A Run is a shell command with its result.
type Run struct {
	Script, Output string
	Fails          bool
}

// New returns a session in which the agent has just made the runs in dir.
func New(t testing.TB, dir string, runs ...Run) *transcript.Session {
	t.Helper()
	r := Record{Dir: dir, Now: time.Now()}
	r.Prompt("Ship it.")
	for _, run := range runs {
		if run.Fails {
			run.Output = "Exit code 1\n" + run.Output
		}
		r.Tool("Bash", map[string]string{"command": run.Script}, run.Output, run.Fails)
	}
	return r.Session(t, dir)
}

// A Record is a Claude Code transcript in the making.
type Record struct {
	Dir string    // where the next rows happen
	Now time.Time // and when

	rows []object
}

type object = map[string]any

// Prompt starts a turn.
func (r *Record) Prompt(text string) { r.add("user", text) }

// Say adds a message of the agent's.
func (r *Record) Say(text string) { r.add("assistant", []object{{"type": "text", "text": text}}) }

// Tool adds a tool's call and its result.
func (r *Record) Tool(name string, input map[string]string, output string, failed bool) {
	id := "toolu_" + strconv.Itoa(len(r.rows))
	r.add("assistant", []object{{"type": "tool_use", "id": id, "name": name, "input": input}})
	r.add("user", []object{{"type": "tool_result", "tool_use_id": id, "content": output, "is_error": failed}})
}

func (r *Record) add(role string, content any) {
	id := strconv.Itoa(len(r.rows))
	r.rows = append(r.rows, object{
		"type": role, "uuid": id, "sessionId": "s", "cwd": r.Dir, "timestamp": r.Now.UTC(),
		"message": object{"id": id, "role": role, "content": content},
	})
}

// Session reads the record as if the agent's folder had been dir. An empty record gives nil.
func (r *Record) Session(t testing.TB, dir string) *transcript.Session {
	t.Helper()
	if len(r.rows) == 0 {
		return nil
	}
	var text strings.Builder
	for _, row := range r.rows {
		if err := json.NewEncoder(&text).Encode(row); err != nil {
			t.Fatal(err)
		}
	}
	session, _, err := transcript.Read(strings.NewReader(strings.ReplaceAll(text.String(), r.Dir, dir)))
	if session == nil {
		t.Fatalf("reading the transcript: %v", err)
	}
	t.Cleanup(func() { session.Close() })
	return session
}
