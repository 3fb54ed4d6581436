package runs

import (
	"path"
	"strings"

	"verify/probes/internal/wording"
	"verify/probes/shell"
)

// A role is what can be told of a command from its words.
type role uint8

const (
	inert  role = iota // it checks nothing: grep, git status
	chore              // a package manager's own work, which builds at most: npm install
	direct             // it is a tool of the table
	task               // it runs what the project has defined: npm test, make check
	hook               // git commit or push, whose hooks may run anything
	remote             // it asks a service: gh run view, curl
	opaque             // an unknown program
)

// A call is a simple command, classified.
type call struct {
	shell.Command
	role   role
	tool   *tool // if direct
	script bool  // the task is a file of the project's, whose exit status may mean little
	jobs   job   // those that its tool does, or that its task is named for
	lang   language
	// targets are the words that narrow it to a part: files, packages, test names, the "server" of build-server.
	targets []string
}

const (
	inertPrograms = "grep rg ls cat cd echo head tail sed find wc git sort uniq cut tr awk jq yq printf pwd which type command test [ : true false " +
		"sleep mkdir rm rmdir cp mv touch chmod ln tee diff cmp stat file du df tree nl less more date basename dirname realpath readlink " +
		"export unset set exit wait kill pkill pgrep ps lsof pushd popd egrep fd ag bat column od xxd strings tar unzip zip gzip " +
		"comm base64 read continue break return shift trap shasum sha256sum md5sum seq paste rev tac env id hash " +
		"whoami uname hostname printenv mktemp open patch apply_patch apt apt-get brew gem rustup nvm " +
		"Get-Content Get-ChildItem Select-String Select-Object Set-Location Write-Host Write-Output"
	taskRunners = "npm pnpm yarn bun deno make gmake just task mise turbo nx lerna moon rake composer tox nox hatch poe invoke mage ninja " +
		"mvn mvnw gradle gradlew sbt bazel zig stack cabal lein mix meson pre-commit prek lefthook hk"
	// chores are the subcommands of package managers and toolchains that check nothing.
	chores = "install i ci add remove uninstall update upgrade sync lock init new view info ls list outdated audit why version config get mod env " +
		"doc tree login whoami restore clean deps.get trust tasks ps images logs pull --version -v --help -h help"
	packageManagers = "npm pnpm yarn bun mise composer mix pip pip3"
	toolchains      = "go cargo uv poetry dotnet bundle docker swift flutter"
)

func classify(command shell.Command) call {
	c := call{Command: command, role: opaque}
	name, args := command.Name(), command.Args[1:]
	if listed("python python3 php node", name) && len(args) > 0 && listed("manage.py artisan phpunit pest jest phpstan", path.Base(args[0])) {
		name, args = path.Base(args[0]), args[1:]
	}
	name, _, _ = strings.Cut(name, "@")
	switch git, isGit := command.Git(); {
	case isGit && listed("commit push", git.Args[0]) && !git.Has("--no-verify", "-n"):
		c.role = hook
	case checksNothing(command):
		c.role = inert
	case len(args) > 0 && listed(packageManagers+" "+toolchains, name) && listed(chores, args[0]) && (name != "go" || args[0] != "install"):
		c.role = chore
	case listed("gh glab curl wget http psql sqlite3 mysql redis-cli", name):
		c.role = remote
	case !c.asTool(name, args):
		c.asTask(name, args)
	}
	return c
}

func checksNothing(command shell.Command) bool {
	switch name := command.Name(); {
	case listed(inertPrograms, name):
		return !command.Has("-exec", "--exec", "bisect", "foreach") && (name != "git" && name != "fd" || !command.Has("-x"))
	case listed("source .", name):
		return wording.Mentions(command.Args[len(command.Args)-1], "activate", "env", "rc", "nvm", "profile")
	case listed("gh glab", name):
		return !command.Has("checks", "run", "api", "view", "ci")
	case name == "make" && command.Has("-n"):
		return true
	}
	if code, ok := command.Inline(); ok { // a program that only prints a fixed text
		return strings.Count(code, "(") == 1 && matchAny([]string{`console.log('*`, `console.log("*`, `print('*`, `print("*`}, code)
	}
	return command.Has("--version", "--help", "--init", "--list", "--collect-only", "--co", "--listTests", "--dry-run",
		"-list", "-version", "-showBuildSettings", "-showdestinations", "-resolvePackageDependencies", "--stop")
}

func (c *call) asTool(name string, args []string) bool {
	t, rest := toolCalled(name, args)
	if t == nil || len(args) > 0 && args[0] == "run" && listed("bun go cargo deno", name) {
		return false
	}
	c.role, c.tool, c.jobs, c.lang, c.targets = direct, t, t.does, t.lang, targetsOf(rest)
	switch {
	case c.Has("--noEmit"):
		c.jobs = types
	case c.Has("--no-run"), t.lang == golang && t.does == tests && c.Has("-c"):
		c.jobs = compiles
	}
	return true
}

// alwaysPrints reports whether the call is one that can't have ended without a word.
func (c call) alwaysPrints() bool {
	speaks := c.jobs&tests != 0 && (c.role == direct || c.lang == js) || c.role == task && c.lang == jvm && !c.Has("-q")
	return speaks && c.Log == "" && !c.Piped && !c.Has("-s", "--silent", "-quiet", "--quiet")
}

// plainlyInert reports whether a script only looks at things, without the cost of parsing it. If in doubt it says no.
func plainlyInert(script string) bool {
	starts := true
	for i := 0; i < len(script); i++ {
		switch c := script[i]; {
		case c == '`' || c == '(' || c == '>' && !strings.HasPrefix(script[i:], ">/dev/null"):
			return false
		case c == '|' || c == ';' || c == '&' || c == '\n':
			starts = true
		case starts && c != ' ':
			if !onlyLooks(script[i:]) {
				return false
			}
			starts = false
		}
	}
	return script != "" && !strings.Contains(script, "-exec")
}

// onlyLooks reports whether the command at the start of a script neither runs nor writes anything.
func onlyLooks(script string) bool {
	program, args, _ := strings.Cut(script, " ")
	first, _, _ := strings.Cut(args, " ")
	switch program {
	case "git":
		return listed("log diff status show grep blame", first)
	case "sed":
		return first == "-n" && !strings.Contains(args, "-i")
	}
	return listed("grep head rg ls cat tail wc find sort uniq cut nl pwd cd", program)
}
