package files

import (
	"context"
	"slices"
	"strings"

	"verify/probes/git"
)

// A question is something that git is asked once about a checkout.
type question struct {
	repo  *git.Repo
	about string
}

// singleAsks is how many paths get a git status of their own. One for the whole checkout costs more than a few.
const singleAsks = 4

// uncommitted returns the status of what is at or under rel, where "." is the whole checkout.
func (p *prober) uncommitted(ctx context.Context, repo *git.Repo, rel string) ([]git.Change, error) {
	scope := rel
	if p.asked.Add(1) > singleAsks {
		scope = "."
	}
	all, err := p.statuses.Get(question{repo, scope}, func() ([]git.Change, error) { return repo.Status(ctx, scope) })
	var changes []git.Change
	for _, change := range all {
		if under(rel, change.Path) {
			changes = append(changes, change)
		}
	}
	return changes, err
}

// Filters for [prober.committed], as git's --diff-filter takes them.
const (
	anyChange = "ADMT"
	deletion  = "D"
)

// committed lists the paths that a commit on any branch changed since the work began, or that differ from the base.
func (p *prober) committed(ctx context.Context, repo *git.Repo, filter string) ([]string, error) {
	return p.commits.Get(question{repo, filter}, func() ([]string, error) {
		head, err := repo.Head(ctx)
		if head.Commit == "" {
			return nil, err
		}
		names := []string{"-z", "--name-only", "--no-renames", "--diff-filter=" + filter}
		log := []string{"log", "--format=", "-c", git.Since(p.ws.Began()), "HEAD", "--branches"}
		if repo.Shallow() {
			log = append(log, "--min-parents=1") // the oldest commit only seems to add every file
		}
		paths, err := repo.List(ctx, slices.Concat(log, names, []string{"--"})...)
		if err != nil {
			return nil, err
		}
		base, err := p.ws.Base(ctx, repo)
		if base == "" || base == head.Commit {
			return paths, err
		}
		differing, err := repo.List(ctx, slices.Concat([]string{"diff-tree", "-r"}, names, []string{base, "HEAD", "--"})...)
		return append(paths, differing...), err
	})
}

// inCommit reports whether [prober.committed] lists anything at or under rel.
func (p *prober) inCommit(ctx context.Context, repo *git.Repo, rel, filter string) (bool, error) {
	paths, err := p.committed(ctx, repo, filter)
	return slices.ContainsFunc(paths, func(path string) bool { return under(rel, path) }), err
}

// showsAllWork reports whether the commits at hand reach back to the base and to the start of the work.
func (p *prober) showsAllWork(ctx context.Context, repo *git.Repo) bool {
	if base, _ := p.ws.Base(ctx, repo); base == "" {
		return false
	}
	if !repo.Shallow() {
		return true
	}
	cut, err := repo.Run(ctx, "rev-list", "--max-parents=0", git.Since(p.ws.Began()), "HEAD", "--")
	return cut == "" && err == nil
}

// unseenByGit reports whether git keeps no record of a path: it is ignored, or in no checkout.
func (p *prober) unseenByGit(ctx context.Context, path string) bool {
	repo, rel := p.tracking(path)
	if repo == nil {
		return true
	}
	args := []string{"check-ignore", "--", "./" + rel}
	if isAbsent(path) {
		args = append(args, "./"+rel+"/") // it may be a folder, which some patterns ask for
	}
	ignored, _ := repo.Output(ctx, git.Call{ // it exits 1 for none
		Args: args,
		Env:  []string{"GIT_LITERAL_PATHSPECS=0"}, // which it refuses; "./" keeps a name from being read as magic
	})
	return len(ignored) > 0
}

// under reports whether one of git's paths is rel or lies under it.
func under(rel, path string) bool {
	rest, ok := strings.CutPrefix(path, rel)
	return rel == "." || ok && (rest == "" || rest[0] == '/')
}

// isUntracked reports whether git lists a path, or something under it, as untracked.
func (p *prober) isUntracked(ctx context.Context, path string) bool {
	repo, rel := p.tracking(path)
	if repo == nil {
		return false
	}
	changes, _ := p.uncommitted(ctx, repo, rel) // the search for deletions has reported on it
	return slices.ContainsFunc(changes, func(c git.Change) bool { return c.Code == "??" })
}
