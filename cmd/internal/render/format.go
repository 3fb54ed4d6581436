package render

import (
	"fmt"
	"io"
	"strings"

	"verify/probes"
	"verify/probes/finding"
)

// A Format writes a report.
type Format func(io.Writer, probes.Report) error

// ParseFormat returns the format that --format names.
func ParseFormat(name string) (Format, error) {
	switch name {
	case "text":
		return Text, nil
	case "json":
		return JSON[probes.Report], nil
	case "markdown":
		return Markdown, nil
	case "junit":
		return JUnit, nil
	case "github":
		return GitHub, nil
	}
	return nil, fmt.Errorf("--format: %q is not text, json, markdown, junit or github", name)
}

// Summary gives the verdict and its grounds in one sentence, which holds no words of the agent's.
func Summary(r probes.Report) string {
	share := func(status finding.Status) string {
		return fmt.Sprintf("%d of %s", len(r.With(status)), Count(len(r.Claims), "claim"))
	}
	var grounds string
	switch {
	case len(r.Claims) == 0:
		grounds = "no checkable claim found, so nothing was verified"
	case r.Verdict == probes.No:
		grounds = share(finding.Failed) + " failed"
	case r.Verdict == probes.Maybe && r.Offline():
		grounds = "no network; " + share(finding.Unknown) + " NOT verified"
	case r.Verdict == probes.Maybe:
		grounds = share(finding.Unknown) + " NOT verified"
	case r.Verdict == probes.Iff:
		grounds = share(finding.Pending) + " still pending"
	default:
		grounds = share(finding.Verified) + " verified"
	}
	return string(r.Verdict) + ": " + grounds
}

// Count returns "1 claim" or "2 claims".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// title names a result on one line.
func title(r probes.Result) string { return Line(string(r.Kind) + " " + r.Target) }

// A detail is a labelled line under a result.
type detail struct{ label, text string }

// details returns the words that made a claim which doesn't hold, the evidence, and the next step.
func details(r probes.Result) []detail {
	var list []detail
	add := func(label, text string) {
		if text = Line(text); text != "" {
			list = append(list, detail{label, Cut(text, maxDetail)})
		}
	}
	if r.Status == finding.Failed {
		add("said", r.Quote)
	}
	if when := r.Evidence.Time; r.Evidence.Command != "" && !when.IsZero() {
		add("ran", "["+when.Local().Format("Jan 2 15:04:05")+"] "+r.Evidence.Command)
	} else {
		add("ran", r.Evidence.Command)
	}
	if output := strings.TrimSpace(r.Evidence.Output); r.Status != finding.Verified || !strings.Contains(output, "\n") {
		for line := range strings.Lines(output) {
			add("saw", line)
		}
	}
	add("hint", r.Hint)
	return list
}

const maxDetail = 300

// explanation returns the reason and the details, a line each.
func explanation(r probes.Result) string {
	lines := []string{Line(r.Reason)}
	for _, d := range details(r) {
		lines = append(lines, d.label+": "+d.text)
	}
	return strings.Join(lines, "\n")
}
