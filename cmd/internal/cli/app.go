// Package cli defines verify's commands, a file for each. They parse flags and print; the work is done elsewhere.
package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/urfave/cli/v2"
)

// exitCode is an error that ends the program with that status, and prints nothing.
type exitCode int

func (e exitCode) Error() string { return fmt.Sprint("exit status ", int(e)) }

// Main runs the command line and returns its exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	app := &cli.App{
		Name: "verify", Reader: stdin, Writer: stdout, ErrWriter: stderr,
		Action:   check,
		Flags:    []cli.Flag{&cli.BoolFlag{Name: "json"}, &cli.StringFlag{Name: "transcript"}, &cli.StringFlag{Name: "only"}},
		Commands: slices.Concat([]*cli.Command{extractCommand()}, auditCommands(), hookCommands(), gateCommands(), ledgerCommands()),
	}
	err := app.Run(args)
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	if err != nil {
		fmt.Fprintln(stderr, "verify:", err)
		return 2
	}
	return 0
}
