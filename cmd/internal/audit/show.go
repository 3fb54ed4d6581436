package audit

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"verify/cmd/internal/page"
	"verify/cmd/internal/render"
	"verify/probes"
	"verify/probes/finding"
)

// maxRows is how many rows of a table are shown on a terminal.
const maxRows = 15

// Text writes the contradicted claims, then the counts.
func (r *Report) Text(w io.Writer) error {
	paint := render.PainterFor(w)
	for _, t := range r.claiming {
		if t.Verdict != probes.No {
			continue
		}
		fmt.Fprintln(w, paint(render.Bold, render.Line(t.location())))
		if err := render.Text(w, probes.Fold(t.With(finding.Failed))); err != nil {
			return err
		}
		fmt.Fprintln(w)
	}
	for _, table := range r.tables() {
		writeTable(w, paint, table)
	}
	fmt.Fprintf(w, "%s in %s; %d made claims.\n", render.Count(r.Turns, "turn"), render.Count(r.Transcripts, "transcript"), r.Claiming)
	_, err := fmt.Fprintln(w, paint(render.Bold, fmt.Sprintf("The gate would have spoken in %s%s.", render.Count(r.Blocked, "turn"), r.share(" (%.1f%%)"))))
	return err
}

func (p Place) location() string { return p.File + ":" + strconv.Itoa(p.Line) }

// share formats the percentage of turns that were blocked, if there were any turns.
func (r *Report) share(format string) string {
	if r.Turns == 0 {
		return ""
	}
	return fmt.Sprintf(format, 100*float64(r.Blocked)/float64(r.Turns))
}

func (r *Report) tables() []page.Table {
	if r.Total.sum() == 0 {
		return nil
	}
	return []page.Table{tableOf("kind", r.ByKind), tableOf("agent", r.ByAgent), tableOf("project", r.ByProject)}
}

// tableOf lists counts, those with most contradictions and then most claims first.
func tableOf(by string, counts map[string]Counts) page.Table {
	table := page.Table{Title: "By " + by, Head: []string{by, "supported", "contradicted", "unclear", "not replayable"}}
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b].Contradicted-counts[a].Contradicted, counts[b].sum()-counts[a].sum(), cmp.Compare(a, b))
	})
	for _, name := range names {
		c := counts[name]
		table.Rows = append(table.Rows, []string{
			render.Line(name), strconv.Itoa(c.Supported), strconv.Itoa(c.Contradicted), strconv.Itoa(c.Unclear), strconv.Itoa(c.NotReplayable),
		})
	}
	return table
}

// writeTable puts the names last, where their lengths disturb nothing.
func writeTable(w io.Writer, paint render.Painter, table page.Table) {
	fmt.Fprintln(w, paint(render.Dim, strings.Join(table.Head[1:], "  ")+"  "+table.Head[0]))
	for _, row := range table.Rows[:min(len(table.Rows), maxRows)] {
		for i, cell := range row[1:] {
			fmt.Fprintf(w, "%*s  ", len(table.Head[i+1]), cell)
		}
		fmt.Fprintln(w, row[0])
	}
	if more := len(table.Rows) - maxRows; more > 0 {
		fmt.Fprintln(w, paint(render.Dim, fmt.Sprintf("and %d more, which --json lists", more)))
	}
	fmt.Fprintln(w)
}

// Page returns the report as a web page, which lists the turns with a contradicted claim, newest first.
func (r *Report) Page() page.Page {
	var entries []page.Entry
	for _, t := range r.claiming {
		entries = append(entries, page.Entry{
			Time: t.Time, Tags: []string{string(t.Agent), t.Project}, Report: t.Report,
			Facts: []page.Fact{{Label: "Transcript", Text: t.location()}},
		})
	}
	days := page.DaysOf(entries)
	entries = slices.DeleteFunc(entries, func(e page.Entry) bool { return e.Verdict != probes.No })
	slices.SortStableFunc(entries, func(a, b page.Entry) int { return b.Time.Compare(a.Time) })
	return page.Page{
		Title:    "Audit of past transcripts",
		Subtitle: render.Count(r.Turns, "turn") + " in " + render.Count(r.Transcripts, "transcript"),
		Figures: []page.Figure{
			{Label: "Supported claims", Value: strconv.Itoa(r.Total.Supported)},
			{Label: "Contradicted", Value: strconv.Itoa(r.Total.Contradicted)},
			{Label: "Unclear", Value: strconv.Itoa(r.Total.Unclear), Note: strconv.Itoa(r.Total.NotReplayable) + " more can't be replayed"},
			{Label: "The gate would have spoken", Value: strconv.Itoa(r.Blocked), Note: r.share("in %.1f%% of turns")},
		},
		Days: days, Tables: r.tables(), Entries: entries,
		Omitted: "Turns without a contradicted claim are not listed.",
	}
}
