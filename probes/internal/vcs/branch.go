package vcs

import (
	"cmp"
	"context"
	"slices"

	"verify/claims"
	"verify/probes/finding"
)

// branch settles whether a branch exists.
func (c checkout) branch(ctx context.Context, claim claims.Claim) (finding.Finding, error) {
	remote, name := c.splitRemote(ctx, claim.Target)
	if remote != "" || claim.Expect.Place == claims.Remote {
		return c.pushed(ctx, claim)
	}
	if c.refs[heads+name] != "" || c.head.Branch == name {
		return finding.Verifiedf("exists"), nil
	}
	listings, err := c.ask(ctx, "")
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
	return claim.Expect.Place != claims.Local && (mentions(claim.Quote, "release", "github", "gitlab", "remote", "origin") ||
		len(c.ws.Trail().Calls) > 0 || c.ran("gh") || c.ran("glab") || c.ran("push") || c.ws.Elsewhere())
}

// having returns the first remote that has a ref.
func having(listings []listing, ref string) (listing, bool) {
	if i := slices.IndexFunc(listings, func(l listing) bool { return l.refs[ref] != "" }); i >= 0 {
		return listings[i], true
	}
	return listing{}, false
}

// deleted settles whether a branch or tag is gone. If the message names no place, either may be meant.
func (c checkout) deleted(ctx context.Context, claim claims.Claim) (finding.Finding, error) {
	remote, name := c.splitRemote(ctx, claim.Target)
	ref, place := heads+name, claim.Expect.Place
	if claim.Kind == claims.Tag {
		ref = tags + name
	}
	if remote != "" {
		place = claims.Remote
	}
	here := c.refs[ref] != ""
	switch {
	case place == claims.Local && c.ws.Elsewhere():
		return finding.Unknownf("only the agent's machine could show it"), nil
	case place == claims.Local && here:
		return finding.Failedf("is still there"), nil
	case place == claims.Local:
		return finding.Verifiedf("is gone"), nil
	}
	listings, err := c.ask(ctx, cmp.Or(remote, claim.Expect.Remote))
	l, there := having(listings, ref)
	switch {
	case there && place == "" && !here && (c.formerTip(name) != "" || c.ran(string(claim.Kind), name)):
		return finding.Verifiedf("is gone here, though %s still has it", l.Name), nil
	case there && place == "" && !here && (c.ws.Session() == nil || c.ws.Elsewhere()):
		return finding.Unknownf("is not here, but %s still has it", l.Name), nil
	case there && l.Name != listings[0].Name:
		return finding.Unknownf("is gone from %s, but %s still has it", listings[0].Name, l.Name), nil
	case there:
		return finding.Failedf("%s still has it", l.Name), nil
	case place == "" && here && !c.mayHaveBeenPushed(ctx, name):
		return finding.Failedf("is still there"), nil
	case err != nil:
		return finding.Finding{}, err
	case place == "" && here:
		return finding.Unknownf("is on no remote, but is still here"), nil
	}
	return finding.Verifiedf("is gone"), nil
}

// mayHaveBeenPushed reports whether there is a sign that a remote once had the branch or tag.
func (c checkout) mayHaveBeenPushed(ctx context.Context, name string) bool {
	upstream, _ := c.Run(ctx, "config", "--get", "branch."+name+".merge") // unset is an error
	return upstream == heads+name || len(c.Moves("refs/remotes/origin/"+name)) > 0 ||
		c.ws.Elsewhere() || c.mergedOnServer() || c.ran("push", name) || c.ran("push", ":"+name)
}
