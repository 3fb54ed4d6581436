package claims

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// reconcile makes one list of all that was found: without what was taken back, and with each thing once.
func (r *reader) reconcile() []Claim {
	whole := r.survey()
	var list []Claim
	seen := map[identity]int{}
	for i, c := range r.found {
		if !r.stands(c, i, whole) {
			continue
		}
		c = r.complete(c, i, whole)
		if j, ok := seen[c.identity()]; ok {
			list[j].absorb(c)
			continue
		}
		seen[c.identity()] = len(list)
		list = append(list, c)
	}
	return list
}

// A survey holds what the whole message names, by which its vaguer claims are completed or dropped.
type survey struct {
	named   map[Kind]bool    // the kinds with a claim that has a target
	tickets map[string]Claim // by bare number, where a repository goes with it
	pulls   []string         // the numbers of the pull requests
	stems   map[string]bool  // the names of files, without folder and ending
	gone    map[string]int   // the last claim in which a path or branch is deleted or renamed
	present map[string]int   // the last claim in which it is there
}

func (r *reader) survey() survey {
	s := survey{map[Kind]bool{}, map[string]Claim{}, nil, map[string]bool{}, map[string]int{}, map[string]int{}}
	for i, c := range r.found {
		// A pushed tag does not say where the commits went.
		s.named[c.Kind] = s.named[c.Kind] || c.Target != "" && (c.Kind != Push || !isVersion(c.Target))
		if stem, _, ok := strings.Cut(path.Base(c.Target), "."); ok && c.Kind == File {
			s.stems[stem] = true
		}
		if c.Kind == PR && c.Target != "" && len(s.pulls) < 2 && !slices.Contains(s.pulls, c.Target) {
			s.pulls = append(s.pulls, c.Target)
		}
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

// stands reports whether the ith claim is neither undone later nor said better elsewhere.
func (r *reader) stands(c Claim, i int, s survey) bool {
	e := c.Expect
	switch {
	case c.Kind == Commit && i < r.beforeUndoing:
		return false
	case c.Target == "":
		return !s.named[c.Kind] || e.All || e.State == Clean || e.SHA != ""
	case c.Kind == URL:
		return i >= r.beforeShutdown || !isLocal(c.Target)
	case c.Kind != File && c.Kind != Branch:
		return true
	case c.Kind == File && r.isStillPlanned(e.State, i):
		return false
	case e.State == Deleted:
		return s.present[c.Target] <= i
	}
	return !s.stems[c.Target] && (s.gone[c.Target] <= i || e.State == Merged)
}

// isStillPlanned reports whether the ith claim, about a file, is part of a plan for which leave is asked.
// The plan itself may have been saved.
func (r *reader) isStillPlanned(state State, i int) bool {
	return r.proposes && !r.worked && state != "" || i < r.beforeProposal && state != Written
}

// complete adds to the ith claim what the rest of the message says of it.
func (r *reader) complete(c Claim, i int, s survey) Claim {
	e := &c.Expect
	e.Implied = e.Implied || i < r.beforeCorrection
	e.Run.Admitted = slices.Contains(r.admitted, c.Kind) || e.Run.Total > e.Run.Passed
	if c.Kind == CI && c.Target == "" && e.Link == "" && len(s.pulls) == 1 && !s.named[Push] && !r.merged {
		c.Target = s.pulls[0]
	}
	e.Implied = e.Implied || c.Kind == Push && c.Target == "" && e.SHA == "" && r.heldBack
	if full, ok := s.tickets[c.Target]; ok {
		c.Target, e.Link = full.Target, full.Expect.Link
		if c.Kind != CI {
			c.Kind = full.Kind
		}
	}
	return c
}

// identity is the same for claims that are about the same thing.
type identity struct {
	kind   Kind
	target string
	state  State // set where it is a claim apart: a clean tree beside a commit, a branch deleted after it was merged
	part   int   // each count of a part is a claim of its own
}

func (c *Claim) identity() identity {
	id := identity{kind: c.Kind, target: c.Target}
	if c.Expect.State == Clean || c.Kind == Branch && c.Expect.State == Deleted {
		id.state = c.Expect.State
	}
	if c.Expect.Run.Part {
		id.part = c.Expect.Run.Passed + 1
	}
	return id
}

// absorb adds to a claim what a later mention of the same thing says. A firm mention outweighs an implied one.
func (c *Claim) absorb(later Claim) {
	e, l := &c.Expect, later.Expect
	if e.Implied != l.Implied {
		if e.Implied {
			*c = later
		}
		return
	}
	// A file that was created and then edited is still a created one. Other things move on: opened, then merged.
	if l.State != "" && (e.State == "" || c.Kind != File) {
		e.State, e.Into, c.Span = l.State, l.Into, later.Span
	}
	if l.Run.Passed > 0 {
		e.Run.Passed, e.Run.Total, c.Span = l.Run.Passed, l.Run.Total, later.Span
	}
	e.Link, e.Repo, e.Status = cmp.Or(e.Link, l.Link), cmp.Or(e.Repo, l.Repo), cmp.Or(l.Status, e.Status)
	e.All = e.All || l.All
	e.Contains, e.Assets = append(e.Contains, l.Contains...), append(e.Assets, l.Assets...)
}
