package cli

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"verify/cmd/internal/hook"
)

const hookHelp = `A client runs this when its agent tries to end a turn, with a JSON payload on stdin.
If a claim in the last message is false, the turn goes on and the agent is told why,
at most twice for one claim. Trouble of verify's own never blocks. ` + "`verify install`" + ` wires it in.

Examples:
   verify hook < payload.json
   verify hook --watch --task SHOP-17`

func hookCommand() *cli.Command {
	return &cli.Command{
		Name: "hook", Usage: "refuse to end an agent's turn on a false claim", Description: hookHelp,
		Flags: []cli.Flag{watchFlag(), taskFlag()},
		OnUsageError: func(c *cli.Context, err error, _ bool) error {
			hook.Excuse(err, c.App.Writer, c.App.ErrWriter)
			return nil
		},
		Action: func(c *cli.Context) error {
			if c.Args().Present() {
				return c.Command.OnUsageError(c, fmt.Errorf("unexpected argument %q", c.Args().First()), true)
			}
			options := hook.Options{Watch: c.Bool("watch"), Task: c.String("task")}
			return exitCode(hook.Run(c.Context, options, c.App.Reader, c.App.Writer, c.App.ErrWriter))
		},
	}
}

func watchFlag() cli.Flag {
	return &cli.BoolFlag{Name: "watch", Usage: "record what would be decided, and block nothing", DisableDefaultText: true}
}

// runInstalledHook runs the two command lines that install writes, without the cost of building the app.
// For any other it reports false.
func runInstalledHook(args []string, stdin io.Reader, stdout, stderr io.Writer) (status int, ran bool) {
	watch := slices.Equal(args, []string{"hook", "--watch"})
	if !watch && !slices.Equal(args, []string{"hook"}) {
		return 0, false
	}
	return hook.Run(context.Background(), hook.Options{Watch: watch}, stdin, stdout, stderr), true
}
