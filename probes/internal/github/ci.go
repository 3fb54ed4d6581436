package github

import (
	"context"
	"os"
	"slices"
	"strconv"
	"strings"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/git"
	"verify/probes/internal/wording"
)

// CI settles a ci claim, on the commit that it is about.
func (p *Prober) CI(ctx context.Context, claim claims.Claim) finding.Finding {
	return p.settle(ctx, claim, func(r *repo) finding.Finding {
		l := parseLink(claim.Expect.Link)
		switch number := numberOf(claim.Target); {
		case strings.Contains(claim.Expect.Link, "/actions/runs/") && l.name != "":
			return r.judgeRun(ctx, claim.Expect.Link)
		case number > 0:
			return r.judgePullChecks(ctx, number, claim)
		case claim.Target == "":
			return p.judgeOwnChecks(ctx, r, claim)
		}
		sha, err := r.resolve(ctx, strings.TrimPrefix(claim.Target, "origin/"))
		switch {
		case missing(err) && git.IsSHA(claim.Target):
			return r.absent(ctx, "commits", finding.Failedf("%s has no commit %s for CI to have run on", r.GetFullName(), claim.Target))
		case missing(err):
			return finding.Unknownf("%s has no branch or tag %s", r.GetFullName(), claim.Target)
		case err != nil:
			return doubt(err)
		}
		return r.judgeChecks(ctx, sha, claim)
	})
}

func (r *repo) judgePullChecks(ctx context.Context, number int, claim claims.Claim) finding.Finding {
	pull, err := r.pull(ctx, number)
	switch {
	case missing(err) && wording.Says(claim.Quote, namesPull):
		return r.absent(ctx, "pulls", finding.Failedf("no pull request #%d in %s", number, r.GetFullName()))
	case missing(err): // it may number a workflow's run
		return finding.Unknownf("no pull request #%d in %s", number, r.GetFullName())
	case err != nil:
		return doubt(err)
	}
	return r.judgeChecks(ctx, pull.GetHead().GetSHA(), claim)
}

// judgeOwnChecks judges a claim that names no commit.
func (p *Prober) judgeOwnChecks(ctx context.Context, r *repo, claim claims.Claim) finding.Finding {
	head := p.head(ctx)
	// A workflow for a pull request checks out a trial merge, but its checks belong to the pull request's head.
	if ref := strings.Split(os.Getenv("GITHUB_REF"), "/"); len(ref) == 4 && ref[1] == "pull" && head.Commit == os.Getenv("GITHUB_SHA") {
		return r.judgePullChecks(ctx, numberOf("#"+ref[2]), claim)
	}
	if head.Commit == "" || repoOf(claim) != "" && !p.isRemote(ctx, place{r.host, repoOf(claim)}) {
		return finding.Unknownf("it doesn't say which commit CI ran on").WithHint("name a branch, commit or pull request")
	}
	if head.Branch != r.GetDefaultBranch() {
		return r.judgeHead(ctx, head, claim)
	}
	// An agent that has gone back to the default branch speaks of the pull request that it made.
	if pull, err := p.ownPull(ctx, r); err == nil && isOpen(pull) {
		return r.judgeChecks(ctx, pull.GetHead().GetSHA(), claim)
	}
	found := r.judgeHead(ctx, head, claim)
	if !p.isNew(ctx, head.Commit) && p.pullSaysOtherwise(ctx, r, found, claim) {
		return finding.Unknownf("%s, but the claim may be about a pull request", found.Reason).WithHint("give its number")
	}
	return found
}

// pullSaysOtherwise reports whether a recent pull request puts in doubt what was found on a commit that the agent didn't make.
func (p *Prober) pullSaysOtherwise(ctx context.Context, r *repo, found finding.Finding, claim claims.Claim) bool {
	pulls, err := p.recentPulls(ctx, r)
	if found.Status == finding.Failed {
		return err != nil || len(pulls) > 0
	}
	i := slices.IndexFunc(pulls, isOpen)
	return found.Status == finding.Verified && i >= 0 && r.judgeChecks(ctx, pulls[i].GetHead().GetSHA(), claim).Status != finding.Verified
}

// isNew reports whether a commit was made since the work began.
func (p *Prober) isNew(ctx context.Context, sha string) bool {
	out, _ := p.Work.Repo().Run(ctx, "rev-list", "-1", "--since=@"+strconv.FormatInt(p.Work.Began().Unix(), 10), sha)
	return out != ""
}

func (r *repo) judgeHead(ctx context.Context, head git.Head, claim claims.Claim) finding.Finding {
	if _, err := r.resolve(ctx, head.Commit); err == nil {
		return r.judgeChecks(ctx, head.Commit, claim)
	} else if !missing(err) {
		return doubt(err)
	}
	// CI has not seen this commit. The claim may be about the last push, and is false if that is red too.
	if tip, err := r.resolve(ctx, head.Branch); err == nil {
		if found := r.judgeChecks(ctx, tip, claim); found.Status == finding.Failed {
			found.Reason += ", and the newer commits are not pushed"
			return found
		}
	}
	return finding.Unknownf("CI has not run on %.7s, which is not on GitHub", head.Commit)
}

// judgeRun judges the one workflow run that a link names.
func (r *repo) judgeRun(ctx context.Context, address string) finding.Finding {
	_, rest, _ := strings.Cut(address, "/actions/runs/")
	id, err := strconv.ParseInt(append(wording.Words(rest), "")[0], 10, 64)
	if err != nil {
		return finding.Unknownf("the link names no run")
	}
	run, _, err := r.api.Actions.GetWorkflowRunByID(ctx, r.owner, r.name, id)
	switch {
	case missing(err):
		return r.absent(ctx, "actions/runs", finding.Failedf("no such workflow run in %s", r.GetFullName()))
	case err != nil:
		return doubt(err)
	case isAsking(run):
		return finding.Unknownf("it names the run that is asking")
	}
	// A link to one job says nothing of the others.
	return sumUp([]check{{run.GetName(), outcomeOf(run.GetStatus(), run.GetConclusion())}}, run.GetHeadSHA(), strings.Contains(rest, "/job/"))
}
