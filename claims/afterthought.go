package claims

import "slices"

// afterthoughts notes words that bear on the rest of the message, and those that take back what was claimed before them.
func (r *reader) afterthoughts(c *clause) {
	r.merged = r.merged || c.mood == asserted && c.act() == merged
	r.heldBack = r.heldBack || c.holdsBack()
	switch {
	case c.mood == denied && c.sentence[0].in(correcting) && c.head >= 0, c.toks.hasPair("scratch ignore disregard", "that"):
		r.beforeCorrection = len(r.found)
	case c.mood != asserted:
		r.instructs = r.instructs || c.mood == unreal && c.toks.has("run start")
		r.noteProposal(c)
	case c.verb().in(stopping) && (c.refersBack() || c.toks.has("server servers down")):
		r.beforeShutdown = len(r.found)
	case c.toks.hasPair("undid undone reset", "the it that") && c.sentence.has("commit committed"):
		r.beforeUndoing = len(r.found)
	case c.isCleanup():
		r.takeBackFile(c)
	case c.isLetdown():
		r.doubtSentence(c)
	}
}

// holdsBack reports whether the clause says that some commits are not pushed.
func (c *clause) holdsBack() bool {
	unpushed := c.toks.hasPair("local locally", "only") || c.toks.hasPair("only still", "local locally") || c.mood == denied && c.act() == pushed
	return unpushed && !c.toks.has("tag tags")
}

// noteProposal notes a question such as "Shall I proceed with this plan?" or "Does this scope look right?".
func (r *reader) noteProposal(c *clause) {
	if c.sentence.last().key != "?" {
		return
	}
	ahead, named := c.toks.has(goAheads), c.toks.has("this") && c.toks.has(proposals)
	r.proposes = r.proposes || ahead
	if named && (ahead || c.toks.has("look sound")) || c.toks.has("approve") {
		r.beforeProposal = len(r.found)
	}
}

func (c *clause) sharesSentence(claim Claim) bool { return claim.Span.End >= c.sentence[0].span.Start }

// refersBack reports whether a deed is done to something that an earlier clause names.
func (c *clause) refersBack() bool {
	object := c.object()
	return object.at(0).in("it them") || c.subject().has("it they both") || c.isStatus() && c.joint == coordinated ||
		c.byAgent() && len(object) > 0 && object.all("both that those the change changes edit", adverbs)
}

// isCleanup reports whether the clause is like "and deleted it afterwards".
func (c *clause) isCleanup() bool {
	return (c.act() == deleted || c.verb().in("cleaned reverted restored")) && (c.refersBack() || c.toks.has(scratch) && !c.toks.hasName())
}

// isLetdown reports whether the clause is like "but the remote rejected it" or "but it returns a 502".
func (c *clause) isLetdown() bool {
	return c.opener.in("but then") && (c.toks.has(undoing) || c.httpStatus() >= 400 || c.act() == failed && c.refersBack())
}

// takeBackFile drops the file claimed last. If that was in an earlier sentence, it may not be the one meant.
func (r *reader) takeBackFile(c *clause) {
	last := len(r.found) - 1
	switch {
	case last < 0 || r.found[last].Kind != File:
	case c.sharesSentence(r.found[last]):
		r.found = r.found[:last]
	case r.found[last].Expect.State != Deleted:
		r.found[last].Expect.Implied = true
	}
}

// admissions notes the kinds of run whose failure a clause owns up to.
func (r *reader) admissions(c *clause) {
	if !c.admitsFailure() {
		return
	}
	about := c.toks
	if !about.namesRun() {
		about = c.sentence
	}
	kinds := make([]Kind, 0, len(about))
	for _, t := range about {
		// Tests fail; it is builds and linters that have errors.
		if kind := kindOfRun(t); kind != "" && (kind != Tests || !c.toks.has("errors error") || c.toks.hasForm(count) || c.act() == failed) {
			kinds = append(kinds, kind)
		}
	}
	if len(kinds) == 0 {
		kinds = c.unnamedFailures()
	}
	for _, kind := range kinds {
		if !slices.Contains(r.admitted, kind) {
			r.admitted = append(r.admitted, kind)
		}
	}
}

// admitsFailure reports whether the clause tells of a failure that stands. One that was mended does not.
func (c *clause) admitsFailure() bool {
	i := c.toks.index(failures)
	switch {
	case c.mood == reported, c.subject().has(ciNouns), c.comment() != nil && (c.comment().toks[0].text == "0" || c.comment().toks.faultless(0)):
		return false
	case c.act() == passed && (c.mood == denied || c.toks.has("except most")), c.toks.has(cross):
		return true
	case i < 0, c.toks[i].in("errors error failure") && c.toks.at(i+1).isNoun(): // "error handling"
		return false
	case slices.ContainsFunc(c.toks[max(i-3, 0):i], func(t token) bool { return t.text == "0" || t.in(negators+" zero without previously formerly") }):
		return false
	}
	mended := c.act().isEdit() || c.act() == passed && i < c.head || c.toks.has("was were") || c.head < 0 && c.frame.act.isEdit()
	return !mended || c.toks.has(standingFaults)
}

// unnamedFailures returns what a clause that names no run owns up to: "2 failed", "the errors are pre-existing".
func (c *clause) unnamedFailures() []Kind {
	i, standing := c.toks.index(failures), c.toks.has(standingFaults)
	switch {
	case i < 0:
		return nil
	case c.toks[i].in("errors error"):
		if standing {
			return []Kind{Build, Lint}
		}
	case standing, c.toks[max(i-3, 0):i].hasForm(count), c.toks[:i].has(numberWords):
		return []Kind{Tests}
	}
	return nil
}

// doubtSentence makes the addresses and pushes of a sentence that ends badly no more than implied.
func (r *reader) doubtSentence(c *clause) {
	for i := len(r.found) - 1; i >= 0 && c.sharesSentence(r.found[i]); i-- {
		e := &r.found[i].Expect
		e.Implied = e.Implied || r.found[i].Kind == URL || r.found[i].Kind == Push
	}
}
