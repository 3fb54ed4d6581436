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
		r.bareCount(c, at)
	}
}

// bareCount reads "28/28 pass" as being about tests. After a label that names no run, they may be anything else.
func (r *reader) bareCount(c *clause, at int) {
	if n, total := c.passCount(at); n > 0 && c.toks.at(at).in(passVerbs) && c.toks[:at].allCounts() {
		labelled := c.label() != nil
		run := Run{Passed: n, Total: total, Part: labelled || c.toks.has(parts)}
		r.claim(c, Tests, string(Tests), Expect{Run: run, Implied: labelled && c.frame.topic != Tests && c.frame.topic != checks || c.isOutdated()})
	}
}

// isOutdated reports whether an outcome is not put forward as the final one: "passed before", "12 passed so far".
func (c *clause) isOutdated() bool {
	return c.toks.has(beforehand) || c.next != nil && c.next.toks[0].key == "far"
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
		return !t.aside && (i == c.head || !c.act().isEdit() || c.toks[:i].has(", and"))
	case t.act == failed:
		return c.saysNoneFailed()
	case t.act != none && t.in(buildVerbs):
		return c.buildsWell(i)
	case t.in("exit exits exited"):
		return c.toks.at(i+1).text == "0"
	case t.key == "works":
		return c.subject().has("build") || kindOfRun(c.subject().last()) == Build
	case t.in("successfully cleanly"):
		return c.act().is(ran, verified) || c.verb().in(doneWords+" completes runs")
	}
	return c.toks.faultless(i) && !c.act().isEdit()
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
	after := c.toks.at(i + 1)
	if after.in(manners) || after.in("successfully cleanly without") || c.toks.hasPair("with", "no") && c.toks.has(faults) {
		return true
	}
	ends := after.text == "" || after.aside || after.in("now again "+tick)
	if c.toks[i].key == "builds" {
		return ends && (c.subject().has(buildables) || len(c.subject()) == 0 && c.joint == coordinated)
	}
	return ends && !c.toks[i].act.isDeed() && (len(c.subject()) > 0 || c.joint == coordinated)
}

// saysNoneFailed reports whether the clause is like "no tests are failing".
func (c *clause) saysNoneFailed() bool {
	return c.verb().in("fail fails failed failing") && c.toks[0].in("no nothing none") && c.object().all(adverbs)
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
	vague := subject.allCounts() || subject.all("nothing none") || subject.has(checkNouns) || c.verb().in(showing+" found")
	if p := c.runBefore(vague, at == len(c.toks)-1); p != nil {
		return p.toks
	}
	const reach = 40 // bytes from the sentence that tells of the run
	switch ran := r.lastRun; {
	case ran == nil, !vague, c.frame.item, c.sentence[0].span.Start-ran.sentence.last().span.End > reach:
		return c.toks
	case len(ran.asides) > 0 && !ran.toks.namesRun():
		return ran.asides[0].toks
	default:
		return ran.toks
	}
}

func (c *clause) listsRuns() bool {
	return c.head < 0 && c.toks.namesRun() && !c.toks.has(failures) && !c.toks.has("skipped")
}

// runBefore returns the earlier clause that names the run, for a clause whose own subject is vague or that ends in its verdict.
func (c *clause) runBefore(vague, ends bool) *clause {
	for p, n := c.prev, c; p != nil && p.mood == asserted; p, n = p.prev, p {
		labels := p.head < 0 && (vague || ends && n.joint == labelled)
		if p.toks.namesRun() && (labels || vague && (p.act().is(verified, added) || p.verb().in(buildVerbs))) {
			return p
		}
		if p.head >= 0 && p.act() != passed && n.opener.key != "|" && n.joint != bracket {
			break
		}
	}
	return nil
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
	case before.has("and ,"):
		return 0, 0
	case before.hasForm(count) && before.allCounts():
		return before.leadingCount()
	case after.form == count && c.toks.at(at+2).text == "":
		return after.counts()
	}
	for _, note := range append(slices.Clip(c.asides), c.comment()) {
		if note != nil && note.toks[0].form == count && note.toks[1:].all("tests total passed passing") {
			return note.toks[0].counts()
		}
	}
	return 0, 0
}
