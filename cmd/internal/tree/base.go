package tree

import (
	"context"
	"os"
	"strings"

	"verify/probes/git"
)

// BaseTip returns the commit at the tip of the branch that changes are measured against: named if that isn't empty,
// else the pull request's base, else the remote's default branch. It is empty if there is none.
func BaseTip(ctx context.Context, repo *git.Repo, named string) (string, error) {
	if named != "" {
		return repo.Resolve(ctx, named)
	}
	const remote = "refs/remotes/origin/"
	candidates := []string{remote + "HEAD", remote + "main", remote + "master"}
	if branch := os.Getenv("GITHUB_BASE_REF"); branch != "" {
		candidates = []string{remote + branch}
	}
	found, err := repo.Run(ctx, append([]string{"for-each-ref", "--count=1", "--format=%(objectname)"}, candidates...)...)
	return strings.TrimSpace(found), err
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
