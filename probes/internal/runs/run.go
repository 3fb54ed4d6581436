package runs

import (
	"slices"
	"strings"

	"verify/probes/finding"
)

// A run is one call, seen as a check of the jobs that a question is about.
type run struct {
	call
	result
	step *step
	age  int // its place in the timeline
	want job

	tools []*tool   // those known to have done the wanted jobs
	own   []*report // their reports
	// indirect marks a run that is for another job, and shows the wanted one by the way: go test compiles.
	indirect bool
	quoted   bool // only the claim says what it is for
	state    state
	line     string // the deciding line

	folded string // its output, once that has been searched
}

// identify finds the tools that did the wanted jobs in a run, and reports whether there is any sign of those jobs.
func (r *run) identify() bool {
	shown := false
	for _, c := range append([]call{r.call}, r.announced...) {
		if c.tool != nil && (c.jobs|c.tool.also)&r.want != 0 {
			r.tools = append(r.tools, c.tool)
		}
		shown = shown || c.jobs&r.want != 0
	}
	for _, report := range r.reports {
		if t := report.tool; (t.does|t.also)&r.want != 0 {
			r.tools, r.own = append(r.tools, t), append(r.own, report)
			shown = shown || t.does&r.want != 0 && r.role != direct
		}
	}
	if len(r.tools) > 0 {
		r.lang = 0
	}
	for _, t := range r.tools {
		r.lang |= t.lang
	}
	r.indirect = !shown
	return (shown || len(r.tools) > 0) && !r.skipped
}

// isExact reports whether the run's tallies count every test that it ran.
func (r *run) isExact() bool {
	if r.sight == whole {
		return true
	}
	oneTool := r.role == direct || len(r.own) == 1 && len(r.announced) > 0 && r.sight == ending
	return oneTool && !slices.ContainsFunc(r.tools, func(t *tool) bool { return t.piecemeal })
}

// printed reports whether a word or name is in the run's output.
func (r *run) printed(word string) bool {
	if r.folded == "" {
		output, _ := r.step.Output()
		r.folded = fold(output)
	}
	return foldedHas(r.folded, word)
}

// title returns the run's command, short enough for a reason.
func (r *run) title() string {
	switch {
	case r.Args[0] == unreadable:
		return "a command"
	case r.role == hook:
		return "a git hook"
	}
	return "`" + shorten(r.String(), 60) + "`"
}

// cite adds the run to a finding as its evidence.
func (r *run) cite(f finding.Finding) finding.Finding {
	f.Evidence = finding.Evidence{Command: shorten(r.step.Script, 300), Time: r.step.Time, Output: shorten(r.line, 200)}
	return f
}

// shorten puts a text on one line of at most limit characters.
func shorten(s string, limit int) string {
	s = strings.Join(strings.Fields(s), " ")
	if runes := []rune(s); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return s
}
