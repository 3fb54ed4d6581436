// Package checks runs a policy's checks on one version of a project, and remembers which passed.
package checks

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"verify/claims"
	"verify/cmd/internal/policy"
	"verify/probes/finding"
	"verify/probes/workspace"
)

// A Runner settles claims by running checks, each at most once. It is safe for concurrent use.
type Runner struct {
	Policy *policy.Policy
	// Version identifies the files and the kind of folder that holds them. If it is empty nothing is remembered.
	Version string
	// Distrust says why the checks can't be believed, and so aren't run. See [Distrust].
	Distrust string
	// Open is called once, and only if a check has to run.
	Open func(context.Context) (Folder, error)

	opening sync.Once
	folder  Folder
	openErr error

	runs workspace.Memo[string, finding.Finding]

	mu     sync.Mutex
	passes []func() // each remembers one
}

// Wrap returns a probe that settles the claims of checks, and those that checks prove, and leaves the rest to next.
func (r *Runner) Wrap(next finding.Probe) finding.Probe {
	return func(ctx context.Context, claim claims.Claim) finding.Finding {
		switch {
		case claim.Kind == claims.Check:
			return r.Probe(ctx, claim)
		case Covers(r.Policy, claim):
			return r.prove(ctx, claim, next)
		}
		return next(ctx, claim)
	}
}

// Probe settles the claim of one of the policy's checks, or of [Protected]. A check is run only once,
// and not at all if it passed before on the same files under the same policy.
func (r *Runner) Probe(ctx context.Context, claim claims.Claim) finding.Finding {
	i := slices.IndexFunc(r.Policy.Checks, func(c policy.Check) bool { return c.Name == claim.Target })
	if i < 0 || r.Distrust != "" {
		return r.distrusted()
	}
	found, _ := r.runs.Get(claim.Target, func() (finding.Finding, error) { return r.recallOrRun(ctx, r.Policy.Checks[i]), nil })
	return found
}

func (r *Runner) recallOrRun(ctx context.Context, c policy.Check) finding.Finding {
	memo := MemoOf[finding.Finding]("pass", r.Version, r.Policy.Hash, c.Name)
	if found, ok := memo.Recall(); ok {
		found.Reason += ", remembered for these same files"
		return found
	}
	found := r.Run(ctx, c)
	if found.Status == finding.Verified && r.Version != "" {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.passes = append(r.passes, func() { memo.Keep(found) })
	}
	return found
}

// Run runs any command in the folder, whatever ran before.
func (r *Runner) Run(ctx context.Context, c policy.Check) finding.Finding {
	if r.Distrust != "" {
		return r.distrusted()
	}
	folder, err := r.Folder(ctx)
	if err != nil {
		return NotRun(err)
	}
	return folder.Excuse(folder.Run(ctx, c))
}

func (r *Runner) distrusted() finding.Finding {
	found := finding.Unknownf("%s, so no check is run", r.Distrust)
	if r.Policy.Pin != nil {
		return found.WithHint("if the change is yours, run `verify trust`")
	}
	return found
}

// Folder opens the folder, if that is yet to be done.
func (r *Runner) Folder(ctx context.Context) (Folder, error) {
	r.opening.Do(func() { r.folder, r.openErr = r.Open(ctx) })
	return r.folder, r.openErr
}

// Remember keeps the passes for later runs, unless the files changed meanwhile. Call it when the checks have ended.
func (r *Runner) Remember() {
	if len(r.passes) > 0 && r.folder.Unchanged() {
		for _, keep := range r.passes {
			keep()
		}
	}
}

// Protected is the claim that the protected paths are as they were. It is made only where a [Runner] distrusts them.
func Protected() claims.Claim { return claims.Claim{Kind: claims.Check, Target: policy.ProtectName} }

// All returns the claims of all a stage's checks, for when it isn't known what changed.
func All(p *policy.Policy, stage policy.Stage) []claims.Claim {
	return claimsOf(p.ChecksAt(stage))
}

func claimsOf(list []policy.Check) []claims.Claim {
	var each []claims.Claim
	for _, c := range list {
		each = append(each, c.Claim())
	}
	return each
}

// Applicable returns the claims of a stage's checks that apply to the changed paths.
func Applicable(p *policy.Policy, stage policy.Stage, changed []string) []claims.Claim {
	return claimsOf(slices.DeleteFunc(p.ChecksAt(stage), func(c policy.Check) bool {
		return len(c.When) > 0 && !slices.ContainsFunc(changed, c.When.Match)
	}))
}

// Some names the first few of paths.
func Some(paths []string) string {
	if len(paths) > 3 {
		return fmt.Sprintf("%s and %d more", strings.Join(paths[:3], ", "), len(paths)-3)
	}
	return strings.Join(paths, ", ")
}
