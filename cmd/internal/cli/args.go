package cli

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// arrange rewrites a command line as "verify COMMAND… FLAG… -- ARGUMENT…", the only order that the flag parser reads.
// That lets flags stand anywhere, and lets a claim begin with a dash. If the line names no command,
// arrange takes the commands away from app, so that a claim after "--" can't be mistaken for one.
func arrange(app *cli.App, args []string) []string {
	path, commands, known := []string{args[0]}, app.Commands, app.Flags
	var flags, words []string
	for rest := args[1:]; len(rest) > 0; rest = rest[1:] {
		arg := rest[0]
		if arg == "--" {
			words = append(words, rest[1:]...)
			break
		}
		if name, ok := flagName(arg); ok {
			flags = append(flags, arg)
			if takesValue(known, name) && !strings.Contains(arg, "=") {
				if len(rest) == 1 {
					return slices.Concat(path, flags) // the parser names what is missing
				}
				rest = rest[1:]
				flags = append(flags, rest[0])
			}
			continue
		}
		if arg == "help" && len(path) == 1 && len(words) == 0 {
			flags = append(flags, "--help")
			continue
		}
		i := slices.IndexFunc(commands, func(c *cli.Command) bool { return c.HasName(arg) })
		if i < 0 || len(words) > 0 {
			words = append(words, arg)
			continue
		}
		path, known, commands = append(path, arg), commands[i].Flags, commands[i].Subcommands
	}
	// With arguments, --help would take the first for a topic.
	if len(words) == 0 || slices.Contains(flags, "--help") || slices.Contains(flags, "-h") {
		return slices.Concat(path, flags)
	}
	if len(path) == 1 {
		app.Commands, app.HideHelpCommand = nil, true
	}
	return slices.Concat(path, flags, []string{"--"}, words)
}

// flagName returns the name in "-name", "--name" or "--name=value". Anything else, such as "- a list item", is no flag.
func flagName(arg string) (string, bool) {
	name, dashed := strings.CutPrefix(arg, "-")
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "-"), "=")
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return name, dashed && name != "" && name[0] != '-' && strings.Trim(name, letters+"-") == ""
}

func takesValue(flags []cli.Flag, name string) bool {
	return slices.ContainsFunc(flags, func(flag cli.Flag) bool {
		doc, ok := flag.(cli.DocGenerationFlag)
		return ok && doc.TakesValue() && slices.Contains(flag.Names(), name)
	})
}
