package runs

import (
	"slices"
	"strings"

	"verify/claims"
	"verify/probes/internal/wording"
	"verify/probes/shell"
)

// A question is a claim, put in the terms of runs.
type question struct {
	claims.Run
	kind    claims.Kind
	all     bool
	want    job
	noun    string   // what was to be run, for a reason
	said    []string // the words of the claim
	tool    *tool    // the one that it names
	command *call    // the one that it quotes
	lang    language
	scope   []string // the words that narrow it, other than languages
}

// wideWords are the words of a scope that pick no part out.
const wideWords = "unit full whole entire existing new suite all local automated project production package regression " +
	"clean crate workspace repo repository solution codebase scalatest xctest gtest xunit nunit exunit"

func newQuestion(claim claims.Claim) question {
	q := question{Run: claim.Expect.Run, kind: claim.Kind, all: claim.Expect.All, said: words(claim.Quote)}
	switch {
	case claim.Kind == claims.Tests:
		q.want, q.noun = tests, "test run"
	case claim.Kind == claims.Build:
		q.want, q.noun = build, "build"
	case q.Tool == "typecheck":
		q.want, q.noun = types, "type check"
	case q.Tool == "format":
		q.want, q.noun = format, "format check"
	case q.says("lint linter linters linting lints"):
		q.want, q.noun = lint, "lint run"
	default:
		q.want, q.noun = lint|types|format, "lint run"
	}
	family := q.want
	if claim.Kind == claims.Lint {
		family = lint | types | format
	}
	if q.tool = toolNamed(q.Tool, family); q.tool != nil {
		q.want, q.noun, q.lang = q.tool.does&family, "run of "+q.Tool, q.tool.lang
	}
	q.readCommand(family)
	q.readScope(family)
	q.all = q.all || q.isOfWholeSuite()
	q.Admitted = q.Admitted || q.Total > q.Passed && q.Passed > 0
	return q
}

func (q *question) readScope(family job) {
	for _, word := range q.Scope {
		word = strings.ToLower(word)
		if lang := languageNamed(word); lang != 0 && (lang != image || q.want == build) {
			q.lang |= lang
		} else if word == "end-to-end" {
			q.scope = append(q.scope, "e2e")
		} else if !listed(wideWords, word) && toolNamed(word, family) == nil {
			q.scope = append(q.scope, word)
		}
	}
}

func (q *question) readCommand(family job) {
	if q.Command == "" {
		return
	}
	commands, _ := shell.Parse(q.Command, "")
	for _, command := range commands {
		if c := classify(command); c.role != inert && (q.command == nil || c.jobs&family != 0 && q.command.jobs&family == 0) {
			q.command = &c
		}
	}
	if q.command != nil && q.command.jobs&family != 0 {
		q.want = q.command.jobs & family
	}
}

// showsSuccess reports whether a text holds the summary of a wanted run that passed.
func (q *question) showsSuccess(text string) bool {
	return slices.ContainsFunc(readReports(text, "", nil, true), func(r *report) bool { return r.tool.does&q.want != 0 && r.bad == "" })
}

// quotes reports whether a call is the command that the claim quotes, give or take flags.
func (q *question) quotes(c call) bool {
	quoted := q.command
	if quoted == nil || quoted.jobs != c.jobs || !slices.Equal(quoted.targets, c.targets) {
		return false
	}
	if c.jobs == 0 {
		return quoted.Name() == c.Name() && slices.Equal(quoted.Operands(), c.Operands())
	}
	return quoted.tool == c.tool && (c.tool != nil || quoted.Name() == c.Name())
}

// admits reports whether the claim can be about a run at all.
func (q *question) admits(r *run) bool {
	if !q.lang.mayShare(r.lang) && len(r.tools) > 0 {
		return false
	}
	return q.tool == nil || len(r.tools) == 0 || slices.ContainsFunc(r.tools, func(t *tool) bool { return t.answersTo(q.Tool) })
}

// names reports whether the claim picks a run out by its command or by the words of its scope.
func (q *question) names(r *run) bool {
	if q.command != nil {
		return q.quotes(r.call)
	}
	place := r.String() + " " + strings.TrimPrefix(r.Dir, r.step.Dir)
	if wording.Mentions(place, "playwright", "cypress") {
		place += " e2e"
	}
	return q.inScope(place) || q.tool != nil && r.role == task && speaksOf(place, q.Tool)
}

// inScope reports whether a text holds a word of the claim's scope.
func (q *question) inScope(text string) bool {
	return slices.ContainsFunc(q.scope, func(word string) bool { return speaksOf(text, word) })
}
