package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"verify/cmd/internal/ledger"
)

// withLedger opens the ledger for the length of an action.
func withLedger(action func(*cli.Context, *ledger.Ledger) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		l, err := ledger.Open(c.Context)
		if err != nil {
			return err
		}
		defer l.Close()
		if l.Backlog != nil {
			warn(c, "%v", l.Backlog)
		}
		return action(c, l)
	}
}

func projectFlag() cli.Flag {
	return &cli.StringFlag{Name: "project", Usage: "only the project `NAME`, as the log shows it; . is this checkout's"}
}

// filterOf reads --project and --since.
func filterOf(c *cli.Context) (f ledger.Filter, err error) {
	if f.Since, err = timeOf(c, "since"); err != nil {
		return f, err
	}
	switch f.Project = c.String("project"); {
	case f.Project == ".":
		dir, err := dirOf(c)
		f.Project = ledger.Project(dir)
		return f, err
	case filepath.IsAbs(f.Project):
		f.Project = filepath.Clean(f.Project)
	case f.Project == "" && c.IsSet("project"):
		return f, errors.New("--project is empty; leave it out to mean all projects")
	default:
		f.Project = strings.ToLower(f.Project)
	}
	return f, nil
}

// atMostArgs refuses more than n arguments, which would otherwise be ignored.
func atMostArgs(n int) cli.BeforeFunc {
	return func(c *cli.Context) error {
		if c.NArg() > n {
			return usageError(c, fmt.Errorf("unexpected argument %q", c.Args().Get(n)), true)
		}
		return nil
	}
}
