package transcript

import (
	"strconv"
	"strings"
)

// A scriptCall is a use of `tools.NAME({...})`.
type scriptCall struct {
	tool         string
	command, dir string // of exec_command, if they are literals
	task         string // of write_stdin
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
