package pipeline

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"verify/claims"
	"verify/cmd/internal/checks"
	"verify/cmd/internal/tree"
	"verify/probes/git"
	"verify/probes/workspace"
)

// workTree returns a runner for the files as the agent left them, and if staged, the claims of the checks that are due.
func (j Job) workTree(ctx context.Context, staged bool) (*checks.Runner, []claims.Claim) {
	runner := &checks.Runner{Policy: j.Policy}
	changed, err := j.survey(ctx, runner, staged)
	var due []claims.Claim
	switch {
	case errors.Is(err, git.ErrNoRepo) && len(j.Policy.Protect) == 0: // nothing tells what changed, so all of it may have
		runner.Open = func(context.Context) (checks.Folder, error) {
			return checks.Folder{Dir: j.Options.Dir, Environ: os.Environ()}, nil
		}
		due = checks.All(j.Policy, j.Stage)
	case err != nil:
		runner.Distrust = fmt.Sprint("the work tree can't be read: ", err)
		due = []claims.Claim{checks.Protected()}
	case len(changed) == 0:
	case runner.Distrust != "":
		due = []claims.Claim{checks.Protected()}
	default:
		due = checks.Applicable(j.Policy, j.Stage, changed)
	}
	if !staged {
		return runner, nil
	}
	return runner, due
}

// survey points the runner at the work tree, and if staged, returns the paths that the turn changed.
func (j Job) survey(ctx context.Context, runner *checks.Runner, staged bool) (changed []string, err error) {
	repo, err := git.Find(j.Options.Dir)
	if err != nil {
		return nil, err
	}
	files, err := tree.Work(ctx, repo)
	if err != nil {
		return nil, err
	}
	// Ignored files, such as installed dependencies, differ from one work tree to the next.
	runner.Version = repo.Root + " " + files.Digest()
	runner.Open = func(ctx context.Context) (checks.Folder, error) {
		untouched := files.Watch(repo.Root)
		return checks.Folder{Dir: repo.Root, Environ: os.Environ(), Unchanged: func() bool {
			now, err := tree.Work(ctx, repo)
			return err == nil && maps.Equal(now, files) && untouched()
		}}, nil
	}
	base, err := j.protectedBase(ctx, repo)
	if err != nil {
		return nil, err
	}
	if runner.Distrust, err = checks.Distrust(ctx, repo, j.Policy, files, base); err != nil || !staged {
		return nil, err
	}
	return changedSince(ctx, repo, files, j.turnBegan())
}

// protectedBase returns the commit that holds the trusted protected files, if the policy has any and no pin does.
func (j Job) protectedBase(ctx context.Context, repo *git.Repo) (string, error) {
	if j.Policy.Pin != nil || len(j.Policy.Protect) == 0 {
		return "", nil
	}
	base, err := workspace.New(j.Options.Options).Base(ctx, repo)
	if err != nil || base != "" {
		return base, err
	}
	head, err := repo.Head(ctx)
	return head.Commit, err
}

// turnBegan returns the time of the latest prompt, or else the time when the work began.
func (j Job) turnBegan() time.Time {
	if session := j.Options.Session; session != nil {
		if prompt := session.LastPrompt(); prompt != nil && !prompt.Time.IsZero() {
			return prompt.Time
		}
	}
	return workspace.New(j.Options.Options).Began()
}

// changedSince returns the paths that were written since a moment, and differ from what was committed then.
// So what was lying there before is not held against a turn, and what the turn committed is.
func changedSince(ctx context.Context, repo *git.Repo, files tree.Files, moment time.Time) ([]string, error) {
	commit, err := commitAt(ctx, repo, moment)
	if err != nil {
		return nil, err
	}
	then, err := tree.Of(ctx, repo, commit)
	return slices.DeleteFunc(files.Changed(then), func(path string) bool {
		return workspace.Modified(filepath.Join(repo.Root, path)).Before(moment)
	}), err
}

// commitAt returns HEAD's newest ancestor from before a moment, or else its oldest. It is empty if there is no commit.
func commitAt(ctx context.Context, repo *git.Repo, moment time.Time) (string, error) {
	head, err := repo.Head(ctx)
	if err != nil || head.Commit == "" {
		return "", err
	}
	commit, err := repo.Run(ctx, "rev-list", "--first-parent", "-1", fmt.Sprint("--min-age=", moment.Unix()-1), head.Commit)
	if err == nil && commit == "" {
		commit, err = repo.Run(ctx, "rev-list", "--first-parent", "--max-parents=0", head.Commit)
	}
	return commit, err
}
