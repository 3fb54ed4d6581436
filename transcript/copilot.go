package transcript

import (
	"cmp"
	"strings"
)

// copilot reads GitHub Copilot CLI's event files and its headless output. Subagents' rows are among the others.
type copilot struct {
	*reader
	spawned map[string]bool // the calls whose subagents are in the record
}

func isCopilot(row value) bool {
	return row.get("data").opens('{') && hasAnyPrefix(row.get("type").head(), "session.", "user.message", "assistant.", "tool.execution_")
}

func (c *copilot) begin() { c.spawned = map[string]bool{} }

func (c *copilot) row(row value) {
	at, data := c.stamp(row.get("timestamp")), row.get("data")
	at.Agent = cmp.Or(row.get("agentId").str(), data.get("parentToolCallId").str())
	switch string(row.get("type").word()) {
	case "user.message":
		c.heard(at, row, row.get("id"), data.get("content").str())
	case "assistant.message":
		if len(data.get("toolRequests").children()) > 0 {
			c.working(at.Agent)
		}
		c.said(at, row, data.get("messageId"), data.get("content").str())
	case "tool.execution_start":
		c.call(at, data)
	case "tool.execution_complete":
		c.results[data.get("toolCallId").str()] = c.outcome(at, data)
	case "subagent.started":
		c.spawned[data.get("toolCallId").str()] = true
	case "system.notification":
		if kind := data.get("kind"); kind.get("type").is("shell_completed") {
			o := outcome{at: at.Time}
			o.exited(kind.get("exitCode"))
			c.polled(kind.get("shellId").str(), o)
		}
		c.stopped(at.Agent)
	case "hook.start":
		if c.hookAt = cmp.Or(c.hookAt, at.Time); data.get("hookType").is("agentStop") {
			c.stopped(at.Agent)
		}
	case "session.usage_record":
		usage := data.get("usage")
		c.spent(usage.get("model"), usage.sum("inputTokens"), usage.sum("outputTokens"))
	}
}

func (c *copilot) call(at Stamp, data value) {
	id, tool, args := data.get("toolCallId"), data.get("toolName").str(), data.get("arguments")
	o := c.result(id)
	switch c.working(at.Agent); tool {
	case "read_bash", "write_bash", "read_powershell", "write_powershell":
		// A read of a command that has ended repeats all its output.
		if task := args.get("shellId").str(); !o.failed && (!o.ended() || c.polls[task].output == nil) {
			c.polled(task, o)
		}
	case "stop_bash", "stop_powershell":
		if !o.failed {
			c.polled(args.get("shellId").str(), outcome{ending: Interrupted, at: o.at})
		}
	default:
		if !c.spawned[id.str()] {
			c.used(at, tool, args, o)
		}
	}
}

// outcome reads a result. A command that fails is a "success", and a last line in angle brackets tells how it stands.
func (c *copilot) outcome(at Stamp, data value) outcome {
	content := data.get("result").get("content")
	o := outcome{at: at.Time, failed: data.get("success").opens('f'), output: c.lazy(content, func(v value) (string, bool) {
		printed, _ := splitCopilot(v.str())
		return output(printed)
	})}
	word := content.word()
	_, status := splitCopilot(strings.ReplaceAll(string(word[max(0, len(word)-400):]), `\n`, "\n"))
	switch code, ok := numberAfter(status, "exit code "); {
	case ok:
		o.exitedWith(code)
	case strings.Contains(status, "shellId: "):
		o.ending, o.task = Running, strings.TrimRight(between(status, "shellId: ", " "), ">.,")
	case data.get("error").get("code").is("denied") || data.get("error").get("code").is("rejected"):
		o.ending = Refused
	}
	o.exited(data.get("shellExecution").get("exitCode"))
	return o
}

func splitCopilot(text string) (printed, status string) {
	last := strings.LastIndexByte(text, '\n') + 1
	if hasAnyPrefix(text[last:], "<shellId: ", "<command ", "<exited ") {
		return text[:last], text[last:]
	}
	return text, ""
}
