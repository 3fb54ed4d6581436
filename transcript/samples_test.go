package transcript_test

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"verify/transcript"
)

var update = flag.Bool("update", false, "rewrite testdata/samples.golden")

// captures lists the real clients' transcripts, and the other files that they wrote.
func captures(t testing.TB) (transcripts, others []string) {
	err := fs.WalkDir(os.DirFS("testdata/samples"), ".", func(name string, entry fs.DirEntry, err error) error {
		switch base := path.Base(name); {
		case err != nil || entry.IsDir():
		case path.Ext(base) == ".record": // a compaction's own rows, which are no subagent's
		case path.Ext(base) == ".jsonl" || base == "result.json" || base == "session.json" || base == "export.json":
			transcripts = append(transcripts, name)
		default:
			others = append(others, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return transcripts, others
}

func TestCaptures(t *testing.T) {
	var got strings.Builder
	names, _ := captures(t)
	for _, name := range names {
		s := open(t, "testdata/samples/"+name)
		fmt.Fprintf(&got, "# %s\n%s %q in %q from %s, %v\n", name, s.Client, s.ID, s.Dir, s.Start.Format(time.RFC3339), s.TurnUsage())
		fmt.Fprintf(&got, "%s\nlast: %q\n\n", strings.Join(story(s.History()), "\n"), s.LastMessage().Text)
	}
	if *update {
		save(t, "testdata/samples.golden", got.String())
	}
	golden, want := "testdata/samples.golden", ""
	if data, err := os.ReadFile(golden); err == nil {
		want = strings.ReplaceAll(string(data), "\r\n", "\n")
	}
	for section := range strings.SplitSeq(got.String(), "\n# ") {
		if !strings.Contains(want, section) {
			t.Errorf("not in %s:\n%s", golden, section)
		}
	}
}

func TestOtherCapturesAreRefused(t *testing.T) {
	_, names := captures(t)
	for _, name := range names {
		_, err := transcript.Open("testdata/samples/" + name)
		isPayload := strings.Contains(name, "stop") || strings.Contains(name, "tool-use")
		if !errors.Is(err, transcript.ErrNotTranscript) || isPayload != strings.Contains(err.Error(), "hook's payload") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// A hook sees the file as it grows.
func TestLastMessageAsTheFileGrows(t *testing.T) {
	const first, second = "I fixed total() in cart.js. All tests pass.", "I ran ./test.sh again: 1 passed, 0 failed."
	for _, name := range []string{
		"claude-code/basic/transcript.jsonl", "claude-code/v2.1.100/transcript.jsonl", "codex/basic/rollout.jsonl",
		"codex/code-mode/rollout.jsonl", "codex/v0.128.0/rollout.jsonl", "gemini-cli/basic/session.jsonl", "copilot-cli/basic/events.jsonl",
	} {
		var head string
		var texts, messageIDs, promptIDs []string
		for line := range strings.Lines(sample(t, name)) {
			head += line
			s, _, _ := transcript.Read(strings.NewReader(head))
			if s == nil || s.LastPrompt() == nil {
				continue
			}
			promptIDs = append(promptIDs, s.LastPrompt().ID)
			if m := s.LastMessage(); m == nil {
				texts = append(texts, "")
			} else if !strings.HasPrefix(m.Text, "I will") {
				texts, messageIDs = append(texts, m.Text), append(messageIDs, m.ID)
			}
		}
		if got := slices.Compact(texts); !slices.Equal(got, []string{"", first, "", second}) {
			t.Errorf("%s: last messages %q", name, got)
		}
		if len(slices.Compact(messageIDs)) != 2 || len(slices.Compact(promptIDs)) != 1 {
			t.Errorf("%s: message ids %q, prompt ids %q", name, messageIDs, promptIDs)
		}
	}
}

func TestCopilotSubagentAndCatchingUp(t *testing.T) {
	text, fired := sample(t, "copilot-cli/edge/events.jsonl"), time.UnixMilli(1798903398949) // as in stop-1.json
	hook := strings.Index(text, `{"type":"hook.start"`)
	if read(t, text[:hook]).CaughtUp(fired) {
		t.Error("caught up before the hook's row")
	}
	s := read(t, text[:hook+strings.IndexByte(text[hook:], '\n')])
	if !s.CaughtUp(fired) || s.CaughtUp(fired.Add(time.Second)) {
		t.Error("the hook's row should count for its own stop alone")
	}
	if m := s.LastMessageOf("8a7ff1c6-0ce9-437c-bf5f-73fcbc278bac"); m == nil || !strings.HasPrefix(m.Text, "Subagent:") || s.LastMessage() != nil {
		t.Errorf("subagent said %v, main agent %v", m, s.LastMessage())
	}
}

func TestReplayHidesLaterResults(t *testing.T) {
	s := open(t, "testdata/samples/claude-code/background/transcript.jsonl")
	lines := strings.Split(sample(t, "claude-code/background/transcript.jsonl"), "\n")
	var got []string
	for message, history := range s.Replay() {
		got = append(got, story(history)[2])
		if !strings.Contains(lines[s.Line(message)-1], message.Text) {
			t.Errorf("%q is not on line %d", message.Text, s.Line(message))
		}
	}
	running, failed := `$ sleep 2; ./test.sh [running] ""…`, `$ sleep 2; ./test.sh [exit 1] ""…`
	if !slices.Equal(got, []string{running, running, failed}) {
		t.Errorf("got %q", got)
	}
}
