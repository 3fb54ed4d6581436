// Package cli defines verify's commands, a file for each. They parse flags and print; the work is done elsewhere.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/urfave/cli/v2"

	"verify/cmd/internal/render"
)

// exitCode is an error that ends the program with that status, and prints nothing.
type exitCode int

const (
	exitFalse       exitCode = 1   // a claim failed
	exitUsage       exitCode = 2   // a wrong call, unreadable input or a bad policy: any other error
	exitUnsettled   exitCode = 3   // MAYBE or IFF, under --strict and in the gate
	exitInterrupted exitCode = 130 // as a shell reports Ctrl-C
)

func (e exitCode) Error() string { return fmt.Sprint("exit status ", int(e)) }

// version is set by the linker in a release.
var version string

// Main runs the command line and returns its exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	if status, ran := runInstalledHook(args[1:], stdin, stdout, stderr); ran {
		return status
	}
	app := newApp()
	app.Reader, app.Writer, app.ErrWriter = stdin, stdout, stderr
	err := app.Run(arrange(app, args))
	if err == nil {
		return 0
	}
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	fmt.Fprintln(stderr, "verify:", render.Block(err.Error()))
	return int(exitUsage)
}

func newApp() *cli.App {
	app := &cli.App{
		Name:        "verify",
		Usage:       `settle whether a coding agent's "done" is true`,
		UsageText:   "verify [options] [--] TEXT\nagent … | verify [options]\nverify [options] --transcript FILE\nverify COMMAND [options]",
		Description: checkHelp,
		Version:     buildVersion(),
		Flags:       checkFlags(),
		Action:      check,
		Commands: []*cli.Command{
			extractCommand(), auditCommand(),
			hookCommand(), installCommand(), uninstallCommand(), doctorCommand(),
			initCommand(), trustCommand(), gateCommand(), resumeCommand(), decideCommand(true), decideCommand(false),
			logCommand(), reviewCommand(), reportCommand(), promoteCommand(),
			completionCommand(),
		},
		DisableSliceFlagSeparator: true,
		OnUsageError:              usageError,
		ExitErrHandler:            func(*cli.Context, error) {}, // Main decides the status
	}
	explainUsageErrors(app.Commands)
	return app
}

func explainUsageErrors(commands []*cli.Command) {
	for _, command := range commands {
		if command.OnUsageError == nil {
			command.OnUsageError = usageError
		}
		command.HideHelpCommand = true // "help" may be an argument
		explainUsageErrors(command.Subcommands)
	}
}

// usageError replaces the page of help that would otherwise go to stdout.
func usageError(c *cli.Context, err error, _ bool) error {
	return fmt.Errorf("%w; see `%s --help`", err, c.Command.HelpName)
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// interruptible wraps work that starts processes or makes temporary folders: Ctrl-C cancels c.Context,
// so that it can clean up. Elsewhere, such as while waiting for input, Ctrl-C simply ends the program.
func interruptible(action cli.ActionFunc) cli.ActionFunc {
	return func(c *cli.Context) error {
		ctx, stop := signal.NotifyContext(c.Context, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		defer stop()
		context.AfterFunc(ctx, stop) // a second Ctrl-C doesn't wait
		c.Context = ctx
		err := action(c)
		if ctx.Err() != nil {
			return exitInterrupted
		}
		return err
	}
}

// warn tells the person something on stderr.
func warn(c *cli.Context, format string, args ...any) {
	render.Warn(c.App.ErrWriter, fmt.Sprintf(format, args...))
}
