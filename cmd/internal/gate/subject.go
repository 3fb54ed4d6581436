package gate

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"verify/cmd/internal/checks"
	"verify/cmd/internal/ledger"
	"verify/cmd/internal/policy"
	"verify/cmd/internal/process"
	"verify/cmd/internal/tree"
	"verify/probes/finding"
	"verify/probes/git"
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
		found := folder.Run(ctx, policy.Check{Run: p.Setup, Timeout: policy.DefaultTimeout})
		if found.Status != finding.Verified {
			return folder, checks.SetupError(found)
		}
	}
	folder.Unchanged, folder.Lacks = s.files.Watch(folder.Dir), s.checkout.Lacks(s.files)
	return folder, nil
}

func (s *subject) close(warn func(string, ...any)) {
	if s.checkout == nil || len(s.files) > manyFiles && s.checkout.RemoveLater() == nil {
		return
	}
	if err := s.checkout.Remove(); err != nil {
		warn("the temporary checkout is still there: %v", err)
	}
}

// Past manyFiles, or an index of about that many, a system call for each is a wait that one notices.
const manyFiles, largeIndex = 1000, 100 << 10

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
