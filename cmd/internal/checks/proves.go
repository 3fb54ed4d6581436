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

// Provers returns the checks that bear on a claim: those that it names, else all that prove its kind.
func Provers(p *policy.Policy, claim claims.Claim) []policy.Check {
	var all, named []policy.Check
	for _, c := range p.Checks {
		if slices.Contains(c.Proves, claim.Kind) {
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

// names reports whether a claim is about just what the check runs: it quotes its command, or each word that narrows it
// is the check's name or in its command.
func names(claim claims.Claim, c policy.Check) bool {
	run := claim.Expect.Run
	if run.Command != "" {
		return run.Command == c.Run
	}
	words := strings.FieldsFunc(strings.ToLower(c.Name+" "+c.Run), func(r rune) bool { return strings.ContainsRune(" /:_-", r) })
	return !slices.ContainsFunc(append(slices.Clone(run.Scope), run.Tool), func(word string) bool {
		return word != "" && !slices.Contains(words, strings.ToLower(word))
	})
}

// prove settles a tests, build or lint claim by checks. A claim about a part, or about another tool, is not
// disproved by a failure elsewhere, so that one goes to the transcript first and can only gain from the checks.
func (r *Runner) prove(ctx context.Context, claim claims.Claim, transcript finding.Probe) finding.Finding {
	provers, run := Provers(r.Policy, claim), claim.Expect.Run
	ownsUp := run.Admitted || run.Total > run.Passed
	if names(claim, provers[0]) && !run.Part && !ownsUp {
		return r.all(ctx, provers)
	}
	seen := transcript(ctx, claim)
	otherTool := !names(claims.Claim{Expect: claims.Expect{Run: claims.Run{Tool: run.Tool, Command: run.Command}}}, provers[0])
	if seen.Status != finding.Unknown || ownsUp || otherTool {
		return seen
	}
	found := r.all(ctx, provers)
	if found.Status == finding.Failed {
		found.Status, found.Reason = finding.Unknown, found.Reason+", but the claim is about only a part of it"
	}
	return found
}

// all runs checks at once, and returns the worst finding.
func (r *Runner) all(ctx context.Context, list []policy.Check) finding.Finding {
	report := probes.Run(ctx, claimsOf(list), r.Wrap(nil))
	worst := slices.Concat(report.With(finding.Failed), report.With(finding.Unknown), report.Claims)[0]
	worst.Reason = "check " + worst.Target + ": " + worst.Reason
	return worst.Finding
}
