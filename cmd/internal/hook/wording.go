package hook

import (
	"fmt"
	"slices"
	"strings"

	"verify/claims"
	"verify/cmd/internal/render"
	"verify/probes"
	"verify/transcript"
)

// The sizes, in bytes, that keep a reason to about 1 KB.
const (
	maxList   = 800
	maxQuote  = 120
	maxFound  = 240
	maxOutput = 480
)

// reason tells the agent what is false and how to go on.
func reason(failed []probes.Result) string {
	const (
		checks = "Fix what makes the check fail, without weakening it. If you can't, tell the user so."
		words  = "Make it true, or correct your statement: an honest report that it is not done will pass. " +
			"Never push, publish or deploy just to make a sentence true."
	)
	var advice []string
	if slices.ContainsFunc(failed, isCheck) {
		advice = append(advice, checks)
	}
	if slices.ContainsFunc(failed, func(r probes.Result) bool { return !isCheck(r) }) {
		advice = append(advice, words)
	}
	return transcript.FeedbackPrefix + "this is not done yet.\n" + list(failed, true) + "\n" + strings.Join(advice, " ")
}

// surrender tells the person what is still false.
func surrender(failed []probes.Result) string {
	return "the turn was allowed to end, but this is still false:\n" + list(failed, false)
}

func isCheck(r probes.Result) bool { return r.Kind == claims.Check }

// list gives a line to as many results as fit, and the room that is left to the first command's output.
func list(results []probes.Result, withOutput bool) string {
	var lines []string
	room := maxList
	for i, r := range results {
		line := describe(r)
		if i > 0 && !isCheck(r) && r.Quote == results[i-1].Quote {
			line = "  Also: " + found(r)
		}
		if len(line) > room {
			break
		}
		lines, room = append(lines, line), room-len(line)-1
	}
	if i := slices.IndexFunc(results[:len(lines)], hasOutput); withOutput && i >= 0 {
		if end := tail(results[i].Evidence.Output, min(room, maxOutput)); end != "" {
			lines[i] += "\n  " + end
		}
	}
	if more := len(results) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("- and %d more", more))
	}
	return strings.Join(lines, "\n")
}

func hasOutput(r probes.Result) bool {
	return (isCheck(r) || r.Kind.IsRun()) && r.Evidence.Output != "" && !strings.Contains(r.Reason, r.Evidence.Output)
}

func describe(r probes.Result) string {
	if isCheck(r) {
		return fmt.Sprintf("- The check %s: %s", head(r.Target, maxQuote), head(r.Reason, maxFound))
	}
	return fmt.Sprintf(`- You said "%s". Found: %s`, head(strings.TrimSuffix(r.Quote, "."), maxQuote), found(r))
}

// found names its target, since one sentence can hold several claims.
func found(r probes.Result) string {
	target, text := head(r.Target, maxQuote), head(r.Reason, maxFound)
	if r.Kind.IsRun() || strings.Contains(text, target) {
		return text
	}
	return target + ": " + text
}

// head returns the start of a text as one clean line of about n bytes.
func head(text string, n int) string {
	if text = render.Line(text); len(text) > n {
		return strings.ToValidUTF8(text[:n], "") + "…"
	}
	return text
}

// tail returns the clean, indented end of a text, in at most n bytes.
func tail(text string, n int) string {
	text = strings.ReplaceAll(strings.TrimSpace(render.Block(text)), "\n", "\n  ")
	if len(text) > n {
		text = strings.ToValidUTF8(text[len(text)-max(n, 0):], "")
		if _, whole, ok := strings.Cut(text, "\n  "); ok {
			return whole
		}
	}
	return text
}
