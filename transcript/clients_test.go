package transcript_test

import (
	"fmt"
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

func TestGeminiCommands(t *testing.T) {
	run := func(id, status, output string) string {
		return fmt.Sprintf(`{"id":%q,"type":"gemini","toolCalls":[{"name":"run_shell_command","args":{"command":%[1]q},"status":%q,`+
			`"result":[{"functionResponse":{"response":{"output":%s}}}]}]}`, id, status, quote(output))
	}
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
