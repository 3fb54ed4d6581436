package runs

import (
	"cmp"
	"slices"
	"strings"

	"verify/probes/shell"
	"verify/transcript"
)

// A change is something done to the files of a checkout.
type change struct {
	age  int // its place in the timeline
	kind changeKind
	path string
	// text loads the replaced text and its replacement. Both are empty where the record doesn't show them.
	text func() (old, new string)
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

func noText() (old, new string) { return "", "" }

func changeOfEdit(e *transcript.Edit) change {
	c := change{path: shell.Resolve(cmp.Or(e.Dir, "."), e.Path), text: e.Change}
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
		next := change{path: w.Path, text: func() (string, string) { return "", w.Text }}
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
func substitution(c call, program string) (old, new string) {
	if code, ok := c.Inline(); ok {
		return replacedBy(code)
	}
	if program == "" {
		for line := range strings.Lines(c.Stdin) {
			if line[0] == '-' && !strings.HasPrefix(line, "---") {
				old += line[1:]
			} else if line[0] == '+' && !strings.HasPrefix(line, "+++") {
				new += line[1:]
			}
		}
		return old, new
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

// replacedBy returns the arguments of a program's only replace('old', 'new').
func replacedBy(code string) (old, new string) {
	_, args, _ := strings.Cut(code, ".replace(")
	if args == "" || args[0] != '\'' && args[0] != '"' || strings.Contains(args, ".replace(") {
		return "", ""
	}
	if parts := strings.Split(args, args[:1]); len(parts) > 4 && strings.TrimSpace(parts[2]) == "," {
		return strings.ReplaceAll(parts[1], `\n`, "\n"), strings.ReplaceAll(parts[3], `\n`, "\n")
	}
	return "", ""
}

// A weight says how surely changes bear on a run's result.
type weight uint8

const (
	harmless weight = iota
	doubtful
	decisive
)

// weigh tells whether the changes to one file, oldest first, altered what its code does.
func weigh(changes []change) weight {
	out, in, unseen := netChange(changes)
	switch {
	case unseen:
		return doubtful
	case squeeze(out) == squeeze(in), isVersionBump(out) && isVersionBump(in):
		return harmless
	case squeeze(withoutWording(out)) == squeeze(withoutWording(in)):
		return doubtful
	}
	return decisive
}

// netChange returns the lines of code that changes took out and put in. An edit and its undoing cancel.
func netChange(changes []change) (out, in []string, unseen bool) {
	lang := languageOf(changes[0].path)
	for i, c := range changes {
		switch old, new := c.text(); {
		case c.kind == restored && i > 0, c.kind == removed && changes[0].kind == written:
			out, in, unseen = nil, nil, false
		case c.kind == restored || c.kind == removed || old == "" && new == "":
			unseen = true
		default:
			out, in = append(out, codeLines(old, lang)...), append(in, codeLines(new, lang)...)
		}
	}
	if squeeze(out) == squeeze(in) {
		return nil, nil, unseen
	}
	return difference(out, in), difference(in, out), unseen
}

// difference returns the lines of a that b doesn't match one for one.
func difference(a, b []string) (rest []string) {
	spare := map[string]int{}
	for _, line := range b {
		spare[line]++
	}
	for _, line := range a {
		if spare[line]--; spare[line] < 0 {
			rest = append(rest, line)
		}
	}
	return rest
}

// squeeze joins lines without the characters that formatters add, drop and swap.
func squeeze(lines []string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" \t,;()'\"`", r) {
			return -1
		}
		return r
	}, strings.Join(lines, ""))
}

func isVersionBump(lines []string) bool {
	return len(lines) > 0 && !slices.ContainsFunc(lines, func(line string) bool {
		return !strings.Contains(strings.ToLower(line), "version") && !match("%d", strings.Trim(line, `v"'`)) || !strings.Contains(line, ".")
	})
}

var logging = []string{`"*"`, "console.*", "print(*", "println!*", "dbg!*", "fmt.Print*", "log.*", "logger.*", "t.Log*"}

// withoutWording drops imports, logging and the text of messages, whose changes seldom alter a result.
func withoutWording(lines []string) (rest []string) {
	for _, line := range lines {
		if first, _, _ := strings.Cut(line, " "); listed("import from use using #include", first) || matchAny(logging, line) {
			continue
		}
		parts := strings.Split(strings.NewReplacer("'", `"`, "`", `"`).Replace(line), `"`)
		for i := 1; i < len(parts); i += 2 {
			if strings.Contains(parts[i], " ") {
				parts[i] = ""
			}
		}
		rest = append(rest, strings.Join(parts, ""))
	}
	return rest
}

// codeLines returns the lines of a fragment of source without comments, docstrings or indentation.
func codeLines(text string, lang language) (code []string) {
	marker, open, shut := "//", "/*", "*/"
	if lang&(python|ruby|elixir|bash) != 0 {
		marker, open, shut = "#", `"""`, `"""`
	}
	for {
		before, rest, found := strings.Cut(text, open)
		for line := range strings.Lines(before) {
			if line = withoutComment(line, marker); line != "" && !isProse(line) {
				code = append(code, line)
			}
		}
		if _, text, _ = strings.Cut(rest, shut); !found {
			return code
		}
	}
}

func withoutComment(line, marker string) string {
	line, _, _ = strings.Cut(" "+strings.ReplaceAll(line, "\t", " "), " "+marker)
	return strings.TrimSpace(line)
}

// isProse reports whether a line reads as the inside of a comment whose start the fragment doesn't show.
func isProse(line string) bool {
	if line == "*" || strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "*/") {
		return true
	}
	fields := strings.Fields(line)
	return len(fields) > 3 && !strings.ContainsAny(line, "={};[<>+*") && !strings.HasSuffix(line, ":") &&
		!listed("return if elif else for while raise assert import from await yield throw go defer case not and or", fields[0])
}
