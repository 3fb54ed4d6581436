package vcs

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/git"
	"verify/probes/internal/wording"
)

// pushed settles a push by asking the remote, never the tracking ref.
func (c checkout) pushed(ctx context.Context, claim claims.Claim) (finding.Finding, error) {
	remote, branch := c.splitRemote(claim.Target)
	// "Upstream" can mean any remote, unless it is what was pushed to.
	if remote = cmp.Or(remote, claim.Expect.Remote); remote != "upstream" || wording.Mentions(claim.Quote, "to upstream", "`upstream", "upstream/") {
		c = c.only(remote)
	}
	listings, askErr := c.ask(ctx)
	if branch == "HEAD" {
		branch = ""
	}
	if c.namesTag(branch, listings) {
		claim.Expect.Place = claims.Remote
		return c.tag(ctx, claim)
	}
	commit, err := c.subject(ctx, claim.Expect.SHA, branch)
	if errors.Is(err, git.ErrNoCommit) && git.IsSHA(claim.Expect.SHA) {
		return c.strayCommit(ctx, claim, claim.Expect.SHA)
	} else if err != nil {
		return finding.Finding{}, err
	}
	for _, l := range listings {
		found, err := c.pushedTo(ctx, l, claim, commit, branch)
		if found.Status != "" {
			return c.unlessIdle(ctx, claim, commit, branch, found), nil
		}
		askErr = cmp.Or(askErr, err)
	}
	if askErr != nil {
		return finding.Finding{}, askErr
	}
	if remote == "" && slices.ContainsFunc(c.ws.Trail().Steps, pushesToAddress) || slices.ContainsFunc(c.ws.Trail().Steps, pushesForReview) {
		return finding.Unknownf("the agent pushed to an address or a review queue that can't be asked"), nil
	}
	return c.notPushed(ctx, listings, commit, branch), nil
}

// subject returns the commit that a push is of: the one named, else the branch's tip, unless the work was done
// elsewhere and never reached that branch. It is empty if all that can be asked is whether the branch is there.
func (c checkout) subject(ctx context.Context, sha, branch string) (string, error) {
	head, tip := c.head.Commit, c.tip(branch)
	switch {
	case sha != "":
		return c.Resolve(ctx, sha)
	case branch == "" && head == "":
		return "", errors.New("there are no commits")
	case branch == "" || branch == c.head.Branch:
		if !c.mayHavePushed() && !c.mergedOnServer() && c.lacksWork(ctx, head) {
			return c.work.To, nil
		}
		return head, nil
	case c.lastCommit(c.Moves(heads+branch)).Time.Before(c.work.Time) && c.wasPushed(ctx, branch, head):
		return head, nil
	case c.ws.Elsewhere() || c.wasPushed(ctx, branch, tip) && c.mayHavePushed() || c.isNew(ctx, tip) && !c.onlyFollowed(branch):
		return tip, nil
	case c.lacksWork(ctx, tip) || len(c.moves) == 0 && c.isNew(ctx, head):
		return cmp.Or(c.work.To, head), nil
	}
	return tip, nil
}

// lacksWork reports whether the latest commit of the work is still wanted, and is not in the history of tip.
func (c checkout) lacksWork(ctx context.Context, tip string) bool {
	if c.work.To == "" || c.work.To == tip {
		return false
	}
	has, _ := c.IsAncestor(ctx, c.work.To, tip) // a branch that isn't here has nothing
	kept, _ := c.isKept(ctx, c.work.To)
	return kept && !has
}

// onlyFollowed reports whether a branch last moved by taking in a remote's commits, and got none of the work's.
func (c checkout) onlyFollowed(branch string) bool {
	moves := c.Moves(heads + branch)
	return len(moves) > 0 && c.lastCommit(moves).To == "" && moves[len(moves)-1].Is("pull", "fetch", "clone", "merge origin/", "reset: moving to origin/")
}

// pushedTo looks for the commit on one remote. The finding is empty if it is not there.
func (c checkout) pushedTo(ctx context.Context, l listing, claim claims.Claim, commit, branch string) (finding.Finding, error) {
	tips, where := l.refs, l.Name
	heirs := pick(l.refs, append(c.trunks(), cmp.Or(branch, c.head.Branch))...)
	if branch != "" {
		tips, where = pick(l.refs, branch), l.Name+"/"+branch
		switch {
		case len(tips) > 0 && commit == "":
			return finding.Verifiedf("%s exists", where), nil
		case len(tips) > 0:
			heirs = tips
		case commit == "" || !c.isNew(ctx, commit) || !c.mayLiveOn(ctx, claim, branch):
			return finding.Finding{}, nil
		default:
			tips, where = l.refs, l.Name+", though no branch is named "+branch
		}
	}
	switch found, err := c.findOn(ctx, l, commit, tips, heirs); {
	case err != nil || found == absent:
		return finding.Finding{}, err
	case found == rewritten:
		return finding.Verifiedf("the changes of %s are on %s", short(commit), where), nil
	}
	return finding.Verifiedf("%s is on %s", short(commit), where), nil
}

// mayLiveOn reports whether a branch that a remote lacks may have been merged and deleted there, or been pushed
// under another name, which "pushed to" it rules out.
func (c checkout) mayLiveOn(ctx context.Context, claim claims.Claim, branch string) bool {
	if c.refs[heads+branch] == "" {
		return c.formerTip(branch) != ""
	}
	return c.mayHaveBeenPushed(ctx, branch) || !wording.Mentions(strings.ReplaceAll(claim.Quote, "`", ""), "to "+strings.ToLower(branch), "/"+strings.ToLower(branch))
}

// unlessIdle questions a push that holds only because the changes were not committed, so that there was nothing to push.
func (c checkout) unlessIdle(ctx context.Context, claim claims.Claim, commit, branch string, found finding.Finding) finding.Finding {
	if c.ws.Session() == nil || commit != c.head.Commit || !c.hadNothingToPush(ctx, cmp.Or(branch, c.head.Branch)) {
		return found
	}
	found.Status, found.Reason = finding.Unknown, found.Reason+", but is older than the changes, which are uncommitted"
	// Once the work has a commit, the words may be about that one.
	if branch != "" && c.work.To == "" && c.justSays(claim, "pushed") && !c.mergedOnServer() {
		found.Status = finding.Failed
	}
	return found
}

// hadNothingToPush reports whether the latest turn neither made nor sent a commit, and left its changes uncommitted.
func (c checkout) hadNothingToPush(ctx context.Context, branch string) bool {
	trail, sent := c.ws.Trail(), c.lastPush(branch)
	if c.work.To == "" && sent.To == "" {
		return c.leftUncommitted(ctx) && !c.isNew(ctx, c.head.Commit)
	}
	// The message may be summing up an earlier turn, unless the agent has just tried another push.
	turn := trail.Turn.Truncate(time.Second)
	step, tried := trail.LatestGit("push")
	return tried && step.Event.Time.After(turn) && c.work.Time.Before(turn) && sent.Time.Before(turn) && len(c.leftFromThisTurn(ctx)) > 0
}
