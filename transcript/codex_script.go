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
	parts   []cellPart
	running string // its id, if it had not ended
	at      time.Time
}

// A cellPart is one thing that a script printed. Events keep only its loader.
type cellPart struct {
	text string
	load Text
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
		printed.parts = append(printed.parts, cellPart{body, c.lazy(first, codexOutput)})
	}
	for _, part := range rest {
		printed.parts = append(printed.parts, cellPart{part.get("text").str(), c.output(part.get("text"))})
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

func (c *codexRollout) script(at Stamp, source string, printed cell) {
	calls := scriptCalls(source)
	for _, e := range c.scripted {
		if command, ok := e.(*Command); ok && !command.Time.Before(at.Time) {
			calls = slices.DeleteFunc(calls, func(call scriptCall) bool {
				return call.tool == "exec_command" && (call.command == command.Script || call.command == "")
			})
		}
	}
	outcomes, recorded := printed.outcomes(source, calls), len(c.scripted) > 0
	for i, call := range slices.Backward(calls) {
		switch o := outcomes[i]; {
		case call.tool == "apply_patch" && recorded:
			c.flushScripted(at)
		case call.tool == "write_stdin":
			c.polled(call.task, o)
		case call.command != "":
			c.emit(c.followed(o).command(at.in(call.dir), call.command))
		case roleOf(call.tool) == delegate:
			c.delegated(at, "")
		case roleOf(call.tool) != passive:
			c.emit(&Call{at, call.tool, printed.all().text()})
		}
	}
	c.flushScripted(at)
}

// all returns everything that a script printed.
func (p cell) all() (o outcome) {
	for _, part := range p.parts {
		o.output = joined(o.output, part.load)
	}
	return o
}

// outcomes shares out what a script printed among its calls. Where that is unclear they show nothing.
func (p cell) outcomes(source string, calls []scriptCall) []outcome {
	results := p.results(source)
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

// results returns the commands' results among what a script printed: whole, or as an output and maybe a status.
func (p cell) results(source string) (results []outcome) {
	for _, part := range p.parts {
		o, result := outcome{at: p.at, output: part.load}, parseText(part.text)
		switch {
		case result.get("output").opens('"') && result.first("exit_code", "session_id").exists():
			if o.exited(result.get("exit_code")); !o.ended() {
				o.ending, o.task = Running, result.get("session_id").str()
			}
			o.output = outputMember(part.load)
			results = append(results, o)
		case len(results) > 0 && results[len(results)-1].readStatus(source, part.text):
		case part.text == "{}" || isLabel(source, part.text): // a patch's result, or the script's own words
		default:
			results = append(results, o)
		}
	}
	return results
}

func outputMember(result Text) Text {
	return func() (string, bool) {
		text, whole := result()
		return plain(parseText(text).get("output").str()), whole
	}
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
