package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"time"

	"github.com/urfave/cli/v2"

	"verify/cmd/internal/ledger"
	"verify/cmd/internal/render"
	"verify/cmd/internal/report"
)

func logCommand() *cli.Command {
	return &cli.Command{
		Name:      "log",
		Usage:     "list the newest records in the ledger, or show one whole",
		ArgsUsage: "[ID]",
		Description: `The start of an ID is enough. VERIFY_LEDGER names the ledger: a file, or a postgres:// URL.

Examples:
   verify log --project . --limit 5
   verify log 3fa9
   verify log --json > everything.json`,
		Flags: []cli.Flag{
			&cli.UintFlag{Name: "limit", Usage: "list `N` records; 0 is all", DefaultText: "20, or all with --json"},
			timeFlag("since", "only records since `TIME`"), projectFlag(), dirFlag(), jsonFlag(),
		},
		Subcommands: []*cli.Command{pruneCommand(), deliverCommand()},
		Action:      withLedger(showLog),
	}
}

func showLog(c *cli.Context, l *ledger.Ledger) error {
	if err := atMostArgs(1)(c); err != nil {
		return err
	}
	if c.Args().Present() {
		r, err := l.Get(c.Context, c.Args().First())
		switch {
		case err != nil:
			return err
		case c.Bool("json"):
			return render.JSON(c.App.Writer, r)
		}
		return report.Record(c.App.Writer, r)
	}
	f, err := filterOf(c)
	if err != nil {
		return err
	}
	limit := int(c.Uint("limit"))
	if c.Bool("json") {
		return export(c.App.Writer, l.List(c.Context, f, limit))
	}
	if !c.IsSet("limit") {
		limit = 20
	}
	empty := true
	for r, err := range l.List(c.Context, f, limit) {
		if err == nil {
			err = report.Line(c.App.Writer, r)
		}
		if empty = false; err != nil {
			return err
		}
	}
	if empty && f != (ledger.Filter{}) {
		fmt.Fprintf(c.App.ErrWriter, "no such records in %s\n", l)
	} else if empty {
		fmt.Fprintf(c.App.ErrWriter, "no records in %s\n", l)
	}
	return nil
}

// export writes a JSON array without holding it in memory. After an error the array is left open, so that it can't pass for whole.
func export(w io.Writer, records iter.Seq2[*ledger.Record, error]) error {
	var item bytes.Buffer
	before, end := "[\n", "[]\n"
	for r, err := range records {
		if err != nil {
			return err
		}
		item.Reset()
		item.WriteString(before)
		if err := render.JSON(&item, r); err != nil {
			return err
		}
		if _, err := w.Write(bytes.TrimSpace(item.Bytes())); err != nil {
			return err
		}
		before, end = ",\n", "\n]\n"
	}
	_, err := io.WriteString(w, end)
	return err
}

func pruneCommand() *cli.Command {
	return &cli.Command{
		Name:  "prune",
		Usage: "delete old records, except those that still wait",
		Description: `Examples:
   verify log prune --before 2026-01-01
   verify log prune --before 90d --project acme/shop`,
		Flags:  []cli.Flag{timeFlag("before", "delete the records from before `TIME`"), projectFlag(), dirFlag()},
		Before: atMostArgs(0),
		Action: withLedger(prune),
	}
}

func prune(c *cli.Context, l *ledger.Ledger) error {
	if !c.IsSet("before") {
		return usageError(c, errors.New("--before is needed"), true)
	}
	before, timeErr := timeOf(c, "before")
	f, err := filterOf(c)
	if err := errors.Join(timeErr, err); err != nil {
		return err
	}
	deleted, err := l.Prune(c.Context, f.Project, before)
	if err == nil {
		fmt.Fprintf(c.App.Writer, "deleted %s from %s\n", render.Count(int(deleted), "record"), l)
	}
	return err
}

func deliverCommand() *cli.Command {
	return &cli.Command{
		Name:  "deliver",
		Usage: "wait until this machine's spooled records are in the ledger",
		Description: `With PostgreSQL this starts by itself after each record. Run it before a CI runner is thrown away.

Example:
   verify log deliver --timeout 30s`,
		Flags:  []cli.Flag{&cli.DurationFlag{Name: "timeout", Usage: "keep trying for `DURATION`", Value: time.Minute}},
		Before: atMostArgs(0),
		Action: func(c *cli.Context) error {
			ctx, cancel := context.WithTimeout(c.Context, c.Duration("timeout"))
			defer cancel()
			return ledger.Deliver(ctx)
		},
	}
}
