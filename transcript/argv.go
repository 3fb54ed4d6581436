package transcript

import (
	"strings"

	"mvdan.cc/sh/v3/shell"
	"mvdan.cc/sh/v3/syntax"
)

// scriptOf returns the script in a command that is given as a string or as a list of arguments.
func scriptOf(command value) string {
	if !command.opens('[') {
		return command.str()
	}
	var argv []string
	for _, arg := range command.children() {
		argv = append(argv, arg.str())
	}
	if script, ok := wrappedScript(argv); ok {
		return script
	}
	if len(argv) == 2 && argv[0] == "apply_patch" { // the client's own, which no shell sees
		return argv[0] + " " + argv[1]
	}
	for i, arg := range argv {
		argv[i], _ = syntax.Quote(arg, syntax.LangBash) // fails only on NUL, which no argument can hold
	}
	return strings.Join(argv, " ")
}

// unwrap returns the script in a command line such as `bash -lc 'go test'`, or else the line.
func unwrap(line string) string {
	argv, _ := shell.Fields(line, func(string) string { return "" })
	if script, ok := wrappedScript(argv); ok {
		return script
	}
	return line
}

func wrappedScript(argv []string) (string, bool) {
	n := len(argv)
	if n < 3 || n > 4 || !strings.HasSuffix(strings.TrimSuffix(argv[0], ".exe"), "sh") && !strings.Contains(argv[0], "powershell") {
		return "", false
	}
	return argv[n-1], argv[n-2] == "-lc" || argv[n-2] == "-c" || argv[n-2] == "-Command"
}
