package checks

import (
	"context"
	"slices"
	"strings"

	"verify/claims"
	"verify/cmd/internal/policy"
	"verify/probes"
	"verify/probes/finding"
)

// Covers reports whether checks can bear a claim out.
func Covers(p *policy.Policy, claim claims.Claim) bool { return len(provers(p, claim)) > 0 }

// provers returns the checks that bear on a claim: those that it names, else all that prove its kind.
// None bears on a claim about another tool or command, or on one that owns up to failures.
func provers(p *policy.Policy, claim claims.Claim) []policy.Check {
	run := claim.Expect.Run
	if run.Admitted || run.Total > run.Passed {
		return nil
	}
	var all, named []policy.Check
	for _, c := range p.Checks {
		if slices.Contains(c.Proves, claim.Kind) && (run.Command == "" || run.Command == c.Run) && mentions(c, run.Tool) {
			all = append(all, c)
			if names(claim, c) {
				named = append(named, c)
			}
		}
	}
	if len(named) > 0 {
		return named
	}
	return all
}

// names reports whether a claim is about just what the check runs: the check mentions each word that narrows it.
func names(claim claims.Claim, c policy.Check) bool {
	return !slices.ContainsFunc(claim.Expect.Run.Scope, func(word string) bool { return !mentions(c, word) })
}

// mentions reports whether a check's name or command has the word in it, if there is one.
func mentions(c policy.Check, word string) bool {
	words := func(text string) string {
		return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(" /:_-.", r) }), " ") + " "
	}
	return word == "" || strings.Contains(words(c.Name+" "+c.Run), words(word))
}

// prove settles a tests, build or lint claim by checks. A claim about a part is not disproved by a failure that may lie
// elsewhere, so that one goes to the transcript first, and can only gain from the checks.
func (r *Runner) prove(ctx context.Context, claim claims.Claim, transcript finding.Probe) finding.Finding {
	provers := provers(r.Policy, claim)
	if names(claim, provers[0]) && !claim.Expect.Run.Part {
		return r.all(ctx, provers)
	}
	if seen := transcript(ctx, claim); seen.Status != finding.Unknown {
		return seen
	}
	return Doubt(r.all(ctx, provers), "the claim is about only a part of it")
}

// all runs checks at once, and returns the worst finding.
func (r *Runner) all(ctx context.Context, list []policy.Check) finding.Finding {
	report := probes.Run(ctx, claimsOf(list), r.Probe)
	worst := slices.Concat(report.With(finding.Failed), report.With(finding.Unknown), report.Claims)[0]
	worst.Reason = "check " + worst.Target + ": " + worst.Reason
	return worst.Finding
}
