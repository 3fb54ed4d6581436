package git

import (
	"context"
	"errors"
	"fmt"
	"strings"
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
