package runs

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// asTask classifies a call as a task, by the words of its name, if it is a task runner's or a script named for a job.
func (c *call) asTask(name string, args []string) {
	names, rest := taskNames(args)
	if name == "npm" && slices.Equal(names, []string{"t"}) {
		names[0] = "test"
	}
	switch {
	case listed(taskRunners, name):
		c.lang = runnerLanguage(name)
		if listed("pnpm yarn bun", name) && len(names) > 0 { // these also start a tool by its name
			if rest, _ := without(args, names[0]); c.asTool(names[0], rest) {
				return
			}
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
	if listed("tox nox", name) && c.jobs == 0 { // its environments test, unless they are named for another job
		c.jobs = cmp.Or(jobsNamed(words(strings.Join(args, " "))), tests)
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

// taskNames splits a task runner's arguments into the names of tasks, and the rest.
func taskNames(args []string) (names, rest []string) {
	const valued = selectors + " -f -j -x"
	for i, arg := range args {
		switch {
		case arg == "--":
			return names, append(rest, args[i+1:]...)
		case listed("run run-script run-many task exec workspace", arg) && len(names) == 0:
		case arg == "" || arg[0] == '-' || strings.Contains(arg, "=") || i > 0 && listed(valued, args[i-1]) && args[i-1] != "-t", // nx's -t names tasks
			len(names) > 0 && strings.ContainsAny(arg, "/."):
			rest = append(rest, arg)
		default:
			names = append(names, arg)
		}
	}
	return names, rest
}

// addTask takes a task's jobs from its name. The other words narrow it, unless they only tell how it is run.
func (c *call) addTask(name string) {
	const manners = "run all ci check fix full cov coverage once quiet verbose race clean prod type verify package install"
	parts := words(strings.TrimSuffix(name, path.Ext(name)))
	jobs := jobsNamed(parts)
	if jobs&^tests != 0 && parts[0] != "test" && !slices.Contains(parts, "and") {
		jobs &^= tests // "build:test" only builds
	}
	c.jobs |= jobs
	for _, word := range parts {
		if listed(separateSuites+" unit", word) || jobsNamed([]string{word}) == 0 && !listed(manners, word) {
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
	return jobs
}
