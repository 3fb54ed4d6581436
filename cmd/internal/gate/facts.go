package gate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"verify/claims"
	"verify/cmd/internal/checks"
	"verify/cmd/internal/judge"
	"verify/cmd/internal/policy"
	"verify/probes"
	"verify/probes/finding"
	"verify/probes/workspace"
)

// facts settles all that needs no judgment, and returns the claims that do.
//
// A contract's commands run first and in order, since one may build what the next needs. Then the policy's other checks
// run at once, and then the probes look at what they left.
func (r *run) facts(ctx context.Context, runner *checks.Runner) (results []probes.Result, questions []claims.Claim) {
	conditions := r.conditions()
	if slices.ContainsFunc(conditions, func(c policy.Condition) bool { return c.Command != nil || c.Claim.Kind == claims.File }) {
		runner.Version = "" // a remembered check builds nothing, and one that follows a command has no clean checkout
	}
	due := slices.Clone(r.due())
	var probed []policy.Condition
	for _, c := range conditions {
		switch c.Claim.Kind {
		case claims.Check:
			due = slices.DeleteFunc(due, func(d claims.Claim) bool { return c.Command == nil && d.Target == c.Claim.Target })
			results = append(results, command(ctx, runner, c, results)...)
		case claims.Judge, claims.Approval:
			questions = append(questions, c.Claim)
		default:
			probed = append(probed, c)
		}
	}
	results = append(results, probes.Run(ctx, due, runner.Wrap(nil)).Claims...)
	for i, result := range r.probe(ctx, runner, probed, allVerified(results)) {
		if probed[i].External {
			result.Finding = awaited(result.Finding)
			r.record.Gate.External = append(r.record.Gate.External, len(results))
		}
		results = append(results, result)
	}
	if r.Contract.HighRisk || r.SecondRead {
		questions = append(questions, judge.SecondReadClaim())
	}
	if r.Contract.HighRisk {
		questions = append(questions, claims.Claim{Kind: claims.Approval, Target: "high risk"})
	}
	if len(results) == 0 && len(conditions) == 0 {
		results = noCheckApplies()
	}
	return results, questions
}

// conditions returns the contract's, with each sentence replaced by the claims in it if a probe can settle them all.
func (r *run) conditions() []policy.Condition {
	var list []policy.Condition
	for _, c := range r.Contract.Conditions {
		found := []claims.Claim{c.Claim}
		if c.Sentence {
			if said, err := claims.Extract(c.Claim.Target); err == nil && len(said) > 0 && !slices.ContainsFunc(said, r.uncheckable) {
				found = said
			}
		}
		for _, claim := range found {
			c.Claim = r.aim(claim)
			list = append(list, c)
		}
	}
	return list
}

// uncheckable reports whether no probe can settle a sentence's claim. The gate has no transcript to show a run.
func (r *run) uncheckable(claim claims.Claim) bool {
	return claim.Expect.Implied || claim.Kind.IsRun() && !checks.Covers(r.Policy, claim) ||
		claim.Kind == claims.URL && r.Policy.Site == "" && (claim.Target == "" || claim.Target[0] == '/')
}

// aim points a claim that would be about HEAD at the artifact, so that it means the same when it is resumed.
func (r *run) aim(claim claims.Claim) claims.Claim {
	switch claim.Kind {
	case claims.CI, claims.Commit:
		if (claim.Target == "" || claim.Target == "HEAD") && claim.Expect.State != claims.Clean {
			claim.Target = r.record.Commit
		}
	case claims.Push:
		claim.Expect.SHA = cmp.Or(claim.Expect.SHA, r.record.Commit)
	case claims.File:
		// With no base, that a file was changed can't be disproved.
		claim.Expect.Implied = claim.Expect.State == claims.Changed && r.base() == ""
	}
	return r.Policy.Locate(claim)
}

// command settles a run or check condition. After one that didn't pass, a failure would prove nothing more.
func command(ctx context.Context, runner *checks.Runner, c policy.Condition, earlier []probes.Result) []probes.Result {
	return probes.Run(ctx, []claims.Claim{c.Claim}, func(ctx context.Context, claim claims.Claim) finding.Finding {
		if c.Command == nil {
			return unlessUnprepared(runner.Wrap(nil)(ctx, claim), allVerified(earlier))
		}
		check := *c.Command
		check.Name = fmt.Sprint("\x00condition ", len(earlier)) // the same command may rightly come twice
		return unlessUnprepared(runner.Settle(ctx, check), allVerified(earlier))
	}).Claims
}

func allVerified(results []probes.Result) bool {
	return !slices.ContainsFunc(results, func(r probes.Result) bool { return r.Status != finding.Verified })
}

func unlessUnprepared(found finding.Finding, prepared bool) finding.Finding {
	if found.Status == finding.Failed && !prepared {
		found.Status, found.Reason = finding.Unknown, found.Reason+", but a command before it didn't pass"
	}
	return found
}

// probe looks for files in the clean checkout, and asks the other authorities from the repository, which knows its remotes.
func (r *run) probe(ctx context.Context, runner *checks.Runner, conditions []policy.Condition, built bool) []probes.Result {
	var list []claims.Claim
	for _, c := range conditions {
		list = append(list, c.Claim)
	}
	remote := r.builtin()
	files := sync.OnceValue(func() finding.Probe {
		folder, err := runner.Folder(ctx)
		if err != nil {
			return func(context.Context, claims.Claim) finding.Finding { return checks.NotRun(err) }
		}
		return probes.Builtin(probes.Options{Options: workspace.Options{Dir: folder.Dir, Base: r.base(), Since: r.ready, Exact: true}})
	})
	return probes.Run(ctx, list, runner.Wrap(func(ctx context.Context, claim claims.Claim) finding.Finding {
		switch {
		case claim.Kind == claims.File:
			return unlessUnprepared(files()(ctx, claim), built)
		case claim.Kind.IsRun():
			return finding.Unknownf("no check proves it")
		}
		return remote(ctx, claim)
	})).Claims
}

func (g Gate) builtin() finding.Probe {
	g.Options.Registries = g.Policy.Registries
	return probes.Builtin(g.Options)
}

// awaited is the finding for an external condition: it fails only once waiting can't help.
func awaited(found finding.Finding) finding.Finding {
	if found.Status == finding.Failed && !found.Final {
		found.Status, found.Reason = finding.Pending, "not yet: "+found.Reason
	}
	return found
}
