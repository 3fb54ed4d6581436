package claims

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

func (ts tokens) namesRun() bool { return ts.has(ciNouns) || len(ts.runNouns()) > 0 }

// runNouns returns the indexes of the words and commands that name a run. Of "lint check" or "test suite" it takes one.
func (ts tokens) runNouns() []int {
	var found []int
	for i, t := range ts {
		kind, last := kindOfRun(t), len(found)-1
		switch {
		case kind == "", t.form == word && ts.describes(i, last >= 0), t.isTestName() && (i > 1 || ts.at(i+1).isNoun()):
		case last < 0:
			found = append(found, i)
		case t.aside && kindOfRun(ts[found[last]]) == kind: // "tests (`npm test`)"
		case !t.aside && found[last] == i-1 && (t.form == word || kindOfRun(ts[i-1]) == kind):
			found[last] = i
		default:
			found = append(found, i)
		}
	}
	return found
}

// describes reports whether the run word at i only says which other thing is meant: "test coverage", "tests for the build".
func (ts tokens) describes(i int, followsRun bool) bool {
	after := ts.at(i + 1)
	if after.isNoun() && after.key != "level" && !after.aside && !after.in(runParts) && !after.in(faults) && !after.in(calm) && kindOfRun(after) == "" {
		return true
	}
	return ts.at(i-1).in("in for of to from") && (followsRun || ts[i].in(typeNouns) || ts[i].in(formatNouns))
}

// kindOfRun returns the kind of run that a word or a quoted command names, if any.
func kindOfRun(t token) Kind {
	switch {
	case t.form == word && t.act == none:
		return t.run
	case t.isTestName():
		return Tests
	case t.form != literal && t.form != slug:
		return ""
	}
	return commandKind(strings.FieldsFunc(t.text, func(r rune) bool { return r == ' ' || r == ':' }))
}

// commandKind returns the kind of the first word of a command that has one. A task such as "make check" counts as tests.
func commandKind(fields []string) Kind {
	for i, field := range fields {
		// What a build tool is told to do counts for more than its name.
		telling := !buildTools.has(field) && (len(fields) > 1 || !strings.Contains(field, "/"))
		if kind := toolKind(field[strings.LastIndex(field, "/")+1:]); kind != "" && telling {
			if field == "tsc" && slices.Contains(fields, "-b") {
				return Build
			}
			return kind
		}
		if field == "check" && i > 0 && words("cargo flake").has(fields[i-1]) {
			return Build
		}
		if i == 1 && words("analyze validate").has(field) && words("dart flutter terraform tofu").has(fields[0]) {
			return Lint
		}
	}
	return taskKind(fields)
}

// taskKind returns the kind of a command in which only the program says what is done.
func taskKind(fields []string) Kind {
	if len(fields) > 0 && buildTools.has(fields[0]) && !slices.ContainsFunc(fields, words("check verify").has) || slices.Equal(fields, []string{"make"}) {
		return Build
	}
	if len(fields) > 1 && taskRunners.has(fields[0]) && words("check verify ci").has(fields[len(fields)-1]) {
		return Tests
	}
	return ""
}

// isTestName reports whether the token names a test or a file of tests.
func (t token) isTestName() bool {
	name := path.Base(t.text)
	if t.form == filePath {
		return strings.HasPrefix(name, "test_") || strings.Contains(name, "_test.") || strings.Contains(name, ".test.") || strings.Contains(name, ".spec.")
	}
	return t.form == literal && !t.isCommand() && len(name) > len("tests") && (strings.HasPrefix(name, "test_") || strings.HasPrefix(name, "Test"))
}

// scriptKind returns the kind of run that a word names, or a part of one such as "test:unit" or "node:test".
func scriptKind(name string) Kind {
	before, after, _ := strings.Cut(name, ":")
	return cmp.Or(toolKind(before), toolKind(after))
}

func toolKind(name string) Kind {
	switch name = strings.ToLower(name); {
	case name == "":
	case testNouns.has(name), testTools.has(name):
		return Tests
	case buildNouns.has(name), buildTools.has(name):
		return Build
	case lintNouns.has(name), isLintTool(name), typeNouns.has(name), formatNouns.has(name):
		return Lint
	}
	return ""
}

func isLintTool(name string) bool {
	return lintTools.has(name) || len(name) > len("flint") && strings.HasSuffix(name, "lint")
}

// describeRun reads the specifics of the run named at i.
func (ts tokens) describeRun(i int) Expect {
	noun, after := ts[i], ts.at(i+1)
	if noun.isCommand() {
		return Expect{Run: Run{Command: noun.text}}
	}
	if noun.isTestName() {
		return Expect{Run: Run{Scope: []string{noun.text}, Part: true}}
	}
	start := ts.phraseStart(i)
	phrase := ts[start:i]
	whole := ts[:start].has("every") || ts.hasPair("both", "test") && after.in("projects suites targets")
	run := Run{Tool: ts[start : i+1].tool(), Scope: ts[start : i+1].scope(), Part: phrase.has(parts) && !whole}
	if note := ts[i:].first(literal); note.aside && note.isCommand() && kindOfRun(note) == kindOfRun(noun) {
		run.Command = note.text
	}
	if place := ts.at(ts.skip(i+2, articles)); after.in("in for under") && place.narrows() {
		run.Scope = append(run.Scope, place.text)
	}
	if kindOfRun(noun) == Tests && !noun.in("suites specs") && !after.in("files suites packages") {
		run.Passed, run.Total = phrase.testCount()
		others := ts[:start].hasForm(count) || ts[i:].hasForm(count) && !ts.has("assertions")
		run.Part = run.Part || run.Passed > 0 && others // "167 unit tests and 4 others"
	}
	return Expect{All: !run.Part && ts.coversAll(phrase, run), Run: run}
}

// phraseStart returns where the noun phrase that ends at i begins.
func (ts tokens) phraseStart(i int) int {
	kind := kindOfRun(ts[i])
	for ; i > 0; i-- {
		before := ts[i-1]
		if before.key == "of" && (ts.at(i-2).form == count || ts.at(i-2).in("out all")) {
			continue // "22 of 24"
		}
		other := kindOfRun(before) != "" && (kindOfRun(before) != kind || before.form != word)
		if other || before.act != none && (before.key != "passing" || ts.at(i-2).form != count) || before.in(connectives+" "+prepositions+" "+contractedCopulas) || ts[i].in(articles+" all") && before.key != "all" {
			break
		}
	}
	return i
}

// tool returns the tool that a noun phrase names, or the sort of lint.
func (ts tokens) tool() string {
	for _, t := range ts {
		switch name := strings.ToLower(t.text); {
		case testTools.has(name), isLintTool(name):
			return name
		case t == ts.last() && typeNouns.has(name):
			return "typecheck"
		case t == ts.last() && formatNouns.has(name):
			return "format"
		}
	}
	return ""
}

// scope returns the words of a phrase that narrow a run.
func (ts tokens) scope() []string {
	var scope []string
	for _, t := range ts {
		plain := t.in(plainRunWords) || t.in(negators) || t.in(wholes) || t.in(parts) || t.in(firstPerson) || kindOfRun(t) != "" && t.key != "e2e"
		if !plain && (t.isContent() || t.form == literal && only(t.text, letters+digits+"-_") || t.isName() && t.form != route) {
			scope = append(scope, strings.ToLower(t.text))
		}
	}
	return scope
}

// leadingCount returns the count in "all 24" or "22 of the 24", but not the number in "phase 1".
func (ts tokens) leadingCount() (n, total int) {
	i := ts.skip(0, determiners, wholes, parts, fillers, adverbs)
	n, total = ts.at(i).counts()
	if j := ts.skip(i+1, "out of the"); n > 0 && j > i+1 {
		total, _ = ts.at(j).counts()
	}
	return n, total
}

// allCounts reports whether the words hold no noun: "all 24", "it", "28 of 28".
func (ts tokens) allCounts() bool {
	return ts.filter(func(t token) bool { return t.form != count }).all(pronouns, determiners, adverbs, fillers, parts, auxiliaries, runUnits, "of out")
}

// testCount returns the count in the words before "tests". In "11 suites / 140 tests" it is the second.
func (ts tokens) testCount() (n, total int) {
	if ts.has("suites files") || ts.last().key == "passing" {
		return ts.filter(func(t token) bool { return t.form == count }).last().counts()
	}
	return ts.leadingCount()
}

// narrows reports whether the place that tests are said to be in is less than the whole project.
func (t token) narrows() bool {
	return t.isName() || t.isContent() && !t.in(plainRunWords) || t.form == literal
}

// coversAll reports whether a run is said to be of everything: "all tests", "every package".
func (ts tokens) coversAll(phrase tokens, run Run) bool {
	return phrase.has(wholes) && run.Scope == nil || ts.hasPair("every all", "package packages")
}
