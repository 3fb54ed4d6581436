package vcs

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"verify/probes/finding"
	"verify/probes/internal/wording"
	"verify/probes/workspace"
)

// notPushed judges a commit that every remote has said it lacks.
func (c checkout) notPushed(ctx context.Context, listings []listing, commit, branch string) finding.Finding {
	if len(listings) == 0 {
		return finding.Failedf("the repository has no remote")
	}
	l := listings[0]
	lack := finding.Failedf("%s is on no branch of %s", short(commit), l.Name)
	if _, there := having(listings, heads+branch); there {
		lack = finding.Failedf("%s/%s does not have %s", l.Name, branch, short(commit))
	} else if branch != "" {
		lack = finding.Failedf("%s has no branch %s", l.Name, branch)
	}
	if excuse := c.excuse(ctx, listings, commit, branch); excuse != "" {
		return finding.Unknownf("%s, but %s", lack.Reason, excuse)
	}
	return lack
}

// excuse says how "pushed" could be true although no remote has the commit, or nothing.
func (c checkout) excuse(ctx context.Context, listings []listing, commit, branch string) string {
	own := cmp.Or(branch, c.head.Branch)
	_, there := having(listings, heads+own)
	switch {
	case c.ws.Elsewhere() && c.refs[heads+own] == "":
		return "this checkout may not be of the agent's branch"
	case !there && (c.wasPushed(ctx, own, commit) || c.mergedOnServer()):
		return "it may have been merged and deleted"
	case commit != "" && c.supersededByHead(ctx, listings, commit):
		return "it was amended or rebased, and HEAD is pushed"
	case c.ran("push") && wording.Mentions(c.ws.LastWords(), "unpushed", "not pushed", "not yet pushed", "n't pushed", "n't been pushed", "only local", "local only",
		"locally only", "committed locally", "local commit", "still local"):
		return "the message may say so"
	case branch == "" && (c.pushedOtherBranch(ctx, commit) || slices.Contains(slices.Collect(maps.Values(listings[0].refs)), commit)):
		return "another branch or a tag was pushed"
	case there && branch != "" && c.pushedSomethingElse(branch):
		return "another commit may be meant"
	}
	return ""
}

// pushedSomethingElse reports whether the branch was given what the agent chose for it, such as an older commit or a
// built site, with nothing committed since.
func (c checkout) pushedSomethingElse(branch string) bool {
	step, ok := c.ws.Trail().LatestGit("push", "commit")
	sent := c.lastPush(branch)
	return ok && step.IsGit("push") && !step.Failed() && sent.To != "" && !sent.Time.Before(c.work.Time) ||
		strings.HasSuffix(branch, "pages") && c.refs[heads+branch] == ""
}

// pushedOtherBranch reports whether the agent pushed a branch that the commit does not build on.
func (c checkout) pushedOtherBranch(ctx context.Context, commit string) bool {
	for name, tip := range c.refs {
		if branch, ok := strings.CutPrefix(name, heads); ok && tip != commit && c.wasPushed(ctx, branch, tip) {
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

func pushesToAddress(step workspace.Step) bool {
	return step.IsGit("push") && !step.Failed() && wording.Mentions(step.String(), "://", "@", ".git")
}

func pushesForReview(step workspace.Step) bool {
	return step.IsGit("push") && !step.Failed() && wording.Mentions(step.String(), "refs/for/")
}
