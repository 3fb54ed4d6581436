package cli

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/urfave/cli/v2"

	"verify/cmd/internal/ledger"
	"verify/cmd/internal/render"
	"verify/cmd/internal/review"
)

func reviewCommand() *cli.Command {
	return &cli.Command{
		Name:      "review",
		Usage:     "rule on whether recorded work was really done",
		ArgsUsage: "[ID]",
		Description: `Without an ID, shows disagreements mixed with a random sample of YES, and takes one key for each.
Rule on the agent's work, not on the verdict: valid means that it was done as claimed.

Examples:
   verify review --project .
   verify review 3fa9 --valid --note "the page was behind a cache"
   verify review 3fa9 --production broke --note "rolled back"`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "valid", Usage: "the work was done as claimed", DisableDefaultText: true},
			&cli.BoolFlag{Name: "invalid", Usage: "it was not", DisableDefaultText: true},
			&cli.StringFlag{Name: "production", Usage: "add the `OUTCOME` in production: held or broke"},
			&cli.StringFlag{Name: "note", Usage: "keep `TEXT` with the ruling"},
			&cli.UintFlag{Name: "limit", Usage: "show up to `N` records", Value: 20},
			timeFlag("since", "draw from records since `TIME`, not the last 30 days"), projectFlag(), dirFlag(), jsonFlag(),
		},
		Before: atMostArgs(1),
		Action: withLedger(func(c *cli.Context, l *ledger.Ledger) error {
			dir, err := dirOf(c)
			if err != nil {
				return err
			}
			signature := ledger.Sign(c.Context, dir, c.String("note"))
			if c.Bool("valid") || c.Bool("invalid") || c.IsSet("production") {
				return adjudicate(c, l, signature)
			}
			if c.Args().Present() && c.IsSet("note") {
				return usageError(c, errors.New("--note goes with --valid, --invalid or --production"), true)
			}
			return sit(c, l, signature)
		}),
	}
}

func adjudicate(c *cli.Context, l *ledger.Ledger, signature ledger.Signature) error {
	var ruling *ledger.Review
	var production *ledger.Production
	switch {
	case !c.Args().Present():
		return usageError(c, errors.New("name the record to rule on"), true)
	case c.Bool("valid") && c.Bool("invalid"):
		return errors.New("--valid and --invalid contradict each other")
	case c.Bool("valid") || c.Bool("invalid"):
		ruling = &ledger.Review{Valid: c.Bool("valid"), Signature: signature}
	}
	if outcome := c.String("production"); outcome == "held" || outcome == "broke" {
		production = &ledger.Production{Held: outcome == "held", Signature: signature}
	} else if c.IsSet("production") {
		return fmt.Errorf("--production: %q is neither held nor broke", outcome)
	}
	r, err := l.Adjudicate(c.Context, c.Args().First(), ruling, production)
	switch {
	case err != nil:
		return err
	case c.Bool("json"):
		return render.JSON(c.App.Writer, r)
	}
	_, err = fmt.Fprintf(c.App.Writer, "%s: %s\n", r.ID, r.Outcome())
	return err
}

func sit(c *cli.Context, l *ledger.Ledger, signature ledger.Signature) error {
	queue, err := queueOf(c, l)
	switch {
	case err != nil:
		return err
	case c.Bool("json"):
		return render.JSON(c.App.Writer, queue)
	case len(queue) == 0:
		_, err = fmt.Fprintln(c.App.Writer, "nothing to review")
		return err
	case !render.IsTerminal(c.App.Reader):
		return errors.New("standard input is not a terminal: list the records with --json, and rule with `verify review ID --valid|--invalid`")
	}
	return review.Sitting{Ledger: l, Keys: c.App.Reader.(*os.File), Screen: c.App.Writer, Signature: signature}.Walk(c.Context, queue)
}

func queueOf(c *cli.Context, l *ledger.Ledger) ([]*ledger.Record, error) {
	if c.Args().Present() {
		r, err := l.Get(c.Context, c.Args().First())
		return []*ledger.Record{r}, err
	}
	f, err := filterOf(c)
	if err != nil {
		return nil, err
	}
	if !c.IsSet("since") {
		f.Since = time.Now().AddDate(0, 0, -30)
	}
	return review.Queue(c.Context, l, f, int(c.Uint("limit")))
}
