package workspace

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"verify/probes/git"
)

// Elsewhere reports whether the agent worked on another machine, as in CI. Then file times, ignored and outside files,
// localhost and uncommitted work prove nothing here.
func (w *Workspace) Elsewhere() bool { return w.elsewhere() }

func (w *Workspace) isElsewhere() bool {
	s := w.opts.Session
	if s == nil || s.Dir == "" {
		ci := strings.ToLower(os.Getenv("CI"))
		return !w.opts.Exact && w.Repo() != nil && (ci == "true" || ci == "1")
	}
	if w.agentRoot() != "" {
		return true
	}
	// Machines made from one image have the same folders, but this checkout was made after the agent's last word.
	if w.Repo() != nil && Within(w.Root(), w.folder(s.Dir)) {
		for event := range s.History() {
			last := event.When().Time
			return !last.IsZero() && w.Repo().ClonedAfter(last)
		}
	}
	return false
}

// findAgentRoot returns the folder on the agent's machine that stands for the root, or nothing if the session's
// folder is on this one.
func (w *Workspace) findAgentRoot() string {
	s := w.opts.Session
	if s == nil || s.Dir == "" || isDir(s.Dir) {
		return ""
	}
	dir := path.Clean(strings.ReplaceAll(s.Dir, `\`, "/"))
	if path.Base(dir) == filepath.Base(w.Root()) {
		return dir
	}
	// The agent may have begun in a subfolder.
	for i := 1; i < len(dir); i++ {
		if dir[i] == '/' && isDir(filepath.Join(w.Root(), dir[i:])) {
			return dir[:i]
		}
	}
	return dir
}

// Local returns where a path of the agent's is on this machine. A relative one is taken from [Workspace.Dir].
// ok is false for a path on another machine that lies outside the checkout.
func (w *Workspace) Local(name string) (local string, ok bool) {
	slashed := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if root := w.agentRoot(); root != "" {
		if rest, ok := strings.CutPrefix(slashed+"/", root+"/"); ok {
			return filepath.Join(w.Root(), rest), true
		}
	}
	if rest, ok := strings.CutPrefix(slashed+"/", "~/"); ok {
		home, err := os.UserHomeDir()
		return filepath.Join(w.folder(home), rest), err == nil && !w.Elsewhere()
	}
	if !IsAbs(slashed) {
		return filepath.Join(w.Dir(), slashed), true
	}
	if !filepath.IsAbs(slashed) {
		return "", false
	}
	local = w.Settled(slashed)
	return local, Within(w.Root(), local) || !w.Elsewhere()
}

// IsAbs reports whether a slash-separated path is absolute on any system, or starts at the home folder.
func IsAbs(name string) bool {
	return strings.HasPrefix(name, "/") || strings.HasPrefix(name, "~/") || len(name) > 2 && name[1:3] == ":/"
}

// Within reports whether name is dir or lies under it. Both are clean.
func Within(dir, name string) bool {
	rest, ok := strings.CutPrefix(name, strings.TrimSuffix(dir, string(filepath.Separator)))
	return ok && (rest == "" || rest[0] == filepath.Separator)
}

// Places lists the folders that a relative path may start from: this one, the root, those that the agent was in or
// whose checkouts it changed, and the sibling worktrees. It reads the whole transcript.
func (w *Workspace) Places() []string { return w.places() }

func (w *Workspace) findPlaces() []string {
	if w.opts.Exact {
		return []string{w.Dir()}
	}
	places := append([]string{w.Dir(), w.Root()}, w.Trail().Dirs...)
	for _, repo := range w.Checkouts() {
		places = append(places, repo.Root)
	}
	return unique(places)
}

// Visited lists this checkout and the others that the transcript shows the agent in.
func (w *Workspace) Visited() []*git.Repo {
	repos := []*git.Repo{w.Repo()}
	if !w.opts.Exact {
		repos = append(repos, w.Trail().repos...)
	}
	return slices.DeleteFunc(unique(repos), func(r *git.Repo) bool { return r == nil })
}

// Checkouts lists the [Workspace.Visited] checkouts and then their sibling worktrees.
func (w *Workspace) Checkouts() []*git.Repo {
	repos := w.Visited()
	if w.opts.Exact {
		return repos
	}
	for _, repo := range w.Visited() {
		for _, sibling := range repo.Siblings() {
			if known := w.RepoOf(sibling.Root); known != nil {
				repos = append(repos, known)
			}
		}
	}
	return unique(repos)
}

func isDir(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// unique drops repeats and keeps the order.
func unique[T comparable](list []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(list, func(item T) bool {
		repeat := seen[item]
		seen[item] = true
		return repeat
	})
}
