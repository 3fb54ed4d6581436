package gate

import (
	"context"
	"fmt"
	"path"
	"slices"

	"verify/claims"
	"verify/cmd/internal/checks"
	"verify/cmd/internal/policy"
	"verify/cmd/internal/tree"
	"verify/probes/workspace"
)

// An outline is what follows from the commit, its base and the policy alone, so it can be remembered.
type outline struct {
	Tree     string
	Checks   []claims.Claim // those that apply
	Distrust string
	Locks    map[string]string
}

// survey outlines a commit against the base branch that named names, or the default one.
// If it has done so before, that takes at most one process.
func (s *subject) survey(ctx context.Context, p *policy.Policy, named string) (err error) {
	var tip, pinned string
	if p.Pin != nil {
		pinned = p.Pin.Protected.Digest()
	}
	if named != "" || isSelective(p, policy.AtGate) || p.Pin == nil && len(p.Protect) > 0 {
		if tip, err = workspace.BaseTip(ctx, s.source, named); err != nil {
			return err
		}
	}
	memo := checks.MemoOf[outline]("outline", s.commit, tip, fmt.Sprint(s.source.Shallow()), p.Hash, pinned)
	var known bool
	if s.outline, known = memo.Recall(); known {
		return nil
	}
	fork, err := workspace.Fork(ctx, s.repo(), s.commit, tip)
	if err != nil {
		return err
	}
	if s.Tree, err = s.repo().Run(ctx, "rev-parse", s.commit+"^{tree}"); err != nil {
		return err
	}
	// With no base but the commit itself it can't be told what changed, so every check applies.
	if err := s.list(ctx, p, policy.AtGate, fork, fork != s.commit); err != nil {
		return err
	}
	memo.Keep(s.outline)
	return nil
}

// fork returns where the subject left its base branch, or nothing if that can't be told or it never did.
func (s *subject) fork(ctx context.Context, named string) string {
	tip, _ := workspace.BaseTip(ctx, s.source, named) // survey has reported a wrong name
	if fork, err := workspace.Fork(ctx, s.repo(), s.commit, tip); err == nil && fork != s.commit {
		return fork
	}
	return ""
}

// isSelective reports whether it depends on the changed files which of a stage's checks apply.
func isSelective(p *policy.Policy, stage policy.Stage) bool {
	return slices.ContainsFunc(p.ChecksAt(stage), func(c policy.Check) bool { return len(c.When) > 0 })
}

// list fills in what the tree's files tell. If choose is set, it picks the checks by what changed since base.
func (s *subject) list(ctx context.Context, p *policy.Policy, stage policy.Stage, base string, choose bool) (err error) {
	if s.files, err = tree.Of(ctx, s.repo(), s.Tree); err != nil {
		return err
	}
	s.Locks = map[string]string{}
	for name := range s.files.Matching(isLock) {
		s.Locks[name] = s.files.Object(name)
	}
	s.Checks = checks.All(p, stage)
	if choose && base != "" && isSelective(p, stage) {
		before, err := tree.Of(ctx, s.repo(), base)
		if err != nil {
			return err
		}
		s.Checks = checks.Applicable(p, stage, s.files.Changed(before))
	}
	s.Distrust, err = checks.Distrust(ctx, s.repo(), p, s.files, base)
	return err
}

func isLock(name string) bool {
	switch path.Base(name) {
	case "go.sum", "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "bun.lockb", "requirements.txt",
		"packages.lock.json", "Package.resolved", ".terraform.lock.hcl":
		return true
	}
	return path.Ext(name) == ".lock" || path.Ext(name) == ".lockfile"
}

// due returns the claims that the policy makes of the subject.
func (s *subject) due() []claims.Claim {
	if s.Distrust != "" {
		return []claims.Claim{checks.Protected()}
	}
	return s.Checks
}
