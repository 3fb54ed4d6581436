package transcript

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

// geminiSession reads Gemini CLI's session files: one object with all messages, or a row for each change to one.
// What is rewound or patched only leaves the model's memory: it was still done, and its first record is the fuller one.
type geminiSession struct {
	*reader
	seen    map[string]bool // messages, of which the last version counts
	copying bool            // these rows repeat a history that the client has compressed
}

func isGeminiSession(row value) bool {
	return row.get("projectHash").exists() && row.get("sessionId").exists() || row.get("type").is("gemini") && row.get("id").exists()
}

func (g *geminiSession) begin() {
	if g.seen = map[string]bool{}; g.id != "" && !strings.ContainsAny(g.id, `./\:`) {
		g.subagents = g.subagentsIn(filepath.Join(filepath.Dir(g.path), g.id), "")
	}
}

func (g *geminiSession) row(row value) {
	// The copies have new ids and no model, and come in one run before the patch that removes their originals.
	if g.copying && row.get("id").exists() && !row.get("model").exists() {
		return
	}
	g.copying = row.get("$patch").get("removeIds").exists()
	if row.get("$rewindTo").exists() {
		g.woken(g.agent)
		g.gap(g.stamp(value{}), "the session was rewound, which may have undone edits")
	}
	for _, message := range slices.Backward(append(cmp.Or(row.get("$set"), row).get("messages").children(), row)) {
		if id := message.get("id").str(); id != "" && !g.seen[id] {
			g.seen[id] = true
			g.message(g.stamp(message.get("timestamp")), message)
		}
	}
}

func (g *geminiSession) message(at Stamp, message value) {
	id, text := message.get("id"), message.get("content").text()
	switch string(message.get("type").word()) {
	case "user":
		if strings.Contains(text, "<state_snapshot>") {
			g.gap(at, earlierHistory)
		} else if text != "" && !hasAnyPrefix(text, "<session_context>", "<hook_context>") {
			g.heard(at, message, id, text)
		}
	case "gemini":
		g.spent(message.get("model"), message.get("tokens").sum("input"), message.get("tokens").sum("output", "thoughts"))
		for _, call := range slices.Backward(message.get("toolCalls").children()) {
			if g.hasSubagent(call.get("agentId").str()) {
				g.working(at.Agent)
			} else {
				g.used(at, call.get("name").str(), call.get("args"), g.outcome(call))
			}
		}
		g.said(at, message, id, text)
	}
}

// outcome reads a call's result. A command that fails is a "success", with its status in a line after its output.
func (g *geminiSession) outcome(call value) outcome {
	o := outcome{at: call.get("timestamp").time(), failed: call.get("status").is("error") || call.get("status").is("cancelled")}
	results := call.get("result").children()
	if len(results) == 0 {
		return o
	}
	response := results[0].get("functionResponse").get("response").first("output", "error")
	o.output = g.lazy(response, func(v value) (string, bool) {
		printed, _ := splitGemini(v.str())
		return output(printed)
	})
	if roleOf(call.get("name").str()) != runsShell {
		return o
	}
	printed, status := splitGemini(response.str())
	switch code, ok := numberAfter(status, "Exit Code: "); {
	case hasAnyPrefix(printed, "Command moved to background", "Command is running in background"):
		o.ending, o.output = Running, nil
	case call.get("status").is("cancelled") || hasAnyPrefix(printed, "Command was cancelled", "Command was automatically cancelled") ||
		strings.Contains(status, "Signal: ") && !strings.Contains(status, "Signal: (none)"):
		o.ending = Interrupted
	case ok:
		o.exitedWith(code)
	case o.failed:
		o.ending = Refused
	case strings.Contains(status, "Process Group PGID: "):
		o.exitedWith(0)
	}
	return o
}

// splitGemini parts a result into what the command printed and the client's closing lines.
func splitGemini(text string) (printed, status string) {
	text = strings.Replace(text, "<untrusted_context>\n", "", 1)
	text = strings.TrimSuffix(strings.TrimSpace(text), "\n</untrusted_context>")
	end := len(text)
	for end > 0 {
		start := strings.LastIndexByte(text[:end], '\n')
		if !hasAnyPrefix(text[start+1:end], "Exit Code: ", "Signal: ", "Background PIDs: ", "Process Group PGID: ", "Error: (none)") {
			break
		}
		end = max(start, 0)
	}
	printed, status = text[:end], text[end:]
	if strings.HasPrefix(printed, "Command: ") { // older versions repeat the command and its folder
		_, printed, _ = strings.Cut(printed, "\nOutput: ")
	}
	if printed = strings.TrimPrefix(printed, "Output: "); printed == "(empty)" {
		printed = ""
	}
	return printed, status
}

// geminiStream reads Gemini CLI's headless output, which shows no command's status.
type geminiStream struct{ *reader }

func isGeminiStream(row value) bool {
	return row.get("type").is("init") && row.get("session_id").exists() ||
		row.get("type").is("tool_use") && row.get("tool_id").exists() ||
		row.get("response").opens('"') && row.get("stats").get("models").exists()
}

func (g geminiStream) row(row value) {
	at := g.stamp(row.get("timestamp"))
	switch string(row.get("type").word()) {
	case "message":
		if text := row.get("content").str(); row.get("role").is("user") {
			g.heard(at, row, value{}, text)
		} else {
			g.saidPart(at, row, value{}, text, "")
		}
	case "tool_use":
		g.used(at, row.get("tool_name").str(), row.get("parameters"), g.result(row.get("tool_id")))
	case "tool_result":
		g.working("")
		g.results[row.get("tool_id").str()] = outcome{at: at.Time, failed: row.get("status").is("error"), output: g.output(row.get("output"))}
	case "error":
		if strings.HasPrefix(row.get("message").str(), "Agent execution blocked") {
			g.woken("")
		}
	case "result":
		g.spent(value{}, row.get("stats").sum("input_tokens"), row.get("stats").sum("output_tokens"))
	case "":
		if response := row.get("response"); response.exists() {
			g.said(at, row, value{}, response.str())
			g.gap(at, noToolCalls)
		}
	}
}
