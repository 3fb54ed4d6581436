package cli

import (
	"github.com/urfave/cli/v2"

	"verify/claims"
	"verify/cmd/internal/pipeline"
	"verify/cmd/internal/render"
)

func extractCommand() *cli.Command {
	return &cli.Command{
		Name:      "extract",
		Usage:     "list the claims in a message or transcript, and probe nothing",
		ArgsUsage: "[TEXT]",
		Description: `Examples:
   verify extract "Created src/tax.js and pushed to main"
   verify extract --json --transcript session.jsonl`,
		Flags: append(inputFlags(), jsonFlag()),
		Action: func(c *cli.Context) error {
			return withInput(c, func(job pipeline.Job) error { return listClaims(c, job) })
		},
	}
}

func listClaims(c *cli.Context, job pipeline.Job) error {
	list, err := job.Claims()
	switch {
	case err != nil:
		return err
	case c.Bool("json"):
		return render.JSON(c.App.Writer, map[string][]claims.Claim{"claims": append([]claims.Claim{}, list...)})
	case len(list) == 0:
		warn(c, "no checkable claim found")
	}
	return render.Claims(c.App.Writer, list)
}
