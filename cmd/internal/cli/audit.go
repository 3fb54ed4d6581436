package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/urfave/cli/v2"

	"verify/cmd/internal/audit"
	"verify/cmd/internal/render"
)

func auditCommand() *cli.Command {
	return &cli.Command{
		Name:      "audit",
		Usage:     "replay past transcripts against their own evidence",
		ArgsUsage: "[PATH…]",
		Description: `Holds the last message of every turn against what the transcript shows up to then, offline.
A PATH is a transcript, gzipped or not, or a folder of them. The default is where the clients keep theirs.

Examples:
   verify audit --since 30d
   verify audit --json ~/.claude/projects/-home-dev-shop
   verify audit --html audit.html`,
		Flags: []cli.Flag{
			jsonFlag(),
			timeFlag("since", "leave out turns before `TIME`"),
			&cli.StringFlag{Name: "html", Usage: "also write the report as a web page to `FILE`", TakesFile: true},
		},
		Action: runAudit,
	}
}

func runAudit(c *cli.Context) error {
	since, err := timeOf(c, "since")
	if err != nil {
		return err
	}
	if path := c.String("html"); audit.HasTranscriptName(path) {
		return fmt.Errorf("--html names the page to write, and %s looks like a transcript", path)
	}
	files, err := auditFiles(c.Args().Slice(), since)
	if err != nil {
		return err
	}
	report := replayFiles(c, files, since)
	for _, trouble := range report.Unreadable {
		warn(c, "%s", trouble)
	}
	if report.Transcripts == 0 && (since.IsZero() || len(report.Unreadable) > 0) {
		return errors.New("found no transcript to audit; see `verify audit --help`")
	}
	if path := c.String("html"); path != "" {
		if err := report.Page().Save(path); err != nil {
			return err
		}
	}
	if c.Bool("json") {
		return render.JSON(c.App.Writer, report)
	}
	return report.Text(c.App.Writer)
}

func auditFiles(paths []string, since time.Time) (files []audit.File, err error) {
	if len(paths) == 0 {
		if paths, err = audit.UsualPlaces(); err != nil {
			return nil, err
		}
	}
	return audit.Find(paths, since)
}

func replayFiles(c *cli.Context, files []audit.File, since time.Time) *audit.Report {
	options := audit.Options{Since: since}
	if render.IsTerminal(c.App.ErrWriter) {
		bar := audit.NewBar(c.App.ErrWriter, files)
		defer bar.Erase()
		options.Progress = bar.Advance
	}
	return audit.Run(files, options)
}
