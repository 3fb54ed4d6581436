package ledger

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"verify/probes"
)

// Gate is what a run of the gate adds to a record. A condition's raw output is in its claim's evidence.
type Gate struct {
	Task     string            `json:"task,omitempty"`     // the contract's own words
	Artifact string            `json:"artifact,omitempty"` // as it was named; [Record.Commit] is what that resolved to
	With     []Branch          `json:"with,omitempty"`     // merged into the artifact
	Tree     string            `json:"tree,omitempty"`     // the tree that was verified
	Contract Contract          `json:"contract,omitzero"`
	Locks    map[string]string `json:"locks,omitempty"`    // each lock file's hash, by its path
	Exhibits []Exhibit         `json:"evidence,omitempty"` // what the judge and the owner must be shown
	// Reasoning is the judge's. It is for the owner: see [Record.ForAgent].
	Reasoning   []Exhibit `json:"reasoning,omitempty"`
	Assumptions []string  `json:"assumptions,omitempty"`
	Rollback    string    `json:"rollback,omitempty"`
	Owner       string    `json:"owner,omitempty"`
	External    []int     `json:"external,omitempty"` // the indexes of the claims that wait on something outside

	Decision *Decision `json:"decision,omitempty"`
	Settled  time.Time `json:"settled,omitzero"` // when [Ledger.Settle] last changed the verdict
}

// A Branch is a name with the commit that it stood for.
type Branch struct {
	Name   string `json:"name"`
	Commit string `json:"commit"`
}

// A Contract is the definition of done that the gate read.
type Contract struct {
	Path string `json:"path,omitempty"`
	Hash string `json:"hash"`
	Text string `json:"text"` // with secrets redacted, so it may no longer have that hash
}

// An Exhibit is a named piece of text.
type Exhibit struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// A Signature says who did something to a record, when and why.
type Signature struct {
	By   string    `json:"by"`
	Time time.Time `json:"time"`
	Note string    `json:"note,omitempty"`
}

// A Decision is an owner's answer to a MAYBE.
type Decision struct {
	Approved bool `json:"approved"`
	Signature
}

// ErrSettled means that a record no longer waits as it did when it was read.
var ErrSettled = errors.New("already settled")

// ForAgent returns a copy of r without the judge's reasoning.
func (r *Record) ForAgent() *Record {
	shown := *r
	if r.Gate != nil {
		shown.Gate = new(*r.Gate)
		shown.Gate.Reasoning = nil
	}
	return &shown
}

// Decision returns the owner's decision, or nil if there is none.
func (r *Record) Decision() *Decision {
	if r.Gate == nil {
		return nil
	}
	return r.Gate.Decision
}

// GateAction returns what the gate does about a verdict.
func GateAction(v probes.Verdict) Action {
	switch v {
	case probes.Yes:
		return Allowed
	case probes.No:
		return Blocked
	default:
		return Waiting
	}
}

// Settle gives a waiting record new results, and the owner's decision unless that is nil. It returns the new record,
// which goes on waiting if the verdict is MAYBE or IFF. Of several callers who read the same record one wins,
// and the others get [ErrSettled].
func (l *Ledger) Settle(ctx context.Context, seen *Record, results probes.Report, decision *Decision) (*Record, error) {
	return l.update(ctx, seen.ID, func(r *Record) error {
		if r.Action != Waiting || r.Gate == nil || r.Verdict != seen.Verdict || (r.Decision() == nil) != (seen.Decision() == nil) {
			return fmt.Errorf("%s is %w: it is %s", r.ID, ErrSettled, r.Verdict)
		}
		r.Report, r.Action, r.Gate.Settled = results, GateAction(results.Verdict), time.Now()
		if decision != nil {
			r.Gate.Decision = decision
		}
		return nil
	})
}

// Waiting returns a project's MAYBE and IFF verdicts from the gate, newest first. An empty project means all.
func (l *Ledger) Waiting(ctx context.Context, project string) ([]*Record, error) {
	return find(ctx, l.db, `action = 'waiting' AND $1 IN ('', project) ORDER BY time DESC`, key(project))
}

// Precedent returns an earlier run of the gate on the same project, commit, branches, policy and contract as r:
// the one that an owner decided last, else the newest that waits, else nil.
func (l *Ledger) Precedent(ctx context.Context, r *Record) (*Record, error) {
	runs, err := find(ctx, l.db, `source = 'gate' AND commit_id = $1 AND project = $2 ORDER BY time`, key(r.Commit), key(r.Project))
	var decided, waiting *Record
	for _, run := range runs {
		switch d := run.Decision(); {
		case !sameWork(run, r):
		case d != nil && (decided == nil || d.Time.After(decided.Decision().Time)):
			decided = run
		case run.Action == Waiting:
			waiting = run
		}
	}
	if decided != nil {
		return decided, err
	}
	return waiting, err
}

func sameWork(a, b *Record) bool {
	return a.Gate != nil && b.Gate != nil && a.Policy == b.Policy && a.Gate.Contract.Hash == b.Gate.Contract.Hash &&
		slices.EqualFunc(a.Gate.With, b.Gate.With, func(a, b Branch) bool { return a.Commit == b.Commit })
}
