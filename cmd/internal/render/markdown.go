package render

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"verify/probes"
)

// Markdown writes a report for a comment or a job summary.
func Markdown(w io.Writer, r probes.Report) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "### verify says %s\n\n", Summary(r))
	for _, result := range r.Claims {
		mark, _ := Mark(result.Status)
		fmt.Fprintf(out, "- %s **%s** %s: %s\n", mark, result.Status, Code(title(result)), Code(result.Reason))
		for _, d := range details(result) {
			fmt.Fprintf(out, "  - %s: %s\n", d.label, Code(d.text))
		}
	}
	return out.Flush()
}

// Code returns text as a Markdown code span, inside which no markup, link or mention has any effect.
func Code(text string) string {
	if text = Line(text); text == "" {
		return ""
	}
	if !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	fence := "``"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + " " + text + " " + fence
}
