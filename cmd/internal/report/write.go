package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"verify/cmd/internal/page"
	"verify/cmd/internal/render"
)

// widestName keeps one long name from pushing a table off the screen.
const widestName = 40

// Text writes the report for a terminal.
func (r *Report) Text(w io.Writer) error {
	p, paint, out := r.Page(), render.PainterFor(w), bufio.NewWriter(w)
	fmt.Fprintf(out, "%s, %s\n\n", paint(render.Bold, render.Line(p.Title)), p.Subtitle)
	for _, f := range p.Figures {
		fmt.Fprintln(out, " ", figureLine(f))
	}
	fmt.Fprintln(out)
	for _, rate := range p.Rates {
		fmt.Fprintln(out, rateLine(rate, paint))
	}
	fmt.Fprintln(out, paint(render.Dim, "  (95% intervals in brackets)"))
	for _, t := range p.Tables {
		if len(t.Rows) > 0 {
			fmt.Fprintf(out, "\n%s%s\n", paint(render.Bold, t.Title), aside(t.Note))
			writeColumns(out, append([][]string{t.Head}, t.Rows...))
		}
	}
	return out.Flush()
}

func aside(note string) string {
	if note == "" {
		return ""
	}
	return " (" + note + ")"
}

func figureLine(f page.Figure) string { return fmt.Sprintf("%-16s %9s   %s", f.Label, f.Value, f.Note) }

func rateLine(r page.Rate, paint render.Painter) string {
	switch line := figureLine(r.Figure); {
	case r.Missed:
		return paint(render.Red, "✗ ") + line + "; " + paint(render.Red, r.Standing)
	case r.Limit == nil:
		return "  " + line
	case r.Known:
		return paint(render.Green, "✓ ") + line + "; " + r.Standing
	default:
		return "  " + line + "; " + r.Standing
	}
}

// writeColumns aligns names to the left and figures to the right, which text/tabwriter can't mix.
func writeColumns(w io.Writer, rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		row[0] = render.Cut(render.Line(row[0]), widestName)
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	widths[0] = -widths[0]
	for _, row := range rows {
		for i, cell := range row {
			row[i] = fmt.Sprintf("  %*s", widths[i], cell)
		}
		fmt.Fprintln(w, strings.TrimRight(strings.Join(row, ""), " "))
	}
}

// Markdown writes the report for a comment, a wiki or a job summary.
func (r *Report) Markdown(w io.Writer) error {
	p, out := r.Page(), bufio.NewWriter(w)
	if r.Project != "" {
		p.Title = "Report on " + render.Code(r.Project)
	}
	fmt.Fprintf(out, "## %s\n\n%s\n\n", p.Title, p.Subtitle)
	for _, f := range p.Figures {
		fmt.Fprintf(out, "- %s: **%s** (%s)\n", f.Label, f.Value, f.Note)
	}
	row := func(cells ...string) { fmt.Fprintf(out, "| %s |\n", strings.Join(cells, " | ")) }
	fmt.Fprint(out, "\n| rate | value | counts (95% interval) | standing |\n| --- | ---: | --- | --- |\n")
	for _, rate := range p.Rates {
		row(rate.Label, rate.Value, rate.Note, rate.Standing)
	}
	for _, t := range p.Tables {
		if len(t.Rows) == 0 {
			continue
		}
		fmt.Fprintf(out, "\n### %s%s\n\n", t.Title, aside(t.Note))
		row(t.Head...)
		fmt.Fprintln(out, "| --- |"+strings.Repeat(" ---: |", len(t.Head)-1))
		for _, cells := range t.Rows {
			cells[0] = strings.ReplaceAll(render.Code(cells[0]), "|", `\|`) // a bar ends a cell even inside code
			row(cells...)
		}
	}
	return out.Flush()
}
