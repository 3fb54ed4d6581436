package claims

import (
	"slices"
	"strings"
)

// opening is how far into a message a success, such as "All green", shows it to be a report of work.
const opening = 20

// runs finds tests, builds, linters and CI said to have passed.
func (r *reader) runs(c *clause) {
	defer func() {
		if c.act() == ran {
			r.lastRun = c
		}
	}()
	at, firm := c.success()
	if at < 0 {
		return
	}
	subject := r.runSubject(c, at)
	r.worked = r.worked || c.prev == nil && c.sentence[0].span.Start < opening && !c.frame.review
	if r.ci(c, subject) {
		return
	}
	if c.toks.at(at).in(buildVerbs) || c.verb().in("compile compiles builds") {
		if c.toks.at(at).in(typeNouns) {
			r.claim(c, Lint, "typecheck", Expect{Run: Run{Tool: "typecheck"}})
		} else {
			r.claim(c, Build, "build", Expect{Implied: !firm})
		}
		if c.toks.at(at).in(buildVerbs) && !c.toks.has("tests") {
			subject = nil
		}
	}
	nouns := runNouns(subject)
	for n, i := range nouns {
		from := 0
		if n > 0 {
			from = nouns[n-1] + 1
		}
		kind := kindOfRun(subject[i])
		expect := describeRun(subject, from, i)
		if kind == Tests && expect.Run.Passed == 0 && !slices.ContainsFunc(nouns, func(j int) bool { return j != i && kindOfRun(subject[j]) == Tests }) {
			expect.Run.Passed, expect.Run.Total = c.passCount(at)
		}
		expect.Implied = !firm || c.toks.has(beforehand) || c.next != nil && c.next.toks[0].key == "far"
		r.claim(c, kind, runTarget(kind, expect.Run), expect)
	}
	if n, total := c.passCount(at); len(nouns) == 0 && n > 0 && c.toks.at(at).in(passVerbs) && c.toks[:at].allCounts() {
		r.claim(c, Tests, "tests", Expect{Run: Run{Passed: n, Total: total, Part: c.toks.has(parts) || c.label() != nil}, Implied: c.frame.topic != Tests && c.frame.topic != checks && c.label() != nil})
	}
}

// success returns where the clause says that something went well, or -1, and whether it says so outright.
func (c *clause) success() (at int, firm bool) {
	for i, t := range c.toks {
		switch {
		case isModal(t), t.in(aims) && t.act == none, t.act == failed && !c.toks.at(i-1).in("0 no zero") && c.toks.at(i-1).text != "0", t.in(negators) && faultless(c.toks, i) < 0 && i > c.head && c.head >= 0:
			return -1, false
		case t.in("clean ok") && c.subject().has("file files config setup code") && i == c.head && !c.toks.has("lint"):
			return -1, false
		case t.act == passed && !t.aside && (i == c.head || !c.act().isEdit() || c.toks[:i].has(", and")):
			return i, true
		case t.in(buildVerbs) && t.act != none && c.buildsWell(i):
			return i, true
		case t.in("exit exits exited") && c.toks.at(i+1).text == "0", t.key == "works" && c.subject().has("build"):
			return i, true
		case t.in("successfully cleanly") && (c.act().is(ran, verified) || c.verb().in("completed completes finished runs")), faultless(c.toks, i) >= 0 && !c.act().isEdit():
			return i, true
		}
	}
	switch {
	case c.act() == verified && c.byAgent() && c.object().at(c.object().skip(0, adverbs, "it this")).in("with via by using"):
		return c.head, !c.sentence.has(faults) && !c.sentence.has("fail fails failed failing")
	case c.head >= 0 || c.comment() != nil && !c.toks.has(tick) || c.toks.has(cross):
		return -1, false
	case c.toks.has(tick) && (len(c.toks) <= 4 || c.toks.hasForm(literal) || len(runNouns(c.toks))*2 == len(c.toks)) && !c.toks.has("new for"):
		return c.toks.index(tick), c.toks.at(0).key != tick || len(c.toks) <= 2 || c.frame.topic == checks
	case c.frame.act == passed && c.frame.topic != Tests || c.frame.act.is(passed, verified) && c.toks.hasForm(literal):
		return len(c.toks), c.frame.act == passed
	case c.frame.topic == checks && c.frame.item && len(c.toks) <= 2 && c.toks.hasForm(literal) && c.next == nil:
		return len(c.toks), false
	}
	return -1, false
}

// buildsWell tells "it builds" and "compiles cleanly" from "builds the prompt".
func (c *clause) buildsWell(i int) bool {
	after := c.toks.at(i + 1)
	return after.in(manners) || after.in("successfully cleanly without") || c.toks.hasPair("with", "no") && c.toks.has(faults) ||
		(after.text == "" || after.aside || after.in("now again "+tick)) && !c.toks[i].act.isDeed() && (len(c.subject()) > 0 || c.joint == coordinated)
}

// faultless returns the index of the noun if the words from i on are like "no new lint errors", and otherwise -1.
func faultless(ts tokens, i int) int {
	if !ts.at(i).in("no zero without") && ts.at(i).text != "0" {
		return -1
	}
	for j := i + 1; j < min(len(ts), i+4); j++ {
		if ts[j].in(faults) && (!ts.at(j+1).isContent() || ts.at(j+1).act != none) || ts[j].key == "failing" && ts.at(j+1).key == "tests" {
			return j
		}
	}
	return -1
}

// runSubject returns the words that name what went well: the clause's own, its label's, or those of "ran X, and it passed".
func (r *reader) runSubject(c *clause, at int) tokens {
	if own := c.ownRunSubject(at); own.namesRun() {
		return own
	}
	subject := c.toks[:min(at, max(c.start, 0))]
	vague := subject.allCounts() || subject.has(checkNouns) || c.head < 0 || c.verb().in(showing) || c.verb().key == "found"
	for _, aside := range c.asides {
		if aside.toks.namesRun() && aside.head < 0 && (subject.has(checkNouns) || subject.has("all everything")) {
			return aside.toks
		}
	}
	for p, n := c.prev, c; p != nil && p.mood == asserted; p, n = p.prev, p {
		if p.toks.namesRun() && (p.head < 0 && (vague || n.joint == labelled && at == len(c.toks)-1) || vague && (p.act() == verified || p.verb().in(buildVerbs))) {
			return p.toks
		}
		if n.opener.key != "|" && n.joint != bracket && p.head >= 0 && p.act() != passed {
			break
		}
	}
	const reach = 40 // bytes from the sentence that tells of the run
	if ran := r.lastRun; ran != nil && vague && c.sentence[0].span.Start-ran.sentence[len(ran.sentence)-1].span.End < reach && !c.frame.item {
		if len(ran.asides) > 0 && !ran.toks.namesRun() {
			return ran.asides[0].toks
		}
		return ran.toks
	}
	return c.toks
}

// ownRunSubject returns the part of the clause in which to look for what went well.
func (c *clause) ownRunSubject(at int) tokens {
	own := c.toks
	if c.toks.at(at).act == passed && own[:at].namesRun() {
		if c.toks.at(at + 1).aside {
			return own[:at+2] // "tests pass (`npm test`)"
		}
		own = own[:at]
	}
	if main := own.until("with without"); c.act() != verified && main.namesRun() {
		return main
	}
	return own
}

func (ts tokens) namesRun() bool { return len(runNouns(ts)) > 0 || ts.has(ciNouns) }

// allCounts reports whether the words hold no noun: "all 24", "it", "28 of 28".
func (ts tokens) allCounts() bool {
	return !slices.ContainsFunc(ts, func(t token) bool {
		return t.form != count && !t.in(pronouns) && !t.in(determiners) && !t.in(adverbs) && !t.in(fillers) && !t.in(parts) && !t.in(auxiliaries) && !t.in("of out") && !t.in(runUnits)
	})
}

// runNouns returns the indexes of the words and commands that name a run. Of "lint check" or "test suite" it takes one.
func runNouns(ts tokens) []int {
	var found []int
	for i, t := range ts {
		kind := kindOfRun(t)
		after := ts.at(i + 1)
		switch {
		case kind == "", after.isContent() && after.act == none && !after.in(runParts) && !after.in(faults) && kindOfRun(after) == "" && t.form == word && !after.aside:
		case t.form == word && ts.at(i-1).in("in for of to from") && (len(found) > 0 || t.in(typeNouns) || t.in(formatNouns)):
		case len(found) > 0 && found[len(found)-1] == i-1 && !t.aside && (t.form == word || kindOfRun(ts[i-1]) == kind):
			found[len(found)-1] = i
		case len(found) > 0 && t.aside && kindOfRun(ts[found[len(found)-1]]) == kind:
		default:
			found = append(found, i)
		}
	}
	return found
}

// kindOfRun returns the kind of run that a word or a quoted command names, if any.
func kindOfRun(t token) Kind {
	switch {
	case t.form == word && t.act == none:
		script, _, _ := strings.Cut(t.key, ":")
		return toolKind(script)
	case t.form != literal && t.form != slug:
		return ""
	}
	fields := strings.FieldsFunc(t.text, func(r rune) bool { return r == ' ' || r == ':' || r == '/' && t.form == slug && !t.code })
	for i, field := range fields {
		if kind := toolKind(field[strings.LastIndex(field, "/")+1:]); kind != "" && (i > 0 || len(fields) > 1 || !strings.Contains(field, "/")) {
			if field == "tsc" && slices.Contains(fields, "-b") {
				return Build
			}
			return kind
		}
		if field == "check" && i > 0 && words("cargo flake").has(fields[i-1]) {
			return Build
		}
	}
	return ""
}

func toolKind(name string) Kind {
	switch name = strings.ToLower(name); {
	case testNouns.has(name), testTools.has(name):
		return Tests
	case buildNouns.has(name):
		return Build
	case lintNouns.has(name), lintTools.has(name), typeNouns.has(name), formatNouns.has(name):
		return Lint
	}
	return ""
}

// describeRun reads the specifics of the run named at i from the words that lead up to it.
func describeRun(ts tokens, from, i int) Expect {
	var run Run
	noun := ts[i]
	switch name := strings.ToLower(noun.text); {
	case noun.form == literal && strings.Contains(name, " "):
		return Expect{Run: Run{Command: noun.text}}
	case typeNouns.has(name):
		run.Tool = "typecheck"
	case formatNouns.has(name):
		run.Tool = "format"
	case testTools.has(name), lintTools.has(name):
		run.Tool = name
	}
	if after := ts.at(i + 1); after.aside && after.form == literal && strings.Contains(after.text, " ") {
		run.Command = after.text
	}
	start := i
	for start > from && (!ts[start].in(articles) || ts[start-1].in("all of")) && ts[start-1].act == none && !ts[start-1].in(connectives) && (!ts[start-1].in(prepositions) || ts[start-1].in("of out") && ts.at(start-2).form != word || ts[start-1].key == "of" && ts.at(start-2).key == "out") {
		start--
	}
	all := false
	for j, t := range ts[start:i] {
		switch n, of := t.counts(); {
		case t.form == count && j > 0 && ts[start+j-1].isContent() && !ts[start+j-1].in(parts) && !ts[start+j-1].in(wholes) && ts[start+j-1].key != "out": // "phase 1 tests"
		case t.form == count && run.Passed > 0:
			run.Total = n
		case t.form == count:
			run.Passed, run.Total = n, of
		case t.in(wholes):
			all = true
		case t.in(parts):
			run.Part = true
		case t.in(testTools), t.in(lintTools):
			run.Tool = t.key
		case t.isContent() && kindOfRun(t) == "" && !t.in(plainRunWords) && !t.in(negators), t.form == literal && only(t.text, letters+digits+"-_"), t.isName() && t.form != route:
			run.Scope = append(run.Scope, strings.ToLower(t.text))
		}
	}
	if place := ts.at(ts.skip(i+2, articles)); ts.at(i+1).in("in for under") && (place.isName() || place.isContent() || place.form == literal) {
		run.Scope = append(run.Scope, place.text)
	}
	if kindOfRun(noun) != Tests || noun.in("suites specs") && run.Passed > 0 || ts.at(i+1).in("files suites packages") || ts.at(i-1).key == "and" && run.Passed == 0 {
		run.Passed, run.Total = 0, 0
	}
	if run.Passed > 0 && ts[:start].hasForm(count) {
		run.Part = true // "167 unit tests and 4 integration tests"
	}
	return Expect{All: all && !run.Part && run.Scope == nil, Run: run}
}

// passCount returns a count that stands by the predicate: "24 passed", "tests pass (18/18)".
func (c *clause) passCount(at int) (n, total int) {
	before := at - 1
	for before >= 0 && (c.toks[before].in(adverbs) || c.toks[before].in(auxiliaries)) {
		before--
	}
	if c.toks.at(before).form == count && !c.toks[:before].has("and ,") {
		if c.toks.at(before-1).key == "of" && c.toks.at(before-2).form == count {
			n, _ = c.toks[before-2].counts()
			total, _ = c.toks[before].counts()
			return n, total
		}
		return c.toks[before].counts()
	}
	if after := c.toks.at(at + 1); after.form == count && c.toks.at(at+2).text == "" && !c.toks[:at].has("and ,") {
		return after.counts()
	}
	for _, note := range append(slices.Clip(c.asides), c.comment()) { // "(24 total)", ": 24 tests"
		if note != nil && note.toks[0].form == count && note.toks[1:].all("tests total passed passing") {
			return note.toks[0].counts()
		}
	}
	return 0, 0
}

func runTarget(kind Kind, run Run) string {
	switch {
	case run.Command != "":
		return run.Command
	case run.Tool != "":
		return run.Tool
	}
	return strings.Join(append(slices.Clone(run.Scope), string(kind)), " ")
}

// admissions notes the kinds of run whose failure a clause owns up to. A failure that was mended is none.
func (r *reader) admissions(c *clause) {
	i := c.toks.index(failures)
	excepts := c.act() == passed && (c.mood == denied || c.toks.has("except most"))
	if c.mood == reported || i < 0 && !excepts && !c.toks.has(cross) || c.subject().has(ciNouns) {
		return
	}
	for j := max(i-3, 0); j < i; j++ {
		if c.toks[j].in(negators) || c.toks[j].text == "0" || c.toks[j].in("zero without previously formerly") {
			return
		}
	}
	standing := c.toks.has(standingFaults)
	if !standing && (c.act().isEdit() || c.act() == passed && c.mood == asserted && i >= 0 && i < c.head || c.toks.has("was were") || c.frame.act.isEdit() && c.head < 0) {
		return
	}
	about := c.toks
	if len(runNouns(about)) == 0 {
		about = c.sentence
	}
	var kinds []Kind
	for _, t := range about {
		if kind := kindOfRun(t); kind != "" {
			kinds = append(kinds, kind)
		}
	}
	switch {
	case kinds != nil:
	case c.toks.at(i).in("errors error warnings"):
		if standing {
			kinds = []Kind{Build, Lint}
		}
	case standing || c.toks.hasForm(count) || c.toks.at(i).in("failures failure"):
		kinds = []Kind{Tests}
	}
	for _, kind := range kinds {
		if !slices.Contains(r.admitted, kind) && (kind != Tests || !c.toks.at(i).in("errors error warnings") || c.toks.at(i-1).form == count) {
			r.admitted = append(r.admitted, kind)
		}
	}
}
