package transcript_test

import (
	"fmt"
	"path/filepath"
	"testing"
)

const codexMeta = `{"type":"session_meta","payload":{"id":"t1","cwd":"/shop"}}`

func codexRow(kind, payload string) string {
	return fmt.Sprintf(`{"type":%q,"payload":{%s}}`, kind, payload)
}

// codexTool returns a call and its result, which is given as JSON.
func codexTool(id, tool, args, result string) string {
	return codexRow("response_item", fmt.Sprintf(`"type":"function_call","call_id":%q,"name":%q,"arguments":%s,"input":%[3]s`, id, tool, quote(args))) + "\n" +
		codexRow("response_item", fmt.Sprintf(`"type":"function_call_output","call_id":%q,"output":%s`, id, result))
}

func chunk(status, text string) string {
	return quote("Chunk ID: 1\nWall time: 1 seconds\nProcess " + status + "\nOutput:\n" + text)
}

func printed(parts ...string) string {
	list := `[{"text":"Script completed\nWall time 1 seconds\nOutput:\n"}`
	for _, part := range parts {
		list += `,{"text":` + quote(part) + "}"
	}
	return list + "]"
}

func TestCodexCommands(t *testing.T) {
	const patch = "*** Begin Patch\n*** Update File: a.js\n*** Move to: b.js\n@@\n keep\n-old\n+new\n*** Delete File: /c.js\n*** End Patch"
	patched := []string{`modify /shop/a.js /shop/b.js "keep\nold\n" "keep\nnew\n"`, `delete /c.js "" ""`}
	runStories(t, map[string]storyCase{
		"polled": {[]string{
			codexTool("1", "exec_command", `{"cmd":"go test"}`, chunk("running with session ID 7", "3 ")),
			codexTool("2", "exec_command", `{"cmd":"serve"}`, chunk("running with session ID 8", "up")),
			codexTool("3", "write_stdin", `{"session_id":7}`, chunk("running with session ID 7", "tests ")),
			codexTool("4", "write_stdin", `{"session_id":7}`, chunk("exited with code 1", "failed")),
		}, []string{`$ go test [exit 1] "3 tests failed"`, `$ serve [running] "up"…`}},
		"output that looks like a header": {
			[]string{codexTool("1", "exec_command", `{"cmd":"cat log"}`, chunk("exited with code 0", "\nProcess exited with code 9"))},
			[]string{`$ cat log [exit 0] "Process exited with code 9"`},
		},
		"older tools": {[]string{
			codexTool("1", "shell", `{"command":["bash","-lc","make test"]}`, quote(`{"output":"ok","metadata":{"exit_code":0}}`)),
			codexTool("2", "shell", `{"command":["go","test","-run","A B"]}`, quote("aborted by user after 3s")),
			codexTool("3", "shell_command", `{"command":"make"}`, quote("Exit code: 2\nWall time: 1 seconds\nTotal output lines: 900\nOutput:\nbroken")),
			codexTool("4", "shell_command", `{"command":"rm x"}`, quote("exec command rejected by user")),
		}, []string{
			`$ make test [exit 0] "ok"`, `$ go test -run 'A B' [interrupted] "aborted by user after 3s"`,
			`$ make [exit 2] "broken"…`, `$ rm x [refused] "exec command rejected by user"`,
		}},
		"a patch through the shell": {
			[]string{codexMeta, codexTool("1", "shell", `{"command":["apply_patch",`+quote(patch)+`]}`, quote(`{"output":"","metadata":{"exit_code":0}}`))},
			patched,
		},
		"a patch in a here-document": {
			[]string{codexMeta, codexTool("1", "exec_command", `{"cmd":`+quote("apply_patch <<'EOF'\n"+patch+"\nEOF")+`}`, chunk("exited with code 0", ""))},
			patched,
		},
		"the first rollouts": {[]string{
			`{"id":"t1","timestamp":"2025-08-01T10:00:00Z","instructions":null}`, `{"record_type":"state"}`,
			`{"type":"message","role":"user","content":[{"text":"Go"}]}`,
			`{"type":"local_shell_call","call_id":"1","action":{"command":["make"]}}`,
			`{"type":"function_call_output","call_id":"1","output":` + quote(`{"output":"ok","metadata":{"exit_code":0}}`) + `}`,
			`{"type":"message","role":"assistant","content":[{"text":"Built."}]}`,
		}, []string{"prompt Go", `$ make [exit 0] "ok"`, "final Built."}},
		"a subagent": {[]string{codexTool("1", "wait_agent", `{}`, `"done"`)}, []string{subagentGap}},
	})
}

func TestCodexScripts(t *testing.T) {
	const (
		test = "const r = await tools.exec_command({cmd: 'go test -run \\'A\\'', \"workdir\":\"/shop\"}); "
		two  = `const rs = await Promise.all([tools.exec_command({cmd:"a"}), tools.exec_command({cmd:"b"})]); `
	)
	script := func(source string, parts ...string) []string {
		return []string{codexTool("1", "exec", source, printed(parts...))}
	}
	runStories(t, map[string]storyCase{
		"only the output":  {script(test+"text(r.output)", "ok"), []string{`$ go test -run 'A' [unseen] "ok"`}},
		"the whole result": {script(test+"text(r)", `{"exit_code":1,"output":"FAIL"}`), []string{`$ go test -run 'A' [exit 1] "FAIL"`}},
		"the status apart": {script(test+"text(r.output); text(`exit=${r.exit_code}`)", "", "exit=0"), []string{`$ go test -run 'A' [exit 0] ""`}},
		"a made-up result": {script(test+`text("9 passed"); text("exit=0")`, "9 passed", "exit=0"), []string{`$ go test -run 'A' [unseen] ""…`}},
		"each in turn": {
			script(two+"rs.forEach((r, i) => { text(`--- ${i} ---`); text(r.output) })", "--- 0 ---", "A", "--- 1 ---", "B"),
			[]string{`$ a [unseen] "A"`, `$ b [unseen] "B"`},
		},
		"run together": {script(two+"text(rs[0].output + rs[1].output)", "AB"), []string{`$ a [unseen] ""…`, `$ b [unseen] ""…`}},
		"computed":     {script("tools.exec_command({cmd: `go ${verb}`}); tools.exec_command({cmd: 'go ' + verb})", "ok"), []string{`call exec_command "ok"`, `call exec_command "ok"`}},
		"waited for and polled": {[]string{
			codexTool("1", "exec", test+"text(r.output); if (r.session_id) text(`ID=${r.session_id}`)", quote("Script running with cell ID 4\nOutput:\n")),
			codexTool("2", "wait", `{"cell_id":"4"}`, quote("Script running with cell ID 4\nOutput:\n")),
			codexTool("3", "wait", `{"cell_id":"4"}`, printed("3 ", "ID=77")),
			codexTool("4", "exec", `text(await tools.write_stdin({session_id: 77}))`, printed(`{"exit_code":0,"output":"passed"}`)),
		}, []string{`$ go test -run 'A' [exit 0] "3 passed"`}},
		"still going": {
			[]string{codexTool("1", "exec", test, quote("Script running with cell ID 4\nOutput:\n"))},
			[]string{`$ go test -run 'A' [running] ""…`},
		},
		"a patch and then a test": {
			append(script(`await tools.apply_patch(p); `+test+"text(r.output)", "ok"),
				codexRow("event_msg", `"type":"patch_apply_end","call_id":"exec-1","success":true,"changes":{"/a.go":{"type":"add","content":"x"}}`)),
			[]string{`write /a.go "" "x"`, `$ go test -run 'A' [unseen] "ok"`},
		},
		"a patch that nothing else records": {script(`text(await tools.apply_patch(p))`, "{}"), []string{`call apply_patch "{}"`}},
	})
}

func TestCodexSubagentsRollout(t *testing.T) {
	dir := t.TempDir()
	for name, meta := range map[string]string{"2-t2": `"id":"t2","parent_thread_id":"t1"`, "3-t3": `"id":"t3"`} {
		save(t, filepath.Join(dir, "rollout-"+name+".jsonl"),
			timed(2, codexRow("session_meta", meta)+"\n"+codexTool("1", "exec_command", `{"cmd":"make"}`, chunk("exited with code 0", ""))))
	}
	s := open(t, save(t, filepath.Join(dir, "rollout-1-t1.jsonl"), timed(1, codexMeta+"\n"+
		codexRow("event_msg", `"type":"sub_agent_activity","agent_thread_id":"t2"`))+
		timed(3, codexRow("event_msg", `"type":"agent_message","message":"Built."`))))
	wantStory(t, s.History(), `(sub) $ make [exit 0] ""`, "final Built.")
}
