package checks

import (
	"context"

	"verify/cmd/internal/policy"
	"verify/cmd/internal/tree"
	"verify/probes/git"
)

// Distrust says how the protected paths among files differ from the trusted ones, or nothing if they don't.
// Those are the pinned versions, or under any other policy the ones in the commit base.
func Distrust(ctx context.Context, repo *git.Repo, p *policy.Policy, files tree.Files, base string) (string, error) {
	if len(p.Protect) == 0 {
		return "", nil
	}
	var trusted tree.Files
	version := "pinned"
	switch {
	case p.Pin != nil:
		trusted = p.Pin.Protected
	case base == "":
		return "there is no base to compare the protected paths with (name one with --base)", nil
	default:
		all, err := tree.Of(ctx, repo, base)
		if err != nil {
			return "", err
		}
		trusted, version = all.Matching(p.Protect.Match), "base"
	}
	if altered := files.Matching(p.Protect.Match).Changed(trusted); len(altered) > 0 {
		return "protected and not as in the " + version + " version: " + Some(altered), nil
	}
	return "", nil
}
