package github

import (
	"cmp"
	"context"
	"iter"
	"os"
	"slices"
	"strings"

	"verify/claims"
	"verify/probes/git"
)

// A place names a repository. host is empty for one on another forge.
type place struct{ host, name string }

func isRepoName(name string) bool {
	owner, repo, _ := strings.Cut(name, "/")
	valid := func(part string) bool {
		return strings.Trim(part, ".") != "" && strings.Trim(strings.ToLower(part), "abcdefghijklmnopqrstuvwxyz0123456789-_.") == ""
	}
	return valid(owner) && valid(repo)
}

func placeOf(remote git.Remote) place {
	at := place{recognise(remote.Host), remote.Repo}
	if !isRepoName(at.name) {
		at.host = ""
	}
	return at
}

// candidates yields the repositories that a claim may mean, likeliest first, each followed by its parent if the claim
// names none and it is a fork. It looks no further than it is asked to.
func (p *Prober) candidates(ctx context.Context, claim claims.Claim) iter.Seq2[*repo, error] {
	return func(yield func(*repo, error) bool) {
		if name := cmp.Or(repoOf(claim), p.Home); name != "" {
			yield(p.open(ctx, p.named(ctx, name, claim.Expect.Link)))
			return
		}
		seen := map[place]bool{}
		for at := range p.workedIn(ctx) {
			for !seen[at] {
				seen[at] = true
				r, err := p.open(ctx, at)
				if !yield(r, err) {
					return
				}
				if err == nil && isRepoName(r.GetParent().GetFullName()) {
					at.name = r.GetParent().GetFullName()
				}
			}
		}
	}
}

// repoOf returns the repository that a claim names, if any.
func repoOf(claim claims.Claim) string {
	if name, _, numbered := strings.Cut(claim.Target, "#"); numbered && name != "" {
		return name
	}
	if claim.Expect.Repo == "" {
		return parseLink(claim.Expect.Link).name
	}
	return claim.Expect.Repo
}

// named finds the host of a repository: the link's, else that of the likeliest remote, else the user's default.
func (p *Prober) named(ctx context.Context, name, link string) place {
	if host := hostOf(link); host != "" {
		return placeOf(git.Remote{Host: host, Repo: name})
	}
	owner, _, _ := strings.Cut(strings.ToLower(name), "/")
	for _, remote := range p.Work.Remotes(ctx) {
		if recognise(remote.Host) != "" || remote.Host != "" && strings.HasPrefix(strings.ToLower(remote.Repo), owner+"/") {
			return placeOf(git.Remote{Host: remote.Host, Repo: name})
		}
	}
	return placeOf(git.Remote{Host: DefaultHost(), Repo: name})
}

// workedIn yields the checkout's remotes, then those of other checkouts that the agent was in, then the repositories
// that it pointed gh at.
func (p *Prober) workedIn(ctx context.Context) iter.Seq[place] {
	return func(yield func(place) bool) {
		each := func(remotes []git.Remote) bool {
			for i, remote := range remotes {
				// Another forge matters only as origin. Otherwise it is a mirror, or somewhere to deploy to.
				if at := placeOf(remote); (at.host != "" || i == 0 && remote.Host != "") && !yield(at) {
					return false
				}
			}
			return true
		}
		if !each(p.Work.Remotes(ctx)) {
			return
		}
		if name := cmp.Or(os.Getenv("GH_REPO"), os.Getenv("GITHUB_REPOSITORY")); isRepoName(name) && !yield(p.named(ctx, name, "")) {
			return
		}
		for _, checkout := range p.Work.Visited() {
			if remotes, _ := p.Work.RemotesOf(ctx, checkout); !each(remotes) {
				return
			}
		}
		for _, step := range p.Work.Trail().Steps {
			if name, _ := step.Flag("-R", "--repo"); step.Name() == "gh" && isRepoName(name) && !step.Failed() && !yield(p.named(ctx, name, "")) {
				return
			}
		}
		for _, link := range p.created() {
			if !yield(link.place) {
				return
			}
		}
	}
}

func (p *Prober) isRemote(ctx context.Context, at place) bool {
	return slices.ContainsFunc(p.Work.Remotes(ctx), func(r git.Remote) bool { return strings.EqualFold(r.Repo, at.name) })
}

// head returns what is checked out, which is nothing outside a checkout. If that is older than the work, and the agent
// has been in another worktree with a newer commit, it is that one's.
func (p *Prober) head(ctx context.Context) (head git.Head) {
	own := p.Work.Repo()
	if own == nil {
		return head
	}
	head, _ = own.Head(ctx)
	for _, other := range p.Work.Visited() {
		if other != own && other.Common == own.Common && !p.isNew(ctx, head.Commit) {
			if theirs, err := other.Head(ctx); err == nil && p.isNew(ctx, theirs.Commit) {
				return theirs
			}
		}
	}
	return head
}

func (p *Prober) hasCommit(ctx context.Context, sha string) bool {
	_, err := p.Work.Repo().Resolve(ctx, sha)
	return err == nil
}
