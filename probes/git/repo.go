// Package git is the one way that verify reads a repository and runs the user's git.
//
// The agent can write the checkout's configuration, so no program that it names is ever run: no hook, filter,
// monitor, driver, signer or transport. Nothing prompts, and no query writes to the checkout.
package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// ErrNoRepo reports a folder that is in no checkout.
var ErrNoRepo = errors.New("not in a git repository")

// A Repo is one checkout. Its paths are absolute and free of symbolic links. It is safe for concurrent use.
type Repo struct {
	Root   string // the top of the work tree
	GitDir string // this checkout's git folder
	Common string // the git folder that all worktrees of the repository share

	mu       sync.Mutex
	settings []setting
}

// Find returns the checkout that holds dir, without starting a process.
// It goes by the folders alone: an inherited GIT_DIR or GIT_WORK_TREE has no say.
func Find(dir string) (*Repo, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	for {
		if r := At(dir); r != nil {
			return r, nil
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return nil, ErrNoRepo
		}
		dir = parent
	}
}

// At returns the checkout whose top is root, or nil. root is absolute and free of symbolic links.
func At(root string) *Repo {
	r := &Repo{Root: root, GitDir: filepath.Join(root, ".git")}
	if target, ok := strings.CutPrefix(firstLine(r.GitDir), "gitdir: "); ok {
		r.GitDir = resolve(root, target)
	}
	if _, err := os.Lstat(filepath.Join(r.GitDir, "HEAD")); err != nil {
		return nil
	}
	r.Common = r.GitDir
	if common := firstLine(filepath.Join(r.GitDir, "commondir")); common != "" {
		r.Common = resolve(r.GitDir, common)
	}
	return r
}

// Siblings returns the repository's other checkouts, without starting a process.
func (r *Repo) Siblings() []*Repo {
	roots := []string{filepath.Dir(r.Common)}
	linked, _ := os.ReadDir(filepath.Join(r.Common, "worktrees")) // most repositories have none
	for _, entry := range linked {
		dir := filepath.Join(r.Common, "worktrees", entry.Name())
		roots = append(roots, filepath.Dir(resolve(dir, firstLine(filepath.Join(dir, "gitdir")))))
	}
	var siblings []*Repo
	for _, root := range roots {
		if s := At(root); s != nil && s.Common == r.Common && s.GitDir != r.GitDir {
			siblings = append(siblings, s)
		}
	}
	return siblings
}

// Shallow reports whether part of the history is missing, so that ancestry can't be disproved.
func (r *Repo) Shallow() bool {
	_, err := os.Stat(filepath.Join(r.Common, "shallow"))
	return err == nil
}

// Head is what is checked out.
type Head struct {
	Commit string // the full SHA; empty before the first commit
	Branch string // without refs/heads/; empty if detached
}

// Head reads HEAD. It starts a process only if the refs are not stored as files.
func (r *Repo) Head(ctx context.Context) (Head, error) {
	line := firstLine(filepath.Join(r.GitDir, "HEAD"))
	if isFullSHA(line) {
		return Head{Commit: line}, nil
	}
	// A reftable repository keeps this stub in HEAD.
	if branch, ok := strings.CutPrefix(line, "ref: refs/heads/"); ok && branch != ".invalid" && filepath.IsLocal(branch) {
		if sha := r.readRef("refs/heads/" + branch); sha == "" || isFullSHA(sha) {
			return Head{Commit: sha, Branch: branch}, nil
		}
	}
	ref, err := r.Run(ctx, "symbolic-ref", "-q", "HEAD")
	if err != nil && ExitCode(err) != 1 {
		return Head{}, err
	}
	sha, err := r.Resolve(ctx, "HEAD")
	if errors.Is(err, ErrNoCommit) {
		err = nil
	}
	return Head{Commit: sha, Branch: strings.TrimPrefix(ref, "refs/heads/")}, err
}

// DefaultBranch returns the branch that a remote's HEAD was last seen at, without starting a process. It is empty
// if that was never recorded, or the refs are not stored as files.
func (r *Repo) DefaultBranch(remote string) string {
	dir := "refs/remotes/" + remote + "/"
	return strings.TrimPrefix(firstLine(filepath.Join(r.Common, dir, "HEAD")), "ref: "+dir)
}

// readRef returns what a loose or packed ref holds, or nothing.
func (r *Repo) readRef(name string) string {
	if line := firstLine(filepath.Join(r.Common, name)); line != "" {
		return line
	}
	f, err := OpenRegular(filepath.Join(r.Common, "packed-refs"))
	if err != nil {
		return ""
	}
	defer f.Close()
	for lines := bufio.NewScanner(f); lines.Scan(); {
		if sha, ref, _ := strings.Cut(lines.Text(), " "); ref == name {
			return sha
		}
	}
	return ""
}

// IsSHA reports whether s has the form of an object's name, whole or abbreviated.
func IsSHA(s string) bool {
	return len(s) >= 4 && len(s) <= 64 && strings.Trim(s, "0123456789abcdefABCDEF") == ""
}

func isFullSHA(s string) bool { return IsSHA(s) && (len(s) == 40 || len(s) == 64) }

// firstLine returns the first line of one of git's small files, or nothing.
func firstLine(path string) string {
	f, err := OpenRegular(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	line, _ := bufio.NewReader(io.LimitReader(f, 4096)).ReadString('\n') // the newline is optional
	return strings.TrimSpace(line)
}

// OpenRegular opens a file that the agent may have made. It refuses a FIFO or a device, which may never answer.
func OpenRegular(path string) (*os.File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	return os.Open(path)
}

// resolve returns the real place of a path that may be relative to dir.
func resolve(dir, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return filepath.Clean(path)
}
