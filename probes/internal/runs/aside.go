package runs

import (
	"strings"

	"verify/probes/internal/wording"
	"verify/probes/shell"
)

// An aside is what an output says outside any tool's summary.
type aside struct {
	complaint string // the first line that sounds bad
	gaveUp    string // the line in which a task runner says that its task failed
	refusal   string // the line that says why a command never began
	hints     job    // the jobs that it speaks of
	silent    bool   // nothing in it sounds bad, or has to be this call's
}

// gitLines are those in which git repeats the agent's own words: its message, its branch, its files.
var gitLines = []string{"[* *] *", "create mode *", "delete mode *", "rename *", "*-> *", "remote: *", "To *", "branch '*"}

func isCommitLine(line string) bool {
	id, _, _ := strings.Cut(line, " ")
	return len(id) >= 7 && strings.Trim(id, "0123456789abcdef") == ""
}

// listen reads the asides in the output of a script that started so many programs, and spells out own.
func listen(output, own string, started int) (a aside) {
	spoke := false
	for line := range lines(output) {
		if strings.Contains(own, line) || matchAny(gitLines, line) || isCommitLine(line) {
			continue
		}
		w := words(line)
		a.hints |= hinted(w)
		if a.refusal == "" && cannotStart(line) {
			a.refusal = line
		}
		if a.complaint == "" && (soundsBad(w) || a.refusal != "") {
			a.complaint = line
		}
		if a.complaint != "" && started == 1 && announcedByWrapper(line) {
			a.gaveUp = line
		}
		spoke = spoke || line[0] != '>' && line[0] != '$' && !match("*:*%d", line) && !match("*=%d", line)
	}
	a.silent = a.complaint == "" && (!spoke || started > 1)
	return a
}

// hinted returns the jobs that the words of a line of output may be reporting on.
func hinted(w []string) job {
	jobs := jobsNamed(w)
	if anyListed("pass passed passing passes ok success", w) {
		jobs |= tests
	}
	if anyListed("built compiled compiling building", w) {
		jobs |= compiles
	}
	if anyListed("husky lefthook hook hooks staged", w) {
		jobs |= anyJob
	}
	return jobs
}

// soundsBad reports whether the words of a line speak of an error, other than to count none.
func soundsBad(w []string) bool {
	for i, word := range w {
		if listed("error errors err fail failed failure failures failing fatal panic elifecycle cannot traceback killed denied", word) &&
			(i == 0 || !listed("0 no without", w[i-1])) {
			return true
		}
	}
	return false
}

// cannotStart reports whether a line says that a command never got as far as checking anything.
func cannotStart(line string) bool {
	return wording.Mentions(line,
		"command not found", ": not found", "is not recognized as", "missing script", "no rule to make target", "script not found",
		"go.mod file not found", "does not contain main module", "cannot find main module", "could not find `cargo.toml`",
		"no module named pytest", "unrecognized arguments", "unknown flag", "unknown option", "unexpected argument",
		"could not read package.json", "failed to spawn", "cd: ", "file or directory not found", "no task ",
		"unrecognized subcommand", "run_no_script", "directory not found")
}

// announcedByWrapper reports whether a line is a task runner's word that its task failed.
func announcedByWrapper(line string) bool {
	return matchAny([]string{
		"make*: * Error %d", "npm error Lifecycle script * failed*", "npm ERR! code ELIFECYCLE", "npm ERR! Test failed*", "*ELIFECYCLE*",
		"error Command failed with exit code %d.", "error: script * exited with code %d", "*ERROR task failed", "*ERROR run failed: *",
		"error: Recipe * failed *", "task: Failed to run task *", "*ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL*", "evaluation failed :(*",
	}, line)
}

// announcements returns the commands that a task runner or a git hook echoed before it ran them.
func announcements(output string, runner call) (calls []call) {
	const maxAnnounced = 30
	echoes := listed("make gmake just", runner.Name()) // without a mark
	for line := range lines(output) {
		if !echoes && !strings.ContainsAny(line, "$>") {
			continue
		}
		line = unprefixed(line)
		script, marked := strings.CutPrefix(line, "$ ")
		if !marked {
			script, marked = strings.CutPrefix(line, "> ")
		}
		if first, _, _ := strings.Cut(line, " "); !marked && (!echoes || first != strings.ToLower(first) || strings.HasSuffix(first, ":")) {
			continue
		}
		commands, _ := shell.Parse(script, runner.Dir)
		for _, command := range commands {
			if c := classify(command); (c.jobs != 0 || marked && listed("echo true exit", c.Name()) && len(commands) == 1) && len(calls) < maxAnnounced {
				calls = append(calls, c)
			}
		}
	}
	return calls
}
