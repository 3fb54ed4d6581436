package github

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	gh "github.com/google/go-github/v60/github"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/internal/wording"
)

// Words that a claim may use.
const (
	opened    = "created filed opened raised submitted"
	namesPull = "pr prs pull"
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
		case wording.Says(claim.Quote, "fix fixes fixing for closes closing resolves issue"), claim.Expect.State == claims.Merged && !wording.Says(claim.Quote, namesPull):
			return finding.Unknownf("it is an issue, not a pull request")
		case wording.Says(claim.Quote, namesPull):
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
		if wording.Says(claim.Quote, opened) && p.isOld(pull.GetCreatedAt()) {
			return finding.Unknownf("#%d is %s, but was opened before the work began", pull.GetNumber(), is)
		}
	case want.State != state && !slices.Contains(bearsOut, want.State):
		found.Status, found.Final = finding.Failed, state == claims.Merged || state == claims.Closed
	case want.State == claims.Merged && want.Into != "" && base != strings.TrimPrefix(want.Into, "origin/"):
		// One of a stack reaches its goal by way of the others.
		found = r.judgeOnBranch(ctx, pull.GetMergeCommitSHA(), want.Into)
		found.Reason = fmt.Sprintf("merged into %.60s; %s", base, found.Reason)
	}
	return found
}
