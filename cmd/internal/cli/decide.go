package cli

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"verify/cmd/internal/gate"
	"verify/cmd/internal/ledger"
	"verify/cmd/internal/render"
	"verify/cmd/internal/report"
	"verify/cmd/internal/terminal"
)

const decideHelp = `Shows the artifact, the contract, the raw output, the judge's reasoning, the open assumptions and the rollback,
asks on a terminal, and records who decided. The decision holds for that commit, policy and contract only.

Example:
   verify %s 3f9c --note "Read the migration"`

// decideCommand returns approve or reject.
func decideCommand(approve bool) *cli.Command {
	name, question := "reject", "Reject this?"
	if approve {
		name, question = "approve", "Approve this?"
	}
	return &cli.Command{
		Name: name, Usage: name + " work that waits for its owner", ArgsUsage: "ID", Description: fmt.Sprintf(decideHelp, name),
		Flags:  []cli.Flag{&cli.StringFlag{Name: "note", Usage: "record `TEXT` as the reason"}, dirFlag()},
		Before: atMostArgs(1),
		Action: withLedger(func(c *cli.Context, book *ledger.Ledger) error { return decide(c, book, approve, question) }),
	}
}

func decide(c *cli.Context, book *ledger.Ledger, approve bool, question string) error {
	if !c.Args().Present() {
		return usageError(c, errors.New("a record's ID is needed; `verify resume` lists what waits"), true)
	}
	dir, err := dirOf(c)
	if err != nil {
		return err
	}
	record, err := book.Get(c.Context, c.Args().First())
	if err != nil {
		return err
	}
	if err := gate.Decidable(record, approve); err != nil {
		return err
	}
	if !render.IsTerminal(c.App.Reader) { // before the judge's reasoning is shown
		return terminal.ErrNone
	}
	if err := report.Record(c.App.Writer, record); err != nil {
		return err
	}
	if err := confirm(c, "\n"+question); err != nil {
		return err
	}
	decision := ledger.Decision{Approved: approve, Signature: ledger.Sign(c.Context, dir, c.String("note"))}
	if record, err = gate.Decide(c.Context, book, record, decision); err != nil {
		return err
	}
	_, err = fmt.Fprintln(c.App.Writer, render.Line(verdictLine(record)))
	return err
}
