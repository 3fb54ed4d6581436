package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// binary reads two statements joined by &&, || or a pipe.
func (r *reader) binary(cmd *syntax.BinaryCmd, sh *shell, f flow) (deciders []int) {
	switch cmd.Op {
	case syntax.AndStmt:
		errexit := sh.errexit
		sh.errexit = false // as on the left of any && or ||
		left := r.stmt(cmd.X, sh, f)
		sh.errexit = sh.errexit || errexit
		r.save("?", left)
		f.conditional = f.conditional || !f.binding && r.anyFallible(left)
		if len(left) > 0 {
			f.needs = left
		}
		next := len(r.commands)
		right := r.stmt(cmd.Y, sh, f)
		if line := r.marker(next); line != "" {
			for _, i := range left {
				r.commands[i].status.ifGood = line
			}
		}
		return r.both(left, right)
	case syntax.OrStmt:
		left := r.stmt(cmd.X, sh, f.unbound())
		r.save("?", left)
		next := len(r.commands)
		r.stmt(cmd.Y, sh, f.branch())
		left = slices.DeleteFunc(left, func(i int) bool { return r.commands[i].trivial() })
		if len(left) == 1 {
			r.commands[left[0]].status.ifNotGood = r.marker(next)
		}
		return nil
	}
	return r.pipe(cmd, sh, f)
}

// both joins the deciders of two statements that must both succeed. One that has none can fail unseen, in the other's name.
func (r *reader) both(left, right []int) []int {
	if len(left) == 0 || len(right) == 0 {
		for _, i := range slices.Concat(left, right) {
			r.commands[i].status.masked = true
		}
	}
	return append(left, right...)
}

// anyFallible reports whether a statement with these deciders could well fail.
func (r *reader) anyFallible(deciders []int) bool {
	return len(deciders) == 0 || slices.ContainsFunc(deciders, func(i int) bool { return !r.commands[i].trivial() })
}

// marker returns the line that the command at an index prints, if it is a plain echo.
func (r *reader) marker(index int) string {
	if index == len(r.commands) {
		return ""
	}
	text, _ := r.commands[index].Printed()
	if strings.Contains(text, "$") {
		return ""
	}
	return strings.TrimSpace(text)
}

func (r *reader) pipe(cmd *syntax.BinaryCmd, sh *shell, f flow) (deciders []int) {
	start, head, tail, headFlow := len(r.commands), *sh, *sh, f
	headFlow.binding = f.binding && sh.pipefail
	left := r.stmt(cmd.X, &head, headFlow)
	middle := len(r.commands)
	deciders = r.stmt(cmd.Y, &tail, f)
	if middle == len(r.commands) {
		return deciders
	}
	sink := &r.commands[middle]
	sink.Fed = true
	if operands := sink.Operands(); sink.Name() == "tee" && len(operands) > 0 {
		sink.Log = Resolve(sink.Dir, operands[0])
	}
	if middle > start {
		sink.Stdin, _ = r.commands[middle-1].Printed()
	}
	for i := start; i < middle; i++ {
		if r.commands[i].Piped = true; r.commands[i].Log == "" {
			r.commands[i].Log = sink.Log
		}
	}
	if sh.pipefail {
		return r.both(left, deciders)
	}
	return deciders
}
