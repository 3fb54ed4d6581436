// Package gate verifies a commit, in a clean checkout, against the policy's checks and a contract,
// and settles the verdicts that wait.
package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"verify/claims"
	"verify/cmd/internal/ledger"
	"verify/cmd/internal/notify"
	"verify/cmd/internal/policy"
	"verify/probes"
	"verify/probes/finding"
	"verify/probes/git"
)

// A Gate verifies the work in one repository.
type Gate struct {
	Policy  *policy.Policy
	Options probes.Options
	// Warn is told what the person should know, but changes no verdict.
	Warn func(format string, args ...any)
}

// A Request says what to verify.
type Request struct {
	Contract   policy.Contract // the zero value asks only for the policy's checks
	With       []string        // branches to merge into the artifact
	Task       string
	SecondRead bool
}

// A run is one request being verified.
type run struct {
	Gate
	Request
	*subject
	record *ledger.Record
	// base returns the commit that the change is measured from, or nothing if there is none but the subject's own.
	base func() string
}

// Verify returns the record of a verdict, which it has stored.
func (g Gate) Verify(ctx context.Context, request Request) (*ledger.Record, error) {
	repo, err := git.Find(g.Options.Dir)
	if err != nil {
		return nil, err
	}
	r := &run{Gate: g, Request: request, subject: &subject{source: repo}, record: ledger.Stamp(ledger.FromGate, repo.Root)}
	defer r.close(g.Warn)
	if err := r.resolve(ctx); err != nil {
		return nil, err
	}
	conflict, err := r.assemble(ctx, r.record.Gate.With)
	if err != nil {
		return nil, err
	}
	if conflict != "" {
		r.record.Report = probes.Fold(settled(claims.Claim{Kind: claims.Check, Target: "assembly"}, finding.Failedf("%s", conflict)))
		return r.store(ctx, r.openLedger(ctx), nil)
	}
	named := cmp.Or(g.Options.Base, g.Policy.Ref)
	if err := r.survey(ctx, g.Policy, named); err != nil {
		return nil, err
	}
	r.base = sync.OnceValue(func() string { return r.fork(ctx, named) })
	r.record.Gate.Tree, r.record.Gate.Locks = r.Tree, r.Locks
	return r.decide(ctx)
}

// resolve fixes the commits that the request's names stand for now, and starts the record.
func (r *run) resolve(ctx context.Context) (err error) {
	c := r.Contract
	r.record.Policy, r.record.Task = r.Policy.Hash, r.Task
	r.record.Gate = &ledger.Gate{
		Task: c.Task, Artifact: cmp.Or(c.Artifact, "HEAD"), Rollback: c.Rollback, Owner: r.Policy.Owner,
		Contract: ledger.Contract{Path: c.Path, Hash: c.Hash, Text: c.Text},
	}
	if r.commit, err = artifact(ctx, r.source, c.Artifact); err != nil {
		return err
	}
	r.record.Commit = r.commit
	for _, name := range r.With {
		commit, err := r.source.Resolve(ctx, name)
		if err != nil {
			return fmt.Errorf("--with %w", err)
		}
		r.record.Gate.With = append(r.record.Gate.With, ledger.Branch{Name: name, Commit: commit})
	}
	return nil
}

func artifact(ctx context.Context, repo *git.Repo, name string) (string, error) {
	if name != "" {
		commit, err := repo.Resolve(ctx, name)
		if err != nil {
			return "", fmt.Errorf("the artifact %w", err)
		}
		return commit, nil
	}
	head, err := repo.Head(ctx)
	if err == nil && head.Commit == "" {
		err = errors.New("there is no commit to verify yet")
	}
	return head.Commit, err
}

// decide settles the facts, then what needs judgment, then applies what the owner has already decided.
func (r *run) decide(ctx context.Context) (*ledger.Record, error) {
	runner := r.runner(r.Policy)
	results, questions := r.facts(ctx, runner)
	r.warnOfUncommitted(ctx)
	if report := probes.Fold(results); r.checkout == nil && r.Contract.Hash == "" && len(questions) == 0 && report.Verdict == probes.Yes {
		r.record.Report = report // nothing ran, so there is nothing to look up, and no need to wait for a database
		return r.store(ctx, nil, nil)
	}
	book := r.openLedger(ctx)
	precedent := r.precedent(ctx, book)
	if precedent != nil && precedent.Decision() != nil {
		results = decided(append(results, unasked(questions, "not asked again")...), precedent.Decision(), precedent.ID)
	} else {
		results = append(results, r.judgments(ctx, questions, results)...)
	}
	if precedent == nil || precedent.Decision() == nil || precedent.Decision().Approved {
		runner.Remember() // else the shortcut above would get round the rejection
	}
	r.record.Report = probes.Fold(allowed(&r.Contract, results))
	if ledger.GateAction(r.record.Verdict) == ledger.Waiting {
		r.packEvidence(ctx)
	}
	return r.store(ctx, book, precedent)
}

// allowed turns the statuses that would lead to a verdict which the contract rules out into the next worse.
func allowed(c *policy.Contract, results []probes.Result) []probes.Result {
	if probes.Fold(results).Verdict == probes.No {
		return results
	}
	for i := range results {
		r := &results[i]
		if r.Status == finding.Pending && !c.Allows(probes.Iff) {
			r.Status, r.Reason = finding.Unknown, r.Reason+"; the contract allows no IFF"
		}
		if r.Status == finding.Unknown && !c.Allows(probes.Maybe) {
			r.Status, r.Reason = finding.Failed, r.Reason+"; the contract allows no MAYBE"
		}
	}
	return results
}

// openLedger returns nil if the ledger can't be opened now.
func (r *run) openLedger(ctx context.Context) *ledger.Ledger {
	book, err := ledger.Open(ctx)
	if err != nil {
		if ctx.Err() == nil {
			r.Warn("earlier decisions can't be looked up: %v", err)
		}
		return nil
	}
	return book
}

func (r *run) precedent(ctx context.Context, book *ledger.Ledger) *ledger.Record {
	if book == nil {
		return nil
	}
	precedent, err := book.Precedent(ctx, r.record)
	if err != nil {
		r.Warn("earlier decisions can't be looked up: %v", err)
	}
	return precedent
}

// store keeps the record, in the spool if book is nil, and closes book. If the same work already waits for the same
// things, that record is returned instead, so that the owner is asked once.
func (r *run) store(ctx context.Context, book *ledger.Ledger, precedent *ledger.Record) (*ledger.Record, error) {
	if book != nil {
		defer book.Close()
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	record := r.record
	if precedent != nil && precedent.Action == ledger.Waiting && sameStatuses(precedent.Claims, record.Claims) {
		return precedent, nil
	}
	record.Action, record.Duration = ledger.GateAction(record.Verdict), time.Since(record.Time)
	if book == nil || book.Add(ctx, record) != nil {
		if err := ledger.Spool(record); err != nil {
			r.Warn("the verdict was not recorded: %v", err)
		}
	}
	if record.Verdict == probes.Maybe {
		r.notify(ctx, record)
	}
	return record, nil
}

func sameStatuses(a, b []probes.Result) bool {
	return slices.EqualFunc(a, b, func(a, b probes.Result) bool { return a.Kind == b.Kind && a.Target == b.Target && a.Status == b.Status })
}

func (g Gate) notify(ctx context.Context, record *ledger.Record) {
	if err := notify.Send(ctx, g.Policy, record); err != nil {
		g.Warn("%v", err)
	}
}

// settled is the result of a claim whose finding is at hand.
func settled(claim claims.Claim, found finding.Finding) []probes.Result {
	return []probes.Result{{Claim: claim, Finding: found}}
}

// noCheckApplies is the result of a change that the policy asks nothing of.
func noCheckApplies() []probes.Result {
	return settled(claims.Claim{Kind: claims.Check, Target: "policy"}, finding.Verifiedf("no check applies to this change"))
}

// Staged runs the policy's commit checks on what an index holds. index is empty for the checkout's own.
// Nothing is recorded, since there is no commit yet for a record to be about.
func (g Gate) Staged(ctx context.Context, index string) (probes.Report, error) {
	repo, err := git.Find(g.Options.Dir)
	if err != nil {
		return probes.Report{}, err
	}
	s := &subject{source: repo}
	defer s.close(g.Warn)
	if err := s.surveyIndex(ctx, g.Policy, index); err != nil {
		return probes.Report{}, err
	}
	runner := s.runner(g.Policy)
	defer runner.Remember()
	if due := s.due(); len(due) > 0 {
		return probes.Run(ctx, due, runner.Wrap(nil)), nil
	}
	return probes.Fold(noCheckApplies()), nil
}
