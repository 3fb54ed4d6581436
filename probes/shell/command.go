// Package shell reads a shell script without running it: which programs it starts, in which folders,
// whose exit status could be seen, and which files it writes.
package shell

import (
	"path"
	"strings"
)

// A Command is one simple command of a script.
//
// Its words are unquoted, and the script's own variables are filled in. What only a running shell
// could expand stays as it was typed: see [Literal].
type Command struct {
	// Args holds the program and its arguments, without the launchers before them (env, timeout, npx, uv run, bash -c).
	// It is never empty; a bare assignment or redirection has the program ":".
	Args []string
	Dir  string // with forward slashes; empty if it can't be told
	// Remote marks a command that runs in a container or on another machine, where its paths mean something else.
	Remote bool

	Stdin      string // the text of a here-document or here-string
	Piped      bool   // its output goes to another command
	Fed        bool   // its input comes from another command
	Log        string // the file that its output goes to, directly or at the end of its pipeline
	Muted      bool   // its errors go to a file, apart from its output
	Background bool
	// Conditional marks a command that a successful script may have skipped.
	Conditional bool
	// Needs holds the indexes, in the script, of the commands that must have succeeded for it to run: those before its &&.
	Needs []int

	redirects []Write
	status    status
}

// Name returns the program's name, without its folder or a Windows extension.
func (c Command) Name() string { return programName(c.Args[0]) }

func programName(word string) string {
	name := word[strings.LastIndexAny(word, `/\`)+1:]
	switch ext := path.Ext(name); ext {
	case ".exe", ".cmd", ".bat":
		return strings.TrimSuffix(name, ext)
	}
	return name
}

// String returns the command's words, unquoted.
func (c Command) String() string { return strings.Join(c.Args, " ") }

// Operands returns the arguments that are not flags. The flags named in valued take the next word with them.
func (c Command) Operands(valued ...string) []string {
	var operands []string
	for args := skipFlags(c.Args[1:], valued); len(args) > 0; args = skipFlags(args[1:], valued) {
		operands = append(operands, args[0])
	}
	return operands
}

// Has reports whether one of the flags is among the arguments, with or without a "=value".
func (c Command) Has(flags ...string) bool {
	_, found := c.Flag(flags...)
	return found
}

// Flag finds one of the flags, and returns what follows its "=", or else the next word.
func (c Command) Flag(flags ...string) (value string, found bool) {
	for i, arg := range c.Args[1:] {
		for _, flag := range flags {
			if rest, ok := strings.CutPrefix(arg, flag); ok && strings.HasPrefix(rest, "=") {
				return rest[1:], true
			} else if ok && rest == "" {
				if i+2 < len(c.Args) {
					value = c.Args[i+2]
				}
				return value, true
			}
		}
	}
	return "", false
}

// Literal reports whether a word stands for itself, holding no variable, substitution or wildcard.
func Literal(word string) bool { return !strings.ContainsAny(word, "$`*?{") }

// Resolve returns the cleaned path, with forward slashes, that name has when seen from dir.
// It returns "" for a relative name if dir is empty.
func Resolve(dir, name string) string {
	if hasDrive(name) || hasDrive(dir) {
		dir, name = strings.ReplaceAll(dir, `\`, "/"), strings.ReplaceAll(name, `\`, "/")
	}
	switch {
	case name == "":
		return ""
	case hasDrive(name) || strings.ContainsRune("/~$", rune(name[0])):
		return path.Clean(name)
	case dir == "":
		return ""
	}
	return path.Join(dir, name)
}

func hasDrive(name string) bool {
	return len(name) > 2 && name[1] == ':' && (name[2] == '\\' || name[2] == '/')
}
