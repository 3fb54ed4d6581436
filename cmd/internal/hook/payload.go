package hook

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"verify/cmd/internal/render"
	"verify/cmd/internal/textfile"
	"verify/probes/git"
	"verify/transcript"
)

const maxPayload = 16 << 20

// An event is what the agent is trying to end.
type event uint8

const (
	otherEvent event = iota // nothing that claims to be done
	turnEnd
	subagentEnd
	taskEnd
)

// A payload is what a client says of a stop, in terms that name no client's fields.
type payload struct {
	client     transcript.Client
	event      event
	session    string
	dir        string
	transcript string // its path; empty if there is none
	message    string // empty for Cursor and Copilot's main agent; for Gemini, all the text of the turn
	prompt     string // identifies the prompt where the transcript can't
	task       string // the subject of a task that is marked complete
	fired      time.Time

	agent           string // the subagent that stops
	agentTranscript string // its own file, if it has one

	continued bool // the client says that this turn was blocked before
}

func readPayload(r io.Reader) (payload, error) {
	if render.IsTerminal(r) {
		return payload{}, errors.New("a client runs this, with JSON on stdin; `verify doctor` tries it out")
	}
	data, err := io.ReadAll(io.LimitReader(r, maxPayload+1))
	if err != nil {
		return payload{}, err
	}
	if len(data) > maxPayload {
		return payload{}, fmt.Errorf("the hook's input is over %d MB", maxPayload>>20)
	}
	if data, err = textfile.Decode(data); err != nil {
		return payload{}, err
	}
	if !json.Valid(data) { // unlike gjson's, it bounds nesting
		return payload{}, errors.New("the hook's input is not JSON; a client sends it on stdin")
	}
	return parsePayload(gjson.ParseBytes(data).Map())
}

// fields are a payload's members.
type fields map[string]gjson.Result

func (f fields) has(name string) bool { return f[name].Exists() }

// text returns the first of the named members that holds a text.
func (f fields) text(names ...string) string {
	for _, name := range names {
		if f[name].Str != "" {
			return f[name].Str
		}
	}
	return ""
}

// client goes by the payload alone, since Copilot and Cursor also run the hooks in Claude Code's settings.
func (f fields) client() transcript.Client {
	switch {
	case f.has("cursor_version") || f.has("conversation_id"):
		return transcript.Cursor
	case f.has("transcriptPath"):
		return transcript.Copilot
	case f.text("hook_event_name") == "AfterAgent":
		return transcript.Gemini
	case f.has("turn_id"):
		return transcript.Codex
	case f.has("stop_reason") && f.has("timestamp"):
		return transcript.Copilot
	case f.has("hook_event_name"):
		return transcript.Claude
	}
	return ""
}

func (f fields) event() event {
	switch name := f.text("hook_event_name"); {
	case f.client() == transcript.Cursor && cmp.Or(f.text("status"), "completed") != "completed":
		return otherEvent // the person interrupted the turn, or it broke
	case name == "TaskCompleted":
		return taskEnd
	case name == "SubagentStop" && f["agent_type"].Raw == `""`:
		return otherEvent // Claude Code's own helpers, which write summaries and suggestions
	case name == "SubagentStop" || name == "" && f.has("response"):
		return subagentEnd
	case f.has("parentAgentId") || f.has("parent_agent_id"):
		return otherEvent // Copilot ignores a block here, and sends the subagent's own event next
	case name == "" || name == "agentStop" || name == "AfterAgent" || strings.EqualFold(name, "Stop"):
		return turnEnd
	}
	return otherEvent
}

func parsePayload(f fields) (payload, error) {
	p := payload{
		client:          f.client(),
		event:           f.event(),
		session:         f.text("session_id", "sessionId", "conversation_id"),
		dir:             f.text("cwd"),
		transcript:      f.text("transcript_path", "transcriptPath"),
		message:         f.text("last_assistant_message", "prompt_response", "response"),
		prompt:          f.text("prompt_id", "turn_id", "prompt"),
		task:            f.text("task_subject"),
		fired:           f["timestamp"].Time(),
		agent:           f.text("agent_id", "agentId"),
		agentTranscript: f.text("agent_transcript_path"),
		continued:       f["stop_hook_active"].Bool() || f["loop_count"].Int() > 0,
	}
	if p.client == "" {
		return p, errors.New("the hook's input is from no known client")
	}
	if f["timestamp"].Type == gjson.Number {
		p.fired = time.UnixMilli(f["timestamp"].Int())
	}
	if strings.HasPrefix(p.prompt, transcript.FeedbackPrefix) {
		p.prompt = ""
	}
	p.dir = workDir(cmp.Or(p.dir, f["workspace_roots"].Get("0").Str))
	return p, nil
}

// workDir returns the folder to judge from. The payload's follows the agent's cd, and may have left the project or be gone.
func workDir(cwd string) string {
	project := os.Getenv("CLAUDE_PROJECT_DIR") // Gemini, Copilot and Cursor set it too
	if cwd != "" && project != "" && cwd != project {
		if _, err := git.Find(cwd); err != nil {
			cwd = project
		}
	}
	for _, dir := range []string{cwd, project} {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			return dir
		}
	}
	dir, _ := os.Getwd() // empty stands for it as well
	return dir
}

// isFirstStop reports whether the client vouches that nothing has blocked this turn yet.
// Gemini forgets a block as soon as a tool runs, and a task's completion carries no such word.
func (p payload) isFirstStop() bool {
	return !p.continued && p.client != transcript.Gemini && p.event != taskEnd
}
