package transcript

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// In "code mode" Codex's model calls its tools from JavaScript, and sees only what the script prints.
// Newer rollouts record each command apart. For older ones the commands are taken from the script's
// string literals, and their results from what it printed, as far as that can be done without guessing.

// isScripted reports whether an id is that of a call made by a script.
func isScripted(id string) bool { return strings.HasPrefix(id, "exec-") }

// A cell is what a script printed, perhaps over several waits.
type cell struct {
	parts   []string
	running string // its id, if it had not ended
	at      time.Time
}

// noteCell reports whether a result is a script's, and keeps it if so.
func (c *codexRollout) noteCell(at Stamp, id string, result value) bool {
	first, rest := result, []value(nil)
	if parts := result.children(); len(parts) > 0 {
		first, rest = parts[0].get("text"), parts[1:]
	}
	if !strings.HasPrefix(first.head(), "Script ") {
		return false
	}
	header, body, _ := strings.Cut(first.str(), "\nOutput:\n")
	printed := cell{running: between(header, "running with cell ID ", "\n"), at: at.Time}
	if body != "" {
		printed.parts = append(printed.parts, body)
	}
	for _, part := range rest {
		printed.parts = append(printed.parts, part.get("text").str())
	}
	c.cells[id] = printed
	return true
}

// takeCell returns what a call printed, with what later waits for the same script did.
func (c *codexRollout) takeCell(id string) cell {
	printed := c.cells[id]
	delete(c.cells, id)
	if later, ok := c.cells[printed.running]; ok {
		delete(c.cells, printed.running)
		later.parts = append(printed.parts, later.parts...)
		return later
	}
	return printed
}

// flushScripted emits what was recorded apart and began since the given time.
func (c *codexRollout) flushScripted(since Stamp) {
	slices.SortStableFunc(c.scripted, func(a, b Event) int { return b.When().Time.Compare(a.When().Time) })
	for len(c.scripted) > 0 && !c.scripted[0].When().Time.Before(since.Time) {
		c.emit(c.scripted[0])
		c.scripted = c.scripted[1:]
	}
}

// A scriptCall is a use of `tools.NAME({...})`.
type scriptCall struct {
	tool         string
	command, dir string // of exec_command, if they are literals
	task         string // of write_stdin
}

func (c *codexRollout) script(at Stamp, source string, printed cell) {
	calls := scriptCalls(source)
	for _, e := range c.scripted {
		if command, ok := e.(*Command); ok && !command.Time.Before(at.Time) {
			calls = slices.DeleteFunc(calls, func(call scriptCall) bool {
				return call.tool == "exec_command" && (call.command == command.Script || call.command == "")
			})
		}
	}
	outcomes := printed.outcomes(source, calls)
	for i, call := range slices.Backward(calls) {
		switch o := outcomes[i]; {
		case call.tool == "apply_patch":
			c.flushScripted(at)
		case call.tool == "write_stdin":
			c.polled(call.task, o)
		case call.command != "":
			c.emit(c.followed(o).command(at.in(call.dir), call.command))
		case roleOf(call.tool) == delegate:
			c.delegated(at, "")
		case roleOf(call.tool) != passive:
			c.emit(&Call{at, call.tool, printed.text()})
		}
	}
	c.flushScripted(at)
}

func (p cell) text() Text {
	return func() (string, bool) { return output(strings.Join(p.parts, "\n")) }
}

// outcomes shares out what a script printed among its calls. Where that is unclear they show nothing.
func (p cell) outcomes(source string, calls []scriptCall) []outcome {
	var results []outcome
	for _, part := range p.parts {
		last := len(results) - 1
		result := parseText(part)
		switch {
		case result.get("output").opens('"') && result.first("exit_code", "session_id").exists():
			o := p.printed(result.get("output").str())
			if o.exited(result.get("exit_code")); !o.ended() {
				o.ending, o.task = Running, result.get("session_id").str()
			}
			results = append(results, o)
		case last >= 0 && results[last].readStatus(source, part):
		case part == "{}" || isLabel(source, part): // a patch's result, or the script's own words
		default:
			results = append(results, p.printed(part))
		}
	}
	var runs []int
	for i, call := range calls {
		if call.tool != "apply_patch" {
			runs = append(runs, i)
		}
	}
	outcomes := make([]outcome, len(calls))
	for n, i := range runs {
		switch {
		case len(results) == len(runs):
			outcomes[i] = results[n]
		case p.running != "":
			outcomes[i].ending = Running
		}
	}
	return outcomes
}

func (p cell) printed(text string) outcome {
	return outcome{at: p.at, output: func() (string, bool) { return output(text) }}
}

// isLabel reports whether a short line that a script printed is in its source, but for a closing number.
func isLabel(source, part string) bool {
	label, _, _ := strings.Cut(strings.TrimSpace(part), "\n")
	if label != strings.TrimSpace(part) || label == "" {
		return false
	}
	if i := strings.IndexAny(label, "0123456789"); i > 0 && strings.Contains(source, "`"+label[:i]+"${") {
		return true
	}
	return containsAny(source, `text("`+label, "text('"+label, "text(`"+label)
}

// readStatus reads a line such as "exit=0", if the script prints just such a line from a result's field.
func (o *outcome) readStatus(source, line string) bool {
	label := strings.TrimRight(strings.TrimSuffix(line, "undefined"), "-0123456789")
	if label == "" || len(label) > 40 {
		return false
	}
	field := cmp.Or(between(source, label+"${", "}"), between(strings.ReplaceAll(source, `" +`, `"+`), label+`"+`, ")"))
	number, err := strconv.Atoi(line[len(label):])
	switch {
	case strings.HasSuffix(field, ".exit_code"):
		if err == nil {
			o.exitedWith(number)
		}
	case strings.HasSuffix(field, ".session_id"):
		if err == nil {
			o.ending, o.task = Running, line[len(label):]
		}
	default:
		return false
	}
	return true
}

// scriptCalls lists the tools that a script calls, in the order of its source.
func scriptCalls(source string) (calls []scriptCall) {
	for i := 0; i < len(source); {
		rest, last := source[i:], len(calls)-1
		word := rest[:len(rest)-len(strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyz_.0123456789"))]
		size := max(len(word), 1)
		if isQuote(rest[0]) {
			word, size = jsString(rest)
		} else if tool, ok := strings.CutPrefix(word, "tools."); ok {
			calls = append(calls, scriptCall{tool: tool})
		}
		i += size
		if after, isKey := strings.CutPrefix(source[i:], ":"); isKey && last >= 0 {
			calls[last].set(word, strings.TrimSpace(after))
		}
	}
	return calls
}

// set takes an argument from the source that follows its key, if that is a literal.
func (call *scriptCall) set(key, source string) {
	text := source[:len(source)-len(strings.TrimLeft(source, "0123456789"))]
	size := len(text)
	if source != "" && isQuote(source[0]) {
		text, size = jsString(source)
	}
	if !hasAnyPrefix(strings.TrimSpace(source[size:]), ",", "}") {
		return
	}
	switch {
	case key == "cmd" && call.tool == "exec_command":
		call.command = text
	case key == "workdir":
		call.dir = text
	case key == "session_id":
		call.task = text
	}
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }

// jsString returns the value and length of the literal that source starts with. A template with holes has no value.
func jsString(source string) (string, int) {
	var text strings.Builder
	quote, holes := source[0], false
	for i := 1; i < len(source); i++ {
		switch c := source[i]; {
		case c == quote && holes:
			return "", i + 1
		case c == quote:
			return text.String(), i + 1
		case c == '\\' && i+1 < len(source):
			r, _, tail, err := strconv.UnquoteChar(source[i:], 0)
			if err != nil { // a character that needed no escape, or a quote
				text.WriteByte(source[i+1])
				i++
			} else {
				text.WriteRune(r)
				i = len(source) - len(tail) - 1
			}
		default:
			holes = holes || quote == '`' && strings.HasPrefix(source[i:], "${")
			text.WriteByte(c)
		}
	}
	return "", len(source)
}
