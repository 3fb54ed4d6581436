package claims

import "cmp"

// tickets finds pull requests and issues said to be opened, merged, closed or ready.
func (r *reader) tickets(c *clause) {
	named := false
	for n := range c.nouns(ticket, count, githubURL) {
		kind, target := n.ticket()
		if target == "" {
			continue
		}
		named = true
		if kind = cmp.Or(kind, n.kindByVerb()); kind == "" || n.isMereMention(kind) {
			continue
		}
		if state, ok := r.ticketState(n, kind); ok {
			// A bare number may be a list's, or another repository's.
			doubtful := n.lent && !c.toks.has(prNouns+" issue") && c.frame.topic != kind || c.toks.has("upstream repo repository")
			expect := Expect{State: state, Link: n.url(), Implied: doubtful && target[0] == '#'}
			if state == Merged {
				expect.Into = n.mergeTarget()
			}
			r.claim(c, kind, target, expect)
		}
	}
	if i := c.toks.index("pr"); i >= 0 && !named && c.head >= 0 {
		r.unnamedPR(c.noun(i))
	}
}

// ticket returns the noun as a target if it is a ticket's number, with its kind if the words around it give one.
func (n noun) ticket() (kind Kind, target string) {
	switch link := n.github(); {
	case link.kind == PR, link.kind == Issue:
		return link.kind, link.repo + "#" + link.id
	case n.form == count && n.near(-1).key == "pr" && len(n.text) > 1 && only(n.text, digits): // "PR 2" is only the second
		return PR, "#" + n.text
	case n.form != ticket:
		return "", ""
	}
	target = n.text
	if i := n.after().index("in"); i >= 0 && target[0] == '#' && n.near(i+2).form == slug && isRepo(n.near(i+2).text) {
		target = n.near(i+2).text + target
	}
	switch title, topic := n.title(), n.clause.frame.topic; {
	case title.in(prNouns):
		return PR, target
	case title.in("issue issues ticket"):
		return Issue, target
	case n.aside && n.clause.object().until(prepositions).last().key == "issue":
		return Issue, target
	case title.isNoun(): // "task #3"
		return "", ""
	case topic == PR, topic == Issue:
		return topic, target
	}
	return "", target
}

// title returns the word before the list of numbers that the noun is in.
func (n noun) title() token {
	back := -1
	for n.near(back).form == ticket || n.near(back).in(", and as is") {
		back--
	}
	return n.near(back)
}

// kindByVerb guesses what a bare number is from what was done to it.
func (n noun) kindByVerb() Kind {
	switch {
	case n.deed == closed, n.by("filed logged"):
		return Issue
	case n.deed.is(merged, opened), n.by("ready up") && n.clause.toks.has("merge review"), n.near(1).key == "merged":
		return PR
	}
	return ""
}

// isMereMention reports whether a ticket is only pointed to: "closes #3", "ready to be opened".
func (n noun) isMereMention(kind Kind) bool {
	c := n.clause
	strayInList := n.lent && n.form != githubURL && !n.isLabel() && c.frame.topic != kind
	return strayInList || n.before().has(closingWords) || c.toks.hasPair("to", "be") || c.frame.review && n.deed == none
}

// ticketState returns what is claimed of a pull request or an issue.
func (r *reader) ticketState(n noun, kind Kind) (State, bool) {
	c, linked := n.clause, n.form == githubURL
	switch {
	case kind == PR && r.isMergedAnyhow(n):
		return Merged, true
	case r.reports(c) && n.isHeldOut(kind):
		return "", true
	case !n.isDirect() && !n.aside && n.prep != "as" && (!linked || !n.via("at →")):
		return "", n.isDestination(kind)
	case n.deed == closed, n.verb == "marked" && c.toks.has("closed"):
		return Closed, true
	case n.verb == "reopened", n.verb == "open" && (kind == PR || c.toks.has("is are")):
		return Open, true
	case (n.deed.is(opened, created, live) || n.by("logged sent")) && !c.isDraft():
		return "", true
	case kind == PR:
		return r.prState(n)
	}
	return "", n.standsAlone()
}

// isHeldOut reports whether a ticket is presented as the place of the work: "the PR is #5", "it is tracked in issue #7".
func (n noun) isHeldOut(kind Kind) bool {
	c := n.clause
	if kind == Issue {
		return n.deed.is(written, created) && n.prep == "as" || c.frame.report && n.verb == "tracked" && n.via("in as")
	}
	named := c.verb().key == "is" && c.subject().all(articles, "pr new") && !n.isSubject() && (n.isDirect() || n.prep == "at")
	waits := n.isSubject() && (c.verb().key == "awaits" || c.object().at(0).in("waiting awaiting") || c.object().hasPair("in under", "review"))
	return named || n.holdsWork() || c.frame.report && (waits || c.isInvitation() || n.verb == "up" && n.via("in as"))
}

// isDestination reports whether the work is said to have gone into the ticket: "pushed to PR #5", "captured in issue URL".
func (n noun) isDestination(kind Kind) bool {
	if kind == PR {
		return n.deed == pushed && n.prep == "to"
	}
	return n.form == githubURL && n.prep == "in" && n.deed.is(written, handled, changed)
}

// standsAlone reports whether the noun is a link on a line of its own, or after a label such as "PR:".
func (n noun) standsAlone() bool {
	c := n.clause
	return n.form == githubURL && n.isLabel() && c.next == nil && (c.label() != nil || !c.frame.item)
}

// prState returns what is claimed of a pull request in words that would not do for an issue.
func (r *reader) prState(n noun) (State, bool) {
	c := n.clause
	switch {
	case n.deed == merged:
		return Merged, true
	case n.by("marked flipped switched moved") && c.toks.has("ready"), n.verb == "undrafted", c.toks.hasPair("of", "draft"):
		return Ready, true
	case c.isDraft():
		return Draft, n.deed != none || c.head < 0
	case c.head < 0:
		return "", n.deed == ready && (!n.lent || n.form == githubURL || c.toks.has(prNouns) || c.joint == labelled) || n.standsAlone() || r.presentsPR(n)
	case n.deed == ready, n.deed.is(changed, published) && n.verb != "fixed":
		return "", true
	}
	return "", n.isSubject() && c.toks[n.i:c.head].has("now")
}

// presentsPR reports whether a verbless number is held out as the work's own: "PR: #5", "PR #5: ready for review".
func (r *reader) presentsPR(n noun) bool {
	c := n.clause
	for next := c.comment(); next != nil; next = next.next {
		if next.toks.has("ready") || r.worked && n.isLabel() && next.toks.hasForm(githubURL) {
			return true
		}
	}
	return r.reports(c) && c.frame.topic == PR && c.label() != nil
}

func (c *clause) isDraft() bool {
	return c.toks.has("draft") || c.head < 0 && c.joint == labelled && c.prev != nil && c.prev.toks.has("draft")
}

// unnamedPR reads "opened a PR" and "the PR is merged", which are about the current branch's.
func (r *reader) unnamedPR(n noun) {
	c := n.clause
	switch after := n.near(1); {
	case !n.isDirect(), after.isNoun(), after.form == count, c.sentence.has("|"), c.toks.has(earlier + " browser"):
	case n.deed == merged:
		r.claim(c, PR, "", Expect{State: Merged, Implied: !c.frame.report || c.toks.has("upstream that other their")})
	case n.deed.is(opened, created), n.by("up open"):
		r.claim(c, PR, "", Expect{})
	}
}

// isMergedAnyhow reads the merges in which the PR is no object of the verb: "the merge of #5 is done", "merged via #5", "#5 (merged)".
func (r *reader) isMergedAnyhow(n noun) bool {
	c, note := n.clause, n.near(1)
	switch {
	case c.subject().has("merge"):
		return c.verb().in(doneWords+" succeeded") && !c.subject().has("conflict conflicts checks")
	case note.key == "merged" && (note.aside && c.frame.report || c.verb().key == "got"):
		return true
	}
	return n.deed == merged && n.via("via in through") && r.reports(c)
}
