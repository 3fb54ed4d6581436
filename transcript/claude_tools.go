package transcript

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// A delegation is what a result says of the subagent that produced it.
type delegation struct {
	agent    string
	calls    int  // how many it made; 0 if not told
	harmless bool // it ran nothing and changed nothing
}

func (c *claude) call(at Stamp, block value) {
	id, tool, args := block.get("id"), block.get("name").str(), block.get("input")
	o := c.result(id)
	if d, ok := c.delegated[string(id.word())]; ok || roleOf(tool) == delegate {
		c.working(at.Agent)
		if shown := c.inline[id.str()]; o.ending != Refused && !d.harmless && !c.hasSubagent(d.agent) && shown < max(d.calls, 1) {
			c.gap(at, unseenSubagent)
		}
		return
	}
	c.peeked(args.first("file_path", "command"), o)
	if c.used(at, tool, args, o); roleOf(tool) == runsShell {
		c.repeat(c.events[len(c.events)-1].(*Command), args.get("rerun").str(), c.aliases[string(id.word())])
	}
}

// repeat resolves the aliases by which some versions let the agent run an earlier command again.
func (c *claude) repeat(command *Command, repeats, alias string) {
	waiting := c.reruns[alias]
	delete(c.reruns, alias)
	if command.Script == "" && repeats != "" {
		c.reruns[repeats] = append(append(c.reruns[repeats], waiting...), command)
	} else {
		for _, later := range waiting {
			later.Script = command.Script
		}
	}
	c.unresolved = len(c.reruns)
}

// peeked takes a look at a background task's output file as that task's output, for want of a better one.
func (c *claude) peeked(target value, o outcome) {
	before, _, ok := bytes.Cut(target.word(), []byte(".output"))
	if !ok || o.failed {
		return
	}
	task := string(before[bytes.LastIndexAny(before, `/\`)+1:])
	if later := c.polls[task]; later.output == nil {
		later.output = partial(o.output)
		later.ending = cmp.Or(later.ending, Running)
		c.polls[task] = later
	}
}

// answer notes a tool's result. The details that the client keeps beside it are absent from some subagents' rows.
func (c *claude) answer(at Stamp, row, block value, id string) {
	content, details := block.get("content"), row.first("toolUseResult", "tool_use_result")
	if content.opens('[') && len(content.children()) > 0 {
		content = content.children()[0].get("text")
	}
	o := outcome{at: at.Time, failed: block.get("is_error").isTrue(), output: c.lazy(row, func(row value) (string, bool) { return c.printed(row, id) })}
	switch task := backgroundTask(content, details); {
	case o.failed:
		o.ending, o.exit = claudeFailure(content.head(), row.get("toolDenialKind").exists())
	case task != "":
		o.ending, o.task = Running, task
	case details.get("interrupted").isTrue():
		o.ending = Interrupted
	case details.get("returnCodeInterpretation").exists(): // as for grep or diff, where 1 is no error
		o.exitedWith(1)
	default:
		o.exitedWith(0)
		o.existed = details.get("type").is("update")
		c.reported(at, details)
	}
	if agent := details.get("agentId"); agent.exists() {
		stats := details.get("toolStats")
		c.delegated[id] = delegation{
			agent: agent.str(), calls: int(details.sum("totalToolUseCount")),
			harmless: stats.exists() && stats.sum("bashCount", "editFileCount", "otherToolCount") == 0,
		}
	}
	if c.unresolved > 0 {
		c.aliases[id] = between(content.str(), "[rerun: ", "]")
	}
	c.results[id] = o
}

// backgroundTask returns the id under which a command goes on running, if it does.
func backgroundTask(content, details value) string {
	if id := details.get("backgroundTaskId").str(); id != "" || !bytes.HasPrefix(content.word(), []byte("Command ")) {
		return id
	}
	for _, lead := range []string{"running in background with ID: ", "backgrounded by user with ID: ", "moved to the background (ID: "} {
		if _, rest, ok := bytes.Cut(content.word(), []byte(lead)); ok {
			id, _, _ := bytes.Cut(rest, []byte("."))
			return strings.TrimSuffix(string(id), ")")
		}
	}
	return ""
}

func claudeFailure(head string, denied bool) (Ending, int) {
	code, exited := numberAfter(between(head, "", `\n`), "Exit code ")
	switch {
	case containsAny(`\n`+head, `\nCommand timed out`, `\n[Request interrupted`, `\nCommand was aborted`):
		return Interrupted, 0
	case exited:
		return Exited, code
	case denied || hasAnyPrefix(head, "<tool_use_error>", "The user doesn't want", "Permission ", "Claude requested", "This command", "Hook ", "PreToolUse"):
		return Refused, 0
	}
	return Unseen, 0
}

// reported notes what the result of TaskOutput, BashOutput or TaskStop says of a background task.
func (c *claude) reported(at Stamp, details value) {
	report := cmp.Or(details.get("task"), details)
	task := report.first("task_id", "shellId", "shell_id").str()
	if task == "" {
		return
	}
	if kind := report.get("task_type"); kind.exists() && !kind.is("local_bash") && !c.hasSubagent(task) {
		c.gap(at, unseenSubagent)
	}
	o := outcome{ending: Running, at: at.Time}
	if report.get("status").is("killed") || report.get("message").exists() {
		o.ending = Interrupted
	} else {
		o.exited(report.get("exitCode"))
	}
	if all := report.get("output"); all.exists() && c.polls[task].output == nil {
		o.output = c.output(all)
	} else if report.get("stdout").exists() {
		o.output = c.lazy(report, func(v value) (string, bool) { return output(streams(v) + "\n") })
	}
	c.polled(task, o)
}

func (c *claude) notifications(at Stamp, text string) {
	for _, note := range strings.Split(text, "<task-notification>")[1:] {
		task := element(note, "task-id")
		if !c.taskEnded(at, task, element(note, "status"), element(note, "summary")) && !c.hasSubagent(task) {
			c.gap(at, unseenSubagent)
		}
	}
}

// taskEnded notes the end of a background task, and reports whether that was a command.
func (c *claude) taskEnded(at Stamp, task, status, summary string) bool {
	if !strings.HasPrefix(summary, "Background command") {
		return false
	}
	o := outcome{at: at.Time}
	switch code, ok := numberAfter(summary, "exit code "); {
	case status == "killed" || status == "stopped":
		o.ending = Interrupted
	case ok:
		o.exitedWith(code)
	case status == "completed":
		o.exitedWith(0)
	}
	c.polled(task, o)
	return true
}

// printed returns what a call's tool printed, without the client's remarks.
func (c *claude) printed(row value, id string) (string, bool) {
	var text string
	for _, block := range row.get("message").get("content").children() {
		if block.get("tool_use_id").str() == id {
			text = block.get("content").text()
		}
	}
	details := row.first("toolUseResult", "tool_use_result")
	switch {
	case strings.HasPrefix(text, "<persisted-output>"):
		if saved, ok := c.saved(between(text, "saved to: ", "\n")); ok {
			return plain(saved), true
		}
		return plain(cmp.Or(details.get("stdout").str(), between(text, "):\n", "</persisted-output>"))), false
	case details.first("backgroundTaskId", "tokenSaverOutput", "staleReadFileStateHint").exists():
		text = streams(details)
	case details.get("file").get("content").exists():
		text = details.get("file").get("content").str()
	case hasAnyPrefix(text, "Command running in background", "(Bash completed with no output)"):
		text = ""
	case strings.HasPrefix(text, "Exit code "):
		_, text, _ = strings.Cut(text, "\n")
	}
	for _, remark := range []string{"[rerun: ", "Shell cwd was reset to "} {
		if last := strings.LastIndexByte(text, '\n') + 1; strings.HasPrefix(text[last:], remark) {
			text = strings.TrimSuffix(text[:last], "\n")
		}
	}
	return output(text)
}

func streams(v value) string {
	return strings.Trim(v.get("stdout").str()+"\n"+v.get("stderr").str(), "\n")
}

// saved returns a long output from the session's own folder, wherever the row says that it is.
func (c *claude) saved(path string) (string, bool) {
	path = filepath.Join(c.folder(), "tool-results", path[strings.LastIndexAny(path, `/\`)+1:])
	if info, err := os.Lstat(path); c.path == "" || err != nil || !info.Mode().IsRegular() || info.Size() > MaxLine {
		return "", false
	}
	data, err := os.ReadFile(path)
	return string(data), err == nil
}
