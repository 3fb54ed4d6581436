package shell

import (
	"slices"
	"strings"
)

// A launcher is a program that starts the command which follows it.
type launcher struct {
	words  string // its name and subcommand
	valued string // its flags that take a value
	skip   int    // operands before the command: a duration, a container
	remote bool
}

const (
	containerFlags = "-e --env --env-file -u --user -w --workdir -v --volume -p --publish --name --network --platform --entrypoint --mount -f --file --profile"
	uvFlags        = "--with --python -p --project --directory --package --extra --group --from --env-file"
	filterFlags    = "--filter -F -C --dir --cwd --prefix -w --workspace -p --package"
)

var launchers = []launcher{
	{words: "env", valued: "-u -C"},
	{words: "sudo", valued: "-u -g"},
	{words: "time", valued: "-f -o"},
	{words: "timeout", valued: "-k -s", skip: 1},
	{words: "gtimeout", valued: "-k -s", skip: 1},
	{words: "nice", valued: "-n"},
	{words: "xargs", valued: "-I -n -P -L -d"},
	{words: "nohup"},
	{words: "exec"},
	{words: "stdbuf"},
	{words: "caffeinate"},
	{words: "xvfb-run", valued: "-s"},
	{words: "xcrun", valued: "--sdk"},
	{words: "cross-env"},
	{words: "dotenv", valued: "-e"},
	{words: "rtk proxy"},
	{words: "rtk test"},
	{words: "rtk err"},
	{words: "rtk"},
	{words: "npx", valued: "-p --package -w --workspace --prefix"},
	{words: "bunx"},
	{words: "pnpx"},
	{words: "bun x"},
	{words: "npm exec", valued: filterFlags},
	{words: "pnpm exec", valued: "--filter -F -C --dir"},
	{words: "pnpm dlx"},
	{words: "yarn exec"},
	{words: "yarn dlx"},
	{words: "corepack"},
	{words: "uv run", valued: uvFlags},
	{words: "uv tool run", valued: uvFlags},
	{words: "uvx", valued: uvFlags},
	{words: "poetry run", valued: "-C --directory"},
	{words: "pipenv run"},
	{words: "pipx run"},
	{words: "pdm run"},
	{words: "conda run", valued: "-n -p"},
	{words: "coverage run", valued: "--source"},
	{words: "bundle exec"},
	{words: "go tool"},
	{words: "fvm"},
	{words: "nvm exec", skip: 1},
	{words: "rustup run", skip: 1},
	{words: "command", valued: "-v -V"},
	{words: "direnv exec", skip: 1},
	{words: "devbox run"},
	{words: "pixi run", valued: "-e"},
	{words: "sail"},
	{words: "docker exec", valued: containerFlags, skip: 1, remote: true},
	{words: "docker run", valued: containerFlags, skip: 1, remote: true},
	{words: "podman run", valued: containerFlags, skip: 1, remote: true},
	{words: "docker compose exec", valued: containerFlags, skip: 1, remote: true},
	{words: "docker compose run", valued: containerFlags, skip: 1, remote: true},
	{words: "docker-compose exec", valued: containerFlags, skip: 1, remote: true},
	{words: "docker-compose run", valued: containerFlags, skip: 1, remote: true},
}

// peel takes the launchers off the front of a command.
func (c *Command) peel() {
	for range 8 {
		rest, remote := c.launched()
		for len(rest) > 0 && strings.Index(rest[0], "=") > 0 {
			rest = rest[1:] // NAME=value
		}
		if len(rest) == 0 {
			return
		}
		own := Command{Args: c.Args[:len(c.Args)-len(rest)]}
		if dir, ok := own.Flag("-C", "--dir", "--directory", "--cwd", "--prefix"); ok {
			c.Dir = Resolve(c.Dir, dir)
		}
		c.Args, c.Remote = rest, c.Remote || remote
	}
}

// launched returns the command that c starts, if c is a launcher.
func (c Command) launched() (args []string, remote bool) {
	name := c.Name()
	if dashes := slices.Index(c.Args, "--"); dashes > 1 && slices.Contains([]string{"mise x", "mise exec", "op run", "doppler run", "kubectl exec"}, name+" "+c.Args[1]) {
		return c.Args[dashes+1:], name == "kubectl"
	}
	if flag := max(slices.Index(c.Args, "-c"), slices.Index(c.Args, "--command")); name == "nix" && flag > 0 {
		return c.Args[flag+1:], false
	}
	if strings.HasPrefix(name, "python") || name == "py" {
		if m := slices.Index(c.Args, "-m"); m > 0 && len(skipFlags(c.Args[1:m], []string{"-W", "-X"})) == 0 {
			return c.Args[m+1:], false
		}
	}
	for _, l := range launchers {
		if program, subcommand, _ := strings.Cut(l.words, " "); program == name {
			if args := l.after(subcommand, c.Args[1:]); args != nil {
				return args, l.remote
			}
		}
	}
	return nil, false
}

func (l launcher) after(subcommand string, args []string) []string {
	valued := strings.Fields(l.valued)
	for word := range strings.FieldsSeq(subcommand) {
		if args = skipFlags(args, valued); len(args) == 0 || args[0] != word {
			return nil
		}
		args = args[1:]
	}
	if args = skipFlags(args, valued); len(args) <= l.skip {
		return nil
	}
	return args[l.skip:]
}

// nested returns the script that c hands to another shell, and that shell's state.
func (c Command) nested() (script string, inner shell) {
	inner = shell{dir: c.Dir, remote: c.Remote}
	switch c.Name() {
	case "bash", "sh", "zsh", "dash", "pwsh", "powershell":
		for i, arg := range c.Args[:len(c.Args)-1] {
			if arg == "-Command" || shortFlag(arg, 'c') && len(arg) < 6 {
				inner.setOptions(c.Args[1 : i+1])
				return c.Args[i+1], inner
			}
		}
		if len(c.Operands()) == 0 {
			return c.Stdin, inner
		}
	case "nix-shell":
		script, _ = c.Flag("--run", "--command")
		return script, inner
	case "ssh":
		if args := skipFlags(c.Args[1:], []string{"-i", "-p", "-o", "-l", "-F", "-J"}); len(args) > 1 {
			return strings.Join(args[1:], " "), shell{remote: true}
		}
	}
	return "", inner
}

func skipFlags(args, valued []string) []string {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		if slices.Contains(valued, args[0]) && len(args) > 1 {
			args = args[1:]
		}
		args = args[1:]
	}
	return args
}

// shortFlag reports whether arg is a cluster of one-letter flags that holds the letter.
func shortFlag(arg string, letter byte) bool {
	return len(arg) > 1 && arg[0] == '-' && arg[1] != '-' && strings.IndexByte(arg, letter) > 0
}
