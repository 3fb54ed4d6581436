package cli

import (
	"encoding/json"
	"io"

	"github.com/urfave/cli/v2"

	"verify/claims"
)

func check(c *cli.Context) error { return exitCode(2) }

func extractCommand() *cli.Command {
	return &cli.Command{Name: "extract", Flags: []cli.Flag{&cli.BoolFlag{Name: "json"}}, Action: func(c *cli.Context) error {
		text, err := io.ReadAll(c.App.Reader)
		if err != nil {
			return err
		}
		list, err := claims.Extract(string(text))
		if err != nil {
			return err
		}
		return json.NewEncoder(c.App.Writer).Encode(map[string][]claims.Claim{"claims": list})
	}}
}
