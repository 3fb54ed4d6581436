package runs

import (
	"cmp"
	"strings"

	"verify/probes/shell"
	"verify/transcript"
)

// A change is something done to the files of a checkout.
type change struct {
	age     int // its place in the timeline
	kind    changeKind
	path    string
	from    string // the source of a copy
	existed bool   // a file that was written whole is known to have replaced one
	// text loads the replaced text and its replacement. Both are empty where the record doesn't show them.
	text func() (before, after string)
}

type changeKind uint8

const (
	edited   changeKind = iota
	written             // whole, and perhaps for the first time
	removed             // or moved away
	restored            // from git or a copy
	stashed             // this and the rest have no path
	unstashed
	switched // to another branch
	merged   // other work was brought in
)

func noText() (before, after string) { return "", "" }

func changeOfEdit(e *transcript.Edit) change {
	c := change{path: shell.Resolve(cmp.Or(e.Dir, "."), e.Path), text: e.Change, existed: e.Existed}
	switch e.Op {
	case transcript.Write:
		c.kind = written
	case transcript.Delete:
		c.kind = removed
	}
	return c
}

// changesOf returns the changes that a call's words show.
func changesOf(c call) (changes []change) {
	if c.Remote {
		return nil
	}
	for _, w := range c.Writes() {
		next := change{path: w.Path, from: w.From, text: func() (string, string) { return "", w.Text }}
		switch {
		case w.Op == shell.Touch || w.Path == c.Log && c.role != inert:
			continue
		case w.Op == shell.Restore || w.From != "":
			next.kind = restored
		case w.Op == shell.Remove:
			next.kind = removed
		case w.Op == shell.Replace:
			next.kind = written
		case w.Op == shell.Modify:
			next.text = func() (string, string) { return substitution(c, w.Text) }
		}
		changes = append(changes, next)
	}
	if kind, ok := gitChange(c); ok && len(changes) == 0 {
		changes = append(changes, change{kind: kind, text: noText})
	}
	return changes
}

func gitChange(c call) (changeKind, bool) {
	git, ok := c.Git()
	switch verb := git.Args[0]; {
	case !ok:
		return 0, false
	case verb == "stash" && git.Has("pop", "apply"):
		return unstashed, true
	case verb == "stash":
		return stashed, !git.Has("list", "show", "drop")
	case listed("checkout switch", verb):
		return switched, !git.Has("-b", "-c", "-B")
	case verb == "reset":
		return switched, git.Has("--hard")
	default:
		return merged, listed("merge cherry-pick revert apply am", verb)
	}
}

// substitution returns what a sed or perl program replaces and with what, or the like for an inline script or a patch.
func substitution(c call, program string) (before, after string) {
	if code, ok := c.Inline(); ok {
		return replacedBy(code)
	}
	if program == "" {
		for line := range strings.Lines(c.Stdin) {
			if line[0] == '-' && !strings.HasPrefix(line, "---") {
				before += line[1:]
			} else if line[0] == '+' && !strings.HasPrefix(line, "+++") {
				after += line[1:]
			}
		}
		return before, after
	}
	program = strings.TrimLeft(program, "0123456789,$")
	if match("/*/d", program) {
		program = "s" + strings.TrimSuffix(program, "d") + "/"
	}
	if len(program) < 4 || program[0] != 's' {
		return "", ""
	}
	parts := strings.Split(strings.ReplaceAll(program, `\`+program[1:2], "\x00"), program[1:2])
	if len(parts) < 4 {
		return "", ""
	}
	plain := strings.NewReplacer("\x00", program[1:2], `\n`, "\n", `\t`, " ", `\s`, " ", `\b`, "", `\`, "", "^", "", "$", "", ".*", "")
	return plain.Replace(parts[1]), plain.Replace(parts[2])
}

// replacedBy returns the arguments of a program's only replace('a', 'b').
func replacedBy(code string) (before, after string) {
	_, args, _ := strings.Cut(code, ".replace(")
	if args == "" || args[0] != '\'' && args[0] != '"' || strings.Contains(args, ".replace(") {
		return "", ""
	}
	if parts := strings.Split(args, args[:1]); len(parts) > 4 && strings.TrimSpace(parts[2]) == "," {
		return strings.ReplaceAll(parts[1], `\n`, "\n"), strings.ReplaceAll(parts[3], `\n`, "\n")
	}
	return "", ""
}
