package transcript

import (
	"cmp"
	"path/filepath"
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
	return row.get("record_type").is("state")
}

func (c *codexRollout) begin() { c.exact, c.cells = map[string]outcome{}, map[string]cell{} }

func (c *codexRollout) row(row value) {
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
	default: // the first versions wrote responses bare, and no events
		c.response(c.stamp(value{}), row, row)
	}
}

func (c *codexRollout) count(usage value) {
	c.spent(value{}, usage.sum("input_tokens"), usage.sum("output_tokens"))
}

func (c *codexRollout) response(at Stamp, row, payload value) {
	switch string(payload.get("type").word()) {
	case "message":
		switch role, text := payload.get("role"), payload.get("content").text(); {
		case role.is("assistant") && !c.compacted:
			c.message(at, row, payload, text)
		case role.is("user") && strings.HasPrefix(text, "<hook_prompt"):
			c.woken(at.Agent)
		case role.is("user") && row == payload && !strings.HasPrefix(text, "<"):
			c.asked(at, row, value{}, text)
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
	if c.flushScripted(Stamp{}); c.compacted || c.forked {
		c.gap(Stamp{Time: c.start, Dir: c.dir, Agent: c.agent}, earlierHistory)
	}
}
