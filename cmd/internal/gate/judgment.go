package gate

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"verify/claims"
	"verify/cmd/internal/judge"
	"verify/cmd/internal/ledger"
	"verify/probes"
	"verify/probes/finding"
)

// judgments settles the claims that need a judge or the owner. The judge is asked only once every fact holds
// or is merely awaited.
func (r *run) judgments(ctx context.Context, questions []claims.Claim, facts []probes.Result) []probes.Result {
	if verdict := probes.Fold(facts).Verdict; len(facts) > 0 && (verdict == probes.No || verdict == probes.Maybe) {
		return unasked(questions, "not asked, since another condition didn't pass")
	}
	brief := sync.OnceValues(func() (*judge.Brief, error) { return r.brief(ctx, facts) })
	results := probes.Run(ctx, questions, func(ctx context.Context, claim claims.Claim) (found finding.Finding) {
		if claim.Kind == claims.Approval {
			return finding.Unknownf("it needs the approval of %s", cmp.Or(r.Policy.Owner, "the owner"))
		}
		shown, err := brief()
		if err != nil {
			return finding.Unknownf("the change can't be shown to a judge: %v", err)
		}
		var said string
		if claim.Target == judge.SecondReadClaim().Target {
			found, said = judge.SecondRead(ctx, r.Policy, shown)
		} else {
			found, said = judge.Decide(ctx, r.Policy, claim.Target, shown)
		}
		found.Evidence.Output = said
		return found
	}).Claims
	// What the judge said goes where the agent isn't shown it.
	for i := range results {
		if said := results[i].Evidence.Output; said != "" {
			r.record.Gate.Reasoning = append(r.record.Gate.Reasoning, ledger.Exhibit{Name: results[i].Target, Text: said})
			results[i].Evidence.Output = ""
		}
	}
	return results
}

func unasked(questions []claims.Claim, why string) (results []probes.Result) {
	for _, claim := range questions {
		results = append(results, settled(claim, finding.Unknownf("%s", why))...)
	}
	return results
}

// lockSize is how much of a lock file a judge is shown. Most of a long one is checksums.
const lockSize = 16 << 10

// brief gathers the task, the diff, the pinned dependencies and the evidence. It leaves out commit messages,
// which are the agent's own account.
func (r *run) brief(ctx context.Context, facts []probes.Result) (*judge.Brief, error) {
	brief := new(judge.Brief)
	brief.Add("The task, which is claimed to be done", cmp.Or(r.Contract.Task, "(not stated)"))
	brief.Add("Evidence that is required", strings.Join(r.Contract.RequiredEvidence, "\n"))
	// --text, or an attribute in the checkout could hide a file.
	diff, err := r.diff(ctx, "--patch", "--text")
	if err != nil {
		return nil, err
	}
	brief.Add("The change", cmp.Or(readable(diff), "(none)"))
	for _, name := range slices.Sorted(maps.Keys(r.Locks)) {
		text, err := r.repo().Run(ctx, "cat-file", "blob", r.Locks[name])
		if err != nil {
			return nil, err
		}
		if len(text) > lockSize {
			text = text[:lockSize] + "\n(the rest is not shown)"
		}
		brief.Add("Pinned dependencies", name+"\n"+strings.ToValidUTF8(text, ""))
	}
	brief.AddResults(facts)
	return brief, nil
}

// diff compares the subject with its base, or failing that with the artifact's parent.
func (r *run) diff(ctx context.Context, flags ...string) (string, error) {
	parent, _ := r.repo().Resolve(ctx, r.record.Commit+"^") // the first commit has none
	sides := []string{"--root", "--no-commit-id", r.commit}
	if base := cmp.Or(r.base(), parent); base != "" {
		sides = []string{base, r.commit}
	} else if r.commit != r.record.Commit {
		sides = []string{r.record.Commit, r.commit}
	}
	return r.repo().Run(ctx, slices.Concat([]string{"diff-tree", "-r", "-M"}, flags, sides)...)
}

// readable shortens to its heading each part of a diff that is binary or a long change to a lock file.
func readable(diff string) string {
	const start = "\ndiff --git "
	parts := strings.Split(diff, start)
	for i, part := range parts {
		heading, _, _ := strings.Cut(part, "\n")
		if strings.Contains(part, "\x00") || isLock(heading) && len(part) > lockSize {
			parts[i] = heading + "\n(binary or generated, and not shown)"
		}
	}
	return strings.Join(parts, start)
}
