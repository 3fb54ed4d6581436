// Package gate verifies a commit, in a clean checkout, against the policy's checks and a contract,
// and settles the verdicts that wait.
package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"verify/claims"
	"verify/cmd/internal/ledger"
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
	// base returns the commit that the change is measured from, or nothing if there is none but the subject's own.
	base func() string

	record    *ledger.Record
	book      *ledger.Ledger // nil if it can't be opened
	precedent *ledger.Record // nil if there is none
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
	results, questions, err := r.examine(ctx)
	if err != nil {
		return nil, err
	}
	if !r.isRoutine(results, questions) {
		r.lookUp(ctx)
	}
	if r.book != nil {
		defer r.book.Close()
	}
	if r.precedent != nil && r.precedent.Decision() != nil {
		results = decided(append(results, unasked(questions, "not asked again")...), r.precedent, r.precedent.Decision())
	} else {
		results = append(results, r.judgments(ctx, questions, results)...)
	}
	return r.store(ctx, allowed(&r.Contract, results))
}

// examine assembles the subject and settles the facts about it. It returns the claims that need judgment too.
func (r *run) examine(ctx context.Context) (results []probes.Result, questions []claims.Claim, err error) {
	conflict, err := r.assemble(ctx, r.record.Gate.With)
	if err != nil {
		return nil, nil, err
	} else if conflict != "" {
		return settled(claims.Claim{Kind: claims.Check, Target: "assembly"}, finding.Failedf("%s", conflict)), nil, nil
	}
	named := cmp.Or(r.Options.Base, r.Policy.Ref)
	if err := r.survey(ctx, r.Policy, named); err != nil {
		return nil, nil, err
	}
	r.base = sync.OnceValue(func() string { return r.fork(ctx, named) })
	r.record.Gate.Tree, r.record.Gate.Locks = r.Tree, r.Locks
	runner := r.runner(r.Policy)
	defer runner.Remember()
	results, questions = r.facts(ctx, runner)
	if ctx.Err() != nil {
		return nil, nil, ctx.Err()
	}
	r.warnOfUncommitted(ctx)
	return results, questions, nil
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

// settled is the result of a claim whose finding is at hand.
func settled(claim claims.Claim, found finding.Finding) []probes.Result {
	return []probes.Result{{Claim: claim, Finding: found}}
}

// noCheckApplies is the result of a change that the policy asks nothing of.
func noCheckApplies() []probes.Result {
	return settled(claims.Claim{Kind: claims.Check, Target: "policy"}, finding.Verifiedf("no check applies to this change"))
}
