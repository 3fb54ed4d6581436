package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"verify/cmd/internal/policy"
	"verify/cmd/internal/render"
	"verify/probes/git"
	"verify/probes/workspace"
)

const initHelp = `Writes .verify.yaml from the project's own test, build and lint commands. It runs none of them,
and never overwrites the file. Nothing in it counts until "verify trust".

Example:
   verify init && $EDITOR .verify.yaml && verify trust`

func initCommand() *cli.Command {
	return &cli.Command{
		Name: "init", Usage: "draft a policy for this project", Description: initHelp,
		Flags: []cli.Flag{dirFlag()}, Before: atMostArgs(0), Action: draftPolicy,
	}
}

func draftPolicy(c *cli.Context) error {
	dir, err := dirOf(c)
	if err != nil {
		return err
	}
	repo, err := git.Find(dir)
	if err != nil {
		return err
	}
	path := filepath.Join(repo.Root, policy.FileName)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already, and is left as it is", path)
	} else if err != nil {
		return err
	}
	text, found := policy.Draft(repo.Root, workspace.Real(dir))
	_, err = file.WriteString(text)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.App.Writer, "%s\nWrote %s with %s. Read it, then run `verify trust`.\n", text, path, render.Count(found, "check"))
	return err
}
