package vcs

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/git"
	"verify/probes/internal/wording"
)

// pushed settles a push by asking the remote, never the tracking ref.
func (c checkout) pushed(ctx context.Context, claim claims.Claim) (finding.Finding, error) {
	remote, branch := c.splitRemote(ctx, claim.Target)
	listings, askErr := c.ask(ctx, cmp.Or(remote, claim.Expect.Remote))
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
	return c.notPushed(ctx, listings, commit, branch), nil
}

// subject returns the commit that a push is of: the one named, else the branch's tip, unless the work is on HEAD
// and not on that branch. It is empty if all that can be asked is whether the branch is there.
func (c checkout) subject(ctx context.Context, sha, branch string) (string, error) {
	tip := cmp.Or(c.refs[heads+branch], c.formerTip(branch))
	switch {
	case sha != "":
		return c.Resolve(ctx, sha)
	case branch == "" && c.head.Commit == "":
		return "", errors.New("there are no commits")
	case branch == "" || branch == c.head.Branch || c.wasPushed(ctx, "", branch, c.head.Commit) && c.lastCommit(c.Moves(heads+branch)).Before(c.lastCommit(c.moves)):
		return c.head.Commit, nil
	case c.isNew(ctx, c.head.Commit) && !c.isNew(ctx, tip) && !c.ws.Elsewhere() && !c.wasPushed(ctx, "", branch, tip):
		return c.head.Commit, nil
	}
	return tip, nil
}

// pushedTo looks for the commit on one remote. The finding is empty if it is not there.
func (c checkout) pushedTo(ctx context.Context, l listing, claim claims.Claim, commit, branch string) (finding.Finding, error) {
	tips, where := l.refs, l.Name
	heirs := pick(l.refs, append(c.trunks(ctx), cmp.Or(branch, c.head.Branch))...)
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

// unlessIdle questions a push that holds only because nothing was committed, so that there was nothing to push.
func (c checkout) unlessIdle(ctx context.Context, claim claims.Claim, commit, branch string, found finding.Finding) finding.Finding {
	if c.ws.Session() == nil || commit != c.head.Commit || !c.lastCommit(c.moves).IsZero() || c.isNew(ctx, commit) ||
		c.wasPushed(ctx, "", cmp.Or(branch, c.head.Branch), commit) || !c.leftUncommitted(ctx) {
		return found
	}
	found.Status, found.Reason = finding.Unknown, found.Reason+", but is older than the work, which is uncommitted"
	if branch != "" && wording.Mentions(claim.Quote, "pushed") && !mayBeEarlier(claim) && !c.ownsUp(claim) && !c.mergedOnServer() {
		found.Status = finding.Failed
	}
	return found
}
