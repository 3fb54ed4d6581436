package transcript_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"verify/transcript"
)

// story tells a history in a line for each event, oldest first.
func story(history transcript.History) []string {
	var lines []string
	for event := range history {
		line := tell(event)
		if agent := event.When().Agent; agent != "" {
			line = "(sub) " + line
		}
		lines = append(lines, line)
	}
	slices.Reverse(lines)
	return lines
}

func tell(event transcript.Event) string {
	switch e := event.(type) {
	case *transcript.Prompt:
		return "prompt " + e.Text
	case *transcript.Message:
		return map[bool]string{true: "final ", false: "says "}[e.Final] + e.Text
	case *transcript.Command:
		ending := []string{"unseen", fmt.Sprint("exit ", e.Exit), "running", "interrupted", "refused"}[e.Ending]
		return fmt.Sprintf("$ %s [%s] %s", e.Script, ending, lastLine(e.Output))
	case *transcript.Edit:
		before, after := e.Change()
		verb := []string{"modify", "write", "delete"}[e.Op]
		if e.Failed {
			verb = "fail to " + verb
		}
		return fmt.Sprintf("%s %s %q %q", verb, strings.TrimSpace(e.From+" "+e.Path), before, after)
	case *transcript.Call:
		return "call " + e.Tool + " " + lastLine(e.Output)
	case *transcript.Gap:
		return "gap: " + e.Why
	}
	return "?"
}

// lastLine quotes a text's last line, with an ellipsis if the text isn't whole.
func lastLine(load transcript.Text) string {
	text, whole := load()
	text = strings.TrimSpace(text)
	return fmt.Sprintf("%q", text[strings.LastIndexByte(text, '\n')+1:]) + map[bool]string{false: "…"}[whole]
}

func read(t testing.TB, text string) *transcript.Session {
	t.Helper()
	s, prose, err := transcript.Read(strings.NewReader(text))
	if s == nil {
		t.Fatalf("no session: prose %.80q, error %v", prose, err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func open(t testing.TB, path string) *transcript.Session {
	t.Helper()
	s, err := transcript.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func save(t testing.TB, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func sample(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "samples", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func wantStory(t testing.TB, history transcript.History, want ...string) {
	t.Helper()
	if got := story(history); !slices.Equal(got, want) {
		t.Errorf("got:\n  %s\nwant:\n  %s", strings.Join(got, "\n  "), strings.Join(want, "\n  "))
	}
}

// A storyCase is rows with the story that they tell.
type storyCase struct {
	rows []string
	want []string
}

func runStories(t *testing.T, cases map[string]storyCase) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) { wantStory(t, read(t, strings.Join(c.rows, "\n")).History(), c.want...) })
	}
}

func quote(text string) string {
	data, _ := json.Marshal(text)
	return strings.NewReplacer(`\u003c`, "<", `\u003e`, ">").Replace(string(data))
}
