package shell

import (
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Limits on a script, far above what agents type. The parser recurses at brackets and operators, so those are counted too.
const (
	maxScript  = 1 << 20
	maxJoints  = 20_000
	maxNesting = 4 // of bash -c, ssh and the like
)

// Parse returns the simple commands of a Bash script that starts in dir, in the order in which they are written.
// A loop's body is listed once.
func Parse(script, dir string) ([]Command, error) {
	var r reader
	if err := r.script(script, &shell{dir: Resolve(".", dir)}, flow{binding: true}); err != nil {
		return nil, err
	}
	settle(r.commands, r.loose)
	return r.commands, nil
}

type reader struct {
	commands []Command
	source   string
	vars     map[string]string
	statuses map[string][]int // the variables that hold an exit status, and whose it is
	depth    int
	loose    bool // the script can fail at a command that is not binding
}

// shell is the state that a subshell copies.
type shell struct {
	dir, previous     string
	errexit, pipefail bool
	remote            bool
}

// flow is what a statement inherits from those around it.
type flow struct {
	binding     bool // the script fails if the statement does
	conditional bool
	background  bool
	needs       []int
}

func (f flow) unbound() flow { f.binding = false; return f }
func (f flow) branch() flow  { f.binding, f.conditional = false, true; return f }

func (r *reader) script(source string, sh *shell, f flow) error {
	if len(source) > maxScript || joints(source) > maxJoints || r.depth > maxNesting {
		return fmt.Errorf("a script of %d bytes is too long or too deeply nested", len(source))
	}
	source = strings.ReplaceAll(source, "\r\n", "\n")
	file, err := syntax.NewParser().Parse(strings.NewReader(source), "")
	if err != nil {
		return fmt.Errorf("not a Bash script: %w", err)
	}
	outer := r.source
	r.source, r.depth = source, r.depth+1
	r.list(file.Stmts, sh, f)
	r.source, r.depth = outer, r.depth-1
	return nil
}

func joints(source string) (n int) {
	for _, joint := range []string{"(", "{", "|", "&&"} {
		n += strings.Count(source, joint)
	}
	return n
}

func (r *reader) list(stmts []*syntax.Stmt, sh *shell, f flow) (deciders []int) {
	start := len(r.commands)
	for i, stmt := range stmts {
		own := f
		own.binding = f.binding && (i == len(stmts)-1 || sh.errexit && !isList(stmt))
		r.save("?", deciders)
		r.save("PIPESTATUS[0]", r.pipeHead(start))
		start = len(r.commands)
		deciders = r.stmt(stmt, sh, own)
		r.loose = r.loose || sh.errexit && (isList(stmt) || len(deciders) == 0 && len(r.commands) > start)
	}
	return deciders
}

func isList(stmt *syntax.Stmt) bool {
	b, ok := stmt.Cmd.(*syntax.BinaryCmd)
	return ok && (b.Op == syntax.AndStmt || b.Op == syntax.OrStmt)
}

// pipeHead returns the command that began the latest pipeline, if that lies at or after start.
func (r *reader) pipeHead(start int) []int {
	for i := len(r.commands) - 1; i >= start; i-- {
		if !r.commands[i].Fed {
			return []int{i}
		}
	}
	return nil
}

// stmt reads a statement. It returns its deciders: the commands that succeeded if the statement did.
func (r *reader) stmt(stmt *syntax.Stmt, sh *shell, f flow) (deciders []int) {
	detached := stmt.Background || stmt.Negated
	f.binding = f.binding && !detached
	f.background = f.background || stmt.Background
	start := len(r.commands)
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		deciders = r.call(cmd, stmt.Redirs, sh, f)
		if len(deciders) > 0 {
			start = deciders[0]
		}
	case *syntax.BinaryCmd:
		deciders = r.binary(cmd, sh, f)
	case *syntax.Block:
		deciders = r.list(cmd.Stmts, sh, f)
	case *syntax.Subshell:
		inner := *sh
		deciders = r.list(cmd.Stmts, &inner, f)
	case *syntax.TimeClause:
		if cmd.Stmt != nil {
			deciders = r.stmt(cmd.Stmt, sh, f)
		}
	case *syntax.DeclClause:
		r.assign(cmd.Args, sh, f.unbound())
		deciders = r.add(Command{Args: []string{":"}, Dir: sh.dir})
	case nil:
		deciders = r.add(Command{Args: []string{":"}, Dir: sh.dir})
	default:
		r.compound(cmd, sh, f)
	}
	r.redirect(stmt.Redirs, r.commands[start:], sh)
	if detached {
		return nil
	}
	return deciders
}

// add appends a command, and returns it as a statement's only decider.
func (r *reader) add(c Command) []int {
	r.commands = append(r.commands, c)
	return []int{len(r.commands) - 1}
}

// compound reads a loop, a conditional or a function. None of their commands is sure to run.
func (r *reader) compound(cmd syntax.Command, sh *shell, f flow) {
	syntax.Walk(cmd, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.WordIter:
			delete(r.vars, node.Name.Value)
		case *syntax.Stmt:
			r.stmt(node, sh, f.branch())
			return false
		}
		return true
	})
}

// redirect applies a statement's redirections to its commands.
func (r *reader) redirect(redirs []*syntax.Redirect, commands []Command, sh *shell) {
	for _, redir := range redirs {
		var op Op
		switch redir.Op {
		case syntax.RdrOut, syntax.RdrAll, syntax.RdrClob:
			op = Replace
		case syntax.AppOut, syntax.AppAll:
			op = Append
		default:
			continue
		}
		file := Resolve(sh.dir, r.word(redir.Word))
		for i := range commands {
			c := &commands[i]
			if redir.N == nil || redir.N.Value == "1" {
				c.Log = file
			} else {
				c.Muted = true
			}
			if !strings.HasPrefix(file, "/dev/") {
				text, _ := c.Printed()
				c.redirects = append(c.redirects, Write{Path: file, Op: op, Text: text})
			}
		}
	}
}
