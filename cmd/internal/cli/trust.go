package cli

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"verify/cmd/internal/policy"
	"verify/cmd/internal/render"
	"verify/cmd/internal/terminal"
	"verify/probes/git"
)

const trustHelp = `Shows how .verify.yaml, the protected files and the contracts in the checkout differ from the pinned copies,
and asks whether to pin them as they are now. It needs a terminal. A YAML file with a done_condition is found
without being named, unless git ignores it.

Examples:
   verify trust
   verify trust drafts/auth.yaml`

func trustCommand() *cli.Command {
	return &cli.Command{
		Name: "trust", Usage: "put the checkout's policy and contracts in force", ArgsUsage: "[CONTRACT…]",
		Description: trustHelp, Flags: []cli.Flag{dirFlag()}, Action: trust,
	}
}

func trust(c *cli.Context) error {
	dir, err := dirOf(c)
	if err != nil {
		return err
	}
	repo, err := git.Find(dir)
	if err != nil {
		return err
	}
	old, err := policy.ReadPin(repo)
	if err != nil {
		return err
	}
	pin, skipped, err := policy.Propose(c.Context, repo, old, c.Args().Slice())
	if err != nil {
		return err
	}
	for _, mistake := range skipped {
		warn(c, "left out: %v", mistake)
	}
	change := pin.Diff(c.Context, repo, old)
	if change == "" && len(pin.Files) == 0 {
		return errors.New("there is no " + policy.FileName + " to trust; `verify init` drafts one")
	} else if change == "" {
		_, err := fmt.Fprintln(c.App.Writer, "Nothing differs from what is pinned.")
		return err
	}
	fmt.Fprintln(c.App.Writer, render.Block(change))
	if err := confirm(c, "Trust this? Its commands will run as you."); err != nil {
		return err
	}
	if err := pin.Save(repo); err != nil {
		return err
	}
	_, err = fmt.Fprintln(c.App.Writer, "Pinned.")
	return err
}

// confirm returns nil only if a person at a terminal says yes.
func confirm(c *cli.Context, question string) error {
	yes, err := terminal.Confirm(c.Context, c.App.Reader, c.App.ErrWriter, question)
	if err != nil || yes {
		return err
	}
	fmt.Fprintln(c.App.ErrWriter, "Nothing was changed.")
	return exitFalse
}
