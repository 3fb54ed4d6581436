package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// call reads a simple command, after any that are substituted into it.
func (r *reader) call(call *syntax.CallExpr, redirs []*syntax.Redirect, sh *shell, f flow) (deciders []int) {
	if len(call.Args) == 0 {
		if deciders = r.assign(call.Assigns, sh, f); deciders == nil {
			deciders = r.add(Command{Args: []string{":"}, Dir: sh.dir})
		}
		return deciders
	}
	c := Command{Dir: sh.dir, Remote: sh.remote, Background: f.background, Conditional: f.conditional, Needs: f.needs, status: status{binding: f.binding}}
	for _, word := range call.Args {
		r.substitutions(word, sh, f.unbound())
		if text := r.word(word); isBareVariable(word) && strings.TrimSpace(text) != "" {
			c.Args = append(c.Args, strings.Fields(text)...)
		} else {
			c.Args = append(c.Args, text)
		}
	}
	for _, redir := range redirs {
		if redir.Hdoc != nil {
			c.Stdin = r.text(redir.Hdoc.Parts, "")
		} else if redir.Op == syntax.WordHdoc {
			c.Stdin = r.word(redir.Word)
		}
	}
	c.peel()
	start := len(r.commands)
	if script, inner := c.nested(); script != "" && r.script(script, &inner, f) == nil {
		for i := start; i < len(r.commands); i++ {
			if r.commands[i].status.binding {
				deciders = append(deciders, i)
			}
		}
		return deciders
	}
	sh.apply(c)
	r.passOn(c, f)
	r.loose = r.loose || c.Name() == "exit" && f.conditional
	return r.add(c)
}

func isBareVariable(word *syntax.Word) bool {
	_, ok := word.Parts[0].(*syntax.ParamExp)
	return ok && len(word.Parts) == 1
}

// assign notes variables. The status of `out=$(cmd)` is that of cmd.
func (r *reader) assign(assigns []*syntax.Assign, sh *shell, f flow) (deciders []int) {
	for _, assign := range assigns {
		if assign.Name == nil || assign.Value == nil {
			continue
		}
		deciders = r.substitutions(assign.Value, sh, f)
		name, value := assign.Name.Value, r.word(assign.Value)
		delete(r.vars, name)
		r.save(name, r.statuses[strings.Trim(value, "${}")])
		if !strings.Contains(value, "$") && !assign.Append && len(value) < 1024 {
			if r.vars == nil {
				r.vars = map[string]string{}
			}
			r.vars[name] = value
		}
	}
	return deciders
}

func (r *reader) substitutions(word *syntax.Word, sh *shell, f flow) (deciders []int) {
	if word.Lit() != "" {
		return nil
	}
	syntax.Walk(word, func(node syntax.Node) bool {
		sub, ok := node.(*syntax.CmdSubst)
		if ok {
			start, inner := len(r.commands), *sh
			deciders = r.list(sub.Stmts, &inner, f)
			for i := start; i < len(r.commands); i++ {
				r.commands[i].Piped = true
			}
		}
		return !ok
	})
	return deciders
}

// save notes that a variable holds the exit status of some commands, or of none.
func (r *reader) save(name string, deciders []int) {
	if len(deciders) == 0 {
		delete(r.statuses, name)
		return
	}
	if r.statuses == nil {
		r.statuses = map[string][]int{}
	}
	r.statuses[name] = deciders
}

// passOn notes whose status a command prints (`echo "exit=$?"`) or exits with (`exit $rc`).
func (r *reader) passOn(c Command, f flow) {
	text, prints := c.Printed()
	if !prints && c.Name() != "exit" {
		return
	} else if !prints {
		text = c.String()
	}
	before, variable, _ := strings.Cut(text, "${")
	name, after, _ := strings.Cut(variable, "}")
	deciders := slices.DeleteFunc(slices.Clone(r.statuses[name]), func(i int) bool { return r.commands[i].trivial() })
	after, _, _ = strings.Cut(after, "\n")
	printed := &report{before: strings.TrimLeft(before[strings.LastIndexByte(before, '\n')+1:], " "), after: strings.TrimRight(after, " ")}
	for _, i := range deciders {
		if s := &r.commands[i].status; prints {
			s.report, s.shared = printed, len(deciders) > 1
		} else {
			s.binding = f.binding
		}
	}
}

// apply follows the commands that change the shell's own state.
func (sh *shell) apply(c Command) {
	switch c.Name() {
	case "cd", "pushd", "Set-Location":
		target := append(c.Operands(), "~")[0]
		switch {
		case slices.Contains(c.Args, "-"):
			sh.dir, sh.previous = sh.previous, sh.dir
		case Literal(target):
			sh.dir, sh.previous = Resolve(sh.dir, target), sh.dir
		default:
			sh.dir, sh.previous = "", sh.dir
		}
	case "popd":
		sh.dir, sh.previous = sh.previous, ""
	case "set":
		sh.setOptions(c.Args[1:])
	}
}

func (sh *shell) setOptions(args []string) {
	for i, arg := range args {
		if arg == "pipefail" && i > 0 {
			sh.pipefail = strings.HasPrefix(args[i-1], "-")
		} else if shortFlag(strings.Replace(arg, "+", "-", 1), 'e') {
			sh.errexit = arg[0] == '-'
		}
	}
}
