package github

import (
	"context"
	"slices"
	"strings"

	gh "github.com/google/go-github/v60/github"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/internal/wording"
)

// Finding the pull request of a branch, where no number is given.

// judgeOwnPull judges a claim about "the pull request".
func (p *Prober) judgeOwnPull(ctx context.Context, r *repo, claim claims.Claim) finding.Finding {
	pull, err := p.ownPull(ctx, r)
	if err != nil {
		return doubt(err)
	}
	if pull != nil {
		return p.judgePull(ctx, r, pull, claim)
	}
	// The branch may have another name on GitHub, or the agent may have left it.
	recent, err := p.recentPulls(ctx, r)
	head := p.head(ctx)
	onTopic := head.Branch != "" && head.Branch != r.GetDefaultBranch()
	switch {
	case err != nil:
		return doubt(err)
	case slices.ContainsFunc(recent, func(pull *gh.PullRequest) bool { return !onTopic || p.hasCommit(ctx, pull.GetHead().GetSHA()) }),
		!onTopic && !wording.Says(claim.Quote, opened):
		return finding.Unknownf("it doesn't say which pull request").WithHint("give its number")
	case onTopic:
		return finding.Failedf("%s has no pull request from %s", r.GetFullName(), head.Branch)
	}
	return finding.Failedf("%s has had no pull request since the work began", r.GetFullName())
}

// recentPulls lists the pull requests that have changed since the work began.
func (p *Prober) recentPulls(ctx context.Context, r *repo) ([]*gh.PullRequest, error) {
	pulls, _, err := r.api.PullRequests.List(ctx, r.owner, r.name, &gh.PullRequestListOptions{State: "all", Sort: "updated", Direction: "desc"})
	return slices.DeleteFunc(pulls, func(pull *gh.PullRequest) bool { return p.isOld(pull.GetUpdatedAt()) }), err
}

// ownPull returns the pull request that the agent last created in r, else that of the current branch, else nil.
func (p *Prober) ownPull(ctx context.Context, r *repo) (*gh.PullRequest, error) {
	for _, l := range p.created() {
		if l.section == "pull" && strings.EqualFold(l.name, r.GetFullName()) {
			if pull, err := r.pull(ctx, l.number); !missing(err) {
				return pull, err
			}
		}
	}
	pulls, err := p.pullsFrom(ctx, r, p.head(ctx).Branch)
	if len(pulls) == 0 {
		return nil, err
	}
	return pulls[max(0, slices.IndexFunc(pulls, isOpen))], nil
}

func isOpen(pull *gh.PullRequest) bool { return pull.GetState() == "open" }

// pullsFrom lists the pull requests into r from a branch of its own or of one of the checkout's forks, newest first.
func (p *Prober) pullsFrom(ctx context.Context, r *repo, branch string) ([]*gh.PullRequest, error) {
	if branch == "" {
		return nil, nil
	}
	var owners []string
	for _, remote := range p.Work.Remotes(ctx) {
		if owner, _, _ := strings.Cut(remote.Repo, "/"); placeOf(remote).host != "" && !strings.EqualFold(owner, r.owner) && !slices.Contains(owners, owner) {
			owners = append(owners, owner)
		}
	}
	if branch != r.GetDefaultBranch() {
		owners = append(owners, r.owner)
	}
	for _, owner := range owners {
		pulls, _, err := r.api.PullRequests.List(ctx, r.owner, r.name, &gh.PullRequestListOptions{State: "all", Head: owner + ":" + branch})
		if err != nil || len(pulls) > 0 {
			return pulls, err
		}
	}
	return nil, nil
}
