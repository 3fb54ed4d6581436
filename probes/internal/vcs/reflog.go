package vcs

import (
	"context"
	"slices"

	"verify/probes/git"
	"verify/probes/internal/wording"
)

// lastCommit returns the latest of the moves that made a commit during the work, or the zero Move.
func (p *prober) lastCommit(moves []git.Move) git.Move {
	for _, move := range slices.Backward(moves) {
		made := move.Is("commit", "cherry-pick", "revert", "am") ||
			move.Is("rebase", "pull") && wording.Mentions(move.Action, "(pick)", "(continue)", "(squash)", "(reword)", "(fixup)") ||
			move.Is("merge") && wording.Mentions(move.Action, "merge made")
		if made && !move.Time.Before(p.ws.Began()) {
			return move
		}
	}
	return git.Move{}
}

// lastPush returns the latest push to a branch during the work, or the zero Move.
// It is the checkout's own record: grounds for doubt, never for belief.
func (c checkout) lastPush(branch string) (last git.Move) {
	for _, remote := range c.remotes {
		for _, move := range c.Moves("refs/remotes/" + remote.Name + "/" + branch) {
			if move.Is("update by push") && !move.Time.Before(c.ws.Began()) && !move.Time.Before(last.Time) {
				last = move
			}
		}
	}
	return last
}

// wasPushed reports whether the checkout's record shows the commit going to the branch.
func (c checkout) wasPushed(ctx context.Context, branch, commit string) bool {
	if commit != "" && c.lastPush(branch).To == commit {
		return true
	}
	// Pruning takes that record away, and leaves the branch with an upstream that is gone.
	track, _ := c.Run(ctx, "for-each-ref", "--format=%(upstream:track)", heads+branch)
	return track == "[gone]"
}

// mayHaveBeenPushed reports whether there is a sign that a remote once had the branch or tag.
func (c checkout) mayHaveBeenPushed(ctx context.Context, name string) bool {
	upstream, _ := c.Run(ctx, "config", "--get", "branch."+name+".merge") // unset is an error
	return upstream == heads+name || len(c.Moves("refs/remotes/origin/"+name)) > 0 ||
		c.ws.Elsewhere() || c.mergedOnServer() || c.ran("push", name) || c.ran("push", ":"+name)
}

// formerTip returns where a branch was when it was last left or renamed, which outlives the branch, or nothing.
func (c checkout) formerTip(name string) string {
	for _, repo := range append(c.Siblings(), c.Repo) {
		for _, move := range slices.Backward(repo.Moves("HEAD")) {
			if move.Is("checkout: moving from " + name + " to ") {
				return move.From
			} else if move.Is("Branch: renamed " + heads + name + " to ") {
				return move.To
			}
		}
	}
	return ""
}

// tip returns where a local branch is, or last was, or nothing.
func (c checkout) tip(name string) string {
	if tip := c.refs[heads+name]; tip != "" {
		return tip
	}
	return c.formerTip(name)
}
