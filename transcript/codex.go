package transcript

import (
	"bytes"
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// codexRollout reads Codex's session files. They tell most things twice: as the model saw them, in
// "response_item" rows, and, depending on version and history mode, more exactly in "event_msg" rows.
type codexRollout struct {
	*reader
	exact    map[string]outcome // by call, what an event says of a command
	scripted []Event            // what scripts not yet met did
	cells    map[string]cell    // by call or by cell, what scripts not yet met printed

	searched  bool  // for subagents' files
	recorded  bool  // a row gave the turn's total of tokens
	lastTotal int64 // of the token count last met, which may be repeated
	compacted bool  // the next message is a compaction's summary
}

func isCodexRollout(row value) bool {
	switch string(row.get("type").word()) {
	case "session_meta", "response_item", "event_msg", "turn_context":
		return row.get("payload").opens('{')
	}
	return false
}

func (c *codexRollout) row(row value) {
	if c.exact == nil {
		c.exact, c.cells = map[string]outcome{}, map[string]cell{}
	}
	payload := row.get("payload")
	switch string(row.get("type").word()) {
	case "response_item":
		c.response(c.stamp(row.get("timestamp")), row, payload)
	case "event_msg":
		c.unresolved = 0
		c.event(c.stamp(row.get("timestamp")), row, payload)
	case "compacted":
		c.compacted = true
	case "turn_context":
		if c.prompt == nil || c.unresolved > 0 {
			c.usage.Model, c.unresolved = payload.get("model").str(), 0
		}
	case "token_usage_record":
		if c.prompt == nil && !c.recorded {
			c.recorded, c.usage.Input, c.usage.Output = true, 0, 0
			c.count(payload.get("turn_token_usage"))
		}
	}
}

func (c *codexRollout) count(usage value) {
	c.spent(value{}, usage.sum("input_tokens"), usage.sum("output_tokens"))
}

func (c *codexRollout) response(at Stamp, row, payload value) {
	switch string(payload.get("type").word()) {
	case "message":
		content := payload.get("content")
		if role := payload.get("role"); role.is("assistant") && !c.compacted {
			c.message(at, row, payload, content.text())
		} else if role.is("user") && strings.HasPrefix(content.text(), "<hook_prompt") {
			c.woken(at.Agent)
		}
	case "function_call", "custom_tool_call", "local_shell_call":
		c.compacted = false
		c.call(at, payload)
	case "function_call_output", "custom_tool_call_output":
		c.working(at.Agent)
		c.answer(at, payload.get("call_id").str(), payload.get("output"))
	case "agent_message":
		c.delegated(at, "")
	}
}

// message notes what the agent said, once, under the id of the first row that tells it.
func (c *codexRollout) message(at Stamp, row, body value, text string) {
	if d := c.draft; d != nil && d.Text == plain(text) {
		d.ID, d.Stamp, d.offset = identify(row, body.get("id")), at, row.span().offset
		return
	}
	c.said(at, row, body.get("id"), text)
}

func (c *codexRollout) event(at Stamp, row, payload value) {
	body := cmp.Or(payload.get("item"), payload)
	if body != payload && !payload.get("type").is("item_completed") {
		return
	}
	switch string(body.get("type").word()) {
	case "user_message", "UserMessage":
		c.compacted = false
		if c.flushScripted(Stamp{}); c.prompt == nil {
			c.unresolved = 1 // the turn's model is named just before its prompt
		}
		c.asked(at, row, body.get("id"), body.first("message", "content").text())
	case "agent_message", "AgentMessage":
		c.compacted = false
		c.message(at, row, body, body.first("message", "content").text())
	case "HookPrompt":
		c.woken(at.Agent)
	case "task_complete":
		c.stopped(at.Agent)
	case "turn_aborted":
		c.working(at.Agent)
	case "exec_command_end", "CommandExecution":
		c.executed(at, payload, body)
	case "patch_apply_end", "FileChange":
		c.changed(at, payload, body)
	case "sub_agent_activity", "SubAgentActivity":
		c.delegated(at, body.get("agent_thread_id").str())
	case "token_count":
		c.tokens(body.get("info"))
	}
}

// tokens reads one response's count, which may be told more than once.
func (c *codexRollout) tokens(info value) {
	if total := info.get("total_token_usage").sum("total_tokens"); !c.recorded && total != c.lastTotal {
		c.lastTotal = total
		c.count(info.get("last_token_usage"))
	}
}

// executed reads the exact account of a command, which is written when it ends.
func (c *codexRollout) executed(at Stamp, payload, body value) {
	o := outcome{at: at.Time, output: c.output(body.get("aggregated_output"))}
	if o.exited(body.get("exit_code")); body.get("status").is("declined") {
		o.ending = Refused
	}
	id := body.first("call_id", "id").str()
	if !isScripted(id) && !body.get("source").is("user_shell") {
		c.exact[id] = o
		return
	}
	at = at.in(fromFileURL(body.get("cwd").str()))
	at.Time = cmp.Or(payload.get("started_at_ms").time(), at.Time)
	c.scripted = append(c.scripted, o.command(at, scriptOf(body.get("command"))))
}

// changed reads the exact account of a patch, which is needed only if a script applied it.
func (c *codexRollout) changed(at Stamp, payload, body value) {
	if !isScripted(body.first("call_id", "id").str()) {
		return
	}
	at.Time = cmp.Or(payload.get("started_at_ms").time(), at.Time)
	failed := body.get("success").opens('f') || body.get("status").is("failed") || body.get("status").is("declined")
	for path, change := range body.get("changes").members() {
		place := change.span()
		edit := &Edit{Stamp: at, Path: resolve(at.Dir, path), Op: codexOp(change.get("type")), Failed: failed}
		if to := change.get("move_path").str(); to != "" {
			edit.From, edit.Path = edit.Path, resolve(at.Dir, to)
		}
		edit.Change = func() (before, after string) {
			change := c.load(place)
			if edit.Op == Write {
				return "", change.get("content").str()
			}
			return sides(slices.Collect(strings.Lines(change.get("unified_diff").str())))
		}
		c.scripted = append(c.scripted, edit)
	}
}

func codexOp(kind value) Op {
	switch {
	case kind.is("add"):
		return Write
	case kind.is("delete"):
		return Delete
	}
	return Modify
}

func (c *codexRollout) call(at Stamp, payload value) {
	c.working(at.Agent)
	id, tool := payload.get("call_id"), payload.get("name").str()
	o, args := c.result(id), cmp.Or(payload.get("action"), parseText(payload.get("arguments").str()))
	switch tool {
	case "exec_command", "shell_command", "shell", "container.exec", "":
		at = at.in(args.first("workdir", "working_directory").str())
		o = c.followed(o)
		if exact, ok := c.exact[id.str()]; ok {
			o = exact
			delete(c.exact, id.str())
		}
		if script := codexScript(payload); hasAnyPrefix(script, "apply_patch", "applypatch") {
			c.patched(at, payload, o.failed, codexScript)
		} else {
			c.emit(o.command(at, script))
		}
	case "write_stdin":
		if o.ending != Refused {
			c.polled(args.get("session_id").str(), o)
		}
	case "apply_patch":
		c.patched(at, payload, o.failed, func(payload value) string {
			return payload.get("input").str() + parseText(payload.get("arguments").str()).get("input").str()
		})
	case "exec":
		c.script(at, payload.get("input").str(), c.takeCell(id.str()))
	case "wait":
		c.cells[args.get("cell_id").str()] = c.takeCell(id.str())
	default:
		if roleOf(tool) == delegate {
			c.delegated(at, "")
		} else if roleOf(tool) != passive {
			c.emit(&Call{at, tool, o.text()})
		}
	}
}

func codexScript(payload value) string {
	return scriptOf(cmp.Or(payload.get("action"), parseText(payload.get("arguments").str())).first("cmd", "command"))
}

// answer reads a tool's result as the model saw it: header lines and then the output, or the same as JSON.
func (c *codexRollout) answer(at Stamp, id string, result value) {
	o := outcome{at: at.Time, output: c.lazy(result, codexOutput)}
	header, _, ok := bytes.Cut(result.word(), []byte(`\nOutput:\n`))
	switch head := result.head(); {
	case c.noteCell(at, id, result):
	case strings.HasPrefix(head, `{\"output\":`):
		o.exited(parseText(result.str()).get("metadata").get("exit_code"))
	case ok:
		o.readHeader(string(header))
	case strings.HasPrefix(head, "aborted"):
		o.ending = Interrupted
	case containsAny(head, "Sandbox(Denied", "failed in sandbox"):
		o.failed = true
	case containsAny(head, "rejected", " failed", "failed to parse"):
		o.ending = Refused
	}
	o.failed = o.failed || o.exit != 0 || o.ending == Refused || o.ending == Interrupted
	c.results[id] = o
}

func (o *outcome) readHeader(header string) {
	if task, ok := numberAfter(header, `\nProcess running with session ID `); ok {
		o.ending, o.task = Running, strconv.Itoa(task)
	} else if code, ok := numberAfter(header, `\nProcess exited with code `); ok {
		o.exitedWith(code)
	} else if code, ok := numberAfter(header, "Exit code: "); ok {
		o.exitedWith(code)
	}
}

func codexOutput(result value) (string, bool) {
	text := result.text()
	if strings.HasPrefix(text, `{"output":`) {
		return output(parseText(text).get("output").str())
	}
	header, body, ok := strings.Cut(text, "\nOutput:\n")
	if !ok {
		return output(text)
	}
	body, whole := output(body)
	return body, whole && !strings.Contains(header, "Total output lines: ")
}

// delegated notes a sign of a subagent, whose id may be unknown. Its rollout is among the later ones of that day.
// One that was forked repeats its parent's history, and is left out.
func (c *codexRollout) delegated(at Stamp, thread string) {
	if !c.searched {
		c.searched = true
		for _, sub := range c.subagentsIn(filepath.Dir(c.path), "rollout-") {
			if filepath.Base(sub.path) <= filepath.Base(c.path) {
				continue
			}
			if s, err := Open(sub.path); err == nil {
				if sub.name = s.ID; s.main.parent == c.id && !s.main.forked {
					c.subagents = append(c.subagents, sub)
				}
				s.Close()
			}
		}
	}
	if len(c.subagents) == 0 || thread != "" && !c.hasSubagent(thread) {
		c.gap(at, unseenSubagent)
	}
}

func (c *codexRollout) finish() {
	if c.flushScripted(Stamp{}); c.compacted {
		c.gap(Stamp{Time: c.start, Dir: c.dir, Agent: c.agent}, earlierHistory)
	}
}

// fromFileURL returns the path in a file: URL, and anything else as it is.
func fromFileURL(text string) string {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "file" {
		return text
	}
	if len(u.Path) > 2 && u.Path[2] == ':' { // /C:/work
		return u.Path[1:]
	}
	return u.Path
}
