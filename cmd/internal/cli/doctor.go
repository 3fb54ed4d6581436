package cli

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"verify/cmd/internal/doctor"
	"verify/cmd/internal/render"
	"verify/probes/finding"
)

const doctorHelp = `Says for each client found whether the hook is installed and trusted, and plays a false claim through it.
Then it reports on the GitHub token, the network, the policy and the ledger. Exits 1 if something is broken.

Examples:
   verify doctor
   verify doctor --offline --json`

func doctorCommand() *cli.Command {
	return &cli.Command{
		Name: "doctor", Usage: "prove that the gate fires", Description: doctorHelp, Action: interruptible(examine),
		Flags: []cli.Flag{jsonFlag(), &cli.BoolFlag{Name: "offline", Usage: "don't try the network", DisableDefaultText: true}, dirFlag()},
	}
}

func examine(c *cli.Context) error {
	dir, err := dirOf(c)
	if err != nil {
		return err
	}
	done := render.Progress(c.App.ErrWriter, "examining")
	notes, err := doctor.Examine(c.Context, dir, c.Bool("offline"))
	done()
	if err != nil {
		return err
	}
	if c.Bool("json") {
		err = json.NewEncoder(c.App.Writer).Encode(notes)
	} else {
		printNotes(c, notes)
	}
	if slices.ContainsFunc(notes, func(n doctor.Note) bool { return n.Status == finding.Failed }) {
		return exitFalse
	}
	return err
}

func printNotes(c *cli.Context, notes []doctor.Note) {
	paint := render.PainterFor(c.App.Writer)
	for _, note := range notes {
		mark, colour := render.Mark(note.Status)
		fmt.Fprintf(c.App.Writer, "%s %-8s %s\n", paint(colour, mark), note.Topic, render.Line(note.Reason))
		if note.Hint != "" {
			fmt.Fprintln(c.App.Writer, paint(render.Dim, "           hint: "+render.Line(note.Hint)))
		}
	}
}
