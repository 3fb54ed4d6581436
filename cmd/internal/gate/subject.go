package gate

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"verify/claims"
	"verify/cmd/internal/checks"
	"verify/cmd/internal/ledger"
	"verify/cmd/internal/policy"
	"verify/cmd/internal/process"
	"verify/cmd/internal/tree"
	"verify/probes/finding"
	"verify/probes/git"
	"verify/probes/workspace"
)

// A subject is the version of the project that is verified. It is checked out only if something has to run.
type subject struct {
	source *git.Repo // the agent's repository
	commit string    // the artifact or the assembly; for staged files, their parent
	outline

	files    tree.Files // nil if the outline was remembered
	checkout *tree.Checkout
	ready    time.Time // when the checkout was complete
}

// An outline is what follows from the commit, its base and the policy alone, so it can be remembered.
type outline struct {
	Tree     string
	Checks   []claims.Claim // those that apply
	Distrust string
	Locks    map[string]string
}

// repo returns a repository that has the subject's commit.
func (s *subject) repo() *git.Repo {
	if s.checkout != nil {
		return s.checkout.Repo
	}
	return s.source
}

// assemble merges branches into the subject. If one conflicts it says where.
func (s *subject) assemble(ctx context.Context, branches []ledger.Branch) (conflict string, err error) {
	if len(branches) == 0 {
		return "", nil
	}
	if s.checkout, err = tree.CheckOut(ctx, s.source, s.commit, s.commit); err != nil {
		return "", err
	}
	for _, branch := range branches {
		paths, err := s.checkout.Merge(ctx, branch.Commit)
		if err != nil {
			return "", fmt.Errorf("--with %s: %w", branch.Name, err)
		} else if len(paths) > 0 {
			return fmt.Sprintf("%s conflicts in %s", branch.Name, checks.Some(paths)), nil
		}
	}
	s.commit, err = s.checkout.Resolve(ctx, "HEAD")
	return "", err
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
	memo := checks.MemoOf[outline]("outline", s.commit, tip, p.Hash, pinned)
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

// surveyIndex outlines the files in an index.
func (s *subject) surveyIndex(ctx context.Context, p *policy.Policy, index string) error {
	head, err := s.source.Head(ctx)
	if err != nil {
		return err
	}
	call := git.Call{Args: []string{"write-tree"}}
	if index != "" {
		call.Env = []string{"GIT_INDEX_FILE=" + index}
	}
	written, err := s.source.Output(ctx, call)
	if err != nil {
		return err
	}
	s.commit, s.Tree = head.Commit, strings.TrimSpace(string(written))
	return s.list(ctx, p, policy.AtCommit, head.Commit, true)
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

func (s *subject) runner(p *policy.Policy) *checks.Runner {
	open := func(ctx context.Context) (checks.Folder, error) { return s.open(ctx, p) }
	return &checks.Runner{Policy: p, Version: "clean " + s.Tree, Distrust: s.Distrust, Open: open}
}

// open checks the subject out, and runs the policy's setup command there.
func (s *subject) open(ctx context.Context, p *policy.Policy) (folder checks.Folder, err error) {
	if s.checkout == nil {
		if s.checkout, err = tree.CheckOut(ctx, s.source, s.commit, s.Tree); err != nil {
			return folder, err
		}
	}
	if s.files == nil {
		if s.files, err = tree.Of(ctx, s.repo(), s.Tree); err != nil {
			return folder, err
		}
	}
	if err := s.checkout.AddSubmodules(ctx, s.source, s.files); err != nil {
		return folder, err
	}
	// Tools in the work tree, such as its virtual environment's, are the agent's, and may load its uncommitted code.
	s.ready, folder = time.Now(), checks.Folder{Dir: s.checkout.Root, Environ: process.EnvironOutside(s.source.Root)}
	if p.Setup != "" && s.Distrust == "" {
		// It fetches things, so its failure may be the network's, and proves nothing.
		found := checks.Run(ctx, policy.Check{Run: p.Setup, Timeout: policy.DefaultTimeout}, folder)
		if found.Status != finding.Verified {
			return folder, checks.SetupError(found)
		}
	}
	folder.Unchanged = s.files.Watch(folder.Dir)
	return folder, nil
}

func (s *subject) close(warn func(string, ...any)) {
	if s.checkout == nil {
		return
	}
	if err := s.checkout.Remove(); err != nil {
		warn("the temporary checkout is still there: %v", err)
	}
}

// largeIndex is the size of the index of about a thousand files.
const largeIndex = 100 << 10

// warnOfUncommitted says that the work tree holds more than was verified. Looking takes a system call for each file,
// many times the cost of a remembered pass in a large repository, so there it says only what is sure.
func (r *run) warnOfUncommitted(ctx context.Context) {
	if info, err := os.Stat(filepath.Join(r.source.GitDir, "index")); err == nil && info.Size() > largeIndex && r.checkout == nil {
		r.Warn("the work tree was not looked at: any uncommitted changes are not part of this verdict")
	} else if changes, _ := r.source.Run(ctx, "status", "--porcelain", "--no-renames"); changes != "" { // only a courtesy
		const note = "the work tree has uncommitted changes, which are not part of this verdict"
		r.Warn(note)
		r.record.Gate.Assumptions = append(r.record.Gate.Assumptions, note)
	}
}
