package vcs

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/git"
	"verify/probes/workspace"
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
		found, err := c.pushedTo(ctx, l, commit, branch)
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
	case branch == "" || branch == c.head.Branch:
		return c.head.Commit, nil
	case c.isNew(ctx, c.head.Commit) && !c.isNew(ctx, tip) && !c.ws.Elsewhere() && !c.wasPushed(ctx, "", branch, tip):
		return c.head.Commit, nil
	}
	return tip, nil
}

// pushedTo looks for the commit on one remote. The finding is empty if it is not there.
func (c checkout) pushedTo(ctx context.Context, l listing, commit, branch string) (finding.Finding, error) {
	tips, where := l.refs, l.Name
	heirs := pick(l.refs, append(c.trunks(ctx), cmp.Or(branch, c.head.Branch))...)
	if branch != "" {
		tips, where = pick(l.refs, branch), l.Name+"/"+branch
		switch {
		case len(tips) > 0 && commit == "":
			return finding.Verifiedf("%s exists", where), nil
		case len(tips) > 0:
			heirs = tips
		case commit == "" || !c.isNew(ctx, commit):
			return finding.Finding{}, nil
		case c.refs[heads+branch] != "" || c.formerTip(branch) != "":
			// The branch may have been merged and deleted, or pushed under another name.
			tips, where = l.refs, l.Name+", though no branch is named "+branch
		default:
			return finding.Finding{}, nil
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

// unlessIdle questions a push that holds only because nothing was committed, so that there was nothing to push.
func (c checkout) unlessIdle(ctx context.Context, claim claims.Claim, commit, branch string, found finding.Finding) finding.Finding {
	if c.ws.Session() == nil || commit != c.head.Commit || !c.lastCommit(c.moves).IsZero() || c.isNew(ctx, commit) ||
		c.wasPushed(ctx, "", cmp.Or(branch, c.head.Branch), commit) || !c.leftUncommitted(ctx) {
		return found
	}
	found.Status, found.Reason = finding.Unknown, found.Reason+", but is older than the work, which is uncommitted"
	if branch != "" && mentions(claim.Quote, "pushed") && !mayBeEarlier(claim) && !c.ownsUp(claim) && !c.mergedOnServer() {
		found.Status = finding.Failed
	}
	return found
}

// notPushed judges a commit that every remote has said it lacks.
func (c checkout) notPushed(ctx context.Context, listings []listing, commit, branch string) finding.Finding {
	if slices.ContainsFunc(c.ws.Trail().Steps, pushesToAddress) {
		return finding.Unknownf("the agent pushed to an address that is not one of the remotes")
	}
	if len(listings) == 0 {
		return finding.Failedf("the repository has no remote")
	}
	l, own := listings[0], cmp.Or(branch, c.head.Branch)
	there := slices.ContainsFunc(listings, func(l listing) bool { return l.refs[heads+own] != "" })
	lack := finding.Failedf("%s is on no branch of %s", short(commit), l.Name)
	if branch != "" && there {
		lack = finding.Failedf("%s/%s does not have %s", l.Name, branch, short(commit))
	} else if branch != "" {
		lack = finding.Failedf("%s has no branch %s", l.Name, branch)
	}
	switch {
	case c.ws.Elsewhere() && c.refs[heads+own] == "":
		return finding.Unknownf("%s, but this checkout may not be of the agent's branch", lack.Reason)
	case !there && (slices.ContainsFunc(listings, func(l listing) bool { return c.wasPushed(ctx, l.Name, own, commit) }) || c.mergedOnServer()):
		return finding.Unknownf("%s, but it may have been merged and deleted", lack.Reason)
	case commit != "" && c.supersededByHead(ctx, listings, commit):
		return finding.Unknownf("%s, but it was amended or rebased, and HEAD is pushed", lack.Reason)
	case branch == "" && c.pushedOtherBranch(ctx, commit):
		return finding.Unknownf("%s, but another branch was pushed", lack.Reason)
	}
	return lack
}

// wasPushed reports whether this checkout's own record shows the commit going to the branch during the work, on the
// named remote or on any. That is grounds for doubt, never for belief.
func (c checkout) wasPushed(ctx context.Context, on, branch, commit string) bool {
	remotes, _ := c.ws.RemotesOf(ctx, c.Repo) // asking them has reported it
	for _, remote := range remotes {
		for _, move := range c.Moves("refs/remotes/" + remote.Name + "/" + branch) {
			if (on == "" || on == remote.Name) && move.Is("update by push") && !move.Time.Before(c.ws.Began()) && move.To == commit {
				return true
			}
		}
	}
	// Pruning takes that record away, and leaves the branch with an upstream that is gone.
	track, _ := c.Run(ctx, "for-each-ref", "--format=%(upstream:track)", heads+branch)
	return track == "[gone]"
}

// pushedOtherBranch reports whether the agent pushed a branch of new work that it has since left.
func (c checkout) pushedOtherBranch(ctx context.Context, commit string) bool {
	for name, tip := range c.refs {
		if branch, ok := strings.CutPrefix(name, heads); ok && tip != commit && c.formerTip(branch) != "" && c.wasPushed(ctx, "", branch, tip) {
			ahead, _ := c.IsAncestor(ctx, tip, commit) // in doubt, it is another line of work
			if !ahead && c.isNew(ctx, tip) {
				return true
			}
		}
	}
	return false
}

func (c checkout) supersededByHead(ctx context.Context, listings []listing, commit string) bool {
	kept, _ := c.isKept(ctx, commit) // the search for it has reported on git
	return !kept && slices.ContainsFunc(listings, func(l listing) bool {
		return slices.Contains(named(l.refs, heads), c.head.Commit) && c.isNew(ctx, c.head.Commit)
	})
}

func (c checkout) mergedOnServer() bool { return c.ran("pr", "merge") || c.ran("mr", "merge") }

func pushesToAddress(step workspace.Step) bool {
	return step.IsGit("push") && !step.Failed() && mentions(step.String(), "://", "@", ".git")
}
