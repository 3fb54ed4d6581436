package cli

import "github.com/urfave/cli/v2"

func ledgerCommands() []*cli.Command { return nil }
