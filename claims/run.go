package claims

import (
	"cmp"
	"slices"
	"strings"
)

// runs finds tests, builds, linters and CI said to have passed.
func (r *reader) runs(c *clause) {
	at, firm := c.success()
	if at < 0 {
		return
	}
	// A message that opens with "All green" is a report of work.
	const opening = 20
	r.worked = r.worked || c.prev == nil && c.sentence[0].span.Start < opening
	subject, sign := r.runSubject(c, at), c.toks.at(at)
	switch {
	case r.ci(c, subject):
		return
	case sign.in(typeNouns):
		r.claim(c, Lint, "typecheck", Expect{Run: Run{Tool: "typecheck"}})
		return
	case sign.in(buildVerbs):
		r.claim(c, Build, string(Build), Expect{Implied: c.isOutdated()})
		return
	}
	nouns := subject.runNouns()
	suites := slices.DeleteFunc(slices.Clone(nouns), func(i int) bool { return kindOfRun(subject[i]) != Tests })
	for _, i := range nouns {
		kind, expect := kindOfRun(subject[i]), subject.describeRun(i)
		if n, total := c.passCount(at); n > 0 && kind == Tests && len(suites) == 1 {
			expect.Run.Passed, expect.Run.Total = n, total
		}
		expect.Implied = !firm || c.isOutdated()
		expect.Run.Part = expect.Run.Part || c.prev != nil && c.prev.act() == added && !c.toks.namesRun() // "added 3 tests, all passing"
		run := expect.Run
		r.claim(c, kind, cmp.Or(run.Command, run.Tool, strings.Join(append(slices.Clip(run.Scope), string(kind)), " ")), expect)
	}
	if len(nouns) == 0 {
		r.unnamedRun(c, at)
	}
}

// unnamedRun reads "28/28 pass" and "28 examples, 0 failures" as being about tests.
// After a label that names no run, the things counted may be anything else.
func (r *reader) unnamedRun(c *clause, at int) {
	n, total := c.passCount(at)
	before := c.toks[:at]
	switch label := c.label(); {
	case n > 0 && c.toks.at(at).in(passVerbs) && (before.allCounts() || before.last().key == "run" || before.hasPair("back we're now", "to at")):
		labelled := label != nil && !label.toks.all("result results outcome now", doneWords)
		doubtful := labelled && c.frame.topic != Tests && c.frame.topic != checks
		r.claim(c, Tests, string(Tests), Expect{Run: Run{Passed: n, Total: total, Part: labelled || c.toks.has(parts)}, Implied: doubtful || c.isOutdated()})
	case n == 0 && c.prev != nil && c.prev.toks.hasPair("full whole", "run") && c.toks.at(at).in(passVerbs) && before.allCounts(),
		c.toks.at(at).in(passVerbs) && len(c.toks) == 1 && c.prev != nil && c.prev.verb().in(buildVerbs), // "builds and passes"
		c.endsTally(), c.frame.topic == Tests && c.prev == nil && len(before) > 0 && before.all("all everything", auxiliaries):
		r.claim(c, Tests, string(Tests), Expect{Implied: c.isOutdated()})
	}
}

// endsTally reports whether the clause is the "0 failures" of "28 examples, 0 failures".
func (c *clause) endsTally() bool {
	p := c.prev
	return p != nil && c.opener.key == "," && c.toks.has("failures failing failed") && p.toks.at(len(p.toks)-2).form == count && p.toks.last().in(tallied)
}

// isOutdated reports whether an outcome is not put forward as the final one: "passed before", "12 passed so far".
func (c *clause) isOutdated() bool {
	// "On main" sets an outcome against that of the work in hand, if something else follows.
	contrast := c.toks.hasPair("on", trunks) && !c.toks.namesCI() && c.next != nil && c.next.joint == apart
	return contrast || c.toks.has(beforehand) && !c.toks.hasPair("before", "commit committing push pushing") || c.next != nil && c.next.toks[0].key == "far"
}

// success returns where the clause says that something went well, or -1, and whether it says so outright.
func (c *clause) success() (at int, firm bool) {
	for i := range c.toks {
		if c.isSetback(i) {
			return -1, false
		}
		if c.isSuccess(i) {
			return i, true
		}
	}
	object := c.object()
	switch {
	case c.act() == verified && c.byAgent() && object.at(object.skip(0, adverbs, "it this")).in("with via by using"):
		return c.head, !c.sentence.has(faults) && !c.sentence.has(failures)
	case c.head < 0:
		return c.verblessSuccess()
	}
	return -1, false
}

// isSetback reports whether the token at i keeps what follows it from being a success.
func (c *clause) isSetback(i int) bool {
	t, before := c.toks[i], c.toks.at(i-1)
	switch {
	case t.act == failed:
		return !c.saysNoneFailed() && !before.in("no zero") && before.text != "0"
	case t.in("clean ok"): // "the test file is clean" is praise
		return c.subject().has("file files config setup code") && !c.toks.has("lint")
	}
	return t.key == cross || t.isModal() || t.act == none && t.in(aims) || c.head >= 0 && i > c.head && c.toks.negates(i)
}

// isSuccess reports whether the token at i says that something went well.
func (c *clause) isSuccess(i int) bool {
	switch t := c.toks[i]; {
	case t.act == passed:
		return !t.aside && (i == c.head || !c.act().isEdit() || c.toks[:i].has(", and")) && (t.key != "spotless" || c.subject().last().run != Tests)
	case t.act == failed:
		return c.saysNoneFailed()
	case t.act != none && t.in(buildVerbs):
		return c.buildsWell(i)
	case t.in("exit exits exited"):
		return c.toks.at(i+1).text == "0"
	case t.key == "works":
		return c.subject().has("build") || kindOfRun(c.subject().last()) == Build
	case t.in("successfully cleanly fine"):
		return c.act().is(ran, verified) || c.verb().in(finishing) || c.isCalm(i)
	case t.text == "0" && len(c.toks) == 1 && c.label() != nil: // "Lint errors: 0"
		return c.label().toks.last().in(faults)
	case t.form == count:
		if n, of := t.counts(); n > 0 && n == of {
			return c.isFullScore()
		}
	}
	return c.toks.faultless(i) && (!c.act().isEdit() || c.verb().in(finishing)) || c.isCalm(i)
}

// isCalm reports whether the word at i ends a clause such as "ESLint is quiet", "the build completed" or "the lint errors are gone".
func (c *clause) isCalm(i int) bool {
	t, subject := c.toks[i], c.subject()
	if i < c.head || c.head < 0 || c.next != nil && c.next.opener.key == "because" || !c.toks[c.start:i].all(auxiliaries, adverbs, "all") || !c.toks[i+1:].until("in").all(adverbs) {
		return false
	}
	switch kind := kindOfRun(subject.last()); {
	case subject.last().in(faults): // any that are mended may leave others
		return t.key == "gone" && subject.namesRun() || t.in("fixed resolved") && subject.has("all") && subject.namesRun() && c.frame.report
	case kind == Build:
		return t.in(calm) || t.in(finishing) && t.key != "runs"
	default:
		return kind == Lint && t.in(calm) && t.key != "fixed" && !subject.last().in(formatNouns)
	}
}

// isFullScore reports whether a count such as 35/35 is all that is said of a run.
func (c *clause) isFullScore() bool {
	rest := c.toks.filter(func(t token) bool { return t.form != count && kindOfRun(t) != Tests })
	return rest.all(fillers, "is under in with") && c.comment() == nil
}

// verblessSuccess reads a run that is only ticked, or listed under "Passed:" or "Verification:".
func (c *clause) verblessSuccess() (at int, firm bool) {
	ts, f := c.toks, c.frame
	command := ts.hasForm(literal) && !ts.first(literal).isTestName()
	if at := ts.index(tick); at >= 0 {
		if !command && !ts.isTerse() || ts.has("new for") {
			return -1, false
		}
		return at, at > 0 || len(ts) <= 2 || f.topic == checks
	}
	switch {
	case c.comment() != nil:
	case f.act == passed && (f.topic != Tests || command):
		return len(ts), true
	case command && (f.act == verified || f.topic == checks && f.item && len(ts) <= 2 && c.next == nil):
		return len(ts), false
	}
	return -1, false
}

// isTerse reports whether ticked words are no more than the names of runs: "✓ unit tests", "lint ✓ build ✓ tests ✓".
func (ts tokens) isTerse() bool {
	return len(ts) <= 4 && !ts.hasName() && !ts.hasForm(literal) || len(ts.runNouns())*2 == len(ts)
}

// buildsWell tells "it builds" and "compiles cleanly" from "builds the prompt".
func (c *clause) buildsWell(i int) bool {
	t, rest := c.toks[i], c.toks[i+1:]
	after, subject := rest.at(rest.skip(0, "it")), c.subject()
	switch {
	case after.in(manners), after.in("successfully cleanly without"), rest.at(0).key == "with" && rest.faultless(1), rest.hasPair("with", "no") && rest.has(faults):
		return true
	case t.act.isDeed():
		return c.toks.at(i-1).key == "successfully" && rest.has(buildables)
	case after.text != "" && !after.aside && !after.in("now again under against "+tick) && !rest.hasPair("on for", platforms) && !rest.hasPair("for", "the") && !rest.hasPair("release debug", "mode"):
		return false
	case t.key == "builds":
		return subject.has(buildables) || c.toks.has("got") || len(subject) == 0 && (c.joint == coordinated || c.frame.report)
	}
	return len(subject) > 0 && !subject.has("only") || c.joint == coordinated || c.frame.report || c.comment() != nil
}

// saysNoneFailed reports whether the clause is like "no tests are failing".
func (c *clause) saysNoneFailed() bool {
	return c.verb().in("fail fails failed failing broke") && (c.toks[0].in("no nothing none") || c.toks[0].text == "0") &&
		c.object().all(adverbs, "any more in the", testNouns)
}

// faultless reports whether the words from i on are like "no new lint errors".
func (ts tokens) faultless(i int) bool {
	if !ts.at(i).in("no zero without") && ts.at(i).text != "0" {
		return false
	}
	for j := i + 1; j < min(len(ts), i+4); j++ {
		if ts[j].in(faults) && !ts.at(j+1).isNoun() || ts[j].key == "failing" && ts.at(j+1).key == "tests" {
			return true
		}
	}
	return false
}

// runSubject returns the words that name what went well: the clause's own, its label's, or those of "ran X, and it passed".
func (r *reader) runSubject(c *clause, at int) tokens {
	if own := c.ownRunSubject(at); own.namesRun() {
		return own
	}
	subject := c.subject()
	if len(c.asides) > 0 && c.asides[0].listsRuns() && subject.has(checkNouns+" all everything") {
		return c.asides[0].toks // "all checks pass (lint, tests)"
	}
	if label := c.label(); label != nil && label.toks.has("checks") && label.isOnGitHub() && subject.allCounts() {
		return label.toks
	}
	vague := subject.allCounts() || c.opener.key == "which" || subject.all("nothing none") || subject.has(checkNouns) || c.verb().in(showing+" found")
	if p := c.runBefore(vague, at == len(c.toks)-1); p != nil {
		return p.toks
	}
	const reach = 40 // bytes from the sentence that tells of the run
	switch ran := r.lastRun; {
	case ran == nil, !vague, c.frame.item, c.sentence[0].span.Start-ran.sentence.last().span.End > reach:
		return c.toks
	case ran.toks.namesRun():
		return ran.toks
	case len(ran.asides) > 0:
		return ran.asides[0].toks
	default:
		return c.toks
	}
}

func (c *clause) listsRuns() bool {
	return c.head < 0 && c.toks.namesRun() && !c.toks.has(failures) && !c.toks.has("skipped")
}

// runBefore returns the earlier clause that names the run, for a clause whose own subject is vague or that ends in its verdict.
func (c *clause) runBefore(vague, ends bool) *clause {
	for p, n := c.prev, c; p != nil && p.mood == asserted; p, n = p.prev, p {
		labels := p.head < 0 && (vague || ends && n.joint == labelled)
		if p.toks.namesRun() && (labels || vague && p.tellsOfRun()) {
			return p
		}
		if p.head >= 0 && p.act() != passed && n.opener.key != "|" && n.joint != bracket {
			break
		}
	}
	return nil
}

// tellsOfRun reports whether a verdict that follows the clause is about the run that the clause names.
func (c *clause) tellsOfRun() bool {
	return c.act().is(verified, added, ran) || c.verb().in(buildVerbs) || c.verb().in("covered reports") || c.verb().in(doneWords) || c.toks.last().key == "run"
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

// passCount returns a count that stands by the predicate: "22 of 24 passed", "tests pass (18/18)", "passes: 24 tests".
func (c *clause) passCount(at int) (n, total int) {
	before, after := c.toks[:at], c.toks.at(at+1)
	switch {
	case before.has("and ,"), c.toks.at(at).act == failed:
		return 0, 0
	case before.last().form == count && before.at(len(before)-2).in("to at"): // "back to 30 passing"
		return before.last().counts()
	case before.hasForm(count) && before.allCounts():
		return before.leadingCount()
	case c.toks.at(at).form == count && c.toks[at].text != "0":
		return c.toks[at].counts()
	case after.form == count && (c.toks.at(at+2).text == "" || after.aside):
		return after.counts()
	case after.key == "with" && c.toks.at(at+3).key == "tests":
		return c.toks[at+2].counts()
	}
	for _, note := range append(slices.Clip(c.asides), c.comment()) {
		if note != nil && note.toks[0].form == count && note.toks[1:].until(",").all("tests total passed passing") {
			return note.toks[0].counts()
		}
	}
	return 0, 0
}
