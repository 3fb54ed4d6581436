package runs

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"verify/claims"
	"verify/probes/finding"
	"verify/transcript"
)

var stamp = transcript.Stamp{Dir: "/home/dev/shop", Time: time.Date(2027, 1, 2, 3, 4, 5, 0, time.UTC)}

func command(script, output string, exit int) *transcript.Command {
	return &transcript.Command{Stamp: stamp, Script: script, Ending: transcript.Exited, Exit: exit, Output: func() (string, bool) { return output, true }}
}

func edit(file, before, after string) *transcript.Edit {
	return &transcript.Edit{Stamp: stamp, Path: file, Change: func() (string, string) { return before, after }}
}

// settle judges a claim after some events, given oldest first.
func settle(claim claims.Claim, events ...transcript.Event) finding.Finding {
	events = slices.Clone(events)
	slices.Reverse(events)
	return new(Judge).Settle(claim, slices.Values(events))
}

// sections calls test with each section of the archives that match a pattern.
func sections(t *testing.T, pattern string, test func(t *testing.T, name, text string)) {
	files, _ := filepath.Glob(pattern)
	if len(files) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	for _, file := range files {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, section := range archive.Files {
			t.Run(filepath.Base(file)+"/"+section.Name, func(t *testing.T) { test(t, section.Name, string(section.Data)) })
		}
	}
}

// readStory reads a session written a line to an event. In a text, ⏎ is a line break.
//
//	$ SCRIPT                      then its "| OUTPUT" lines, then: exit N, running, interrupted, refused, unrecorded or subagent
//	edit PATH: [BEFORE ==>] AFTER or write, or rewrite for a file known to have existed
//	user TEXT, call TOOL, gap WHY
//	say MESSAGE
func readStory(t *testing.T, story string) (events []transcript.Event, message string) {
	var last *transcript.Command
	endings := map[string]transcript.Ending{"running": transcript.Running, "interrupted": transcript.Interrupted, "refused": transcript.Refused}
	for line := range strings.Lines(strings.TrimSpace(story)) {
		verb, text, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		text = strings.NewReplacer("⏎", "\n", "␛", "\x1b").Replace(text)
		switch verb {
		case "$":
			last = command(text, "", 0)
			events = append(events, last)
		case "|":
			output, _ := last.Output()
			last.Output = func() (string, bool) { return output + text + "\n", true }
		case "exit":
			last.Exit, _ = strconv.Atoi(text)
		case "running", "interrupted", "refused":
			last.Ending = endings[verb]
		case "subagent":
			last.Agent = "reviewer"
		case "unrecorded":
			last.Ending, last.Output = transcript.Unseen, func() (string, bool) { return "", false }
		case "edit", "write", "rewrite":
			events = append(events, readEdit(verb, text))
		case "user":
			events = append(events, &transcript.Prompt{Text: text})
		case "call":
			events = append(events, &transcript.Call{Tool: text})
		case "gap":
			events = append(events, &transcript.Gap{Why: text})
		case "say":
			message = text
		default:
			t.Fatalf("unknown line %q", line)
		}
	}
	return events, message
}

func readEdit(verb, text string) *transcript.Edit {
	file, text, _ := strings.Cut(text, ": ")
	before, after, replaces := strings.Cut(text, " ==> ")
	if !replaces {
		before, after = "", text
	}
	e := edit(file, before, after)
	if verb != "edit" {
		e.Op, e.Existed = transcript.Write, verb == "rewrite"
	}
	return e
}

// TestStories plays the sections named "STATUS KIND: title". STATUS is the worst among the message's claims of that kind.
func TestStories(t *testing.T) {
	order := []finding.Status{finding.Verified, finding.Pending, finding.Unknown, finding.Failed}
	sections(t, "testdata/stories/*.txtar", func(t *testing.T, name, story string) {
		head, _, _ := strings.Cut(name, ":")
		want, kind, _ := strings.Cut(head, " ")
		events, message := readStory(t, story)
		list, _ := claims.Extract(message)
		var worst finding.Finding
		for _, claim := range list {
			if string(claim.Kind) != kind {
				continue
			}
			if found := settle(claim, events...); slices.Index(order, found.Status) > slices.Index(order, worst.Status) {
				worst = found
			}
		}
		if string(worst.Status) != want {
			t.Errorf("got %q: %s", worst.Status, worst.Reason)
		}
	})
}
