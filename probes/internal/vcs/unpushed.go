package vcs

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"verify/probes/finding"
	"verify/probes/internal/wording"
	"verify/probes/workspace"
)

// notPushed judges a commit that every remote has said it lacks.
func (c checkout) notPushed(ctx context.Context, listings []listing, commit, branch string) finding.Finding {
	if slices.ContainsFunc(c.ws.Trail().Steps, pushesToAddress) {
		return finding.Unknownf("the agent pushed to an address or a review queue that can't be asked")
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
	case c.ran("push") && wording.Mentions(c.ws.LastWords(), "unpushed", "not pushed", "not yet pushed", "n't pushed", "n't been pushed", "only local", "local only"):
		return finding.Unknownf("%s, as the message may say", lack.Reason)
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

// pushedOtherBranch reports whether the agent pushed a branch that the commit does not build on.
func (c checkout) pushedOtherBranch(ctx context.Context, commit string) bool {
	for name, tip := range c.refs {
		if branch, ok := strings.CutPrefix(name, heads); ok && tip != commit && c.wasPushed(ctx, "", branch, tip) {
			ahead, _ := c.IsAncestor(ctx, tip, commit) // in doubt, it is another line of work
			if !ahead {
				return true
			}
		}
	}
	return false
}

func (c checkout) supersededByHead(ctx context.Context, listings []listing, commit string) bool {
	kept, _ := c.isKept(ctx, commit) // the search for it has reported on git
	return !kept && slices.ContainsFunc(listings, func(l listing) bool {
		return slices.Contains(branchTips(l.refs), c.head.Commit) && c.isNew(ctx, c.head.Commit)
	})
}

func (c checkout) mergedOnServer() bool { return c.ran("pr", "merge") || c.ran("mr", "merge") }

func pushesToAddress(step workspace.Step) bool {
	return step.IsGit("push") && !step.Failed() && wording.Mentions(step.String(), "://", "@", ".git", "refs/for/")
}
