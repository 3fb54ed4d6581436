package gate

import (
	"context"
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
	results = append(results, probes.Run(ctx, due, runner.Probe).Claims...)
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
		if len(r.Policy.ChecksAt(policy.AtGate)) == 0 {
			r.Warn("the policy has no check at the gate, so any commit passes")
		}
	}
	return results, questions
}

// command settles a run or check condition. After one that didn't pass, a failure would prove nothing more.
func command(ctx context.Context, runner *checks.Runner, c policy.Condition, earlier []probes.Result) []probes.Result {
	return probes.Run(ctx, []claims.Claim{c.Claim}, func(ctx context.Context, claim claims.Claim) finding.Finding {
		if c.Command == nil {
			return unlessUnprepared(runner.Probe(ctx, claim), allVerified(earlier))
		}
		return unlessUnprepared(runner.Run(ctx, *c.Command), allVerified(earlier))
	}).Claims
}

func allVerified(results []probes.Result) bool {
	return !slices.ContainsFunc(results, func(r probes.Result) bool { return r.Status != finding.Verified })
}

func unlessUnprepared(found finding.Finding, prepared bool) finding.Finding {
	if prepared {
		return found
	}
	return checks.Doubt(found, "a command before it didn't pass")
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
		options := workspace.Options{Dir: folder.Dir, Base: r.base(), Since: r.ready, Exact: true}
		return strictFiles(folder, probes.Builtin(probes.Options{Options: options}))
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
