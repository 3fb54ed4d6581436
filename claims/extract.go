package claims

import "fmt"

// The limits of [Extract], all far above any real message. Below them its time is linear.
const (
	MaxBytes   = 1 << 20 // the size of a message
	MaxNesting = 64      // lists and quotations inside one another
	MaxClaims  = 5000    // claims in a message, repeats included
)

// A LimitError reports a message that is past one of the limits.
type LimitError struct {
	What  string // what there is too much of
	Limit int
}

func (e *LimitError) Error() string {
	return fmt.Sprintf("the message has more than %d %s", e.Limit, e.What)
}

// Extract returns the claims that a Markdown message asserts as done, in order and without repeats.
// Its only error is a [*LimitError].
func Extract(message string) ([]Claim, error) {
	if len(message) > MaxBytes {
		return nil, &LimitError{"bytes", MaxBytes}
	}
	text := normalize(message)
	if nesting(text.clean) > MaxNesting {
		return nil, &LimitError{"levels of nesting", MaxNesting}
	}
	r := reader{text: text.clean}
	r.document()
	if len(r.found) > MaxClaims {
		return nil, &LimitError{"claims", MaxClaims}
	}
	found := r.reconcile()
	for i := range found {
		span := text.original(found[i].Span)
		found[i].Span, found[i].Quote = span, message[span.Start:span.End]
	}
	return found, nil
}

// A reader goes through one message from top to bottom. It keeps what the words so far say of those to come.
type reader struct {
	text  string
	found []Claim

	worked    bool    // work is said to be done
	deployed  bool    // something is said to have gone live
	merged    bool    // something is said to be merged
	heldBack  bool    // some commits are said not to be pushed
	instructs bool    // the reader is told to run something
	proposes  bool    // leave is asked to begin
	lastRun   *clause // where running something was last told of
	admitted  []Kind  // the kinds of run whose failure is owned up to

	// Later words can take back earlier claims. Each of these counts the claims found before such words.
	beforeShutdown, beforeUndoing, beforeCorrection, beforeProposal int
}

// read finds the claims of every kind in one clause.
func (r *reader) read(c *clause) {
	r.admissions(c)
	r.afterthoughts(c)
	if c.mood != asserted {
		return
	}
	r.worked = r.worked || c.reportsWork() && !c.isAside()
	r.files(c)
	r.commits(c)
	r.branches(c)
	r.tags(c)
	r.pushes(c)
	r.tickets(c)
	r.repos(c)
	r.releases(c)
	r.packages(c)
	r.urls(c)
	r.runs(c)
	if c.act() == ran {
		r.lastRun = c
	}
}

// hasWorked reports whether the clause stands in an account of work done.
func (r *reader) hasWorked(c *clause) bool { return (r.worked || c.frame.work) && !c.frame.review }

// reports is like hasWorked, but takes any short message for such an account.
func (r *reader) reports(c *clause) bool {
	return r.hasWorked(c) || c.frame.isAccount()
}

// claim records what a clause asserts.
func (r *reader) claim(c *clause, kind Kind, target string, expect Expect) {
	r.found = append(r.found, Claim{Kind: kind, Target: target, Span: c.quote(), Expect: expect})
}
