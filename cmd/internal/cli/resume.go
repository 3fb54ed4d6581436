package cli

import (
	"fmt"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"verify/cmd/internal/gate"
	"verify/cmd/internal/ledger"
	"verify/cmd/internal/render"
)

const resumeHelp = `Looks again at the external conditions of one verdict, or of all that wait in this project.
An IFF becomes YES once they are true, and NO once one can't be. Exits as the gate does, for the worst verdict.

Examples:
   verify resume
   verify resume 3f9c --wait`

// With --wait the pause between looks doubles from the first to the longest.
const firstPause, longestPause = time.Second, time.Minute

func resumeCommand() *cli.Command {
	return &cli.Command{
		Name: "resume", Usage: "settle the verdicts that wait on something outside", ArgsUsage: "[ID]", Description: resumeHelp,
		Flags: slices.Concat(formatFlags(), []cli.Flag{
			&cli.BoolFlag{Name: "wait", Usage: "keep looking until nothing outside is awaited", DisableDefaultText: true}, dirFlag(),
		}, probeFlags("timeout", "repo"), policyFlags()),
		Before: atMostArgs(1),
		Action: interruptible(withLedger(resume)),
	}
}

func resume(c *cli.Context, book *ledger.Ledger) error {
	g, format, err := gateOf(c)
	if err != nil {
		return err
	}
	records, err := toResume(c, book, g.Options.Dir)
	if err != nil {
		return err
	}
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		for i := range records {
			if records[i], err = g.Resume(c.Context, book, records[i]); err != nil {
				return err
			}
		}
		if !c.Bool("wait") || !slices.ContainsFunc(records, func(r *ledger.Record) bool { return len(gate.Awaited(r)) > 0 }) {
			return printResumed(c, format, records)
		}
		select {
		case <-time.After(pause):
		case <-c.Done():
			return c.Err()
		}
	}
}

func toResume(c *cli.Context, book *ledger.Ledger, dir string) ([]*ledger.Record, error) {
	if !c.Args().Present() {
		return book.Waiting(c.Context, ledger.Project(dir))
	}
	record, err := book.Get(c.Context, c.Args().First())
	if err == nil && record.Gate == nil {
		err = fmt.Errorf("%s is not a verdict of the gate", record.ID)
	}
	return []*ledger.Record{record}, err
}

// printResumed writes JSON as one record if one was named, and else as an array.
func printResumed(c *cli.Context, format render.Format, records []*ledger.Record) (err error) {
	shown := []*ledger.Record{}
	for _, record := range records {
		shown = append(shown, record.ForAgent())
	}
	switch {
	case wantsJSON(c) && c.Args().Present():
		err = render.JSON(c.App.Writer, shown[0])
	case wantsJSON(c):
		err = render.JSON(c.App.Writer, shown)
	case len(records) == 0:
		_, err = fmt.Fprintln(c.App.ErrWriter, "Nothing waits.")
	default:
		err = printVerdicts(c, format, records...)
	}
	if err != nil || len(records) == 0 {
		return err
	}
	return exitFor(together(records).Verdict, true)
}
