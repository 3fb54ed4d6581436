package cli

import "github.com/urfave/cli/v2"

func gateCommands() []*cli.Command { return nil }
