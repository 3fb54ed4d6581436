package gate

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"verify/claims"
	"verify/cmd/internal/checks"
	"verify/cmd/internal/ledger"
	"verify/cmd/internal/notify"
	"verify/probes"
	"verify/probes/finding"
)

// isRoutine reports a pass for which nothing ran, on a commit that no owner was asked about. It needn't wait for a database.
func (r *run) isRoutine(results []probes.Result, questions []claims.Claim) bool {
	escalated, _ := r.escalated().Recall()
	return !escalated && r.checkout == nil && r.Contract.Hash == "" && len(questions) == 0 && allVerified(results)
}

func (r *run) escalated() checks.Memo[bool] { return checks.MemoOf[bool]("escalated", r.record.Commit) }

// lookUp opens the ledger, and finds the earlier run on the same work that waits or was decided.
func (r *run) lookUp(ctx context.Context) {
	var err error
	if r.book, err = ledger.Open(ctx); err == nil {
		r.precedent, err = r.book.Precedent(ctx, r.record)
	}
	if err != nil && ctx.Err() == nil {
		r.Warn("earlier decisions can't be looked up: %v", err)
	}
}

// store records the verdict on results, in the spool if the ledger can't take it. If the same work already waits
// for the same things, that record is returned instead, so that the owner is asked once.
func (r *run) store(ctx context.Context, results []probes.Result) (*ledger.Record, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	record := r.record
	record.Report = probes.Fold(results)
	record.Action = ledger.GateAction(record.Verdict)
	if record.Action == ledger.Waiting || r.precedent != nil {
		r.escalated().Keep(true)
	}
	if r.precedent != nil && r.precedent.Action == ledger.Waiting && sameStatuses(r.precedent.Claims, results) {
		return r.precedent, nil
	}
	if record.Action == ledger.Waiting {
		r.packEvidence(ctx)
	}
	record.Duration = time.Since(record.Time)
	if r.book == nil || r.book.Add(ctx, record) != nil {
		if err := ledger.Spool(record); err != nil {
			r.Warn("the verdict was not recorded: %v", err)
		}
	}
	if record.Verdict == probes.Maybe {
		r.notify(ctx, record)
	}
	return record, nil
}

// packEvidence adds to the record what its owner needs beside the results.
func (r *run) packEvidence(ctx context.Context) {
	g := r.record.Gate
	if stat, err := r.diff(ctx, "--stat", "--stat-count=100"); err == nil && stat != "" {
		g.Exhibits = append(g.Exhibits, ledger.Exhibit{Name: "Changed files", Text: stat})
	}
	if required := r.Contract.RequiredEvidence; len(required) > 0 {
		g.Exhibits = append(g.Exhibits, ledger.Exhibit{Name: "Required evidence", Text: strings.Join(required, "\n")})
	}
	for _, result := range r.record.Claims {
		if result.Status != finding.Verified && result.Kind != claims.Approval {
			g.Assumptions = append(g.Assumptions, fmt.Sprintf("%s %s: %s", result.Kind, result.Target, result.Reason))
		}
	}
}

func sameStatuses(a, b []probes.Result) bool {
	return slices.EqualFunc(a, b, func(a, b probes.Result) bool { return a.Kind == b.Kind && a.Target == b.Target && a.Status == b.Status })
}

func (g Gate) notify(ctx context.Context, record *ledger.Record) {
	if err := notify.Send(ctx, g.Policy, record); err != nil {
		g.Warn("%v", err)
	}
}
