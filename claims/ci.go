package claims

// ci records a success as CI's, if it is CI that the subject names or that ran it, and reports whether it did.
func (r *reader) ci(c *clause, subject tokens) bool {
	named := subject.namesCI() || c.toks.hasPair("in on", ciNouns) || c.meansCI(subject)
	switch {
	case c.toks.has("local locally") || subject.has("local locally"):
		return subject.has(ciNouns)
	case named:
	case c.frame.topic == CI && !subject.hasForm(literal):
		if c.isAside() || c.prev != nil && c.prev.act() == passed {
			return true // mere details of a CI run
		}
	case !subject.has("checks") || len(subject.runNouns()) > 0 || !c.isOnGitHub():
		return false
	}
	target, expect := c.ciTarget()
	// "Checks" may be local ones, and one job may pass in a run that fails.
	local := !named && c.frame.topic != CI && !c.toks.has("on for") && !subject.has("on for")
	partial := subject.has("job jobs step") && !subject.has(wholes)
	expect.Implied = local || partial || c.isOutdated()
	r.claim(c, CI, target, expect)
	return true
}

// meansCI reports whether a subject that could be something else is CI here: "the pipeline is green", "PR #5 is green".
func (c *clause) meansCI(subject tokens) bool {
	subject = subject.until(copulas + " passed succeeded green")
	nouns := subject.filter(func(t token) bool { return !t.in(determiners) && !t.in(adverbs) && t.form != ticket })
	if nouns.all(prNouns) {
		return subject.has(prNouns) && c.verb().key == "green"
	}
	plain := c.frame.report && c.verb().in("green passed passing succeeded")
	return nouns.all(pipelines) && (plain || c.toks.hasForm(hash, ticket))
}

// namesCI tells "CI" and "the workflow run" from "the CI script", which is run at home.
func (ts tokens) namesCI() bool {
	return ts.has(ciNouns) && !ts.hasPair(ciNouns, ciImitations) || ts.hasPair("github pr status required workflow", "checks run")
}

func (c *clause) isOnGitHub() bool {
	return c.sentence.hasForm(ticket, githubURL) || c.sentence.has(prNouns) || c.verb().key == "green" && c.toks.hasPair("on", trunks)
}

// ciTarget returns the PR, commit or branch that CI is said to have passed on.
func (c *clause) ciTarget() (target string, expect Expect) {
	if link := c.sentence.first(githubURL); link.github().kind == CI {
		return "", Expect{Link: link.text, Repo: link.github().repo}
	}
	for i, t := range c.toks {
		on := c.toks[max(i-2, 0):i].has("on for")
		if on && (t.form == hash || c.branchAt(i) != "" && (t.form != literal || trunks.has(t.text))) {
			return t.text, Expect{}
		}
	}
	for p := c; p != nil; p = p.prev {
		for n := range p.nouns(ticket, githubURL) {
			if kind, number := n.ticket(); kind == PR || (p == c || p == c.label()) && number != "" {
				return number, Expect{Link: n.url()}
			}
		}
	}
	return "", Expect{}
}
