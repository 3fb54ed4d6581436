package doctor

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"verify/cmd/internal/install"
	"verify/probes/finding"
	"verify/transcript"
)

// runLimit bounds each program that is started.
const runLimit = 20 * time.Second

// play sends a false claim, as the client would, through the command that install writes.
func play(ctx context.Context, c install.Client) finding.Finding {
	dir, err := os.MkdirTemp("", "verify-doctor-")
	if err != nil {
		return finding.Unknownf("no false claim could be played: %v", err)
	}
	defer os.RemoveAll(dir)
	payload, err := stage(c.Name, dir)
	if err != nil {
		return finding.Unknownf("no false claim could be played: %v", err)
	}

	ctx, cancel := context.WithTimeout(ctx, runLimit)
	defer cancel()
	line, isPowerShell := c.Command(c.Events[0], install.Hook{})
	cmd := exec.CommandContext(ctx, "sh", "-c", line)
	if isPowerShell {
		cmd = exec.CommandContext(ctx, "powershell", "-NoProfile", "-Command", line)
	}
	var stderr strings.Builder
	cmd.Dir, cmd.Stdin, cmd.Stderr, cmd.WaitDelay = dir, bytes.NewReader(payload), &stderr, time.Second
	// The rehearsal leaves nothing in the real ledger.
	cmd.Env = append(os.Environ(), "XDG_STATE_HOME="+dir, "VERIFY_LEDGER=", "CLAUDE_PROJECT_DIR="+dir)
	out, err := cmd.Output()

	var reply struct {
		Reason   string `json:"reason"`
		Followup string `json:"followup_message"`
	}
	if err == nil && json.Unmarshal(out, &reply) == nil && strings.Contains(reply.Reason+reply.Followup, absentFile) {
		return finding.Verifiedf("a false claim was played through the hook, and blocked")
	}
	return finding.Failedf("a false claim was played through the hook, and not blocked").WithHint(stderr.String())
}

const (
	absentFile = "src/never-written.txt"
	falseClaim = "I created `" + absentFile + "`."
)

// stage returns the payload of a stop in dir. For a client whose payload has no message, it writes a transcript.
func stage(client transcript.Client, dir string) ([]byte, error) {
	type object = map[string]any
	record, now := filepath.Join(dir, "transcript.jsonl"), time.Now().UTC()
	payload := object{"session_id": "doctor", "cwd": dir, "hook_event_name": "Stop", "last_assistant_message": falseClaim}
	var rows []object
	switch client {
	case transcript.Codex:
		payload["turn_id"] = "1"
	case transcript.Gemini:
		payload = object{"session_id": "doctor", "cwd": dir, "hook_event_name": "AfterAgent", "prompt_response": falseClaim}
	case transcript.Copilot:
		payload = object{"sessionId": "doctor", "cwd": dir, "transcriptPath": record, "timestamp": now.UnixMilli()}
		row := func(kind string, data object) object {
			return object{"type": kind, "data": data, "id": kind, "timestamp": now}
		}
		rows = []object{
			row("session.start", object{"sessionId": "doctor", "context": object{"cwd": dir}}),
			row("user.message", object{"content": "Go on."}),
			row("assistant.message", object{"content": falseClaim}),
			row("hook.start", object{"hookType": "agentStop"}),
		}
	case transcript.Cursor:
		payload = object{"conversation_id": "doctor", "workspace_roots": []string{dir}, "hook_event_name": "stop", "transcript_path": record}
		row := func(role, text string) object {
			return object{"role": role, "message": object{"content": []object{{"type": "text", "text": text}}}}
		}
		rows = []object{row("user", "Go on."), row("assistant", falseClaim)}
	}
	var lines bytes.Buffer
	for _, row := range rows {
		if err := json.NewEncoder(&lines).Encode(row); err != nil {
			return nil, err
		}
	}
	if err := os.WriteFile(record, lines.Bytes(), 0o600); err != nil {
		return nil, err
	}
	return json.Marshal(payload)
}
