// Verify settles whether a coding agent's "done" is true.
package main

import (
	"os"

	"verify/cmd/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args, os.Stdin, os.Stdout, os.Stderr)) }
