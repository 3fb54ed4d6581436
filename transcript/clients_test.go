package transcript_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestCursor(t *testing.T) {
	user := func(text string) string {
		return `{"role":"user","message":{"content":[{"type":"text","text":"<user_query>\n` + text + `\n</user_query>"}]}}`
	}
	const done = `{"role":"assistant","message":{"content":[{"type":"text","text":"Done."}]}}`
	runStories(t, map[string]storyCase{
		"calls without results": {[]string{
			user("Go"), done, `{"type":"turn_ended"}`, user("verify: no test ran"),
			`{"role":"assistant","message":{"content":[{"type":"text","text":"On it."},` +
				`{"type":"tool_use","name":"Write","input":{"path":"/a.js","contents":"x"}},{"type":"tool_use","name":"Shell","input":{"command":"npm test"}}]}}`,
			done,
		}, []string{"prompt Go", "final Done.", "says On it.", `write /a.js "" "x"`, `$ npm test [unseen] ""…`, "final Done."}},
		"no calls": {[]string{user("Go"), done}, []string{"gap: this output format holds no tool calls", "prompt Go", "final Done."}},
	})
}

func geminiRun(id, status, output string) string {
	return fmt.Sprintf(`{"id":%q,"type":"gemini","toolCalls":[{"name":"run_shell_command","args":{"command":%[1]q},"status":%q,`+
		`"result":[{"functionResponse":{"response":{"output":%s}}}]}]}`, id, status, quote(output))
}

func TestGeminiRewritesItsHistory(t *testing.T) {
	row := func(id, kind, text string) string {
		return fmt.Sprintf(`{"id":%q,"type":%q,"content":[{"text":%q}]}`, id, kind, text)
	}
	const ran, summary = `$ make [exit 0] "ok"`, "<state_snapshot>It built.</state_snapshot>"
	turn := strings.Join([]string{
		row("1", "user", "Go"), geminiRun("make", "success", "Output: ok\nProcess Group PGID: 4"), row("2", "gemini", "Done."), `{"$set":{}}`,
	}, "\n")
	rewound := []string{turn, `{"$rewindTo":"1"}`}
	runStories(t, map[string]storyCase{
		"rewound": {rewound, []string{"prompt Go", ran, "final Done.", "gap: the session was rewound, which may have undone edits"}},
		"masked": {
			[]string{turn, `{"$patch":{"updates":[{"id":"make","toolCalls":[{"id":"1","result":[]}]}]}}`},
			[]string{"prompt Go", ran, "final Done."},
		},
		"compressed": {
			[]string{turn, row("3", "user", summary), row("4", "gemini", "Done."), `{"$patch":{"removeIds":["1","make","2"]}}`, row("5", "user", "More")},
			[]string{"prompt Go", ran, "final Done.", "prompt More"},
		},
		"begun from a summary": {
			[]string{row("3", "user", summary), row("4", "gemini", "Done.")},
			[]string{"gap: the session continues one that is not in the transcript", "final Done."},
		},
	})
	if m := read(t, strings.Join(rewound, "\n")).LastMessage(); m != nil {
		t.Errorf("%q was taken back", m.Text)
	}
}

func TestGeminiSubagents(t *testing.T) {
	at := func(second int, row string) string {
		return fmt.Sprintf(`{"timestamp":"2027-01-02T10:00:%02dZ",%s`+"\n", second, row[1:])
	}
	invoke := func(agent string) string {
		return fmt.Sprintf(`{"id":%q,"type":"gemini","toolCalls":[{"name":"invoke_agent","status":"success","agentId":%[1]q}]}`, agent)
	}
	dir := t.TempDir()
	save(t, filepath.Join(dir, "main/kept.jsonl"), at(2, geminiRun("make", "success", "Output: broken\nExit Code: 1")))
	s := open(t, save(t, filepath.Join(dir, "session.jsonl"), `{"sessionId":"main","projectHash":"p"}`+"\n"+at(1, invoke("kept"))+at(3, invoke("lost"))))
	wantStory(t, s.History(), `(sub) $ make [exit 1] "broken"`, "gap: a subagent's work is not in the transcript")
}

func TestGeminiCommands(t *testing.T) {
	run := geminiRun
	runStories(t, map[string]storyCase{"endings": {[]string{
		run("old", "success", "Command: old\nDirectory: (root)\nOutput: broken\nError: (none)\nExit Code: 2\nSignal: (none)\nBackground PIDs: (none)\nProcess Group PGID: 4"),
		run("quiet", "success", "Output: (empty)\nProcess Group PGID: 4"),
		run("killed", "success", "Output: half\nSignal: 9\nProcess Group PGID: 4"),
		run("denied", "error", "Not allowed"),
		run("odd", "success", "something new"),
	}, []string{
		`$ old [exit 2] "broken"`, `$ quiet [exit 0] ""`, `$ killed [interrupted] "half"`, `$ denied [refused] "Not allowed"`, `$ odd [unseen] "something new"`,
	}}})
}

func TestCopilotPolls(t *testing.T) {
	tool := func(id, name, args, content string) string {
		return fmt.Sprintf(`{"type":"tool.execution_start","data":{"toolCallId":%q,"toolName":%q,"arguments":%s}}`+"\n"+
			`{"type":"tool.execution_complete","data":{"toolCallId":%[1]q,"success":true,"result":{"content":%[4]s}}}`, id, name, args, quote(content))
	}
	launch := tool("1", "bash", `{"command":"make"}`, "<command started in background with shellId: 3>")
	runStories(t, map[string]storyCase{
		"read": {
			[]string{launch, tool("2", "read_bash", `{"shellId":"3"}`, "ok\n<shellId: 3 completed with exit code 0>")},
			[]string{`$ make [exit 0] "ok"`},
		},
		"stopped": {[]string{launch, tool("2", "stop_bash", `{"shellId":"3"}`, "stopped")}, []string{`$ make [interrupted] ""…`}},
	})
}
