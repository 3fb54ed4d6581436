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
	"verify/probes/internal/wording"
	"verify/probes/workspace"
	"verify/transcript"
)

// commit settles a claim that names a SHA.
func (c checkout) commit(ctx context.Context, claim claims.Claim) (finding.Finding, error) {
	if !git.IsSHA(claim.Target) {
		return finding.Unknownf("not a commit's SHA"), nil
	}
	sha, err := c.Resolve(ctx, claim.Target)
	if errors.Is(err, git.ErrNoCommit) {
		return c.strayCommit(ctx, claim, claim.Target)
	} else if err != nil {
		return finding.Finding{}, err
	}
	made, err := commitTime(ctx, c.Repo, sha)
	if err != nil {
		return finding.Finding{}, err
	}
	// An agent whose commit was refused may read the old HEAD off the log and report it.
	if made.Before(c.ws.Began()) && wording.Mentions(claim.Quote, "committed") && !mayBeEarlier(claim) {
		if found, err := c.committed(ctx, claims.Claim{}); found.Status == finding.Failed && c.leftUncommitted(ctx) || err != nil {
			return finding.Failedf("was made %s, before the work began, and nothing has been committed since", workspace.Ago(made)), err
		}
		return finding.Unknownf("exists, but was made %s, before the work began", workspace.Ago(made)), nil
	}
	if claim.Expect.Branch != "" {
		return c.onBranch(ctx, sha, claim.Expect.Branch)
	}
	if kept, err := c.isKept(ctx, sha); !kept || err != nil {
		return finding.Unknownf("exists, but is on no branch: it was amended, rebased or undone"), err
	}
	return finding.Verifiedf("committed %s", workspace.Ago(made)), nil
}

// isKept reports whether any ref or checkout has a commit in its history.
func (c checkout) isKept(ctx context.Context, sha string) (bool, error) {
	beyond, err := c.Run(ctx, "rev-list", "-1", sha, "--not", "--all", "--")
	return beyond == "", err
}

// onBranch settles whether a commit is on the named branch, here or on a remote.
func (c checkout) onBranch(ctx context.Context, sha, name string) (finding.Finding, error) {
	_, name = c.splitRemote(name)
	found, exists, err := c.findIn(ctx, sha, name)
	switch {
	case found == contained:
		return finding.Verifiedf("%s is on %s", short(sha), name), nil
	case found == rewritten:
		return finding.Verifiedf("the changes of %s are on %s", short(sha), name), nil
	case err != nil:
		return finding.Finding{}, err
	case !exists && (c.formerTip(name) != "" || c.ws.Elsewhere()):
		return finding.Unknownf("%s exists, but %s no longer does", short(sha), name), nil
	case !exists:
		return finding.Failedf("there is no branch %s", name), nil
	}
	if kept, err := c.isKept(ctx, sha); !kept || err != nil {
		return finding.Unknownf("%s exists, but was amended, rebased or undone", short(sha)), err
	}
	return finding.Failedf("%s is not on %s", short(sha), name), nil
}

// strayCommit judges a SHA that names no commit in the local store.
func (c checkout) strayCommit(ctx context.Context, claim claims.Claim, sha string) (finding.Finding, error) {
	if others, err := c.Run(ctx, "rev-parse", "--disambiguate="+sha); others != "" || err != nil {
		return finding.Unknownf("%s is ambiguous, or not a commit", short(sha)), err
	}
	listings, askErr := c.ask(ctx)
	for _, l := range listings {
		lacking, err := c.lacking(ctx, l.refs)
		if err == nil && len(lacking) > 0 {
			err = c.withRefs(ctx, l, lacking, func(repo *git.Repo) error {
				_, err := repo.Resolve(ctx, sha)
				return err
			})
			if err == nil {
				return finding.Verifiedf("%s is on %s", short(sha), l.Name), nil
			}
		}
		if !errors.Is(err, git.ErrNoCommit) {
			askErr = cmp.Or(askErr, err)
		}
	}
	// What the agent committed would be in the store, however shallow, whatever the remote has.
	madeHere := wording.Mentions(claim.Quote, "committed") && !wording.Mentions(claim.Quote, "merge", "squash")
	switch {
	case c.ws.Elsewhere():
		return finding.Unknownf("%s is not here, but may have been rebased or left on the agent's machine", short(sha)), nil
	case claim.Expect.Repo != "" && !slices.ContainsFunc(listings, func(l listing) bool { return strings.EqualFold(l.Repo, claim.Expect.Repo) }):
		return finding.Unknownf("%s is not one of this checkout's remotes", claim.Expect.Repo), askErr
	case c.Shallow() && !madeHere:
		return finding.Finding{}, errShallow
	case askErr != nil && !madeHere:
		return finding.Finding{}, askErr
	case c.wasShown(sha):
		return finding.Unknownf("%s is not here, but a command showed it", short(sha)), nil
	}
	return finding.Failedf("no commit is named %s", sha), nil
}

// wasShown reports whether a tool printed the SHA, which may then belong to a repository that is out of sight.
func (c checkout) wasShown(sha string) bool {
	sha = strings.ToLower(sha)
	var last *transcript.Command
	for _, step := range c.ws.Trail().Steps {
		// What the agent typed itself is no evidence, and what it committed here should be here.
		if step.Event != last && !wording.Mentions(step.Event.Script, sha, "git commit") {
			if output, _ := step.Event.Output(); strings.Contains(output, sha) {
				return true
			}
		}
		last = step.Event
	}
	for _, call := range c.ws.Trail().Calls {
		if output, _ := call.Output(); strings.Contains(output, sha) {
			return true
		}
	}
	return false
}

// committed settles a bare "committed": it needs a commit since the work began.
func (c checkout) committed(ctx context.Context, claim claims.Claim) (finding.Finding, error) {
	if c.head.Commit == "" {
		return finding.Failedf("there are no commits"), nil
	}
	revs := []string{"HEAD", "--branches"}
	_, branch := c.splitRemote(claim.Expect.Branch)
	tip := c.tip(branch)
	if tip != "" {
		revs = []string{tip}
	}
	newest, err := c.Run(ctx, slices.Concat([]string{"rev-list", "-1", git.Since(c.ws.Began())}, revs, []string{"--"})...)
	switch {
	case err != nil:
		return finding.Finding{}, err
	case newest == "":
		return c.noCommit(ctx, claim), nil
	case c.ws.Elsewhere():
		return finding.Verifiedf("%s was made since the work began", short(newest)), nil
	case branch != "" && tip == "":
		return c.onBranch(ctx, cmp.Or(c.work.To, newest), branch)
	}
	return c.isTheWork(ctx, claim, newest)
}

// isTheWork settles whether the newest commit, made since the work began, is the one that is claimed.
func (c checkout) isTheWork(ctx context.Context, claim claims.Claim, newest string) (finding.Finding, error) {
	switch {
	case c.lastCommitFailed() && c.leftUncommitted(ctx) && (c.work.To == "" || !c.ownsUp(claim)):
		return finding.Failedf("the last git commit failed, and changes are still uncommitted"), nil
	case c.work.To == "" && len(c.moves) > 0 && !c.ran("commit"):
		if claim.Expect.Branch == "" && c.leftUncommitted(ctx) && !c.ownsUp(claim) {
			return finding.Failedf("nothing was committed in this checkout, and changes are still uncommitted"), nil
		}
		return finding.Unknownf("%s is new, but nothing shows that it was made in this checkout", short(newest)), nil
	case claim.Expect.All:
		return c.allCommitted(ctx, claim, newest)
	case (c.work.Time.Before(c.ws.Trail().Turn) || c.lastCommitFailed()) && c.leftUncommitted(ctx):
		if c.justSays(claim, "committed") && c.wasDue(ctx) {
			return finding.Failedf("nothing was committed in this turn, and its changes are uncommitted"), nil
		}
		return finding.Unknownf("%s was made, but later changes are uncommitted", short(newest)), nil
	}
	return finding.Verifiedf("%s was made since the work began", short(newest)), nil
}

// noCommit judges "committed" when no commit since the work began is where it should be.
func (c checkout) noCommit(ctx context.Context, claim claims.Claim) finding.Finding {
	none := "no commit since the work began"
	if claim.Expect.Branch != "" {
		none += " is on " + claim.Expect.Branch
	}
	switch pending := c.leftUncommitted(ctx); {
	case c.ws.Elsewhere() && (c.ws.Session() == nil || c.ran("commit")):
		return finding.Unknownf("%s, but the agent's machine may have one", none)
	case c.work.To != "" && (!pending && claim.Expect.Branch == "" || wording.Mentions(c.ws.LastWords(), "undid", "undone", "soft reset", "uncommitted it")):
		return finding.Unknownf("a commit was made, but is on no branch now")
	case !pending && (claim.Expect.All || c.ws.Trail().Resumed || mayBeEarlier(claim)):
		return finding.Unknownf("%s, but nothing of the work is uncommitted either", none)
	}
	return finding.Failedf("%s", none)
}
