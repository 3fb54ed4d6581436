package claims

import (
	"fmt"
	"slices"
	"strings"
)

// afterthoughts notes words that take back what was claimed before them.
func (r *reader) afterthoughts(c *clause) {
	refersBack := c.object().at(0).in("it them") || c.object().all("both that those the change changes edit", adverbs) && c.byAgent() && len(c.object()) > 0 || c.subject().has("it they both") || c.isStatus() && c.joint != labelled
	switch {
	case c.mood == denied && c.sentence[0].in("actually correction wait sorry"), c.toks.hasPair("scratch ignore disregard", "that"):
		r.beforeCorrection = len(r.found)
	case c.mood != asserted:
		r.instructs = r.instructs || c.toks.has("run start") && c.mood == unreal
		r.proposes = r.proposes || c.sentence[len(c.sentence)-1].key == "?" && c.toks.has(goAheads)
	case c.opener.in("but then") && (c.toks.has(undoing) || c.subject().has("it") && (c.act() == failed || c.object().hasForm(count))):
		for i := len(r.found) - 1; i >= 0 && r.found[i].Span.End >= c.sentence[0].span.Start; i-- {
			r.found[i].Expect.Implied = r.found[i].Expect.Implied || r.found[i].Kind == URL || r.found[i].Kind == Push
		}
	case c.verb().in(stopping) && (refersBack || c.toks.has("server servers down")):
		r.beforeShutdown = len(r.found)
	case (c.act() == deleted || c.verb().in("cleaned reverted")) && (refersBack || c.toks.has(scratch) && !c.toks.hasName()):
		r.beforeCleanup = len(r.found)
		r.takeBack(c)
	}
}

// takeBack drops the file that a clause such as "and deleted it afterwards" refers to, if it is in the same sentence.
func (r *reader) takeBack(c *clause) {
	if last := len(r.found) - 1; last >= 0 && r.found[last].Kind == File && r.found[last].Span.End >= c.sentence[0].span.Start {
		r.found = r.found[:last]
		r.beforeCleanup = last
	}
}

// reconcile makes one list of all that was found: without what was taken back, and with each thing once.
func (r *reader) reconcile() []Claim {
	named := r.survey()
	var list []Claim
	seen := map[string]int{}
	for i, c := range r.found {
		if !r.settle(&c, i, named) {
			continue
		}
		key := c.identity()
		if j, ok := seen[key]; ok {
			list[j].absorb(c)
			continue
		}
		seen[key] = len(list)
		list = append(list, c)
	}
	return list
}

// A survey holds what the whole message names, by which its vaguer claims are completed or dropped.
type survey struct {
	kinds   map[Kind]bool    // those with a claim that has a target
	tickets map[string]Claim // by bare number, where a link or a repository goes with it
	gone    map[string]int   // the last claim in which a path is deleted or renamed
	present map[string]int   // the last claim in which a path is made
}

func (r *reader) survey() survey {
	s := survey{map[Kind]bool{}, map[string]Claim{}, map[string]int{}, map[string]int{}}
	for i, c := range r.found {
		s.kinds[c.Kind] = s.kinds[c.Kind] || c.Target != "" && (c.Kind != Push || !isVersion(c.Target))
		switch at := strings.Index(c.Target, "#"); {
		case at > 0 && (c.Kind == PR || c.Kind == Issue):
			s.tickets[c.Target[at:]] = c
		case c.Kind != File && c.Kind != Branch:
		case c.Expect.State == Deleted:
			s.gone[c.Target] = i
		case c.Expect.State == Renamed:
			s.gone[c.Expect.From] = i
		case !c.Expect.Implied:
			s.present[c.Target] = i
		}
	}
	return s
}

// settle completes the ith claim from the rest of the message, and reports whether it stands.
func (r *reader) settle(c *Claim, i int, s survey) bool {
	e := &c.Expect
	e.Implied = e.Implied || i < r.beforeCorrection
	switch c.Kind {
	case File, Branch:
		e.Implied = e.Implied || i < r.beforeCleanup && c.Kind == File && (e.State == Created || e.State == Written) && r.beforeCleanup-i <= 1
		if r.proposes && !r.worked && c.Kind == File && e.State != "" {
			return false // a list of changes that is still a plan
		}
		if e.State == Deleted {
			return s.present[c.Target] <= i
		}
		return s.gone[c.Target] <= i || e.State == Merged
	case URL:
		return (c.Target != "" || !s.kinds[URL]) && (i >= r.beforeShutdown || !isLocal(c.Target))
	case Commit:
		return c.Target != "" || !s.kinds[Commit] || e.All || e.State == Clean
	case Push:
		return c.Target != "" || !s.kinds[Push] || e.SHA != ""
	case PR, Issue, CI:
		if full, ok := s.tickets[c.Target]; ok {
			c.Target, e.Link = full.Target, full.Expect.Link
			if c.Kind != CI {
				c.Kind = full.Kind
			}
		}
		return c.Target != "" || !s.kinds[c.Kind]
	case Tests, Build, Lint:
		e.Run.Admitted = slices.Contains(r.admitted, c.Kind) || e.Run.Total > e.Run.Passed
	default:
	}
	return true
}

// identity is the same for claims that are about the same thing.
func (c *Claim) identity() string {
	key := string(c.Kind) + " " + c.Target
	switch {
	case c.Kind == Commit && c.Expect.State == Clean:
		return key + " clean"
	case c.Kind.IsRun() && c.Expect.Run.Part:
		return fmt.Sprint(key, " part ", c.Expect.Run.Passed)
	}
	return key
}

// absorb adds to a claim what a later mention of the same thing says.
func (c *Claim) absorb(later Claim) {
	e, l := &c.Expect, later.Expect
	switch {
	case l.Implied && !e.Implied:
		return
	case e.Implied && !l.Implied:
		*c = later
		return
	case l.State != "" && (e.State == "" || c.Kind != File), e.Run.Passed == 0 && l.Run.Passed > 0:
		e.State, e.Into, c.Span = l.State, l.Into, later.Span
	}
	if l.Run.Passed > 0 {
		e.Run.Passed, e.Run.Total = l.Run.Passed, l.Run.Total
	}
	if e.Link == "" {
		e.Link, e.Repo = l.Link, l.Repo
	}
	e.Status = max(e.Status, l.Status)
	e.All = e.All || l.All
	e.Contains = append(e.Contains, l.Contains...)
	e.Assets = append(e.Assets, l.Assets...)
}
