package transcript

import "slices"

// codexStream reads the output of `codex exec --json`, which has no prompts, times or folders.
type codexStream struct {
	*reader
	seen map[string]bool // items, which are told when they start and again when they end
}

func isCodexStream(row value) bool {
	switch string(row.get("type").word()) {
	case "thread.started":
		return row.get("thread_id").exists()
	case "item.started", "item.completed":
		return row.get("item").get("type").exists()
	}
	return false
}

func (c *codexStream) begin() { c.seen = map[string]bool{} }

func (c *codexStream) row(row value) {
	item, at := row.get("item"), c.stamp(value{})
	switch id := item.get("id").str(); {
	case row.get("type").is("turn.completed"):
		clear(c.seen)
		c.stopped("")
		c.spent(value{}, row.get("usage").sum("input_tokens"), row.get("usage").sum("output_tokens"))
	case item.exists() && !c.seen[id]:
		c.seen[id] = id != ""
		c.item(at, row, item)
	}
}

func (c *codexStream) item(at Stamp, row, item value) {
	switch string(item.get("type").word()) {
	case "agent_message":
		c.said(at, row, item.get("id"), item.get("text").str())
	case "command_execution":
		o := outcome{output: c.output(item.get("aggregated_output"))}
		switch o.exited(item.get("exit_code")); string(item.get("status").word()) {
		case "in_progress":
			o.ending, o.output = Running, partial(o.output)
		case "declined":
			o.ending = Refused
		}
		c.working("")
		c.emit(o.command(at, unwrap(item.get("command").str())))
	case "file_change":
		c.working("")
		for _, change := range slices.Backward(item.get("changes").children()) {
			c.emit(&Edit{
				Stamp: at, Path: change.get("path").str(), Op: codexOp(change.get("kind")), Failed: item.get("status").is("failed"),
				Change: func() (before, after string) { return "", "" },
			})
		}
	case "mcp_tool_call":
		c.used(at, "mcp__"+item.get("server").str()+"__"+item.get("tool").str(), value{}, outcome{output: c.output(item.get("result").get("content"))})
	case "collab_tool_call":
		c.used(at, "spawn_agent", value{}, outcome{})
	}
}
