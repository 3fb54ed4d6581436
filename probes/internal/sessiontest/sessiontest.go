// Package sessiontest makes transcripts for the probes' tests.
package sessiontest

import (
	"bytes"
	"encoding/json"
	"strconv"
	"testing"
	"time"

	"verify/transcript"
)

// A Run is a shell command with its result.
type Run struct {
	Script, Output string
	Fails          bool
}

// New returns a Claude Code session in which the agent has just made the runs in dir.
func New(t testing.TB, dir string, runs ...Run) *transcript.Session {
	t.Helper()
	type object = map[string]any
	var rows bytes.Buffer
	add := func(role string, content any) {
		row := object{"type": role, "sessionId": "s", "cwd": dir, "timestamp": time.Now().UTC(), "message": object{"role": role, "content": content}}
		if err := json.NewEncoder(&rows).Encode(row); err != nil {
			t.Fatal(err)
		}
	}
	add("user", "Ship it.")
	for i, run := range runs {
		id := strconv.Itoa(i)
		if run.Fails {
			run.Output = "Exit code 1\n" + run.Output
		}
		add("assistant", []object{{"type": "tool_use", "id": id, "name": "Bash", "input": object{"command": run.Script}}})
		add("user", []object{{"type": "tool_result", "tool_use_id": id, "content": run.Output, "is_error": run.Fails}})
	}
	session, _, err := transcript.Read(&rows)
	if err != nil || session == nil {
		t.Fatalf("reading the transcript: %v", err)
	}
	t.Cleanup(func() { session.Close() })
	return session
}
