package vcs

import (
	"cmp"
	"context"
	"strings"

	"verify/claims"
	"verify/probes/finding"
)

// tag settles whether a tag exists, in the place and at the commit that are claimed.
func (c checkout) tag(ctx context.Context, claim claims.Claim) (finding.Finding, error) {
	local := findTag(c.refs, claim.Target)
	if local != "" && local != c.head.Commit && !c.isNew(ctx, local) && c.tagWasTaken(claim.Target) && !mayBeEarlier(claim) {
		return finding.Failedf("was already at %s, so git refused to make it", short(local)), nil
	}
	if local != "" && claim.Expect.Place != claims.Remote {
		return c.tagAt(ctx, claim, local, "here"), nil
	}
	listings, err := c.only(claim.Expect.Remote).ask(ctx)
	var stale finding.Finding
	for _, l := range listings {
		switch commit := findTag(l.refs, claim.Target); {
		case commit != "" && (local == "" || commit == local):
			return c.tagAt(ctx, claim, commit, "on "+l.Name), nil
		case commit != "":
			stale = finding.Failedf("is at %s here, but at %s on %s", short(local), short(commit), l.Name)
		}
	}
	switch {
	case err != nil && (claim.Expect.Place == claims.Remote || c.mayBeRemoteOnly(claim)):
		return finding.Finding{}, err
	case stale.Status != "" && c.isNew(ctx, local):
		return stale, nil
	case stale.Status != "":
		return finding.Unknownf("%s", stale.Reason), nil // a release job may have moved it
	case local != "":
		return finding.Failedf("exists here, but was not pushed"), nil
	}
	return c.noTag(claim), nil
}

// noTag judges a tag that is neither here nor on a remote.
func (c checkout) noTag(claim claims.Claim) finding.Finding {
	switch {
	case c.ws.Elsewhere() && claim.Expect.Place != claims.Remote && (c.ws.Session() == nil || c.ran("tag") || c.ran("version")):
		return finding.Unknownf("only the agent's machine could show it")
	case c.ran("tag", "-d", claim.Target):
		return finding.Unknownf("was there, and has since been deleted")
	case c.ran("release", "create", "--draft"):
		return finding.Unknownf("a draft release gets its tag when it is published")
	}
	return finding.Failedf("no such tag")
}

// tagWasTaken reports whether git refused the agent's latest tag because the name was in use.
func (c checkout) tagWasTaken(name string) bool {
	step, ok := c.ws.Trail().LatestGit("tag")
	if !ok {
		return false
	}
	output, _ := step.Event.Output()
	return strings.Contains(output, "tag '"+name+"' already exists")
}

// tagAt holds a tag's commit against the one that is claimed, if any.
func (c checkout) tagAt(ctx context.Context, claim claims.Claim, commit, where string) finding.Finding {
	sha := strings.ToLower(claim.Expect.SHA)
	if !strings.HasPrefix(commit, sha) {
		// The SHA may be the annotated tag's own.
		if peeled, _ := c.Resolve(ctx, sha); peeled != commit {
			return finding.Failedf("is at %s %s, not at %s", short(commit), where, short(sha))
		}
	}
	return finding.Verifiedf("is at %s %s", short(commit), where)
}

// findTag returns the commit of a tag. Messages drop or add the "v" of a version, and a monorepo's prefix.
func findTag(refs map[string]string, name string) string {
	version := strings.TrimPrefix(name, "v")
	if commit := cmp.Or(refs[tags+name], refs[tags+version], refs[tags+"v"+version]); commit != "" || !strings.Contains(name, ".") {
		return commit
	}
	var last string
	for ref := range refs {
		prefix, ok := strings.CutSuffix(ref, version)
		if prefix = strings.TrimSuffix(prefix, "v"); ok && strings.HasPrefix(prefix, tags) && strings.ContainsAny(prefix[len(prefix)-1:], "/@-_") {
			last = max(last, ref)
		}
	}
	return refs[last]
}

// namesTag reports whether the target of a push is a tag and no branch.
func (c checkout) namesTag(name string, listings []listing) bool {
	if _, isBranch := having(listings, heads+name); isBranch || name == "" || c.refs[heads+name] != "" {
		return false
	}
	_, isTag := having(listings, tags+name)
	return isTag || findTag(c.refs, name) != ""
}
