package runs

import (
	"path"
	"slices"
	"strings"

	"verify/probes/shell"
)

// A role is what can be told of a command from its words.
type role uint8

const (
	inert  role = iota // it checks nothing: grep, git status, npm install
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
		"export unset set exit wait kill pkill pgrep ps lsof pushd popd source . egrep fd ag bat column od xxd strings tar unzip zip gzip " +
		"comm base64 read continue break return shift trap shasum sha256sum md5sum seq paste rev tac env id hash " +
		"whoami uname hostname printenv mktemp open patch apply_patch pip pip3 apt apt-get brew gem rustup nvm " +
		"Get-Content Get-ChildItem Select-String Select-Object Set-Location Write-Host Write-Output"
	taskRunners = "npm pnpm yarn bun deno make gmake just task mise turbo nx lerna moon rake composer tox nox hatch poe invoke mage ninja " +
		"mvn mvnw gradle gradlew sbt bazel zig stack cabal lein mix meson pre-commit prek lefthook hk"
	// chores are the subcommands of package managers and toolchains that check nothing.
	chores = "install i ci add remove uninstall update upgrade sync lock init new view info ls list outdated audit why version config get mod env " +
		"doc tree login whoami restore clean deps.get trust tasks ps images logs pull --version -v --help -h help"
	toolchains = "go cargo uv poetry dotnet bundle docker swift flutter"
)

func classify(command shell.Command) call {
	c := call{Command: command, role: opaque}
	name, args := command.Name(), command.Args[1:]
	if listed("python python3 php node", name) && len(args) > 0 && listed("manage.py phpunit pest jest phpstan", path.Base(args[0])) {
		name, args = path.Base(args[0]), args[1:]
	}
	name, _, _ = strings.Cut(name, "@")
	if git, ok := command.Git(); ok && listed("commit push", git.Args[0]) {
		c.role = hook
	} else if listed(inertPrograms, name) && !command.Has("-exec") || onlyPrints(command) || command.Has("--version", "--help", "--collect-only", "--co", "--listTests", "--dry-run") {
		c.role = inert
	} else if listed("gh glab", name) {
		c.role = inert
		if anyListed("checks run api view ci", args) {
			c.role = remote
		}
	} else if listed("curl wget http psql sqlite3 mysql redis-cli", name) {
		c.role = remote
	} else if !c.asTool(name, args) {
		c.asTask(name, args)
	}
	return c
}

func (c *call) asTool(name string, args []string) bool {
	t, rest := toolCalled(name, args)
	if t == nil || listed("run", strings.Join(args[:min(len(args), 1)], "")) && listed("bun go cargo deno", name) {
		return false
	}
	c.role, c.tool, c.jobs, c.lang, c.targets = direct, t, t.does, t.lang, targetsOf(rest)
	switch {
	case c.Has("--noEmit"):
		c.jobs = types
	case c.Has("--no-run"):
		c.jobs = compiles
	}
	return true
}

func (c *call) asTask(name string, args []string) {
	names, rest := taskNames(args)
	switch {
	case listed(taskRunners+" "+toolchains, name) && len(args) > 0 && listed(chores, args[0]) && len(names) < 2 && !listed("mvn mvnw make just task", name),
		listed("npm pnpm yarn bun "+toolchains, name) && len(args) > 0 && listed(chores, args[0]):
		c.role = inert
		return
	case listed(taskRunners, name):
		c.lang = runnerLanguage(name)
		if listed("pnpm yarn bun", name) && len(names) > 0 && c.asTool(names[0], slices.DeleteFunc(slices.Clone(args), func(a string) bool { return a == names[0] })) {
			return
		}
	case listed("bash sh zsh python python3 node tsx ruby php", name) && len(names) > 0:
		c.script, names, rest = true, scriptName(names[0]), nil
	case strings.Contains(c.Args[0], "/"):
		c.script, names, rest = true, scriptName(c.Args[0]), nil
	default:
		return
	}
	c.targets = targetsOf(rest)
	for _, name := range names {
		c.addTask(name)
	}
	if c.lang == jvm || listed("make gmake ninja", name) && len(names) == 0 {
		c.lifecycle(names)
	}
	if c.jobs != 0 || listed(taskRunners, name) {
		c.role = task
	}
}

// scriptName returns the part of a script's path that tells its job. A throwaway script has none.
func scriptName(file string) []string {
	switch folder := path.Base(path.Dir(file)); {
	case strings.Contains(file, "tmp/"):
		return nil
	case listed("test tests", folder):
		return []string{folder + "/" + path.Base(file)}
	}
	return []string{path.Base(file)}
}

// onlyPrints reports whether a command is an inline program that just prints a fixed text.
func onlyPrints(command shell.Command) bool {
	code, _ := command.Inline()
	return strings.Count(code, "(") == 1 && matchAny([]string{`console.log('*`, `console.log("*`, `print('*`, `print("*`}, code)
}

// taskNames splits a task runner's arguments into the names of tasks, and the rest.
func taskNames(args []string) (names, rest []string) {
	for i, arg := range args {
		switch {
		case arg == "--":
			return names, append(rest, args[i+1:]...)
		case listed("run run-script run-many task exec workspace", arg) && len(names) == 0:
		case arg == "" || arg[0] == '-' || strings.Contains(arg, "=") || i > 0 && listed(selectors+" -f -j -x workspace", args[i-1]) && args[i-1] != "-t",
			len(names) > 0 && strings.ContainsAny(arg, "/."):
			rest = append(rest, arg)
		default:
			names = append(names, arg)
		}
	}
	return names, rest
}

func (c *call) addTask(name string) {
	parts := words(strings.TrimSuffix(name, path.Ext(name)))
	c.jobs |= jobsNamed(parts)
	for _, word := range parts {
		if listed(separateSuites+" unit", word) || jobsNamed([]string{word}) == 0 && !listed("run all ci check fix full cov coverage once quiet verbose race clean prod type verify package install", word) {
			c.targets = append(c.targets, word)
		}
	}
}

// lifecycle adds the jobs that Maven's phases, Gradle's tasks and a bare make stand for.
func (c *call) lifecycle(names []string) {
	if len(names) == 0 || anyListed("package verify install assemble jar check test", names) {
		c.jobs |= build
	}
	if c.lang == jvm && anyListed("package verify install build check", names) {
		c.jobs |= tests
	}
	if skipped, _ := c.Flag("-x"); skipped == "test" || c.Has("-DskipTests", "-Dmaven.test.skip") {
		c.jobs &^= tests
	}
}

func runnerLanguage(name string) language {
	switch {
	case listed("npm pnpm yarn bun deno turbo nx lerna", name):
		return js
	case listed("mvn mvnw gradle gradlew sbt", name):
		return jvm
	case listed("tox nox hatch poe", name):
		return python
	}
	return 0
}

// jobsNamed returns the jobs that the words of a task's name speak of.
func jobsNamed(parts []string) (jobs job) {
	for _, word := range parts {
		switch {
		case listed("test tests spec specs e2e unit integration coverage pytest jest vitest", word):
			jobs |= tests
		case listed("build compile assemble", word):
			jobs |= build
		case listed("lint linter eslint clippy vet ruff flake8 checkstyle ktlint detekt biome rubocop", word):
			jobs |= lint
		case listed("typecheck types tsc mypy pyright", word), word == "type" && slices.Contains(parts, "check"):
			jobs |= types
		case listed("format fmt prettier spotless black", word):
			jobs |= format
		}
	}
	if jobs&^tests != 0 && jobs&tests != 0 && !listed("test", parts[0]) && !slices.Contains(parts, "and") {
		return jobs &^ tests // "build:test" builds
	}
	return jobs
}

// selectors are the flags whose value picks a part of a project or suite.
const selectors = "-k -m -run -t -g --grep --filter -F -p -pl --package --test --tests --testNamePattern --testPathPattern --testPathPatterns " +
	"-Dtest -R --project -w --workspace -C --prefix --dir --cwd -e --example workspace " + excluders

const (
	lastFailed = "--lf --last-failed --onlyFailures --only-failures --failed --rerun-failed"
	settings   = "-c --config -o -f --reporter --manifest-path -coverprofile --cov --rootdir --env-file --import --require -r" // flags whose value narrows nothing
)

// excluders are the flags whose value is left out. Their target is "!".
const excluders = "--ignore --deselect --exclude -skip --skip --testPathIgnorePatterns"

// targetsOf returns the arguments that narrow a run.
func targetsOf(args []string) (targets []string) {
	for i, arg := range args {
		flag, value, joined := strings.Cut(arg, "=")
		previous := ""
		if i > 0 {
			previous = args[i-1]
		}
		switch {
		case joined && listed(selectors, flag):
			arg = value
		case listed(lastFailed+" --lib --doc --changed --onlyChanged -short", arg):
		case arg == "" || arg[0] == '-' || arg[0] == '+' || isDigit(arg[0]) || joined || strings.HasPrefix(arg, "no:") || listed(settings, previous):
			continue
		case listed(selectors, previous):
		case strings.HasPrefix(previous, "-") && previous != "--" && !strings.ContainsAny(arg, "/._"):
			continue // most likely the flag's value
		}
		arg = strings.Trim(strings.TrimPrefix(strings.TrimSuffix(arg, "..."), "./"), "/")
		if listed(excluders, previous) || listed(excluders, flag) {
			arg = "!"
		}
		if arg != "" && !listed(". run check discover src test tests spec lib tsconfig.json", arg) {
			targets = append(targets, arg)
		}
	}
	return targets
}

// plainlyInert reports whether a script only looks at things, without the cost of parsing it. If in doubt it says no.
func plainlyInert(script string) bool {
	const lookers = "grep head rg ls cat tail wc find sort uniq cut nl pwd cd"
	starts := true
	for i := 0; i < len(script); i++ {
		switch c := script[i]; {
		case c == '`' || c == '(' || c == '>' && !strings.HasPrefix(script[i:], ">/dev/null"):
			return false
		case c == '|' || c == ';' || c == '&' || c == '\n':
			starts = true
		case starts && c != ' ':
			if program, _, _ := strings.Cut(script[i:], " "); !listed(lookers, program) {
				return false
			}
			starts = false
		}
	}
	return script != "" && !strings.Contains(script, "-exec")
}
