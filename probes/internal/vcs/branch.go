package vcs

import (
	"cmp"
	"context"
	"slices"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/internal/wording"
	"verify/probes/workspace"
)

// branch settles whether a branch exists.
func (c checkout) branch(ctx context.Context, claim claims.Claim) (finding.Finding, error) {
	remote, name := c.splitRemote(claim.Target)
	if remote != "" || claim.Expect.Place == claims.Remote {
		return c.pushed(ctx, claim)
	}
	if c.refs[heads+name] != "" || c.head.Branch == name {
		return finding.Verifiedf("exists"), nil
	}
	listings, err := c.ask(ctx)
	switch l, ok := having(listings, heads+name); {
	case ok:
		return finding.Verifiedf("exists on %s", l.Name), nil
	case c.formerTip(name) != "" || c.ran("branch", "-m", name) || c.ran("worktree", "add", name):
		return finding.Unknownf("was there, and has since been deleted or renamed"), nil
	case c.ws.Elsewhere():
		return finding.Unknownf("only the agent's machine could show it"), nil
	case err != nil && c.mayBeRemoteOnly(claim):
		return finding.Finding{}, err
	}
	return finding.Failedf("no such branch"), nil
}

// mayBeRemoteOnly reports whether a branch or tag could have been made without leaving one here.
func (c checkout) mayBeRemoteOnly(claim claims.Claim) bool {
	return claim.Expect.Place != claims.Local && (wording.Mentions(claim.Quote, "release", "github", "gitlab", "remote", "origin") ||
		len(c.ws.Trail().Calls) > 0 || c.ran("gh") || c.ran("glab") || c.ran("push") || c.ws.Elsewhere())
}

// having returns the first remote that has a ref.
func having(listings []listing, ref string) (listing, bool) {
	if i := slices.IndexFunc(listings, func(l listing) bool { return l.refs[ref] != "" }); i >= 0 {
		return listings[i], true
	}
	return listing{}, false
}

// deleted settles whether a branch or tag is gone.
func (c checkout) deleted(ctx context.Context, claim claims.Claim) (finding.Finding, error) {
	remote, name := c.splitRemote(claim.Target)
	ref := heads + name
	if claim.Kind == claims.Tag {
		ref = tags + name
	}
	here := c.refs[ref] != ""
	if here && c.madeAgain(name) {
		return finding.Unknownf("was deleted, and has been made again"), nil
	}
	if claim.Expect.Place == claims.Local {
		return c.goneHere(here), nil
	}
	there, err := c.only(cmp.Or(remote, claim.Expect.Remote)).goneThere(ctx, ref)
	both := wording.Mentions(claim.Quote, "everywhere", "locally and", "local and", "and local")
	// If the message names no place, it may mean just the one in which there is a sign of a deletion.
	switch {
	case remote != "" || claim.Expect.Place == claims.Remote:
	case here && there.Status != finding.Failed && (both || !c.mayHaveBeenPushed(ctx, name)):
		return c.goneHere(here), nil
	case here && there.Status == finding.Verified:
		return finding.Unknownf("is on no remote, but is still here"), nil
	case here || both || there.Status != finding.Failed:
	default:
		return c.goneOnlyHere(claim.Kind, name, there), nil
	}
	return there, err
}

// goneOnlyHere judges the deletion of a branch or tag that a remote still has.
func (c checkout) goneOnlyHere(kind claims.Kind, name string, there finding.Finding) finding.Finding {
	switch {
	case c.formerTip(name) != "" || c.ran(string(kind), name):
		return finding.Verifiedf("is gone here, though %s", there.Reason)
	case c.ws.Session() == nil || c.ws.Elsewhere():
		return finding.Unknownf("is not here, but %s", there.Reason)
	}
	return there
}

// madeAgain reports whether the agent deleted a branch or tag, and then made one of the same name.
func (c checkout) madeAgain(name string) bool {
	deletes := func(step workspace.Step) bool { return step.Has("-d", "-D", "--delete") }
	steps := slices.DeleteFunc(slices.Clone(c.ws.Trail().Steps), func(step workspace.Step) bool {
		namesRef := step.IsGit("tag", "branch") || step.IsGit("switch", "checkout") && step.Has("-c", "-b")
		return !namesRef || !step.Has(name) || step.Failed()
	})
	return slices.IndexFunc(steps, deletes) > 0
}

func (c checkout) goneHere(here bool) finding.Finding {
	switch {
	case c.ws.Elsewhere():
		return finding.Unknownf("only the agent's machine could show it")
	case here:
		return finding.Failedf("is still there")
	}
	return finding.Verifiedf("is gone")
}

func (c checkout) goneThere(ctx context.Context, ref string) (finding.Finding, error) {
	listings, err := c.ask(ctx)
	switch l, there := having(listings, ref); {
	case there && l.Name != listings[0].Name:
		return finding.Unknownf("is gone from %s, but %s still has it", listings[0].Name, l.Name), nil
	case there:
		return finding.Failedf("%s still has it", l.Name), nil
	case err != nil:
		return finding.Finding{}, err
	}
	return finding.Verifiedf("is gone"), nil
}
