package cli

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"
)

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print a script that completes commands and flags in a shell",
		ArgsUsage: "bash|zsh|fish",
		Description: `Examples:
   source <(verify completion bash)   # in ~/.bashrc
   source <(verify completion zsh)    # in ~/.zshrc, after compinit
   verify completion fish | source    # in ~/.config/fish/config.fish`,
		Action: func(c *cli.Context) error {
			script, err := completionScript(c.App, c.Args().First())
			fmt.Fprint(c.App.Writer, script)
			return err
		},
	}
}

// completionScript lists the words in the script itself, so that pressing Tab never runs verify.
func completionScript(app *cli.App, shell string) (string, error) {
	switch shell {
	case "bash":
		return bashCompletion(app), nil
	case "zsh":
		return "autoload -U bashcompinit && bashcompinit\n" + bashCompletion(app), nil
	case "fish":
		return app.ToFishCompletion()
	}
	return "", fmt.Errorf("name a shell: bash, zsh or fish (got %q)", shell)
}

func bashCompletion(app *cli.App) string {
	var cases strings.Builder
	for _, command := range app.VisibleCommands() {
		fmt.Fprintf(&cases, "    %s) offered=%q ;;\n", command.Name, completions(command.VisibleCommands(), command.Flags))
	}
	return fmt.Sprintf(`_verify() {
  local offered=%q
  [ "$COMP_CWORD" -gt 1 ] && case ${COMP_WORDS[1]} in
%s  esac
  COMPREPLY=($(compgen -W "$offered" -- "${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _verify verify
`, completions(app.VisibleCommands(), app.Flags), &cases)
}

func completions(commands []*cli.Command, flags []cli.Flag) string {
	var words []string
	for _, command := range commands {
		words = append(words, command.Name)
	}
	for _, flag := range flags {
		name := flag.Names()[0]
		words = append(words, "--"[:min(len(name), 2)]+name)
	}
	return strings.Join(words, " ")
}
