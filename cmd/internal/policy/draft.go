package policy

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"verify/claims"
)

// A draft gathers a project's own commands. For each kind the first that is found stands.
type draft struct {
	dir      string
	commands map[claims.Kind]string
	setup    string
	protect  []string
}

// Draft returns a policy from the test, build and lint commands that the files at a checkout's root name,
// and how many it found. If they name none, as in a monorepo, it takes those of dir. It runs nothing.
func Draft(root, dir string) (text string, found int) {
	d := draftOf(root)
	if folder, err := filepath.Rel(root, dir); err == nil && folder != "." && len(d.commands) == 0 {
		d = draftOf(dir)
		d.moveTo(filepath.ToSlash(folder))
	}
	return d.String(), len(d.commands)
}

func draftOf(dir string) *draft {
	d := &draft{dir: dir, commands: map[claims.Kind]string{}}
	d.recipes("make", "GNUmakefile", "makefile", "Makefile")
	d.recipes("just", "justfile", "Justfile")
	d.node()
	d.toolchains()
	return d
}

// moveTo makes a folder's draft work from the root.
func (d *draft) moveTo(folder string) {
	quoted, _ := syntax.Quote(folder, syntax.LangPOSIX) // only a control character has no quoting
	for kind, command := range d.commands {
		d.commands[kind] = "cd " + quoted + " && " + command
	}
	if d.setup != "" {
		d.setup = "cd " + quoted + " && " + d.setup
	}
	for i, name := range d.protect {
		d.protect[i] = path.Join(folder, name)
	}
}

func (d *draft) has(name string) bool {
	_, err := os.Stat(filepath.Join(d.dir, name))
	return err == nil
}

// read returns nothing for a file that is missing.
func (d *draft) read(name string) string {
	text, _ := readWorkFile(d.dir, name)
	return text
}

// offer proposes a command, with the files that say what it does.
func (d *draft) offer(kind claims.Kind, command string, definedIn ...string) {
	if d.commands[kind] == "" {
		d.commands[kind] = command
		d.protect = append(d.protect, definedIn...)
	}
}

var draftKinds = [...]claims.Kind{claims.Tests, claims.Build, claims.Lint}

// taskName is what task runners call the command of a kind.
func taskName(kind claims.Kind) string { return strings.TrimSuffix(string(kind), "s") }

// recipes reads the first of files that exists. All are protected, since adding an earlier one would replace it.
func (d *draft) recipes(program string, files ...string) {
	i := slices.IndexFunc(files, d.has)
	if i < 0 {
		return
	}
	for _, kind := range draftKinds {
		if regexp.MustCompile(`(?m)^(?:[\w-]+ +)*` + taskName(kind) + `(?: +[\w-]+)* *:(?:[^=]|$)`).MatchString(d.read(files[i])) {
			d.offer(kind, program+" "+taskName(kind), files...)
		}
	}
}

func (d *draft) node() {
	var manifest struct{ Scripts map[string]string }
	if json.Unmarshal([]byte(d.read("package.json")), &manifest) != nil {
		return
	}
	manager := "npm"
	switch {
	case d.has("pnpm-lock.yaml"):
		manager, d.setup = "pnpm", "pnpm install --frozen-lockfile"
	case d.has("yarn.lock"):
		manager, d.setup = "yarn", "yarn install --frozen-lockfile"
	case d.has("bun.lock"), d.has("bun.lockb"):
		manager, d.setup = "bun", "bun install --frozen-lockfile"
	case d.has("package-lock.json"):
		d.setup = "npm ci"
	case strings.Contains(d.read("package.json"), `ependencies"`):
		d.setup = "npm install --no-package-lock"
	}
	for _, kind := range draftKinds {
		if script := manifest.Scripts[taskName(kind)]; script != "" && !strings.Contains(script, "no test specified") {
			d.offer(kind, strings.Replace(manager+" run "+taskName(kind), "npm run test", "npm test", 1), "package.json", ".npmrc")
		}
	}
}

func (d *draft) toolchains() {
	for _, t := range []struct{ marker, tests, build, lint string }{
		{"go.mod", "go test ./...", "go build ./...", "go vet ./..."},
		{"Cargo.toml", "cargo test", "cargo build", "cargo clippy"},
		{"pom.xml", "mvn -B test", "", ""},
		{"mix.exs", "mix test", "", ""},
		{".rspec", "bundle exec rspec", "", ""},
	} {
		for i, command := range []string{t.tests, t.build, t.lint} {
			if command != "" && d.has(t.marker) {
				d.offer(draftKinds[i], command)
			}
		}
	}
	if d.has("gradlew") {
		d.offer(claims.Tests, "./gradlew test", "gradlew")
	}
	runner := ""
	if d.has("uv.lock") {
		runner = "uv run "
	} else if d.has("poetry.lock") {
		runner, d.setup = "poetry run ", cmp.Or(d.setup, "poetry install")
	}
	settings := d.read("pyproject.toml") + d.read("setup.cfg") + d.read("tox.ini") + d.read("requirements.txt") + d.read("requirements-dev.txt")
	if strings.Contains(settings, "pytest") || d.has("pytest.ini") || d.has("conftest.py") {
		d.offer(claims.Tests, cmp.Or(runner, "PYTHONPATH=. ")+"pytest")
	}
	if strings.Contains(settings, "ruff") || d.has("ruff.toml") {
		d.offer(claims.Lint, runner+"ruff check")
	}
}

func (d *draft) String() string {
	var b strings.Builder
	b.WriteString("# What done means here. A change to this file counts only after `verify trust`.\n")
	b.WriteString("mode: enforce # or watch: record what the hook would do, and block nothing\n")
	b.WriteString("# owner: you@example.com\n")
	if d.setup != "" {
		fmt.Fprintf(&b, "setup: %s # run first in each clean checkout\n", d.setup)
	}
	b.WriteString("checks:\n")
	for _, kind := range draftKinds {
		if command := d.commands[kind]; command != "" {
			fmt.Fprintf(&b, "  %s:\n    run: %s\n    proves: %s\n    at: [gate] # also: stop, commit\n", taskName(kind), command, kind)
		}
	}
	if len(d.commands) == 0 {
		b.WriteString("  # test:\n  #   run: ./test.sh\n  #   proves: tests\n")
	}
	if len(d.protect) > 0 {
		slices.Sort(d.protect)
		fmt.Fprintf(&b, "# While one of these differs from the trusted version, no check is run.\nprotect: [%s]\n", strings.Join(slices.Compact(d.protect), ", "))
	}
	return b.String()
}
