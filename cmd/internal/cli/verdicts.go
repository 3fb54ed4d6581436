package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"verify/cmd/internal/ledger"
	"verify/cmd/internal/render"
	"verify/probes"
	"verify/probes/finding"
)

func wantsJSON(c *cli.Context) bool { return c.Bool("json") || c.String("format") == "json" }

// printVerdicts writes records' results, and then each one's verdict with its next step. Like [ledger.Record.ForAgent]
// it leaves out the judge's reasoning, since whoever runs the gate may be the agent.
func printVerdicts(c *cli.Context, format render.Format, records ...*ledger.Record) error {
	err := format(c.App.Writer, together(records))
	out := c.App.Writer
	if c.String("format") != "text" {
		out = c.App.ErrWriter
	}
	for _, record := range records {
		fmt.Fprintln(out, render.Line(verdictLine(record)))
	}
	return err
}

func together(records []*ledger.Record) probes.Report {
	var all []probes.Result
	for _, record := range records {
		all = append(all, record.Claims...)
	}
	return probes.Fold(all)
}

func verdictLine(r *ledger.Record) string {
	parts := []string{fmt.Sprintf("%s: commit %.12s", r.Verdict, r.Commit)}
	for _, branch := range r.Gate.With {
		parts = append(parts, branch.Name)
	}
	subject := strings.Join(parts, " + ")
	switch {
	case r.Action != ledger.Waiting:
		return fmt.Sprintf("%s, recorded as %s", subject, r.ID)
	case r.Verdict == probes.Maybe:
		return fmt.Sprintf("%s waits for %s to run `verify approve %s` or `verify reject %[3]s`", subject, cmp.Or(r.Gate.Owner, "its owner"), r.ID)
	}
	var awaited []string
	for _, result := range r.With(finding.Pending) {
		awaited = append(awaited, fmt.Sprint(result.Kind, " ", result.Target))
	}
	return fmt.Sprintf("%s waits on %s; then run `verify resume %s`", subject, strings.Join(awaited, " and "), r.ID)
}
