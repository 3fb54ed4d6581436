// Package vcs settles claims about commits, pushes, branches and tags, by asking git and the remote itself.
package vcs

import (
	"context"
	"errors"
	"slices"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/git"
	"verify/probes/workspace"
)

// A prober keeps what one run has learned of the remotes.
type prober struct {
	ws       *workspace.Workspace
	offline  bool
	listings workspace.Memo[string, map[string]string]
}

// A checkout is a prober's view from one work tree.
type checkout struct {
	*prober
	*git.Repo
	head    git.Head
	refs    map[string]string // its own branches and tags
	remotes []git.Remote      // those that the claim may be about
	moves   []git.Move        // of HEAD, oldest first
	work    git.Move          // the latest of them that made a commit of the work, if any
}

// New returns the probe for commit, push, branch and tag claims. It serves one run.
func New(ws *workspace.Workspace, offline bool) finding.Probe {
	return (&prober{ws: ws, offline: offline}).probe
}

func (p *prober) probe(ctx context.Context, claim claims.Claim) finding.Finding {
	var all []finding.Finding
	for _, repo := range p.candidates(claim) {
		found, err := p.judge(ctx, repo, claim)
		switch {
		case errors.Is(err, git.ErrOffline):
			found = finding.NoNetwork()
		case err != nil:
			found = finding.Unknownf("%v", err)
		}
		if repo != p.ws.Repo() {
			found.Reason += " (in " + repo.Root + ")"
		}
		if found.Status == finding.Verified && oneIsEnough(claim) {
			return found
		}
		all = append(all, found)
	}
	if len(all) == 0 {
		return finding.Unknownf("%v", git.ErrNoRepo)
	}
	return p.sum(claim, all)
}

// oneIsEnough reports whether a claim that holds in one checkout needn't hold in the others.
func oneIsEnough(claim claims.Claim) bool {
	return claim.Target != "" && claim.Expect.State != claims.Deleted ||
		claim.Kind == claims.Commit && claim.Expect.State != claims.Clean && !claim.Expect.All
}

// sum gives one finding for the checkouts': a failure must be unanimous, and beyond doubt.
func (p *prober) sum(claim claims.Claim, all []finding.Finding) finding.Finding {
	worst := max(slices.IndexFunc(all, func(f finding.Finding) bool { return f.Status != finding.Verified }), 0)
	found := all[worst]
	if found.Status != finding.Failed {
		return found
	}
	if slices.ContainsFunc(all, func(f finding.Finding) bool { return f.Status != finding.Failed }) {
		return finding.Unknownf("%s, but another checkout may be meant", found.Reason)
	}
	if doubt := p.doubt(claim); doubt != "" {
		return finding.Unknownf("%s, but %s", found.Reason, doubt)
	}
	return found
}

func (p *prober) judge(ctx context.Context, repo *git.Repo, claim claims.Claim) (_ finding.Finding, err error) {
	c := checkout{prober: p, Repo: repo, moves: repo.Moves("HEAD")}
	if claim.Expect.State == claims.Clean {
		return c.clean(ctx, claim)
	}
	c.work = p.lastCommit(c.moves)
	if c.head, err = repo.Head(ctx); err != nil {
		return finding.Finding{}, err
	}
	if c.refs, err = repo.Refs(ctx, heads, tags); err != nil {
		return finding.Finding{}, err
	}
	if c.remotes, err = p.ws.RemotesOf(ctx, repo); err != nil {
		return finding.Finding{}, err
	}
	switch state := claim.Expect.State; {
	case claim.Kind == claims.Commit && claim.Target == "":
		return c.committed(ctx, claim)
	case claim.Kind == claims.Commit:
		return c.commit(ctx, claim)
	case claim.Kind == claims.Push:
		return c.pushed(ctx, claim)
	case state == claims.Merged:
		return c.merged(ctx, claim)
	case claim.Target == "":
		return finding.Unknownf("names no %s", claim.Kind), nil
	case state == claims.Deleted:
		return c.deleted(ctx, claim)
	case claim.Kind == claims.Tag:
		return c.tag(ctx, claim)
	}
	return c.branch(ctx, claim)
}

// candidates returns the checkouts that a claim may be about: those in which the agent did something with git,
// or else all that it was in. An idle checkout is left out, since it is always clean and pushed.
func (p *prober) candidates(claim claims.Claim) []*git.Repo {
	visited := p.ws.Visited()
	if claim.Kind == claims.Commit && claim.Target != "" {
		return visited
	}
	if active := slices.DeleteFunc(slices.Clone(visited), p.isIdle); len(active) > 0 {
		return active
	}
	if p.ws.Session() == nil {
		return append(visited, slices.DeleteFunc(p.ws.Checkouts(), p.isIdle)...)
	}
	return visited
}

func (p *prober) isIdle(repo *git.Repo) bool {
	return p.lastCommit(repo.Moves("HEAD")).To == "" && !slices.ContainsFunc(p.ws.Trail().Steps, func(step workspace.Step) bool {
		dir, _ := p.writesIn(step)
		return dir != "" && p.ws.RepoOf(dir) == repo
	})
}

func short(sha string) string { return sha[:min(len(sha), 7)] }
