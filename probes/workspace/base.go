package workspace

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"verify/probes/git"
)

// Base returns the commit that a checkout's changes are measured from: its merge base with [Options.Base], the pull
// request's base or the default branch. It is empty if there is none.
func (w *Workspace) Base(ctx context.Context, repo *git.Repo) (string, error) {
	return w.bases.Get(repo, func() (string, error) {
		var named string
		if w.Repo() != nil && repo.Common == w.Repo().Common {
			named = w.opts.Base
		}
		tip, err := BaseTip(ctx, repo, named)
		if head, _ := repo.Head(ctx); err != nil || tip == head.Commit {
			return tip, err
		}
		return Fork(ctx, repo, "HEAD", tip)
	})
}

// BaseTip returns the commit at the tip of the branch that the work is headed for: named if that isn't empty,
// else the pull request's base, else the default branch. It is empty if there is none.
func BaseTip(ctx context.Context, repo *git.Repo, named string) (string, error) {
	if named != "" {
		tip, err := repo.Resolve(ctx, named)
		if err != nil {
			return "", fmt.Errorf("the base: %w", err)
		}
		return tip, nil
	}
	var names []string
	if pr := cmp.Or(os.Getenv("GITHUB_BASE_REF"), os.Getenv("CI_MERGE_REQUEST_TARGET_BRANCH_NAME")); pr != "" {
		names = append(names, "refs/remotes/origin/"+pr)
	}
	for _, branch := range []string{"HEAD", "main", "master"} {
		names = append(names, "refs/remotes/origin/"+branch, "refs/remotes/upstream/"+branch)
	}
	names = append(names, "refs/heads/main", "refs/heads/master")
	tips, err := repo.Refs(ctx, names...)
	for _, name := range names {
		if tips[name] != "" {
			return tips[name], nil
		}
	}
	return "", err
}

// Fork returns the last commit that commit shares with tip. Where a shallow clone lacks that, or an unborn branch
// has none, it returns tip, from which more files differ, never fewer.
func Fork(ctx context.Context, repo *git.Repo, commit, tip string) (string, error) {
	if tip == "" {
		return "", nil
	}
	fork, err := repo.Run(ctx, "merge-base", commit, tip)
	if git.ExitCode(err) > 0 {
		return tip, nil
	}
	return fork, err
}
