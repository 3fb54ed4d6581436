package shell

import (
	"path"
	"slices"
	"strings"
)

// Op is what a command does to a file.
type Op uint8

// The operations.
const (
	Replace Op = iota // writes it whole
	Append
	Modify // edits it in place
	Remove
	Touch
	Restore // puts back a version that git holds
)

// A Write is a change to a file or folder that a command's words show.
// Programs write much that their words don't show: the want of a Write proves nothing.
type Write struct {
	Path string // resolved against the command's folder; empty if that is unknown; not always [Literal]
	From string // the source of a copy or move
	Op   Op
	Text string // what is written, or the program of an edit in place, if the script holds it
}

// Writes returns the files that the command changes.
func (c Command) Writes() []Write {
	writes := slices.Clone(c.redirects)
	each := func(op Op, text string, names []string) {
		for _, name := range names {
			writes = append(writes, Write{Path: Resolve(c.Dir, name), Op: op, Text: text})
		}
	}
	switch name := c.Name(); name {
	case "tee":
		if c.Has("-a", "--append") {
			each(Append, c.Stdin, c.Operands())
		} else {
			each(Replace, c.Stdin, c.Operands())
		}
	case "rm", "unlink", "trash":
		each(Remove, "", c.Operands())
	case "touch":
		each(Touch, "", c.Operands("-d", "-t", "-r"))
	case "cp", "mv":
		writes = append(writes, c.copies(c.Operands(), name == "mv")...)
	case "sed", "gsed", "perl":
		program, files := c.inPlace()
		each(Modify, program, files)
	case "git":
		writes = append(writes, c.gitWrites()...)
	case "apply_patch", "patch":
		each(Modify, "", patched(c.Stdin+"\n"+c.Args[len(c.Args)-1]))
	default:
		if code, ok := c.Inline(); ok {
			each(Modify, "", writtenBy(code))
		}
	}
	return writes
}

func (c Command) copies(operands []string, move bool) (writes []Write) {
	if len(operands) < 2 {
		return nil
	}
	target := operands[len(operands)-1]
	for _, source := range operands[:len(operands)-1] {
		w := Write{Path: Resolve(c.Dir, target), From: Resolve(c.Dir, source)}
		if len(operands) > 2 || strings.HasSuffix(target, "/") || target == "." {
			w.Path = Resolve(w.Path, path.Base(source))
		}
		if writes = append(writes, w); move {
			writes = append(writes, Write{Path: w.From, Op: Remove})
		}
	}
	return writes
}

// inPlace returns the program and files of a `sed -i` or `perl -pi`.
func (c Command) inPlace() (program string, files []string) {
	edits := slices.ContainsFunc(c.Args, func(arg string) bool {
		letters, _, _ := strings.Cut(arg, ".")
		return shortFlag(letters, 'i') && len(letters) < 8 && letters[1] != 'M' && letters[1] != 'I' || strings.HasPrefix(arg, "--in-place")
	})
	var programs []string
	for i, arg := range c.Args[1:] {
		switch before := c.Args[i]; {
		case shortFlag(before, 'e') && strings.HasSuffix(before, "e"):
			programs = append(programs, arg)
		case arg == "" || arg[0] == '-':
		case programs == nil:
			programs = append(programs, arg)
		case edits:
			files = append(files, arg)
		}
	}
	return strings.Join(programs, "\n"), files
}

// Git returns a git command from its subcommand on, in the folder that -C names.
func (c Command) Git() (sub Command, ok bool) {
	args := skipFlags(c.Args[1:], []string{"-C", "-c", "--git-dir", "--work-tree"})
	if c.Name() != "git" || len(args) == 0 {
		return c, false
	}
	if dir, ok := (Command{Args: c.Args[:len(c.Args)-len(args)]}).Flag("-C"); ok {
		c.Dir = Resolve(c.Dir, dir)
	}
	c.Args = args
	return c, true
}

func (c Command) gitWrites() (writes []Write) {
	git, _ := c.Git()
	var op Op
	var names []string
	switch dashes := slices.Index(git.Args, "--"); git.Args[0] {
	case "mv":
		return git.copies(git.Operands(), true)
	case "rm":
		if !git.Has("--cached") {
			op, names = Remove, git.Operands()
		}
	case "apply":
		if !git.Has("--check", "--cached", "--stat") {
			op, names = Modify, patched(git.Stdin)
		}
	case "restore":
		if !git.Has("--staged", "-S") || git.Has("--worktree", "-W") {
			op, names = Restore, git.Operands("-s", "--source")
		}
	case "checkout":
		if op = Restore; dashes > 0 {
			names = git.Args[dashes+1:]
		} else if !git.Has("-b", "-B") {
			names = slices.DeleteFunc(git.Operands(), func(name string) bool { return path.Ext(name) == "" })
		}
	}
	for _, name := range names {
		writes = append(writes, Write{Path: Resolve(git.Dir, name), Op: op})
	}
	return writes
}

// patched returns the files that a unified diff or an apply_patch envelope names.
func patched(patch string) (names []string) {
	for line := range strings.Lines(patch) {
		for _, prefix := range []string{"+++ b/", "*** Update File: ", "*** Add File: ", "*** Delete File: "} {
			if name, ok := strings.CutPrefix(line, prefix); ok {
				names = append(names, strings.TrimSpace(name))
			}
		}
	}
	return names
}

// Inline returns the program that an interpreter is given on its command line or standard input.
func (c Command) Inline() (code string, ok bool) {
	switch strings.TrimRight(c.Name(), "0123456789.") {
	case "python", "node", "ruby", "bun":
		if code, ok := c.Flag("-c", "-e", "--eval"); ok {
			return code, true
		}
		return c.Stdin, c.Stdin != "" && len(c.Operands()) == 0
	}
	return "", false
}

// writtenBy returns the file that an inline program rewrites, if it writes one and opens only one by name.
func writtenBy(code string) []string {
	if !slices.ContainsFunc([]string{".write_text(", "writeFileSync(", "File.write(", `'w')`, `"w")`}, func(call string) bool { return strings.Contains(code, call) }) {
		return nil
	}
	var names []string
	for line := range strings.Lines(code) {
		quote := strings.IndexAny(line, `'"`)
		if quote < 0 {
			continue
		}
		lead := strings.TrimSpace(line[:quote])
		name, _, _ := strings.Cut(line[quote+1:], line[quote:quote+1])
		opens := slices.ContainsFunc([]string{"=", "open(", "Path(", "Sync(", "File.write("}, func(end string) bool { return strings.HasSuffix(lead, end) })
		if opens && path.Ext(name) != "" && !strings.ContainsAny(name, " ()\n") && !slices.Contains(names, name) {
			if names = append(names, name); len(names) > 1 {
				return nil
			}
		}
	}
	return names
}
