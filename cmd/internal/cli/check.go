package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"verify/cmd/internal/pipeline"
	"verify/cmd/internal/render"
	"verify/probes"
	"verify/probes/git"
)

const checkHelp = `Finds the checkable claims in a message, or in the last turn of a transcript, and goes to look.
Exits 1 if one is false. What can't be told is a warning and exit 0, or exit 3 with --strict.
A wrong call or unreadable input is exit 2.

Examples:
   verify -- "$CLAIM" && git push
   verify "Opened PR #43, and the post is live at https://shop.example/blog/hello"
   claude -p "Fix the cart" --output-format stream-json --verbose | verify --strict
   verify --transcript session.jsonl --format github`

func checkFlags() []cli.Flag {
	return slices.Concat(inputFlags(), formatFlags(), []cli.Flag{
		&cli.BoolFlag{Name: "strict", Usage: "exit 3 unless every claim is verified", DisableDefaultText: true},
		&cli.DurationFlag{Name: "timeout", Usage: "give the probes `DURATION` in all", Value: probes.DefaultTimeout},
		&cli.BoolFlag{Name: "offline", Usage: "ask nothing of the network", DisableDefaultText: true},
		timeFlag("since", "the work began at `TIME`"),
		&cli.StringFlag{Name: "base", Usage: "measure changes from `REF`"},
		&cli.StringFlag{Name: "repo", Usage: "a bare #42 belongs to `OWNER/REPO`"},
		&cli.BoolFlag{Name: "second-read", Usage: "ask the policy's judge how the claims could be false", DisableDefaultText: true},
		dirFlag(),
	}, policyFlags())
}

// check is the main job: the command line without a command.
func check(c *cli.Context) error {
	format, err := formatOf(c)
	if err != nil {
		return err
	}
	options, err := probeOptions(c)
	if err != nil {
		return err
	}
	return withInput(c, func(job pipeline.Job) error {
		if job.Policy, err = policyOf(c); err != nil {
			return err
		}
		options.Session = job.Options.Session
		job.Options, job.SecondRead = options, c.Bool("second-read")
		return interruptible(func(c *cli.Context) error { return settle(c, job, format) })(c)
	})
}

func probeOptions(c *cli.Context) (o probes.Options, err error) {
	o.Timeout, o.Offline, o.Repo, o.Base = c.Duration("timeout"), c.Bool("offline"), c.String("repo"), c.String("base")
	if o.Timeout <= 0 {
		return o, fmt.Errorf("--timeout: %s leaves no time to look", o.Timeout)
	}
	if parts := strings.Split(o.Repo, "/"); o.Repo != "" && (len(parts) != 2 || slices.Contains(parts, "")) {
		return o, fmt.Errorf("--repo: %q is not OWNER/REPO", o.Repo)
	}
	if o.Dir, err = dirOf(c); err != nil {
		return o, err
	}
	if o.Since, err = timeOf(c, "since"); err != nil || o.Base == "" {
		return o, err
	}
	repo, err := git.Find(o.Dir)
	if err == nil {
		_, err = repo.Resolve(c.Context, o.Base)
	}
	if err != nil {
		return o, fmt.Errorf("--base: %w", err)
	}
	return o, nil
}

func settle(c *cli.Context, job pipeline.Job, format render.Format) error {
	done := render.Progress(c.App.ErrWriter, "checking")
	report, err := job.Run(c.Context)
	done()
	if err != nil || c.Err() != nil {
		return err
	}
	if err := format(c.App.Writer, report); err != nil {
		return err
	}
	if report.Verdict == probes.Maybe || report.Verdict == probes.Iff {
		warn(c, "%s", render.Summary(report))
	}
	return exitFor(report.Verdict, c.Bool("strict"))
}

// exitFor returns the exit status of a verdict, or nil for 0.
func exitFor(verdict probes.Verdict, strict bool) error {
	switch {
	case verdict == probes.No:
		return exitFalse
	case verdict != probes.Yes && strict:
		return exitUnsettled
	}
	return nil
}
