// Package pipeline takes a message to its verdict under a policy.
package pipeline

import (
	"context"
	"slices"

	"verify/claims"
	"verify/cmd/internal/checks"
	"verify/cmd/internal/judge"
	"verify/cmd/internal/policy"
	"verify/probes"
	"verify/probes/finding"
)

// A Job is one message to verify.
type Job struct {
	Message    string
	Options    probes.Options
	Policy     *policy.Policy // may be nil for [Job.Claims]
	Stage      policy.Stage   // whose checks also run; empty for none
	Only, Skip []claims.Kind
	SecondRead bool
}

// Claims returns the claims in the job's message that it asks about.
func (j Job) Claims() ([]claims.Claim, error) {
	list, err := claims.Extract(j.Message)
	return slices.DeleteFunc(list, func(c claims.Claim) bool { return !j.asksAbout(c.Kind) }), err
}

func (j Job) asksAbout(kind claims.Kind) bool {
	return (len(j.Only) == 0 || slices.Contains(j.Only, kind)) && !slices.Contains(j.Skip, kind)
}

// Run settles the job's claims, and those that its policy adds.
func (j Job) Run(ctx context.Context) (probes.Report, error) {
	list, err := j.Claims()
	if err != nil {
		return probes.Report{}, err
	}
	p := j.Policy
	for i := range list {
		list[i] = p.Locate(list[i])
	}
	j.Options.Registries = p.Registries
	if j.Options.Base == "" {
		j.Options.Base = p.Ref
	}
	probe := demanding(p.Demand, probes.Builtin(j.Options))

	proving := slices.ContainsFunc(list, func(c claims.Claim) bool { return checks.Covers(p, c) })
	if staged := j.asksAbout(claims.Check) && len(p.ChecksAt(j.Stage)) > 0; staged || proving {
		runner, due := j.workTree(ctx, staged)
		defer runner.Remember()
		list, probe = append(list, due...), runner.Wrap(probe)
	}
	report := probes.Run(ctx, list, probe)
	if j.SecondRead && report.Verdict != probes.No {
		report = probes.Fold(append(report.Claims, j.secondRead(ctx, report.Claims)...))
	}
	return report, nil
}

// demanding fails a claim of the demanded kinds that can't be told because it names nothing.
func demanding(kinds []claims.Kind, next finding.Probe) finding.Probe {
	return func(ctx context.Context, claim claims.Claim) finding.Finding {
		found := next(ctx, claim)
		if policy.Nameless(claim) && found.Status == finding.Unknown && !found.Offline && slices.Contains(kinds, claim.Kind) {
			return finding.Failedf("it names nothing that can be checked, and the policy demands that a %s claim does", claim.Kind)
		}
		return found
	}
}

// secondRead shows its doubts as evidence, since whoever asks for one on the command line is who they are for.
func (j Job) secondRead(ctx context.Context, results []probes.Result) []probes.Result {
	var brief judge.Brief
	brief.Add("The claim", j.Message)
	brief.AddResults(results)
	return probes.Run(ctx, []claims.Claim{judge.SecondReadClaim()}, func(ctx context.Context, _ claims.Claim) finding.Finding {
		found, doubts := judge.SecondRead(ctx, j.Policy, &brief)
		found.Evidence.Output = doubts
		return found
	}).Claims
}
