package cli

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"verify/cmd/internal/gate"
	"verify/cmd/internal/policy"
	"verify/cmd/internal/process"
	"verify/cmd/internal/render"
	"verify/probes"
)

const gateHelp = `Verifies a commit in a clean checkout: the policy's checks, and a contract if one is named.
Exits 0 for YES, 1 for NO, and 3 for MAYBE (it waits for its owner) or IFF (it waits on something outside).

Examples:
   verify gate
   verify gate contracts/auth.yaml --task ENG-142
   verify gate --with agent/api --with agent/ui
   verify gate --policy-ref origin/main --format github`

func gateCommand() *cli.Command {
	return &cli.Command{
		Name: "gate", Usage: "verify a commit against the policy's checks and a contract", ArgsUsage: "[CONTRACT]",
		Description: gateHelp,
		Flags: slices.Concat(formatFlags(), []cli.Flag{
			&cli.StringSliceFlag{Name: "with", Usage: "verify the result of merging `BRANCH` in"},
			&cli.BoolFlag{Name: "staged", Usage: "run the commit checks on what is staged", DisableDefaultText: true},
			&cli.BoolFlag{Name: "second-read", Usage: "ask the policy's judge how the result could be wrong", DisableDefaultText: true},
			taskFlag(), dirFlag(),
		}, probeFlags("base", "timeout", "offline", "repo"), policyFlags()),
		Before: atMostArgs(1),
		Action: interruptible(runGate),
	}
}

// probeFlags returns some of the main command's flags, for [probeOptions] to read.
func probeFlags(names ...string) []cli.Flag {
	return slices.DeleteFunc(checkFlags(), func(f cli.Flag) bool { return !slices.Contains(names, f.Names()[0]) })
}

// gateOf reads the flags that gate and resume share.
func gateOf(c *cli.Context) (g gate.Gate, format render.Format, err error) {
	if format, err = formatOf(c); err != nil {
		return g, nil, err
	}
	if g.Options, err = probeOptions(c); err != nil {
		return g, nil, err
	}
	g.Warn = func(format string, args ...any) { warn(c, format, args...) }
	g.Policy, err = policyOf(c)
	return g, format, err
}

func runGate(c *cli.Context) error {
	g, format, err := gateOf(c)
	switch {
	case err != nil:
		return err
	case c.Bool("staged"):
		return runStaged(c, g, format)
	case process.Inside():
		warn(c, "the gate doesn't start again from within its own check or judge")
		return exitUnsettled
	}
	request := gate.Request{With: c.StringSlice("with"), Task: c.String("task"), SecondRead: c.Bool("second-read")}
	if c.Args().Present() {
		contract, err := g.Policy.Contract(c.Context, c.Args().First(), g.Options.Base)
		if err != nil {
			return err
		}
		if request.Contract = *contract; contract.Notice != "" {
			warn(c, "%s", contract.Notice)
		}
	} else if g.Policy.Hash == "" {
		warn(c, "MAYBE: with no contract and no policy in force there is nothing to verify; see `verify init --help`")
		return cmp.Or(format(c.App.Writer, probes.Fold(nil)), error(exitUnsettled))
	}
	record, err := g.Verify(c.Context, request)
	if err != nil {
		return err
	}
	if wantsJSON(c) {
		err = render.JSON(c.App.Writer, record.ForAgent())
	} else {
		err = printVerdicts(c, format, record)
	}
	return cmp.Or(err, exitFor(record.Verdict, true))
}

// runStaged is the pre-commit hook. It is silent in a project that has no commit checks.
func runStaged(c *cli.Context, g gate.Gate, format render.Format) (err error) {
	if c.Args().Present() || c.IsSet("with") || c.Bool("second-read") {
		return usageError(c, errors.New("--staged takes no contract, --with or --second-read"), false)
	}
	if len(g.Policy.ChecksAt(policy.AtCommit)) == 0 && !wantsJSON(c) {
		return nil
	}
	index := os.Getenv("GIT_INDEX_FILE") // "git commit -a" and "git commit PATH" stage into an index of their own
	if index != "" {
		if index, err = filepath.Abs(index); err != nil {
			return err
		}
	}
	report, err := g.Staged(c.Context, index)
	if err = cmp.Or(err, c.Err()); err != nil {
		return err
	}
	if err := format(c.App.Writer, report); err != nil || report.Verdict == probes.Yes || g.Policy.Hash == "" {
		return err
	}
	if g.Policy.Mode == policy.Watch {
		warn(c, "%s; the policy only watches, so the commit goes ahead", report.Verdict)
		return nil
	}
	return exitFor(report.Verdict, true)
}
