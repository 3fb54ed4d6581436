package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"

	"github.com/urfave/cli/v2"

	"verify/cmd/internal/install"
	"verify/cmd/internal/render"
	"verify/probes/git"
)

const installTargets = "claude|codex|gemini|copilot|cursor|git"

const installHelp = `Adds the done gate to a client's settings, or the commit gate to git's pre-commit hook, and shows the change.
All else in the file stays. It is safe to run twice, and harmless for a teammate who lacks verify.

Examples:
   verify install claude
   verify install codex --user --watch
   verify install git`

const uninstallHelp = `Takes out what install added, and shows the change.

Examples:
   verify uninstall claude
   verify uninstall codex --user`

func installCommand() *cli.Command {
	return &cli.Command{
		Name: "install", Usage: "wire the gate into a client or git", ArgsUsage: installTargets, Description: installHelp,
		Flags: []cli.Flag{userFlag(), watchFlag(), dirFlag()}, Action: installHook,
	}
}

func uninstallCommand() *cli.Command {
	return &cli.Command{
		Name: "uninstall", Usage: "take the gate out of a client or git", ArgsUsage: installTargets, Description: uninstallHelp,
		Flags: []cli.Flag{userFlag(), dirFlag()}, Action: uninstallHook,
	}
}

func userFlag() cli.Flag {
	return &cli.BoolFlag{Name: "user", Usage: "for all of your projects, not just this one", DisableDefaultText: true}
}

func installHook(c *cli.Context) error {
	client, path, err := installTarget(c)
	if err != nil {
		return err
	}
	var change install.Change
	if client == nil {
		change, err = install.AddToGit(path)
	} else if p, policyErr := policyOf(c); policyErr != nil {
		err = policyErr
	} else {
		change, err = client.Add(path, install.Hook{Watch: c.Bool("watch"), Checks: p.LongestStop()})
	}
	if err != nil {
		return err
	}
	if err := apply(c, change, "Installed in", "Already installed in"); err != nil {
		return err
	}
	if client != nil {
		if entry, _ := client.Installed(path); entry != nil && entry.Refused != "" { // the file has just been read without error
			warn(c, "%s skips that file for as long as it has %s", client.Title, entry.Refused)
		}
		if step := client.TrustStep(c.Bool("user")); step != "" {
			fmt.Fprintf(c.App.Writer, "If you haven't yet, %s.\n", step)
		}
		fmt.Fprintln(c.App.Writer, "`verify doctor` shows whether it will fire.")
	}
	if _, err := exec.LookPath("verify"); err != nil {
		warn(c, "verify is not on your PATH, and until it is the hook does nothing")
	}
	return nil
}

func uninstallHook(c *cli.Context) error {
	client, path, err := installTarget(c)
	if err != nil {
		return err
	}
	remove := install.RemoveFromGit
	if client != nil {
		remove = client.Remove
	}
	change, err := remove(path)
	if err != nil {
		return err
	}
	if err := apply(c, change, "Removed from", "Nothing to remove from"); err != nil {
		return err
	}
	if client != nil {
		if left, _ := client.Installed(path); left != nil { // the file has just been read without error
			warn(c, "a command of your own in that file still runs `verify hook`")
		}
	}
	return nil
}

// installTarget returns the client that the command line names, or nil for git, and the file to change.
func installTarget(c *cli.Context) (*install.Client, string, error) {
	dir, err := dirOf(c)
	if err != nil {
		return nil, "", err
	}
	clients, name := install.Clients(), c.Args().First()
	i := slices.IndexFunc(clients, func(client install.Client) bool { return string(client.Name) == name })
	repo, repoErr := git.Find(dir)
	switch {
	case c.NArg() != 1 || i < 0 && name != "git":
		return nil, "", fmt.Errorf("name one target: %s %s", c.Command.HelpName, installTargets)
	case i < 0 && (c.Bool("user") || c.Bool("watch")):
		return nil, "", errors.New("--user and --watch are for clients, not for git")
	case i < 0 && repoErr != nil:
		return nil, "", repoErr
	case i < 0:
		path, err := install.PreCommitFile(c.Context, repo)
		return nil, path, err
	case c.Bool("user"):
		home, err := os.UserHomeDir()
		return &clients[i], clients[i].UserFile(home), err
	case repoErr == nil:
		dir = repo.Root
	}
	return &clients[i], clients[i].ProjectFile(dir), nil
}

// apply makes a change and shows it, under one heading or the other.
func apply(c *cli.Context, change install.Change, done, needless string) error {
	if !change.Needed() {
		fmt.Fprintf(c.App.Writer, "%s %s\n", needless, render.Line(change.Path))
		return nil
	}
	if err := change.Apply(); err != nil {
		return err
	}
	fmt.Fprintf(c.App.Writer, "%s %s:\n%s", done, render.Line(change.Path), render.Block(change.Diff()))
	return nil
}
