package ledger

import (
	"context"

	"verify/probes"
)

// A Review is a person's ruling on the agent's work. It says nothing of the verdict.
type Review struct {
	Valid bool `json:"valid"` // the work was done as claimed
	Signature
}

// Production is how the work fared once it was in use.
type Production struct {
	Held bool `json:"held"`
	Signature
}

// Outcome is how a record ends, once the truth is known.
type Outcome string

// The outcomes.
const (
	Unresolved     Outcome = "unresolved"
	Correct        Outcome = "correct"         // valid work that was not rejected
	IncorrectClaim Outcome = "incorrect-claim" // invalid work that was not given a YES
	FalseYes       Outcome = "false-yes"       // invalid work that was given a YES
	FalseRejection Outcome = "false-rejection" // valid work that was given a NO
)

// Outcome sets the verifier's verdict against what people found. A failure in production outweighs a review.
// Holding up there doesn't outweigh a review or a NO, since a claim can be false and do no harm.
func (r *Record) Outcome() Outcome {
	verdict := r.ownVerdict()
	var valid bool
	switch {
	case r.Production != nil && !r.Production.Held:
	case r.Review != nil:
		valid = r.Review.Valid
	case r.Production != nil && verdict != probes.No:
		valid = true
	default:
		return Unresolved
	}
	switch {
	case valid && verdict == probes.No:
		return FalseRejection
	case valid:
		return Correct
	case verdict == probes.Yes:
		return FalseYes
	default:
		return IncorrectClaim
	}
}

// ownVerdict is what the verifier said: where an owner had to decide, that was MAYBE.
func (r *Record) ownVerdict() probes.Verdict {
	if r.Decision() != nil {
		return probes.Maybe
	}
	return r.Verdict
}

// Adjudicate adds a review, a production outcome or both to a record, in place of earlier ones.
func (l *Ledger) Adjudicate(ctx context.Context, id string, review *Review, production *Production) (*Record, error) {
	return l.update(ctx, id, func(r *Record) error {
		if review != nil {
			r.Review = review
		}
		if production != nil {
			r.Production = production
		}
		return nil
	})
}

// Sample returns up to n unresolved records at random. The filter must name a verdict.
func (l *Ledger) Sample(ctx context.Context, f Filter, n int) ([]*Record, error) {
	return find(ctx, l.db, `id IN (SELECT id FROM records
		WHERE time >= $1 AND $2 IN ('', project) AND verdict = $3 AND outcome = 'unresolved' ORDER BY random() LIMIT $4)`,
		f.Since.UnixMicro(), key(f.Project), string(f.Verdict), n)
}
