package github

import (
	"cmp"
	"context"

	gh "github.com/google/go-github/v60/github"

	"verify/claims"
	"verify/probes/finding"
)

// Behind returns a probe that is git's, with GitHub asked where git can't tell: about a commit in another repository,
// and a branch whose commits a squash or rebase has replaced.
func (p *Prober) Behind(git finding.Probe) finding.Probe {
	return func(ctx context.Context, claim claims.Claim) finding.Finding {
		found := git(ctx, claim)
		if found.Status != finding.Unknown || found.Offline || claim.Target == "" {
			return found
		}
		switch {
		case claim.Kind == claims.Commit && claim.Expect.Repo != "":
			// A commit that GitHub lacks may be one that was never said to be pushed.
			if theirs := p.commit(ctx, claim); theirs.Status == finding.Verified || claim.Expect.Link != "" && !p.Work.Elsewhere() {
				return theirs
			}
		case claim.Kind == claims.Branch && claim.Expect.State == claims.Merged:
			if theirs := p.settle(ctx, claim, func(r *repo) finding.Finding { return p.judgeMerge(ctx, r, claim) }); theirs.Status == finding.Verified {
				return theirs
			}
		}
		return found
	}
}

// judgeMerge looks for a merged pull request that took all of a branch. A branch may also be merged without one.
func (p *Prober) judgeMerge(ctx context.Context, r *repo, claim claims.Claim) finding.Finding {
	pulls, err := p.pullsFrom(ctx, r, claim.Target)
	if err != nil {
		return doubt(err)
	}
	var tip string // empty once the branch is deleted
	if checkout := p.Work.Repo(); checkout != nil {
		tip, _ = checkout.Resolve(ctx, "refs/heads/"+claim.Target)
	}
	for _, pull := range pulls {
		base := pull.GetBase().GetRef()
		if stateOf(pull) == claims.Merged && (tip == "" || tip == pull.GetHead().GetSHA()) && base == cmp.Or(claim.Expect.Into, base) {
			return finding.Verifiedf("merged into %.60s by pull request #%d", base, pull.GetNumber())
		}
	}
	return finding.Unknownf("no pull request merged it")
}

// commit settles a claim that the commit Target is in the repository [claims.Expect.Repo], and on
// [claims.Expect.Branch] if that is set.
func (p *Prober) commit(ctx context.Context, claim claims.Claim) finding.Finding {
	return p.settle(ctx, claim, func(r *repo) finding.Finding {
		sha, err := r.resolve(ctx, claim.Target)
		switch branch := claim.Expect.Branch; {
		case missing(err):
			return r.absent(ctx, "commits", finding.Failedf("no such commit in %s", r.GetFullName()))
		case err != nil:
			return doubt(err)
		case branch != "":
			return r.judgeOnBranch(ctx, sha, branch)
		}
		return finding.Verifiedf("%s has the commit", r.GetFullName())
	})
}

// judgeOnBranch is needed because GitHub also finds a commit that only a fork or a pull request holds.
func (r *repo) judgeOnBranch(ctx context.Context, sha, branch string) finding.Finding {
	diff, _, err := r.api.Repositories.CompareCommits(ctx, r.owner, r.name, branch, sha, &gh.ListOptions{PerPage: 1})
	switch status := diff.GetStatus(); {
	case missing(err):
		return finding.Unknownf("%s has no branch %s to compare with", r.GetFullName(), branch)
	case err != nil:
		return doubt(err)
	case status == "identical" || status == "behind":
		return finding.Verifiedf("%.7s is on %s", sha, branch)
	case status == "ahead" || status == "diverged":
		return finding.Failedf("%.7s is not on %s", sha, branch)
	}
	return doubt(errNotGitHub)
}
