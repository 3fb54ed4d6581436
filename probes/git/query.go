package git

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
)

// ErrNoCommit reports a revision that names no commit.
var ErrNoCommit = errors.New("no such commit")

// Resolve returns the full SHA of the commit that rev names. rev may be untrusted: it is never taken as an option.
func (r *Repo) Resolve(ctx context.Context, rev string) (string, error) {
	if rev == "" || rev[0] == '-' || rev[0] == '^' || strings.ContainsRune(rev, 0) {
		return "", fmt.Errorf("%q: %w", rev, ErrNoCommit)
	}
	sha, err := r.Run(ctx, "rev-parse", "--quiet", "--verify", rev+"^{commit}")
	if ExitCode(err) == 1 {
		return "", fmt.Errorf("%q: %w", rev, ErrNoCommit)
	}
	return sha, err
}

// IsAncestor reports whether the history of tip holds commit. Both are SHAs; it is an error if either is not in the
// local store. In a [Repo.Shallow] clone false proves nothing.
func (r *Repo) IsAncestor(ctx context.Context, commit, tip string) (bool, error) {
	if commit == tip {
		return true, nil
	}
	_, err := r.Run(ctx, "merge-base", "--is-ancestor", commit, tip)
	if ExitCode(err) == 1 {
		return false, nil
	}
	return err == nil, err
}

// Refs returns the commit of each ref that a pattern matches, by its full name. A pattern starts with "refs/",
// and also matches whatever lies under it.
func (r *Repo) Refs(ctx context.Context, patterns ...string) (map[string]string, error) {
	out, err := r.Run(ctx, append([]string{"for-each-ref", "--format=%(refname) %(objectname) %(*objectname)"}, patterns...)...)
	refs := map[string]string{}
	for line := range strings.Lines(out) {
		if fields := strings.Fields(line); len(fields) > 1 {
			refs[fields[0]] = fields[len(fields)-1]
		}
	}
	return refs, err
}

// A Change is a path that is not as HEAD has it.
type Change struct {
	Path string // from the root, with slashes; a nested repository ends in one
	Code string // as "git status --short" shows it: "??" is untracked
}

// Status lists the uncommitted changes at or under a path; "." is the whole checkout.
func (r *Repo) Status(ctx context.Context, path string) ([]Change, error) {
	items, err := r.List(ctx, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--", path)
	var changes []Change
	for _, item := range items {
		if len(item) > 3 {
			changes = append(changes, Change{Path: item[3:], Code: item[:2]})
		}
	}
	return changes, err
}

// Since returns the option that keeps a walk to the commits made at or after t.
func Since(t time.Time) string { return fmt.Sprintf("--max-age=%d", max(t.Unix(), 0)) }
