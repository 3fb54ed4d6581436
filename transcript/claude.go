package transcript

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

// claude reads Claude Code's session files and its headless output, which hold the same messages.
type claude struct {
	*reader
	inline    map[string]int        // by the call that spawned a subagent, how many of its calls this record shows
	delegated map[string]delegation // by the same
	reruns    map[string][]*Command // by alias, commands that repeat one not yet met
	aliases   map[string]string     // by call, the alias that its result gave it

	counted   string // the last message whose tokens were counted
	totalled  bool   // a result row gave the tokens
	summary   string // from a result row, in case there are no others
	replied   bool   // there are
	compacted bool   // no reply has been met since a compaction's summary
}

func isClaude(row value) bool {
	switch string(row.get("type").word()) {
	case "user", "assistant":
		return row.get("message").get("content").exists()
	case "system", "result":
		return row.get("subtype").exists() && row.first("sessionId", "session_id").exists()
	case "queue-operation", "progress", "attachment":
		return row.get("sessionId").exists()
	case "file-history-snapshot", "summary":
		return row.first("snapshot", "leafUuid").exists()
	}
	return false
}

func (c *claude) begin() {
	c.inline, c.delegated = map[string]int{}, map[string]delegation{}
	c.reruns, c.aliases = map[string][]*Command{}, map[string]string{}
	if !c.sidechain {
		c.subagents = c.subagentsIn(filepath.Join(c.folder(), "subagents"), "agent-")
	}
}

// folder returns where the client keeps the session's other files.
func (c *claude) folder() string {
	if c.sidechain {
		return filepath.Dir(filepath.Dir(c.path))
	}
	return strings.TrimSuffix(strings.TrimSuffix(c.path, ".gz"), ".jsonl")
}

func (c *claude) row(row value) {
	switch string(row.get("type").word()) {
	case "assistant":
		c.assistant(c.place(row), row, row.get("parent_tool_use_id"))
	case "user":
		c.user(c.place(row), row)
	case "attachment":
		c.attachment(row, row.get("attachment"))
	case "system":
		c.system(row)
	case "progress":
		c.progress(row, row.get("data"))
	case "result":
		c.total(row)
	}
}

func (c *claude) place(row value) Stamp {
	at := c.stamp(row.first("timestamp", "written_at"))
	if dir := row.get("cwd"); dir.exists() && !dir.is(at.Dir) {
		at.Dir = dir.str()
	}
	if parent := row.get("parent_tool_use_id"); parent.exists() || !c.sidechain && row.get("isSidechain").isTrue() {
		at.Agent = cmp.Or(row.first("agent_id", "agentId").str(), parent.str(), "subagent")
	}
	return at
}

func (c *claude) assistant(at Stamp, row, parent value) {
	message := row.get("message")
	id, model, content := message.get("id"), message.get("model"), message.get("content")
	if model.is("<synthetic>") { // the client's own notice, such as an API error
		return
	}
	c.replied, c.compacted = true, false
	if c.prompt == nil && !c.totalled && (!id.exists() || !id.is(c.counted)) {
		c.counted = id.str()
		c.count(model, message.get("usage"))
	} else {
		c.spent(model, 0, 0)
	}
	if content.opens('"') {
		c.saidPart(at, row, id, content.str(), "\n\n")
	}
	for _, block := range slices.Backward(content.children()) {
		switch string(block.get("type").word()) {
		case "text":
			c.saidPart(at, row, id, block.get("text").str(), "\n\n")
		case "tool_use":
			if parent.exists() {
				c.inline[parent.str()]++
			}
			c.call(at, block)
		}
	}
}

func (c *claude) count(model, usage value) {
	c.spent(model, usage.sum("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"), usage.sum("output_tokens"))
}

func (c *claude) user(at Stamp, row value) {
	content, answered := row.get("message").get("content"), false
	for _, block := range content.children() {
		if id := block.get("tool_use_id"); id.exists() {
			c.working(at.Agent)
			c.answer(at, row, block, id.str())
			answered = true
		}
	}
	if answered {
		return
	}
	switch text := strings.TrimSpace(content.text()); {
	case hasAnyPrefix(text, "Stop hook feedback", "SubagentStop hook feedback") || row.first("hookFeedback", "hook_feedback").exists():
		c.woken(at.Agent)
	case row.get("isCompactSummary").isTrue() || strings.HasPrefix(text, "This session is being continued from a previous"):
		c.compacted = true
	case strings.HasPrefix(text, "<task-notification>"):
		c.woken(at.Agent)
		c.notifications(at, text)
	case isFromTeammate(text):
		c.woken(at.Agent)
		c.gap(at, unseenTeammate)
	case strings.HasPrefix(text, "[Request interrupted by user"):
		c.working(at.Agent)
	case strings.HasPrefix(text, "<bash-stdout>"): // the person's own command, typed after a "!"
		c.results["!"] = outcome{at: at.Time, output: c.lazy(content, func(v value) (string, bool) {
			return output(element(v.text(), "bash-stdout") + element(v.text(), "bash-stderr"))
		})}
	case strings.HasPrefix(text, "<bash-input>"):
		c.emit(c.results["!"].command(at, element(text, "bash-input")))
		delete(c.results, "!")
	case row.first("isMeta", "isSynthetic").isTrue() || hasAnyPrefix(text, "<command-name>", "<local-command-"):
		c.stopped(at.Agent)
	default:
		c.asked(at, row, row.get("uuid"), text)
	}
}

const unseenTeammate = "a teammate's work is not in the transcript"

func isFromTeammate(text string) bool {
	return containsAny(text[:min(len(text), 200)], "<teammate-message", "<agent-message")
}

func (c *claude) attachment(row, attachment value) {
	switch string(attachment.get("type").word()) {
	case "queued_command":
		text := attachment.get("prompt").text()
		if c.notifications(c.place(row), text); isFromTeammate(text) {
			c.gap(c.place(row), unseenTeammate)
		}
	case "hook_additional_context", "hook_blocking_error":
		if event := attachment.get("hookEvent"); event.is("Stop") || event.is("SubagentStop") {
			c.woken(c.place(row).Agent)
		}
	}
}

func (c *claude) system(row value) {
	switch string(row.get("subtype").word()) {
	case "init", "stop_hook_summary", "turn_duration":
		c.stopped(c.place(row).Agent)
	case "compact_boundary":
		c.compacted = true
	case "task_notification":
		c.taskEnded(c.place(row), row.get("task_id").str(), row.get("status").str(), row.get("summary").str())
	}
}

// progress reads the copy of a subagent's row that some versions put in the parent's file.
func (c *claude) progress(row, data value) {
	agent, inner := data.get("agentId").str(), data.get("message")
	if !data.get("type").is("agent_progress") || agent == "" || c.hasSubagent(agent) {
		return
	}
	at := c.place(row)
	if at.Agent = agent; inner.get("type").is("assistant") {
		c.assistant(at, inner, row.get("parentToolUseID"))
	} else {
		c.user(at, inner)
	}
}

// total reads the row that ends a headless turn. The other rows' token counts are unfinished there.
func (c *claude) total(row value) {
	c.totalled = true
	c.count(value{}, row.get("usage"))
	if c.summary == "" && !row.get("is_error").isTrue() {
		c.summary = row.get("result").str()
	}
}

func (c *claude) finish() {
	at := Stamp{Time: c.start, Dir: c.dir, Agent: c.agent}
	switch {
	case !c.replied && c.totalled:
		c.said(at, value{}, value{}, c.summary)
		c.gap(at, noToolCalls)
	case c.compacted:
		c.gap(at, earlierHistory)
	}
}
