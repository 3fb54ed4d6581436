package transcript

import (
	"bytes"
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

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
	case containsAny(head, "rejected", "failed"):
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
