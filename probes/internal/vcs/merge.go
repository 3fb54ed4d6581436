package vcs

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/git"
)

// merged settles whether a branch's work is in another branch, here or on a remote.
func (c checkout) merged(ctx context.Context, claim claims.Claim) (finding.Finding, error) {
	_, name := c.splitRemote(cmp.Or(claim.Target, c.head.Branch))
	_, into := c.splitRemote(claim.Expect.Into)
	targets := []string{into}
	if into == "" {
		targets = slices.Concat([]string{c.head.Branch}, c.trunks(), c.mergedInto(name))
		targets = slices.DeleteFunc(targets, func(t string) bool { return t == name || t == "" })
	}
	if name == "" || name == into {
		return finding.Unknownf("names no branch that was merged"), nil
	}
	tips, err := c.mergeSources(ctx, claim.Target, name)
	if err != nil {
		return finding.Finding{}, err
	}
	exists := false
	for _, tip := range tips {
		found, ok, findErr := c.findIn(ctx, tip, targets...)
		if found != absent && findErr == nil {
			return finding.Verifiedf("the changes of %s are in %s", short(tip), cmp.Or(into, "the branch")), nil
		}
		exists, err = exists || ok, cmp.Or(err, findErr)
	}
	switch {
	case c.midMerge():
		return finding.Failedf("the merge is unfinished"), nil
	case err != nil && (!errors.As(err, &unanswered{}) || !exists || c.mayHaveBeenPushed(ctx, name)):
		return finding.Finding{}, err // else no remote ever had the branch, so none can have merged it
	case len(tips) == 0:
		return c.mergedAndGone(ctx, name)
	case !exists:
		return finding.Unknownf("there is no branch %s to look in", cmp.Or(into, "main")), nil
	case c.ws.Elsewhere() || c.squashed(ctx, tips[0], targets):
		return finding.Unknownf("%s is not in %s, but may have been merged in another form or place", short(tips[0]), cmp.Or(into, targets[0])), nil
	}
	return finding.Failedf("%s does not have %s or its changes", cmp.Or(into, targets[0]), short(tips[0])), nil
}

// mergedInto returns the local branches that have a record of merging the named one.
func (c checkout) mergedInto(name string) (branches []string) {
	for ref := range c.refs {
		branch, ok := strings.CutPrefix(ref, heads)
		if ok && slices.ContainsFunc(c.Moves(ref), func(m git.Move) bool { return m.Is("merge " + name + ":") }) {
			branches = append(branches, branch)
		}
	}
	return branches
}

// mergeSources returns the commits that "the branch" may have been when it was merged.
func (c checkout) mergeSources(ctx context.Context, target, name string) ([]string, error) {
	tips := []string{c.tip(name)}
	if tips[0] == "" || target != name || slices.Contains(c.trunks(), name) {
		tracking, err := c.Refs(ctx, "refs/remotes/")
		if err != nil {
			return nil, err
		}
		if tip := cmp.Or(tracking["refs/remotes/"+target], tracking["refs/remotes/origin/"+name]); target != name && tip != "" {
			tips = []string{tip}
		} else {
			tips = append(tips, tip)
		}
	}
	// It may have moved on since.
	for _, move := range c.moves {
		if move.Is("merge "+name+":", "merge origin/"+name+":") && !move.Time.Before(c.ws.Began()) {
			tips = append(tips, move.To)
		}
	}
	return slices.DeleteFunc(tips, func(tip string) bool { return tip == "" }), nil
}

// mergedAndGone judges the merge of a branch of which no tip is known.
func (c checkout) mergedAndGone(ctx context.Context, name string) (finding.Finding, error) {
	subjects, err := c.Run(ctx, "log", "--merges", "--format=%s", git.Since(c.ws.Began()), "HEAD", "--branches", "--remotes", "--")
	if strings.Contains(subjects, name+"'") || strings.Contains(subjects+"\n", "/"+name+"\n") {
		return finding.Verifiedf("a merge commit names it"), err
	}
	return finding.Unknownf("no such branch is left to compare"), err
}

// squashed reports whether a squash or rebase was run and a target has moved since the tip was made. One that
// resolved conflicts leaves nothing to recognise it by.
func (c checkout) squashed(ctx context.Context, tip string, targets []string) bool {
	if c.mergedOnServer() {
		listings, _ := c.ask(ctx) // the search has reported on them
		return slices.ContainsFunc(listings, func(l listing) bool {
			return slices.ContainsFunc(branchTips(pick(l.refs, targets...)), func(commit string) bool {
				behind, _ := c.IsAncestor(ctx, commit, tip) // a commit that isn't here is newer
				return !behind
			})
		})
	}
	return (c.ran("merge", "--squash") || c.ran("cherry-pick")) &&
		slices.ContainsFunc(branchTips(pick(c.refs, targets...)), func(commit string) bool { return c.isNew(ctx, commit) })
}

func (c checkout) midMerge() bool {
	f, err := git.OpenRegular(filepath.Join(c.GitDir, "MERGE_HEAD"))
	return err == nil && f.Close() == nil
}

// findIn looks for a commit in the named branches, first here and then on the remotes, and says if any of them exists.
func (c checkout) findIn(ctx context.Context, commit string, names ...string) (found presence, exists bool, err error) {
	tips := branchTips(pick(c.refs, names...))
	if exists = len(tips) > 0; exists {
		if found, err = find(ctx, c.Repo, commit, tips, tips); found != absent && err == nil {
			return found, true, nil
		}
	}
	listings, askErr := c.ask(ctx)
	for _, l := range listings {
		if tips := pick(l.refs, names...); len(tips) > 0 {
			found, findErr := c.findOn(ctx, l, commit, tips, tips)
			if found != absent && findErr == nil {
				return found, true, nil
			}
			exists, err = true, cmp.Or(err, findErr)
		}
	}
	return absent, exists, cmp.Or(err, askErr)
}
