package cli

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"verify/cmd/internal/ledger"
	"verify/cmd/internal/policy"
	"verify/cmd/internal/report"
	"verify/cmd/internal/terminal"
)

func promoteCommand() *cli.Command {
	return &cli.Command{
		Name:  "promote",
		Usage: "go from watching to enforcing, if the numbers allow",
		Description: `Needs an owner, enough adjudicated records under the present policy, and false-YES and escalation rates
within its thresholds. Then asks on a terminal, writes "mode: enforce" and pins that. Exits 1 if a condition is missed.

Example:
   verify review --project . && verify promote`,
		Flags:  []cli.Flag{dirFlag()},
		Before: atMostArgs(0),
		Action: withLedger(promote),
	}
}

func promote(c *cli.Context, l *ledger.Ledger) error {
	p, err := policyOf(c)
	switch {
	case err != nil:
		return err
	case p.Pin == nil || p.Hash == "":
		return errors.New("no policy is pinned here: write `mode: watch` and an owner in " + policy.FileName + ", and run `verify trust`")
	case p.Mode == policy.Enforce:
		_, err = fmt.Fprintln(c.App.Writer, "this project enforces already")
		return err
	}
	readiness, err := report.Assess(c.Context, l, ledger.Project(p.Root), p)
	if err != nil {
		return err
	}
	readiness.Text(c.App.Writer)
	agreed := false
	if readiness.Ready() {
		if agreed, err = terminal.Confirm(c.Context, c.App.Reader, c.App.Writer, "Let verify block agents' turns in this project?"); err != nil {
			return err
		}
	}
	if !agreed {
		fmt.Fprintln(c.App.Writer, "not promoted: the mode is still watch")
		return exitFalse
	}
	if err := p.Enforce(); err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.App.Writer, "promoted: %s now says `mode: enforce`, and is pinned. Commit it.\n", policy.FileName)
	return err
}
