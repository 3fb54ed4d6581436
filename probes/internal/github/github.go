// Package github settles claims about repositories, pull requests, issues, releases and CI by asking GitHub's REST API.
package github

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	gh "github.com/google/go-github/v60/github"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/internal/network"
	"verify/probes/internal/wording"
	"verify/probes/workspace"
)

// A Prober settles the GitHub claims of one run. Its methods that take a claim are each a [finding.Probe].
type Prober struct {
	Net  *network.Client
	Work *workspace.Workspace
	Home string // owner/repo that a claim means when it names none; default: the checkout's

	apis  workspace.Memo[string, *api]
	repos workspace.Memo[place, *repo]
}

// A repo is a repository that GitHub has shown us, under its present name.
type repo struct {
	*gh.Repository
	api         *api
	host        string
	owner, name string
	seesAll     bool
}

// A refusal is why a repository can't be asked about.
type refusal struct{ finding.Finding }

func (r refusal) Error() string { return r.Reason }

// open asks for the repository itself. Only then does a 404 for something in it mean anything.
func (p *Prober) open(ctx context.Context, at place) (*repo, error) {
	return p.repos.Get(at, func() (*repo, error) {
		if at.host == "" {
			return nil, refusal{finding.Unknownf("%s is not on a known GitHub host", at.name).WithHint("for GitHub Enterprise, set GH_HOST")}
		}
		a, err := p.api(ctx, at.host)
		if err != nil {
			return nil, err
		}
		owner, name, _ := strings.Cut(at.name, "/")
		found, resp, err := a.Repositories.Get(ctx, owner, name)
		switch {
		case statusOf(err) == http.StatusNotFound && a.seesAll(resp) && !p.isRemote(ctx, at):
			return nil, refusal{finding.Failedf("no repository %s", at.name)}
		case statusOf(err) == http.StatusNotFound:
			return nil, refusal{finding.Unknownf("%s is private or doesn't exist", at.name).WithHint(signIn)}
		case err != nil:
			return nil, err
		case !isRepoName(found.GetFullName()):
			return nil, errNotGitHub
		}
		owner, name, _ = strings.Cut(found.GetFullName(), "/")
		return &repo{found, a, at.host, owner, name, a.seesAll(resp)}, nil
	})
}

// settle puts a question to each repository that the claim may mean, until one bears it out.
// It fails only if it fails in all.
func (p *Prober) settle(ctx context.Context, claim claims.Claim, ask func(*repo) finding.Finding) finding.Finding {
	best := finding.Unknownf("the checkout has no GitHub remote").WithHint("name the repository with --repo")
	first := true
	for r, err := range p.candidates(ctx, claim) {
		var found finding.Finding
		if err != nil {
			found = doubt(err)
		} else {
			found = ask(r)
		}
		if first || rank(found) > rank(best) {
			best, first = found, false
		}
		if best.Status == finding.Verified || best.Offline {
			break
		}
	}
	return best
}

func rank(f finding.Finding) int {
	return slices.Index([]finding.Status{finding.Failed, finding.Unknown, finding.Pending, finding.Verified}, f.Status)
}

// absent fails a claim whose subject GitHub didn't find, unless the token may be blind to that whole section of the repository.
func (r *repo) absent(ctx context.Context, section string, failure finding.Finding) finding.Finding {
	if !r.GetPrivate() || r.seesAll {
		return failure
	}
	req, err := r.api.NewRequest(http.MethodGet, "repos/"+r.GetFullName()+"/"+section+"?per_page=1", nil)
	if err == nil {
		_, err = r.api.Do(ctx, req, nil)
	}
	if err != nil {
		return doubt(err)
	}
	return failure
}

// Repo settles a repo claim.
func (p *Prober) Repo(ctx context.Context, claim claims.Claim) finding.Finding {
	claim.Expect.Repo = cmp.Or(claim.Target, claim.Expect.Repo)
	return p.settle(ctx, claim, func(r *repo) finding.Finding {
		pushed, state := r.GetPushedAt(), claim.Expect.State
		switch {
		case state == claims.Created && p.isOld(r.GetCreatedAt()):
			return finding.Unknownf("it exists, but was created %s", workspace.Ago(r.GetCreatedAt().Time))
		case state != claims.Changed || pushed.IsZero():
			return finding.Verifiedf("%s exists", r.GetFullName())
		case !p.isOld(pushed):
			return finding.Verifiedf("pushed %s", workspace.Ago(pushed.Time))
		case r.GetUpdatedAt().After(p.Work.Began()), p.isRemote(ctx, place{r.host, r.GetFullName()}) && !wording.Says(claim.Quote, "push pushed github"):
			return finding.Unknownf("last pushed %s, so only its settings or a local copy can have changed", workspace.Ago(pushed.Time))
		}
		return finding.Failedf("last pushed %s, before the work began", workspace.Ago(pushed.Time))
	})
}

// resolve returns the commit that a SHA, branch or tag names.
func (r *repo) resolve(ctx context.Context, ref string) (string, error) {
	if strings.Trim(ref, ".") == "" {
		return "", errNotGitHub
	}
	commit, _, err := r.api.Repositories.GetCommit(ctx, r.owner, r.name, url.PathEscape(ref), &gh.ListOptions{PerPage: 1})
	if err == nil && commit.GetSHA() == "" {
		err = errNotGitHub
	}
	return commit.GetSHA(), err
}

// isOld reports whether t is known to be before the work began, allowing for a clock that is a little fast.
func (p *Prober) isOld(t gh.Timestamp) bool {
	return !t.IsZero() && t.Before(p.Work.Began().Add(-2*time.Minute))
}
