package cli

import "github.com/urfave/cli/v2"

func hookCommands() []*cli.Command { return nil }
