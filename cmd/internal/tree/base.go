package tree

import (
	"context"
	"fmt"
	"os"
	"slices"

	"verify/probes/git"
)

// BaseTip returns the commit at the tip of the branch that changes are measured against: named if that isn't empty,
// else the pull request's base, else the default branch. It is empty if there is none.
func BaseTip(ctx context.Context, repo *git.Repo, named string) (string, error) {
	if named != "" {
		tip, err := repo.Resolve(ctx, named)
		if err != nil {
			return "", fmt.Errorf("the base %w", err)
		}
		return tip, nil
	}
	var names []string
	for _, branch := range []string{os.Getenv("GITHUB_BASE_REF"), os.Getenv("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"), "HEAD", "main", "master"} {
		if branch != "" {
			names = append(names, "refs/remotes/origin/"+branch)
		}
	}
	names = append(names, "refs/heads/main", "refs/heads/master")
	tips, err := repo.Refs(ctx, names...)
	if i := slices.IndexFunc(names, func(name string) bool { return tips[name] != "" }); i >= 0 {
		return tips[names[i]], nil
	}
	return "", err
}

// Fork returns the last commit that commit shares with tip. Where a shallow clone hides that it returns tip,
// from which more files differ, never fewer.
func Fork(ctx context.Context, repo *git.Repo, commit, tip string) (string, error) {
	if commit == "" || tip == "" {
		return tip, nil
	}
	fork, err := repo.Run(ctx, "merge-base", commit, tip)
	if git.ExitCode(err) == 1 {
		return tip, nil
	}
	return fork, err
}
