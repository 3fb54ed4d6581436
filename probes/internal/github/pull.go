package github

import (
	"context"
	"slices"
	"strconv"
	"strings"

	gh "github.com/google/go-github/v60/github"

	"verify/claims"
	"verify/probes/finding"
)

// numberOf returns the 42 of "#42" or "owner/repo#42", or 0.
func numberOf(target string) int {
	_, digits, _ := strings.Cut(target, "#")
	number, _ := strconv.ParseUint(digits, 10, 31)
	return int(number)
}

// PR settles a pr claim.
func (p *Prober) PR(ctx context.Context, claim claims.Claim) finding.Finding {
	number := numberOf(claim.Target)
	return p.settle(ctx, claim, func(r *repo) finding.Finding {
		if number == 0 {
			return p.judgeOwnPull(ctx, r, claim)
		}
		pull, err := r.pull(ctx, number)
		if err == nil {
			return p.judgePull(ctx, r, pull, claim)
		}
		if !missing(err) {
			return doubt(err)
		}
		// Issues and pull requests share their numbers, and a bare #42 may be either.
		switch issue, _, err := r.api.Issues.Get(ctx, r.owner, r.name, number); {
		case err != nil && !missing(err):
			return doubt(err)
		case err != nil:
			return r.absent(ctx, "pulls", finding.Failedf("no such pull request in %s", r.GetFullName()))
		case issue.GetNumber() == 0 || issue.IsPullRequest():
			return finding.Unknownf("GitHub won't show the pull request").WithHint(signIn)
		case says(claim, "fix fixes fixing for closes closing resolves issue"), claim.Expect.State == claims.Merged && !says(claim, "pr prs pull"):
			return finding.Unknownf("it is an issue, not a pull request")
		case says(claim, "pr prs pull"):
			return finding.Finding{Status: finding.Failed, Reason: "it is an issue, not a pull request", Final: true}
		default:
			return p.judgeIssue(issue, claim)
		}
	})
}

func (r *repo) pull(ctx context.Context, number int) (*gh.PullRequest, error) {
	pull, _, err := r.api.PullRequests.Get(ctx, r.owner, r.name, number)
	if err == nil && pull.GetState() == "" {
		err = errNotGitHub
	}
	return pull, err
}

// stateOf tells a merged pull request from an abandoned one, both of which GitHub calls closed.
func stateOf(pull *gh.PullRequest) claims.State {
	switch {
	case pull.GetMerged() || pull.MergedAt != nil:
		return claims.Merged
	case pull.GetState() == "closed":
		return claims.Closed
	case pull.GetDraft():
		return claims.Draft
	}
	return claims.Open
}

func (p *Prober) judgePull(ctx context.Context, r *repo, pull *gh.PullRequest, claim claims.Claim) finding.Finding {
	state, want := stateOf(pull), claim.Expect
	var is string
	var bearsOut []claims.State
	switch state {
	case claims.Merged:
		is, bearsOut = "merged", []claims.State{claims.Closed, claims.Ready}
	case claims.Closed:
		is = "closed without being merged"
	case claims.Draft:
		is, bearsOut = "an open draft", []claims.State{claims.Open}
	default:
		is, bearsOut = "open", []claims.State{claims.Ready}
	}
	found := finding.Verifiedf("#%d is %s", pull.GetNumber(), is)
	switch base := pull.GetBase().GetRef(); {
	case want.State == "" || want.State == claims.Created:
		if says(claim, "opened created raised submitted") && p.isOld(pull.GetClosedAt()) {
			return finding.Unknownf("#%d was %s before the work began", pull.GetNumber(), is)
		}
	case want.State != state && !slices.Contains(bearsOut, want.State):
		found.Status, found.Final = finding.Failed, state == claims.Merged || state == claims.Closed
	case want.State == claims.Merged && want.Into != "" && base != strings.TrimPrefix(want.Into, "origin/"):
		// One of a stack reaches its goal by way of the others.
		found = r.judgeOnBranch(ctx, pull.GetMergeCommitSHA(), want.Into)
		found.Reason = "merged into " + brief(base) + "; " + found.Reason
	}
	return found
}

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
	recent, _, err := r.api.PullRequests.List(ctx, r.owner, r.name, &gh.PullRequestListOptions{State: "all", Sort: "updated", Direction: "desc"})
	if err != nil {
		return doubt(err)
	}
	head := p.head(ctx)
	onTopic := head.Branch != "" && head.Branch != r.GetDefaultBranch()
	if slices.ContainsFunc(recent, func(pull *gh.PullRequest) bool {
		return !p.isOld(pull.GetUpdatedAt()) && (!onTopic || p.hasCommit(ctx, pull.GetHead().GetSHA()))
	}) || !onTopic && claim.Expect.State != "" && len(recent) > 0 {
		return finding.Unknownf("it doesn't say which pull request").WithHint("give its number")
	}
	if onTopic {
		return finding.Failedf("%s has no pull request from %s", r.GetFullName(), head.Branch)
	}
	return finding.Failedf("%s has had no pull request since the work began", r.GetFullName())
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
	return pulls[max(0, slices.IndexFunc(pulls, func(pull *gh.PullRequest) bool { return pull.GetState() == "open" }))], nil
}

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

// A Merge is a merged pull request. After a squash or rebase, it is the only record that a branch's commits arrived.
type Merge struct {
	Number int
	Base   string // the branch that it was merged into
	Head   string // the branch's last commit
	Commit string // the commit that the merge made
}

// MergeOf returns the latest merged pull request from a branch. The finding is verified if there is one, failed if
// there is none, and unknown if GitHub can't say, as when the checkout has no GitHub remote.
func (p *Prober) MergeOf(ctx context.Context, branch string) (merge Merge, found finding.Finding) {
	found = p.settle(ctx, claims.Claim{}, func(r *repo) finding.Finding {
		pulls, err := p.pullsFrom(ctx, r, branch)
		if err != nil {
			return doubt(err)
		}
		for _, pull := range pulls {
			if stateOf(pull) == claims.Merged {
				merge = Merge{pull.GetNumber(), pull.GetBase().GetRef(), pull.GetHead().GetSHA(), pull.GetMergeCommitSHA()}
				return finding.Verifiedf("merged into %s by pull request #%d", brief(merge.Base), merge.Number)
			}
		}
		return finding.Failedf("no pull request from %s was merged", branch)
	})
	return merge, found
}
