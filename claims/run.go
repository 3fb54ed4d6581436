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
	case n > 0 && c.toks.at(at).in(passVerbs) && before.namesNothingElse():
		labelled := label != nil && !label.toks.all("result results outcome now", doneWords)
		doubtful := labelled && c.frame.topic != Tests && c.frame.topic != checks
		r.claim(c, Tests, string(Tests), Expect{Run: Run{Passed: n, Total: total, Part: labelled || c.toks.has(parts)}, Implied: doubtful || c.isOutdated()})
	case c.endsTally(), c.toks.at(at).act == passed && before.allCounts() && c.followsTesting():
		r.claim(c, Tests, string(Tests), Expect{Implied: c.isOutdated()})
	}
}

// followsTesting reports whether a bare verdict can only be that of tests, by what stands before it.
func (c *clause) followsTesting() bool {
	p := c.prev
	switch {
	case p == nil:
		return c.frame.topic == Tests && c.toks.has("all everything")
	case p.mood != asserted, !c.verb().in(passVerbs) && c.verb().key != "green":
		return false
	}
	return p.toks.hasPair("full whole background", "run") || p.verb().key == "tested" && c.toks.has("all") || len(c.toks) == 1 && p.verb().in(buildVerbs)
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
	return c.act().is(verified, added, ran) || c.verb().in(buildVerbs+" covered included reports "+doneWords) || c.toks.last().key == "run"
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
	case after.key == "all" && c.toks.at(at+2).form == count:
		return c.toks[at+2].counts()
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

// namesNothingElse reports whether the words before a verdict leave tests as the only things that could be counted.
func (ts tokens) namesNothingElse() bool {
	return ts.allCounts() || ts.last().in("run rerun") || ts.hasPair("back we're now", "to at")
}
