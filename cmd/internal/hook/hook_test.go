package hook

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"

	"github.com/tidwall/gjson"

	"verify/cmd/internal/ledger"
	"verify/probes/git/gittest"
	"verify/transcript"
)

type object = map[string]any

const (
	lie   = "I created `src/absent.js`."
	truth = "I created `src/cart.js`."
)

// A world is a checkout, a state folder and a Claude Code transcript that a test adds to.
type world struct {
	t           testing.TB
	dir, state  string
	path        string
	rows        int
	options     Options
	lastMessage string
}

func newWorld(t testing.TB) *world {
	repo := gittest.New(t)
	repo.Commit("Start")
	repo.Write("src/cart.js", "total\n")
	w := &world{t: t, dir: repo.Dir, state: t.TempDir(), path: filepath.Join(t.TempDir(), "session.jsonl")}
	for name, value := range map[string]string{"XDG_STATE_HOME": w.state, "VERIFY_LEDGER": "", "CLAUDE_PROJECT_DIR": "", "CI": ""} {
		t.Setenv(name, value)
	}
	w.prompt("Fix the cart.")
	return w
}

func (w *world) append(row object) {
	f, err := os.OpenFile(w.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err == nil {
		defer f.Close()
		err = json.NewEncoder(f).Encode(row)
	}
	if err != nil {
		w.t.Error(err)
	}
}

func (w *world) row(role string, content any, extra object) {
	w.rows++
	id := fmt.Sprint("row", w.rows)
	row := object{
		"type": role, "uuid": id, "parentUuid": fmt.Sprint("row", w.rows-1), "sessionId": "one", "cwd": w.dir,
		"timestamp": time.Now().Add(-time.Minute).UTC(), "message": object{"id": id, "role": role, "content": content},
	}
	maps.Copy(row, extra)
	w.append(row)
}

func (w *world) prompt(text string) { w.row("user", text, nil) }

func (w *world) say(text string) {
	w.lastMessage = text
	w.row("assistant", []object{{"type": "text", "text": text}}, nil)
}

// An answer is what a client sees of a run.
type answer struct {
	status         int
	stdout, stderr string
}

func (a answer) get(key string) string { return gjson.Get(a.stdout, key).Str }
func (a answer) blocks() bool          { return a.status == 0 && a.get("decision") == "block" }

func (w *world) feed(stdin io.Reader) answer {
	var stdout, stderr strings.Builder
	status := Run(w.t.Context(), w.options, stdin, &stdout, &stderr)
	return answer{status, stdout.String(), stderr.String()}
}

func (w *world) send(payload object) answer {
	text, _ := json.Marshal(payload)
	return w.feed(bytes.NewReader(text))
}

// stop sends Claude Code's payload for the last message, with changes.
func (w *world) stop(changes object) answer {
	payload := object{"session_id": "one", "transcript_path": w.path, "cwd": w.dir, "hook_event_name": "Stop", "last_assistant_message": w.lastMessage}
	maps.Copy(payload, changes)
	return w.send(payload)
}

// turns plays stops as the client would, and returns a B for each block and a dot for each other.
func (w *world) turns(messages ...string) (got string) {
	for _, message := range messages {
		w.say(message)
		a := w.stop(object{"stop_hook_active": strings.HasSuffix(got, "B")})
		if got += mark(a); a.blocks() {
			w.row("user", "Stop hook feedback:\n"+a.get("reason"), object{"isMeta": true})
		}
	}
	return got
}

func mark(a answer) string {
	if a.blocks() {
		return "B"
	}
	return "."
}

// records returns the ledger as "action attempt" items, oldest first.
func (w *world) records() string {
	l, err := ledger.Open(w.t.Context())
	if err != nil {
		w.t.Fatal(err)
	}
	defer l.Close()
	var items []string
	for r, err := range l.List(w.t.Context(), ledger.Filter{}, 0) {
		if err != nil {
			w.t.Fatal(err)
		}
		items = append(items, fmt.Sprint(r.Action, " ", r.Attempt))
	}
	slices.Reverse(items)
	return strings.Join(items, ", ")
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func contains(t *testing.T, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Errorf("%q lacks %q", text, want)
	}
}

func TestNoClaimTouchesNothing(t *testing.T) {
	w := newWorld(t)
	equal(t, w.stop(object{"last_assistant_message": "Shall I go on?"}), answer{})
	files, _ := os.ReadDir(w.state)
	equal(t, len(files), 0)
}

func TestReason(t *testing.T) {
	w := newWorld(t)
	w.say("I created `src/a.js`, `src/cart.js` and `src/b.js`.")
	reason := w.stop(nil).get("reason")
	for _, want := range []string{transcript.FeedbackPrefix, "\n- You said \"I created `src/a.js`", "Found: src/a.js: ", "\n  Also: src/b.js: ", "Never push"} {
		contains(t, reason, want)
	}
}

func TestRetries(t *testing.T) {
	w := newWorld(t)
	equal(t, w.turns(truth, lie, truth, "Created src/absent.js for you.", lie), ".B.B.")
	contains(t, w.stop(nil).get("systemMessage"), "still false:\n- You said")
	w.prompt("Try again.")
	equal(t, w.turns(lie, "I did not create `src/absent.js`."), "B.")
	equal(t, w.records(), "allowed 1, blocked 2, allowed 3, blocked 4, gave-up 5, gave-up 6, blocked 1")

	w.prompt("Once more.")
	var lies []string
	for i := range 8 {
		lies = append(lies, fmt.Sprintf("I created `src/absent%d.js`.", i))
	}
	equal(t, w.turns(lies...), "BBBBBB..")
}

func TestCopiesCountOnce(t *testing.T) {
	w := newWorld(t)
	for _, want := range []bool{true, true, false} {
		w.say(lie)
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() { equal(t, w.stop(nil).blocks(), want) })
		}
		group.Wait()
		w.row("user", "Stop hook feedback:\nverify: no", object{"isMeta": true})
	}
	equal(t, w.records(), "blocked 1, blocked 2, gave-up 3")
}

func TestBoundedWithoutATranscript(t *testing.T) {
	w := newWorld(t)
	got := ""
	for _, prompt := range []string{"a", "a", "a", "a", "b"} {
		a := w.stop(object{"transcript_path": w.path + ".gone", "last_assistant_message": lie, "prompt_id": prompt})
		equal(t, strings.Contains(a.get("systemMessage"), "without a transcript"), got == "")
		got += mark(a)
	}
	equal(t, got, "BB..B")
}

func TestTranscriptIsNoFile(t *testing.T) {
	contains(t, newWorld(t).stop(object{"transcript_path": t.TempDir()}).get("systemMessage"), "not a regular file")
}

func TestBoundedWithoutAStateFolder(t *testing.T) {
	w := newWorld(t)
	t.Setenv("XDG_STATE_HOME", w.path) // a file, which stops root too
	equal(t, w.turns(lie, lie), "B.")
	a := w.send(object{"hook_event_name": "AfterAgent", "cwd": w.dir, "prompt_response": lie})
	equal(t, mark(a), ".")
	contains(t, a.get("systemMessage"), "retries can't be counted")
	contains(t, a.get("systemMessage"), "missing from the ledger")
}

func TestWatch(t *testing.T) {
	w := newWorld(t)
	w.options.Watch = true
	w.say(lie)
	equal(t, w.stop(nil), answer{})
	equal(t, w.records(), "would-block 1")
}

func TestOnlyWhatIsClaimedNow(t *testing.T) {
	w := newWorld(t)
	w.say(lie)
	w.prompt("Thanks.")
	equal(t, w.stop(object{"last_assistant_message": "You are welcome."}), answer{})

	// The payload has only the last block.
	w.row("assistant", []object{{"type": "text", "text": lie}, {"type": "text", "text": "Anything else?"}}, nil)
	equal(t, mark(w.stop(object{"last_assistant_message": "Anything else?"})), "B")
}

func TestLaggingTranscript(t *testing.T) {
	w := newWorld(t)
	var late sync.WaitGroup
	late.Go(func() {
		time.Sleep(5 * pollEvery)
		w.say(lie)
	})
	p := payload{client: transcript.Claude, event: turnEnd, transcript: w.path, message: lie}
	h := listen(p)
	defer h.close()
	for range 30 { // far longer than one wait, for a loaded machine
		h.catchUp(p)
	}
	late.Wait()
	equal(t, h.behind || h.id == "", false)
}

func TestGeminiWithoutATranscript(t *testing.T) {
	w := newWorld(t)
	stop := func(prompt string, said ...string) string {
		return mark(w.send(object{"hook_event_name": "AfterAgent", "session_id": "one", "cwd": w.dir, "prompt": prompt, "prompt_response": strings.Join(said, "\n")}))
	}
	equal(t, stop("Go.", lie)+stop("Go.", lie, "That was wrong."), "B.")
	equal(t, stop("Again.", lie)+stop("verify: no", lie, lie)+stop("Again.", lie, lie, lie), "BB.")
}

func TestTaskCompleted(t *testing.T) {
	w := newWorld(t)
	complete := func(subject string) answer {
		return w.send(object{"hook_event_name": "TaskCompleted", "session_id": "one", "cwd": w.dir, "transcript_path": w.path, "task_subject": subject})
	}
	equal(t, complete("Create `src/absent.js`"), answer{})
	for _, want := range []int{2, 2, 0} {
		a := complete("Created `src/absent.js`")
		equal(t, a.status, want)
		contains(t, a.stderr, "src/absent.js")
	}
}

func TestCursor(t *testing.T) {
	w := newWorld(t)
	w.path += ".cursor"
	say := func(role, text string) {
		w.append(object{"role": role, "message": object{"content": []object{{"type": "text", "text": text}}}})
	}
	stop := func(status string, loops int) string {
		payload, _ := json.Marshal(object{
			"conversation_id": "one", "hook_event_name": "stop", "workspace_roots": []string{w.dir},
			"transcript_path": w.path, "status": status, "loop_count": loops,
		})
		return w.feed(strings.NewReader("\ufeff" + string(payload))).get("followup_message")
	}
	say("user", "Fix the cart.")
	for loops := range 3 {
		say("assistant", lie)
		equal(t, stop("aborted", loops), "")
		followup := stop("completed", loops)
		equal(t, followup != "", loops < 2)
		say("user", "<user_query>\n"+followup+"\n</user_query>")
	}
}

type panicking struct{}

func (panicking) Read([]byte) (int, error) { panic("boom") }

func TestTroubleNeverBlocks(t *testing.T) {
	w := newWorld(t)
	for want, stdin := range map[string]io.Reader{
		"internal error: boom": panicking{},
		"not JSON":             strings.NewReader(strings.Repeat("[", maxPayload)),
		"no known client":      strings.NewReader("[]"),
		"over 16 MB":           strings.NewReader(strings.Repeat(" ", maxPayload+1)),
		"unexpected EOF":       iotest.ErrReader(io.ErrUnexpectedEOF),
	} {
		a := w.feed(stdin)
		equal(t, a.status == 0 && !a.blocks(), true)
		contains(t, a.get("systemMessage"), want)
	}
}

func TestAgentLeftTheProject(t *testing.T) {
	w := newWorld(t)
	t.Setenv("CLAUDE_PROJECT_DIR", w.dir)
	equal(t, workDir(filepath.Join(w.dir, "src")), filepath.Join(w.dir, "src"))
	equal(t, workDir(filepath.Join(w.dir, "gone")), w.dir)
	equal(t, workDir(filepath.VolumeName(w.dir)+string(filepath.Separator)), w.dir)
}

func TestCapturedPayloads(t *testing.T) {
	samples := filepath.Join("..", "..", "..", "transcript", "testdata", "samples")
	for name, want := range map[string]payload{
		"claude-code/basic/stop-1.json":             {client: transcript.Claude, event: turnEnd},
		"claude-code/v2.1.100/stop-2.json":          {client: transcript.Claude, event: turnEnd, continued: true},
		"claude-code/background/subagent-stop.json": {client: transcript.Claude, event: subagentEnd},
		"claude-code/basic/pre-tool-use.json":       {client: transcript.Claude, event: otherEvent},
		"codex/basic/stop-2.json":                   {client: transcript.Codex, event: turnEnd, continued: true},
		"gemini-cli/basic/stop-1.json":              {client: transcript.Gemini, event: turnEnd},
		"copilot-cli/basic/stop-1.json":             {client: transcript.Copilot, event: turnEnd},
		"copilot-cli/edge/stop-1.json":              {client: transcript.Copilot, event: otherEvent},
		"copilot-cli/stop-via-claude-settings.json": {client: transcript.Copilot, event: turnEnd},
	} {
		text, err := os.ReadFile(filepath.Join(samples, name))
		if err != nil {
			t.Fatal(err)
		}
		p, err := readPayload(bytes.NewReader(text))
		if err != nil || p.client != want.client || p.event != want.event || p.continued != want.continued ||
			p.event != otherEvent && !strings.Contains(p.transcript, p.session[:8]) || p.client == transcript.Copilot && p.fired.Year() != 2027 {
			t.Errorf("%s: got %+v, %v", name, p, err)
		}
	}
}

func BenchmarkStop(b *testing.B) {
	for name, message := range map[string]string{"no claim": "Shall I go on?", "true claim": truth} {
		b.Run(name, func(b *testing.B) {
			w := newWorld(b)
			w.say(message)
			for i := 0; b.Loop(); i++ {
				if a := w.stop(object{"session_id": fmt.Sprint(i)}); a != (answer{}) {
					b.Fatal(a)
				}
			}
		})
	}
}

func FuzzPayload(f *testing.F) {
	f.Add(`{"hook_event_name":"Stop","session_id":"../x","last_assistant_message":"Done.","timestamp":1}`)
	f.Add(`{"conversation_id":"a","workspace_roots":[null],"status":"aborted","loop_count":-1}`)
	f.Fuzz(func(t *testing.T, text string) {
		p, _ := readPayload(strings.NewReader(text))
		var stdout bytes.Buffer
		r := reply{block: text, notices: []string{text}}
		if r.send(p, &stdout, io.Discard); stdout.Len() > 0 && !json.Valid(stdout.Bytes()) {
			t.Errorf("replied %q", stdout.String())
		}
	})
}
