package vcs

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"verify/probes/git"
)

// The folders of refs.
const (
	heads = "refs/heads/"
	tags  = "refs/tags/"
)

// A presence says whether a commit's work is in a history.
type presence uint8

const (
	absent    presence = iota
	rewritten          // its changes are, through a squash, rebase or cherry-pick
	contained          // the commit itself is
)

var errShallow = errors.New("the clone is too shallow to tell")

// find looks for a commit in the histories of the tips, and for its changes in those of the heirs.
// All are SHAs in the repository's store.
func find(ctx context.Context, repo *git.Repo, commit string, tips, heirs []string) (presence, error) {
	if slices.Contains(tips, commit) {
		return contained, nil
	}
	if beyond, err := revList(ctx, repo, []string{commit}, tips, "-1"); err != nil {
		return absent, err
	} else if beyond == "" {
		return contained, nil
	}
	made, err := commitTime(ctx, repo, commit)
	if err != nil {
		return absent, err
	}
	if repo.Shallow() {
		// The commit could hide only behind a cut that is newer than it and not its own ancestor.
		if cut, err := revList(ctx, repo, tips, []string{commit}, "--max-parents=0", git.Since(made)); cut != "" || err != nil {
			return absent, errors.Join(errShallow, err)
		}
	}
	for _, heir := range heirs {
		if ok, err := inherits(ctx, repo, heir, commit, made); ok || err != nil {
			return rewritten, err
		}
	}
	return absent, nil
}

// revList lists the commits that are in the history of some and not of others.
func revList(ctx context.Context, repo *git.Repo, of, notOf []string, options ...string) (string, error) {
	var revs strings.Builder
	for _, sha := range of {
		revs.WriteString(sha + "\n")
	}
	for _, sha := range notOf {
		revs.WriteString("^" + sha + "\n")
	}
	out, err := repo.Output(ctx, git.Call{Args: slices.Concat([]string{"rev-list"}, options, []string{"--stdin"}), Stdin: strings.NewReader(revs.String())})
	return strings.TrimSpace(string(out)), err
}

// inherits reports whether every line that a commit's branch changes is changed in the same way by the heir's
// later commits. Unlike a patch id, that survives a squash and a change of context.
func inherits(ctx context.Context, repo *git.Repo, heir, commit string, made time.Time) (bool, error) {
	fork, err := repo.Run(ctx, "merge-base", commit, heir)
	if fork == heir || git.ExitCode(err) == 1 {
		return false, nil
	} else if err != nil {
		return false, err
	}
	patch := []string{"-p", "-U0", "--no-renames", "--no-prefix", "--no-color", "--diff-algorithm=myers"}
	theirs, err := repo.Run(ctx, slices.Concat([]string{"log", "--format=", git.Since(made)}, patch, []string{fork + ".." + heir, "--"})...)
	if theirs == "" || err != nil {
		return false, err
	}
	ours, err := repo.Run(ctx, slices.Concat([]string{"diff-tree", "-r"}, patch, []string{fork, commit, "--"})...)
	inherited := changedLines(theirs)
	for line := range changedLines(ours) {
		if !inherited[line] {
			return false, err
		}
	}
	return ours != "", err
}

// changedLines returns each file's header, and each added or removed line with its file's.
func changedLines(patch string) map[[2]string]bool {
	lines := map[[2]string]bool{}
	var file string
	for line := range strings.SplitSeq(patch, "\n") {
		if strings.HasPrefix(line, "diff ") {
			file = line
		} else if !strings.HasPrefix(line, "+") && !strings.HasPrefix(line, "-") {
			continue
		}
		lines[[2]string{file, line}] = true
	}
	return lines
}

func commitTime(ctx context.Context, repo *git.Repo, commit string) (time.Time, error) {
	out, err := repo.Run(ctx, "log", "-1", "--format=%ct", commit, "--")
	if err != nil {
		return time.Time{}, err
	}
	seconds, err := strconv.ParseInt(out, 10, 64)
	return time.Unix(seconds, 0), err
}

// isNew reports whether a commit was made since the work began.
func (c checkout) isNew(ctx context.Context, commit string) bool {
	made, err := commitTime(ctx, c.Repo, commit)
	return commit != "" && err == nil && !made.Before(c.ws.Began())
}

// branchTips returns the commits of those refs that are branches.
func branchTips(refs map[string]string) []string {
	var commits []string
	for name, commit := range refs {
		if strings.HasPrefix(name, heads) {
			commits = append(commits, commit)
		}
	}
	return commits
}
