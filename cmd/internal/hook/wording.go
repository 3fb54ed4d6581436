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
	for _, r := range results {
		line := describe(r)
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
	return r.Evidence.Output != "" && !strings.Contains(r.Reason, r.Evidence.Output)
}

func describe(r probes.Result) string {
	target, found := head(r.Target, maxQuote), head(r.Reason, maxFound)
	if isCheck(r) {
		return fmt.Sprintf("- The check %s: %s", target, found)
	}
	quote := head(r.Quote, maxQuote)
	if target != "" && !r.Kind.IsRun() && !strings.Contains(found, target) && quote != target {
		found = target + ": " + found // one sentence can hold several claims
	}
	return fmt.Sprintf(`- You said "%s". Found: %s`, quote, found)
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
