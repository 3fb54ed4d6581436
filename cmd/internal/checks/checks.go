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

// A Folder holds the files that checks run on.
type Folder struct {
	Dir       string
	Environ   []string    // the caller's environment, of which a check gets a part
	Unchanged func() bool // reports whether the files are still as they were
}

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
	passes map[Memo[finding.Finding]]finding.Finding
}

// Wrap returns a probe that settles the claims of checks, and those that checks prove, and leaves the rest to next.
func (r *Runner) Wrap(next finding.Probe) finding.Probe {
	return func(ctx context.Context, claim claims.Claim) finding.Finding {
		switch {
		case claim.Kind == claims.Check:
			return r.named(ctx, claim.Target)
		case Covers(r.Policy, claim):
			return r.prove(ctx, claim, next)
		}
		return next(ctx, claim)
	}
}

func (r *Runner) named(ctx context.Context, name string) finding.Finding {
	if i := slices.IndexFunc(r.Policy.Checks, func(c policy.Check) bool { return c.Name == name }); i >= 0 {
		return r.Settle(ctx, r.Policy.Checks[i])
	}
	return r.distrusted() // the claim of [Protected]
}

func (r *Runner) distrusted() finding.Finding {
	found := finding.Unknownf("%s, so no check is run", r.Distrust)
	if r.Policy.Pin != nil {
		return found.WithHint("if the change is yours, run `verify trust`")
	}
	return found
}

// Settle runs a check, unless one of its name has run already or passed before on the same files under the same policy.
func (r *Runner) Settle(ctx context.Context, c policy.Check) finding.Finding {
	found, _ := r.runs.Get(c.Name, func() (finding.Finding, error) { return r.settle(ctx, c), nil })
	return found
}

func (r *Runner) settle(ctx context.Context, c policy.Check) finding.Finding {
	if r.Distrust != "" {
		return r.distrusted()
	}
	memo := MemoOf[finding.Finding]("pass", r.Version, r.Policy.Hash, c.Name)
	if found, ok := memo.Recall(); ok {
		found.Reason += ", remembered for these same files"
		return found
	}
	folder, err := r.Folder(ctx)
	if err != nil {
		return NotRun(err)
	}
	found := Run(ctx, c, folder)
	if found.Status == finding.Verified && r.Version != "" {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.passes == nil {
			r.passes = map[Memo[finding.Finding]]finding.Finding{}
		}
		r.passes[memo] = found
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
		for memo, found := range r.passes {
			memo.Keep(found)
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
