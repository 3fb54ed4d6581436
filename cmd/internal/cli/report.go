package cli

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/urfave/cli/v2"

	"verify/cmd/internal/ledger"
	"verify/cmd/internal/notify"
	"verify/cmd/internal/render"
	"verify/cmd/internal/report"
)

func reportCommand() *cli.Command {
	return &cli.Command{
		Name:  "report",
		Usage: "measure the agents, and the verifier, from the ledger",
		Description: `Covers the last 7 whole days (UTC) and today. The thresholds are those of the policy in force here.

Examples:
   verify report
   verify report --project . --since 30d --html report.html
   verify report --format markdown --notify`,
		Flags: append([]cli.Flag{
			timeFlag("since", "begin at `TIME`"), projectFlag(),
			&cli.Float64Flag{Name: "target", Usage: "hold the pass rate against `SHARE`, from 0 to 1", Value: 0.9},
			&cli.StringFlag{Name: "format", Usage: "print as `FORMAT`: text, markdown or json", Value: "text"}, jsonFlag(),
			&cli.StringFlag{Name: "html", Usage: "also write a page with the evidence to `FILE`", TakesFile: true},
			&cli.BoolFlag{Name: "notify", Usage: "also hand the JSON to the policy's notify command", DisableDefaultText: true},
			dirFlag(),
		}, policyFlags()...),
		Before: atMostArgs(0),
		Action: interruptible(withLedger(makeReport)),
	}
}

func makeReport(c *cli.Context, l *ledger.Ledger) error {
	write, formatErr := reportFormatOf(c)
	f, filterErr := filterOf(c)
	p, err := policyOf(c)
	target := c.Float64("target")
	switch err := errors.Join(formatErr, filterErr, err); {
	case err != nil:
		return err
	case !(0 <= target && target <= 1):
		return fmt.Errorf("--target: %v is not from 0 to 1; write 90%% as 0.9", target)
	case c.Bool("notify") && p.Notify == "":
		return errors.New("--notify: the policy in force has no notify command")
	case !c.IsSet("since"):
		f.Since = report.LastWeek(time.Now())
	}
	r, err := report.New(c.Context, l, f, report.Limits{MinPass: target, MaxFalseYes: p.Promote.MaxFalseYes, MaxEscalation: p.Promote.MaxEscalation})
	if err != nil {
		return err
	}
	if path := c.String("html"); path != "" {
		page, err := r.HTML(c.Context, l)
		if err == nil {
			err = page.Save(path)
		}
		if err != nil {
			return fmt.Errorf("--html %s: %w", path, err)
		}
	}
	if c.Bool("notify") {
		if err := notify.Send(c.Context, p, r); err != nil {
			warn(c, "%v", err)
		}
	}
	return write(r, c.App.Writer)
}

func reportFormatOf(c *cli.Context) (func(*report.Report, io.Writer) error, error) {
	switch name := c.String("format"); {
	case name == "json" || c.Bool("json"):
		return func(r *report.Report, w io.Writer) error { return render.JSON(w, r) }, nil
	case name == "markdown":
		return (*report.Report).Markdown, nil
	case name == "text":
		return (*report.Report).Text, nil
	default:
		return nil, fmt.Errorf("--format: %q is not text, markdown or json", name)
	}
}
