package runs

import (
	"path"
	"strings"

	"verify/probes/internal/wording"
)

// selectors are the flags whose value picks a part of a project or suite.
const selectors = "-k -m -run -t -g --grep --filter -F -p -pl --package --test --tests --testNamePattern --testPathPattern --testPathPatterns " +
	"-Dtest -R --project -w --workspace -C --prefix --dir --cwd -e --example workspace " + excluders

const (
	lastFailed = "--lf --last-failed --onlyFailures --only-failures --failed --rerun-failed"
	settings   = "-c --config -o -f --reporter --manifest-path -coverprofile --cov --rootdir --env-file --import --require -r -project -workspace -scheme -derivedDataPath" // flags whose value narrows nothing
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
		case strings.HasPrefix(arg, "-only-testing:"), listed(lastFailed+" --lib --doc --changed --onlyChanged -short", arg):
		case isSetting(previous, arg):
			continue
		}
		arg = strings.Trim(strings.TrimPrefix(strings.TrimSuffix(arg, "..."), "./"), "/")
		if listed(excluders, previous) || listed(excluders, flag) {
			arg = "!"
		}
		if arg != "" && !listed(". run build clean check discover src test tests spec lib tsconfig.json", arg) && !listed(".sln .slnx", path.Ext(arg)) {
			targets = append(targets, arg)
		}
	}
	return targets
}

// isSetting reports whether an argument is a flag, or a flag's value that narrows nothing.
func isSetting(previous, arg string) bool {
	if arg == "" || arg[0] == '-' || arg[0] == '+' || isDigit(arg[0]) || wording.Mentions(arg, "=", "no:") || listed(settings, previous) {
		return true
	}
	return strings.HasPrefix(previous, "-") && previous != "--" && !listed(selectors, previous) && !strings.ContainsAny(arg, "/._")
}
