package transcript_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"verify/transcript"
)

// These build Claude Code's rows. more is further members, each followed by a comma.

func userRow(text, more string) string {
	return fmt.Sprintf(`{%s"type":"user","message":{"role":"user","content":%s},"cwd":"/shop"}`, more, quote(text))
}

func replyRow(id, text string) string {
	return fmt.Sprintf(`{"type":"assistant","message":{"id":%q,"content":[{"type":"text","text":%s}]},"cwd":"/shop"}`, id, quote(text))
}

func callRow(id, tool, input string) string {
	return fmt.Sprintf(`{"type":"assistant","message":{"content":[{"type":"tool_use","id":%q,"name":%q,"input":%s}]},"cwd":"/shop"}`, id, tool, input)
}

func resultRow(id, text string, failed bool, details string) string {
	return fmt.Sprintf(`{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":%q,"is_error":%t,"content":%s}]},"toolUseResult":{%s}}`,
		id, failed, quote(text), details)
}

func toolRows(id, tool, input, text, details string) string {
	return callRow(id, tool, input) + "\n" + resultRow(id, text, false, details)
}

func bashRows(id, script, text string, failed bool) string {
	return callRow(id, "Bash", `{"command":`+quote(script)+`}`) + "\n" + resultRow(id, text, failed, "")
}

// timed puts rows at a second of one minute.
func timed(second int, rows string) string {
	stamp := fmt.Sprintf(`{"timestamp":"2020-05-01T10:00:%02dZ",`, second)
	return stamp + strings.ReplaceAll(rows, "\n{", "\n"+stamp)[1:] + "\n"
}

const subagentGap = "gap: a subagent's work is not in the transcript"

func TestClaudeCommands(t *testing.T) {
	launch := toolRows("1", "Bash", `{"command":"make test"}`, "Command running in background with ID: b7. Output…", `"backgroundTaskId":"b7"`)
	notice := userRow("<task-notification><task-id>b7</task-id><status>completed</status>"+
		`<summary>Background command "Test" completed (exit code 0)</summary></task-notification>`, "")
	runStories(t, map[string]storyCase{
		"endings": {[]string{
			bashRows("1", "a", "Exit code 143\nCommand timed out after 2m 0s", true),
			bashRows("2", "b", "<tool_use_error>Sibling tool call errored</tool_use_error>", true),
			bashRows("3", "c", "The user doesn't want to proceed.", true),
			bashRows("4", "d", "Exit code 2\n\x1b[31mbroken\x1b[0m\r\nShell cwd was reset to /shop", true),
			bashRows("5", "e", "something else", true),
			bashRows("6", "f", "Exit code 1\ncart_test.go:9: want error \"Command timed out\"", true),
			callRow("7", "Bash", `{"command":"g"}`),
		}, []string{
			`$ a [interrupted] "Command timed out after 2m 0s"`, `$ b [refused] "<tool_use_error>Sibling tool call errored</tool_use_error>"`,
			`$ c [refused] "The user doesn't want to proceed."`, `$ d [exit 2] "broken"`, `$ e [unseen] "something else"`,
			`$ f [exit 1] "cart_test.go:9: want error \"Command timed out\""`, `$ g [unseen] ""…`,
		}},
		"TaskOutput gives all the output each time": {[]string{
			launch,
			toolRows("2", "TaskOutput", `{}`, "", `"task":{"task_id":"b7","status":"running","output":"3","exitCode":null}`),
			toolRows("3", "TaskOutput", `{}`, "", `"task":{"task_id":"b7","status":"failed","output":"3 failed","exitCode":1}`),
		}, []string{`$ make test [exit 1] "3 failed"`}},
		"BashOutput gives what is new": {[]string{
			launch,
			toolRows("2", "BashOutput", `{}`, "", `"shellId":"b7","status":"running","stdout":"9 passed"`),
			toolRows("3", "BashOutput", `{}`, "", `"shellId":"b7","status":"completed","stdout":"","exitCode":0`),
		}, []string{`$ make test [exit 0] "9 passed"`}},
		"a notice, then a read of the output file": {[]string{
			launch, notice, toolRows("2", "Read", `{"file_path":"/tmp/tasks/b7.output"}`, "1\t9 passed", `"file":{"content":"9 passed"}`),
		}, []string{`$ make test [exit 0] "9 passed"…`}},
		"moved to the background, in a row without details": {[]string{
			strings.Replace(bashRows("1", "make", "Command did not complete and was moved to the background (ID: b7). Wait.", false), `,"toolUseResult":{}`, "", 1),
			strings.Replace(notice, "exit code 0", "exit code 2", 1),
		}, []string{`$ make [exit 2] "Command did not complete and was moved to the background (ID: b7). Wait."…`}},
		"launched, with the id only in the text": {[]string{
			toolRows("1", "Bash", `{"command":"make"}`, "Command running in background with ID: b7. Output…", `"stdout":""`),
			toolRows("2", "Bash", `{"command":"cat log"}`, "it was running in background with ID: b8.", `"stdout":""`),
		}, []string{`$ make [running] ""…`, `$ cat log [exit 0] "it was running in background with ID: b8."`}},
		"stopped": {
			[]string{launch, toolRows("2", "TaskStop", `{}`, "", `"message":"Stopped","task_id":"b7"`)},
			[]string{`$ make test [interrupted] ""…`},
		},
		"run again by alias": {[]string{
			bashRows("1", "npm test", "Exit code 1\n1 failed\n[rerun: b1]", true),
			toolRows("2", "Bash", `{"rerun":"b1"}`, "2 passed\n[rerun: b2]", ""),
			toolRows("3", "Bash", `{"rerun":"b2"}`, "3 passed", ""),
			toolRows("4", "Bash", `{"rerun":"b9"}`, "4 passed", ""),
		}, []string{`$ npm test [exit 1] "1 failed"`, `$ npm test [exit 0] "2 passed"`, `$ npm test [exit 0] "3 passed"`, `$  [exit 0] "4 passed"`}},
		"the person's own": {
			[]string{userRow("<bash-input>npm test</bash-input>", ""), userRow("<bash-stdout>5 passed</bash-stdout><bash-stderr></bash-stderr>", "")},
			[]string{`$ npm test [unseen] "5 passed"`},
		},
		"other tools": {[]string{
			toolRows("1", "MultiEdit", `{"file_path":"a.js","edits":[{"old_string":"1","new_string":"2"},{"old_string":"3","new_string":"4"}]}`, "ok", ""),
			toolRows("2", "NotebookEdit", `{"notebook_path":"/n.ipynb","new_source":"x = 1"}`, "ok", ""),
			toolRows("3", "Grep", `{}`, "9 passed", ""),
			toolRows("4", "mcp__ci__run", `{}`, "9 passed", ""),
		}, []string{`modify /shop/a.js "1\n3" "2\n4"`, `modify /n.ipynb "" "x = 1"`, `call mcp__ci__run "9 passed"`}},
	})
}

func TestClaudeTurnsAndGaps(t *testing.T) {
	summary := userRow("Summary", `"isCompactSummary":true,`)
	progress := func(row string) string {
		return `{"type":"progress","sessionId":"s","parentToolUseID":"1","data":{"type":"agent_progress","agentId":"a1","message":` + row + `}}`
	}
	delegated := func(calls int) []string {
		return []string{
			callRow("1", "Task", `{}`), progress(callRow("2", "Bash", `{"command":"make"}`)), progress(resultRow("2", "ok", false, "")),
			resultRow("1", "Built.", false, fmt.Sprintf(`"agentId":"a1","totalToolUseCount":%d`, calls)),
		}
	}
	runStories(t, map[string]storyCase{
		"what is no prompt": {[]string{
			userRow("verify: is this right?", ""), replyRow("m1", "Yes."),
			userRow("Stop hook feedback:\nTry again.", `"isMeta":true,`), replyRow("m2", "Checking"),
			userRow("[Request interrupted by user]", ""), userRow("<command-name>/model</command-name>", ""),
			`{"type":"assistant","message":{"model":"<synthetic>","content":[{"type":"text","text":"API Error"}]}}`,
		}, []string{"prompt verify: is this right?", "final Yes.", "says Checking"}},
		"a teammate": {
			[]string{replyRow("m1", "Waiting."), userRow(`<teammate-message teammate_id="dev">Done</teammate-message>`, ""), replyRow("m2", "Done.")},
			[]string{"final Waiting.", "gap: a teammate's work is not in the transcript", "final Done."},
		},
		"only the summary of earlier work": {
			[]string{summary, replyRow("m1", "Done.")},
			[]string{"gap: the session continues one that is not in the transcript", "final Done."},
		},
		"a subagent without a file": {[]string{
			toolRows("1", "Agent", `{}`, "Launched", `"agentId":"a1"`), bashRows("2", "ls", "", false),
			userRow("<task-notification><task-id>a1</task-id><summary>Agent done</summary></task-notification>", ""),
		}, []string{subagentGap, `$ ls [exit 0] ""`, subagentGap}},
		"a subagent that only read": {
			[]string{toolRows("1", "Agent", `{}`, "Found it", `"agentId":"a1","toolStats":{"readCount":4,"bashCount":0}`)}, nil,
		},
		"a subagent copied whole":   {delegated(1), []string{`(sub) $ make [exit 0] "ok"`}},
		"a subagent copied in part": {delegated(2), []string{subagentGap, `(sub) $ make [exit 0] "ok"`}},
		"a result without its call": {
			[]string{userRow("Go", ""), resultRow("1", "9 passed", false, "")},
			[]string{"prompt Go", "gap: the transcript has results without their calls"},
		},
	})
}

func TestSubagentsAreMergedByTime(t *testing.T) {
	dir := t.TempDir()
	save(t, filepath.Join(dir, "s/subagents/agent-a1.jsonl"), timed(2, userRow("Test", `"isSidechain":true,`))+
		timed(3, bashRows("8", "early", "", false))+timed(5, bashRows("9", "late", "", false)))
	save(t, filepath.Join(dir, "s/subagents/agent-a2.jsonl"), "")
	s := open(t, save(t, filepath.Join(dir, "s.jsonl"),
		timed(1, toolRows("1", "Agent", `{}`, "Launched", `"agentId":"a1"`))+timed(4, bashRows("2", "middle", "", false))))
	wantStory(t, s.History(),
		`(sub) $ early [exit 0] ""`, `$ middle [exit 0] ""`, `(sub) $ late [exit 0] ""`, "(sub) gap: a subagent's file can't be read")
}

func TestSavedOutputIsReadOnlyFromBesideTheTranscript(t *testing.T) {
	dir := t.TempDir()
	private := save(t, filepath.Join(dir, "private.txt"), "private")
	save(t, filepath.Join(dir, "s/tool-results/kept.txt"), "the end")
	if err := os.Symlink(private, filepath.Join(dir, "s/tool-results/link.txt")); err != nil {
		t.Skip(err)
	}
	var rows string
	for i, path := range []string{`C:\elsewhere\kept.txt`, private, "../../private.txt", "link.txt", ".."} {
		rows += bashRows(fmt.Sprint(i), "x", "<persisted-output>\nFull output saved to: "+path+"\n\nPreview (first 2KB):\nthe start\n</persisted-output>", false) + "\n"
	}
	const preview = `$ x [exit 0] "the start"…`
	wantStory(t, open(t, save(t, filepath.Join(dir, "s.jsonl"), rows)).History(), `$ x [exit 0] "the end"`, preview, preview, preview, preview)
}

func TestACommandHasTheFolderThatItStartedIn(t *testing.T) {
	s := read(t, userRow("Go", "")+"\n"+strings.Replace(bashRows("1", "cd ..", "", false), "/shop", "/shop/web", 1))
	for event := range s.History() {
		if c, ok := event.(*transcript.Command); ok && (c.Dir != "/shop/web" || s.Dir != "/shop") {
			t.Errorf("command in %q, session in %q", c.Dir, s.Dir)
		}
	}
}
