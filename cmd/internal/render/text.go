package render

import (
	"bufio"
	"fmt"
	"io"
	"unicode/utf8"

	"verify/claims"
	"verify/probes"
	"verify/probes/finding"
)

// Text writes a line for each result, aligned, and coloured on a terminal.
func Text(w io.Writer, r probes.Report) error {
	paint, out := PainterFor(w), bufio.NewWriter(w)
	var columns columns
	for _, result := range r.Claims {
		columns.fit(result.Claim)
	}
	for _, result := range r.Claims {
		mark, colour := Mark(result.Status)
		fmt.Fprintln(out, paint(colour, mark), columns.of(result.Claim)+Line(result.Reason))
		for _, d := range details(result) {
			fmt.Fprintln(out, paint(Dim, fmt.Sprintf("    %-5s %s", d.label+":", d.text)))
		}
	}
	return out.Flush()
}

// Claims writes a line for each claim, with the words that assert it.
func Claims(w io.Writer, list []claims.Claim) error {
	paint, out := PainterFor(w), bufio.NewWriter(w)
	var columns columns
	for _, claim := range list {
		columns.fit(claim)
	}
	for _, claim := range list {
		fmt.Fprintln(out, columns.of(claim)+paint(Dim, `"`+Cut(Line(claim.Quote), maxDetail)+`"`))
	}
	return out.Flush()
}

// Mark returns the sign and colour of a status.
func Mark(status finding.Status) (string, Colour) {
	switch status {
	case finding.Verified:
		return "✓", Green
	case finding.Failed:
		return "✗", Red
	case finding.Pending:
		return "…", Yellow
	}
	return "?", Yellow
}

// columns holds the widths that align kinds and targets.
type columns struct{ kind, target int }

// widestTarget keeps one long URL from pushing every reason off the screen.
const widestTarget = 48

func (c *columns) fit(claim claims.Claim) {
	c.kind = max(c.kind, len(claim.Kind))
	if width := utf8.RuneCountInString(Line(claim.Target)); width <= widestTarget {
		c.target = max(c.target, width)
	}
}

func (c *columns) of(claim claims.Claim) string {
	return fmt.Sprintf("%-*s  %-*s   ", c.kind, claim.Kind, c.target, Line(claim.Target))
}
