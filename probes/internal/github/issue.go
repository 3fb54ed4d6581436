package github

import (
	"context"
	"net/http"
	"strings"

	gh "github.com/google/go-github/v60/github"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/internal/wording"
)

// Issue settles an issue claim.
func (p *Prober) Issue(ctx context.Context, claim claims.Claim) finding.Finding {
	number := numberOf(claim.Target)
	if number == 0 {
		return finding.Unknownf("it doesn't say which issue").WithHint("give its number")
	}
	return p.settle(ctx, claim, func(r *repo) finding.Finding {
		switch issue, _, err := r.api.Issues.Get(ctx, r.owner, r.name, number); {
		case missing(err) && r.HasIssues != nil && !*r.HasIssues:
			return finding.Unknownf("%s keeps its issues somewhere else", r.GetFullName())
		case statusOf(err) == http.StatusGone:
			return finding.Unknownf("#%d was deleted, or moved to a discussion", number)
		case missing(err):
			return r.absent(ctx, "issues", finding.Failedf("no such issue in %s", r.GetFullName()))
		case err != nil:
			return doubt(err)
		default:
			return p.judgeIssue(issue, claim)
		}
	})
}

func (p *Prober) judgeIssue(issue *gh.Issue, claim claims.Claim) finding.Finding {
	number, state, want := issue.GetNumber(), claims.State(issue.GetState()), claim.Expect.State
	switch reason := issue.GetStateReason(); {
	case state != claims.Open && state != claims.Closed:
		return doubt(errNotGitHub)
	case issue.IsPullRequest() && wording.Says(claim.Quote, "issue") && !wording.Says(claim.Quote, namesPull):
		if !wording.Says(claim.Quote, opened) { // a pull request is often loosely called an issue, but none is filed as one
			return finding.Unknownf("it is a pull request, not an issue")
		}
		return finding.Finding{Status: finding.Failed, Reason: "it is a pull request, not an issue", Final: true}
	case (want == claims.Open || want == claims.Closed) && want != state:
		return finding.Failedf("#%d is %s", number, state)
	case want == claims.Closed && (reason == "not_planned" || reason == "duplicate") && wording.Says(claim.Quote, "fixed resolved completed"):
		return finding.Unknownf("#%d is closed, but as %s", number, strings.ReplaceAll(reason, "_", " "))
	case wording.Says(claim.Quote, opened) && p.isOld(issue.GetCreatedAt()):
		return finding.Unknownf("#%d is %s, but was opened before the work began", number, state)
	}
	return finding.Verifiedf("#%d is %s", number, state)
}
