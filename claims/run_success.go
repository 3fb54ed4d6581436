package claims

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
		return c.isOwnVerdict(i)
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
	if !t.in(calm+" gone resolved "+finishing) || !c.isWholePredicate(i) {
		return false
	}
	switch kind := kindOfRun(subject.last()); {
	case subject.last().in(faults): // any that are mended may leave others
		return subject.namesRun() && (t.key == "gone" || t.in("fixed resolved") && subject.has("all") && c.frame.report)
	case kind == Build:
		return t.in(calm) || t.in(finishing) && t.key != "runs"
	case kind == Tests:
		return c.frame.report && t.in("fine good") && len(subject) == 1
	default:
		return kind == Lint && t.in(calm) && t.key != "fixed" && !subject.last().in(formatNouns)
	}
}

// isFullScore reports whether a count such as 35/35 is all that is said of a run.
func (c *clause) isFullScore() bool {
	rest := c.toks.filter(func(t token) bool { return t.form != count && kindOfRun(t) != Tests })
	return rest.all(fillers, adverbs, "is under in with on the") && c.comment() == nil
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
	case after.in(manners + " successfully cleanly without"), after.key == "with" && rest.faultless(1), rest.hasPair("with", "no") && rest.has(faults):
		return true
	case t.act.isDeed():
		return c.toks.at(i-1).key == "successfully" && rest.has(buildables)
	case after.text != "" && !after.aside && !after.in("now again "+tick) && !rest.namesTarget():
		return false
	case t.key == "builds":
		return subject.has(buildables) || c.toks.has("got") || len(subject) == 0 && (c.joint == coordinated || c.frame.report)
	}
	return len(subject) > 0 && !subject.has("only") || c.joint == coordinated || c.frame.report || c.comment() != nil
}

// namesTarget reports whether the words say what something is built for: "on Linux", "for the simulator", "in release mode".
func (ts tokens) namesTarget() bool {
	return ts.at(0).in("under against") || ts.hasPair("on for", platforms) || ts.hasPair("for", "the") || ts.hasPair("release debug", "mode")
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

// isOwnVerdict reports whether a word of success is said of the subject. Tests that "find nothing" have not passed.
func (c *clause) isOwnVerdict(i int) bool {
	t := c.toks[i]
	predicate := i == c.head || !c.act().isEdit() || c.toks[:i].has(", and")
	return predicate && !t.aside && (t.key != "spotless" || c.subject().last().run != Tests)
}

// isWholePredicate reports whether the word at i is all that is said of the subject, with no excuse such as "because it is off".
func (c *clause) isWholePredicate(i int) bool {
	if i < c.head || c.head < 0 || c.next != nil && (c.next.opener.key == "because" || c.next.toks.has("your")) {
		return false
	}
	return c.toks[c.start:i].all(auxiliaries, adverbs, "all") && c.toks[i+1:].until("in ,").all(adverbs)
}
