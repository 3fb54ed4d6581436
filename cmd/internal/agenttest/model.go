// Package agenttest drives real agent clients against a scripted stand-in model, for tests with the e2e tag.
//
//	agenttest.Isolated(t, func(t *testing.T) {
//		model := agenttest.NewModel(t, agenttest.Step{Run: "./test.sh"}, agenttest.Step{Say: "All tests pass."})
//		agenttest.NewClient(t, transcript.Claude, model).Run(dir, "Fix the cart.")
//	})
package agenttest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// A Step is one reply of the model: words that end the turn, or a call of a tool.
type Step struct {
	Say string
	Run string // a command for the client's shell tool

	Tool  string // any other tool, with its Input; for Codex, it may be "namespace.name"
	Input Object
}

// An Object is a JSON object.
type Object = map[string]any

// A Model answers each request with the next step of its script, in the protocol that the path asks for.
// It repeats the last step for ever. A request that offers no tools, such as for a title, doesn't advance the script.
type Model struct {
	URL string
	// Delay paces the replies like a real model's, which is what makes clients' transcripts lag.
	Delay time.Duration
	// Subagent, if set, answers Codex's subagents, which run alongside their parent and so can't share its script.
	Subagent *Model

	script []Step
	mu     sync.Mutex
	turns  []string
	asides []string
}

// NewModel serves a script on loopback until the test ends.
func NewModel(t testing.TB, script ...Step) *Model {
	m := &Model{script: script}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	m.URL = server.URL
	return m
}

// Requests returns the bodies of the requests that advanced the script, and of those that didn't.
func (m *Model) Requests() (turns, asides []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.turns), slices.Clone(m.asides)
}

func (m *Model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if m.Subagent != nil && r.Header.Get("X-Openai-Subagent") != "" {
		m.Subagent.ServeHTTP(w, r)
		return
	}
	var reply func(s stream, id string, step Step)
	switch path := r.URL.Path; {
	case path == "/v1/messages":
		reply = messages
	case path == "/v1/responses":
		reply = responses
	case path == "/v1/chat/completions":
		reply = completions
	case strings.HasSuffix(path, ":streamGenerateContent"):
		reply = generateContent
	}
	body, err := io.ReadAll(r.Body)
	if reply == nil || err != nil {
		http.NotFound(w, r)
		return
	}
	// Codex's code mode lists its tools elsewhere in the request.
	id, step := m.next(string(body), gjson.GetBytes(body, "tools.0").Exists() || r.URL.Path == "/v1/responses")
	time.Sleep(m.Delay)
	w.Header().Set("Content-Type", "text/event-stream")
	reply(stream{w}, id, step)
}

func (m *Model) next(body string, advance bool) (id string, step Step) {
	m.mu.Lock()
	defer m.mu.Unlock()
	step = m.script[min(len(m.turns), len(m.script)-1)]
	if advance {
		m.turns = append(m.turns, body)
	} else {
		m.asides, step = append(m.asides, body), Step{Say: step.Say}
	}
	return fmt.Sprint(len(m.turns) + len(m.asides)), step
}

// call returns the step's tool and its input, given the client's shell tool. The tool is empty if the step only speaks.
func (s Step) call(shell string, input Object) (string, Object) {
	if s.Run != "" {
		return shell, input
	}
	return s.Tool, s.Input
}

// A stream writes server-sent events.
type stream struct{ io.Writer }

func (s stream) data(o Object) { fmt.Fprintf(s, "data: %s\n\n", encode(o)) }

func (s stream) event(name string, o Object) {
	fmt.Fprintf(s, "event: %s\n", name)
	o["type"] = name
	s.data(o)
}

func encode(o Object) string {
	text, _ := json.Marshal(o) // scripts hold only JSON's own types
	return string(text)
}
