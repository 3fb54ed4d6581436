// Package workspace answers where and when the agent worked.
package workspace

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"sync"
	"time"

	"verify/probes/git"
	"verify/transcript"
)

// Options describe the work. The zero value means the current folder and the last 24 hours.
type Options struct {
	Dir     string              // a folder in the checkout
	Since   time.Time           // when the work began; default: the session's start, else 24 hours ago
	Base    string              // the ref that changes are measured from; default: the merge base with the remote's default branch
	Session *transcript.Session // nil if there is no transcript
	// Exact takes each path as written, from Dir, and looks in no other folder or worktree. A contract needs that.
	Exact bool
}

// A Workspace works each answer out when it is first asked, and keeps it. It is safe for concurrent use.
type Workspace struct {
	opts      Options
	began     time.Time
	dir       func() string
	repo      func() *git.Repo
	agentRoot func() string
	elsewhere func() bool
	trail     func() *Trail
	places    func() []string
	remotes   Memo[*git.Repo, []git.Remote]
	bases     Memo[*git.Repo, string]
	repos     Memo[string, *git.Repo]
	folders   Memo[string, string]
}

// New returns the workspace that o describes. It reads nothing yet.
func New(o Options) *Workspace {
	w := &Workspace{opts: o, began: o.Since}
	if w.began.IsZero() && o.Session != nil {
		w.began = o.Session.Start
	}
	if w.began.IsZero() {
		w.began = time.Now().Add(-24 * time.Hour)
	}
	w.dir = sync.OnceValue(func() string { return w.folder(cmp.Or(o.Dir, ".")) })
	w.repo = sync.OnceValue(func() *git.Repo { return w.RepoOf(w.Dir()) })
	w.agentRoot = sync.OnceValue(w.findAgentRoot)
	w.elsewhere = sync.OnceValue(w.isElsewhere)
	w.trail = sync.OnceValue(w.readTrail)
	w.places = sync.OnceValue(w.findPlaces)
	return w
}

// Dir returns the folder that was asked about, absolute and free of symbolic links.
func (w *Workspace) Dir() string { return w.dir() }

// Repo returns the checkout that holds [Workspace.Dir], or nil if there is none.
func (w *Workspace) Repo() *git.Repo { return w.repo() }

// Root returns the top of the checkout, or [Workspace.Dir] outside one.
func (w *Workspace) Root() string {
	if repo := w.Repo(); repo != nil {
		return repo.Root
	}
	return w.Dir()
}

// Session returns the transcript, or nil.
func (w *Workspace) Session() *transcript.Session { return w.opts.Session }

// LastWords returns the agent's last message as the transcript has it, or nothing.
func (w *Workspace) LastWords() string {
	if w.opts.Session != nil {
		if message := w.opts.Session.LastMessage(); message != nil {
			return message.Text
		}
	}
	return ""
}

// Exact reports [Options.Exact].
func (w *Workspace) Exact() bool { return w.opts.Exact }

// Began returns when the work began, to the second, as git and some file systems keep time.
func (w *Workspace) Began() time.Time { return w.began.Truncate(time.Second) }

// RepoOf returns the checkout that holds a folder, which need not exist, or nil. A checkout always has the same pointer.
func (w *Workspace) RepoOf(dir string) *git.Repo {
	return w.repoAt(w.folder(dir))
}

func (w *Workspace) repoAt(dir string) *git.Repo {
	repo, _ := w.repos.Get(dir, func() (*git.Repo, error) {
		if repo := git.At(dir); repo != nil || filepath.Dir(dir) == dir {
			return repo, nil
		}
		return w.repoAt(filepath.Dir(dir)), nil
	})
	return repo
}

// folder is [Real], worked out once for each folder.
func (w *Workspace) folder(dir string) string {
	resolved, _ := w.folders.Get(dir, func() (string, error) { return Real(dir), nil })
	return resolved
}

// Settled returns an absolute path with the links of its folders resolved. It may be a link itself.
func (w *Workspace) Settled(path string) string {
	return filepath.Join(w.folder(filepath.Dir(path)), filepath.Base(path))
}

// Remotes lists the checkout's remotes, origin first. There are none outside a checkout, or if git fails.
func (w *Workspace) Remotes(ctx context.Context) []git.Remote {
	if w.Repo() == nil {
		return nil
	}
	remotes, _ := w.RemotesOf(ctx, w.Repo())
	return remotes
}

// RemotesOf lists the remotes of any checkout.
func (w *Workspace) RemotesOf(ctx context.Context, repo *git.Repo) ([]git.Remote, error) {
	return w.remotes.Get(repo, func() ([]git.Remote, error) { return repo.Remotes(ctx) })
}

// Real returns a path in the form that the workspace uses: absolute, and free of symbolic links as far as it exists.
func Real(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	known := existing(path)
	if resolved, err := filepath.EvalSymlinks(known); err == nil {
		return filepath.Join(resolved, path[len(known):])
	}
	return path
}

// Modified returns the time of a path or, if it is gone, of the nearest folder above it.
func Modified(path string) time.Time {
	info, err := os.Lstat(existing(path))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// existing returns the longest leading part of a clean path that exists.
func existing(path string) string {
	for {
		if _, err := os.Stat(path); err == nil || filepath.Dir(path) == path {
			return path
		}
		path = filepath.Dir(path)
	}
}
