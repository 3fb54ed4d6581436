package claims

// ci records a success as CI's, if it is CI that the subject names or that ran it, and reports whether it did.
func (r *reader) ci(c *clause, subject tokens) bool {
	link := c.sentence.first(githubURL)
	named := subject.has(ciNouns) && !subject.hasPair(ciNouns, ciImitations) || c.toks.hasPair("in on", ciNouns) || subject.hasPair("github pr status required workflow", "checks run") || c.subject().has("pipeline") && c.toks.hasForm(hash, ticket)
	local := c.toks.has("local locally") || subject.has("local locally")
	onPR := c.sentence.hasForm(ticket) || c.sentence.has(prNouns) || link.github().kind == PR || link.github().kind == CI
	switch {
	case local && len(runNouns(subject)) > 0 && !subject.has(ciNouns):
		return false
	case local:
		return named
	case !named && c.frame.topic == CI:
		if len(runNouns(subject)) > 0 && subject.hasForm(literal) {
			return false
		}
		if c.prev != nil && c.prev.act() == passed {
			return true // details of a CI run that is claimed already
		}
	case !named && !(subject.has("checks") && len(runNouns(subject)) == 0 && onPR):
		return false
	}
	expect := Expect{Implied: !named && c.frame.topic != CI && !c.toks.has("on for") || subject.has("job jobs step") || c.toks.has(beforehand)}
	target := ""
	for i, t := range c.toks {
		prep := c.toks.at(i-1).in("on for") || c.toks.at(i-2).in("on for")
		switch _, number := c.ticketAt(i); {
		case number != "":
			target, expect.Link = number, t.url()
		case t.form == hash && prep:
			target = t.text
		case prep && c.branchAt(i) != "" && t.form != literal || prep && trunks.has(t.text):
			target = c.branchAt(i)
		}
	}
	if link.github().kind == CI {
		expect.Link, expect.Repo = link.text, link.github().repo
	}
	for p := c.prev; p != nil && target == ""; p = p.prev {
		for i := range p.toks {
			if kind, number := p.ticketAt(i); kind == PR {
				target, expect.Link = number, p.toks[i].url()
			}
		}
	}
	r.claim(c, CI, target, expect)
	return true
}
