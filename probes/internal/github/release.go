package github

import (
	"context"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	gh "github.com/google/go-github/v60/github"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/internal/wording"
	"verify/probes/workspace"
)

// Release settles a release claim.
func (p *Prober) Release(ctx context.Context, claim claims.Claim) finding.Finding {
	return p.settle(ctx, claim, func(r *repo) finding.Finding {
		releases, err := r.releases(ctx, claim.Target)
		i := slices.IndexFunc(releases, func(release *gh.RepositoryRelease) bool { return isRelease(release, claim.Target) })
		var found finding.Finding
		switch {
		case i >= 0:
			found = p.judgeRelease(releases[i], claim)
		case err != nil:
			return doubt(err)
		case claim.Expect.State == claims.Draft && (!r.seesAll || !r.GetPermissions()["push"]):
			return finding.Unknownf("only those who can push see a draft release").WithHint(signIn)
		default:
			found = finding.Failedf("no such release in %s", r.GetFullName())
		}
		if found.Status != finding.Failed {
			return found
		}
		// A workflow on the tag may yet publish the release or attach its files.
		sha := r.tagged(ctx, claim.Target)
		if sha != "" && r.judgeChecks(ctx, sha, claims.Claim{}).Status == finding.Pending {
			return finding.Pendingf("%s, but a workflow is still running on the tag", found.Reason)
		}
		if i < 0 && p.mayMeanOtherwise(claim, sha != "", len(releases) > 0) {
			return finding.Unknownf("%s has no such GitHub release, but it may have been released some other way", r.GetFullName()).
				WithHint("say where it was released")
		}
		return found
	})
}

// mayMeanOtherwise reports whether a release that GitHub lacks may be a package, a deployment or just a tag.
func (p *Prober) mayMeanOtherwise(claim claims.Claim, tagged, hasReleases bool) bool {
	trail := p.Work.Trail()
	ran := func(deeds string) bool {
		return slices.ContainsFunc(trail.Steps, func(step workspace.Step) bool {
			return step.Name() != "gh" && step.Name() != "git" && !step.Failed() && wording.Says(step.String(), deeds)
		})
	}
	switch {
	case claim.Expect.Link != "", len(claim.Expect.Assets) > 0, claim.Expect.State == claims.Draft, wording.Says(claim.Quote, "github"):
		return false
	case ran("deploy fastlane publish submit upload"), wording.Says(claim.Quote, "marketplace prod production staging store testflight"):
		return true
	case wording.Says(claim.Quote, "release releases"): // a tag alone is not "the release"
		return false
	case p.Work.Session() == nil:
		return tagged || !hasReleases
	}
	return tagged || trail.Resumed || len(trail.Calls) > 0 || ran("apply helm prod push release ship")
}

// releases returns the published release with exactly that tag, or else all of them: drafts are only in the list.
func (r *repo) releases(ctx context.Context, tag string) ([]*gh.RepositoryRelease, error) {
	if strings.Trim(tag, ".") != "" {
		release, _, err := r.api.Repositories.GetReleaseByTag(ctx, r.owner, r.name, url.PathEscape(tag))
		if err == nil && release.GetTagName() == "" {
			err = errNotGitHub
		}
		if err == nil {
			return []*gh.RepositoryRelease{release}, nil
		} else if !missing(err) {
			return nil, err
		}
	}
	// The list is newest first, so its first page holds any release that was just made.
	releases, _, err := r.api.Repositories.ListReleases(ctx, r.owner, r.name, &gh.ListOptions{PerPage: 30})
	return releases, err
}

// isRelease reports whether a message may call the release so: 1.2 is also v1.2.0, and in a monorepo cli@1.2.0.
func isRelease(release *gh.RepositoryRelease, called string) bool {
	if called == "" || strings.EqualFold(release.GetTagName(), called) || strings.EqualFold(release.GetName(), called) {
		return true
	}
	version := strings.TrimPrefix(strings.ToLower(called), "v")
	for _, ending := range []string{version, version + ".0", version + ".0.0"} {
		if rest, ok := strings.CutSuffix(strings.ToLower(release.GetTagName()), ending); ok {
			if rest = strings.TrimSuffix(rest, "v"); rest == "" || strings.ContainsAny(rest[len(rest)-1:], "@/-_") {
				return true
			}
		}
	}
	return false
}

func (p *Prober) judgeRelease(release *gh.RepositoryRelease, claim claims.Claim) finding.Finding {
	tag, wantDraft := fmt.Sprintf("%.60s", release.GetTagName()), claim.Expect.State == claims.Draft
	switch {
	case claim.Target == "" && p.isOld(release.GetPublishedAt()):
		return finding.Unknownf("the latest release, %s, was published %s", tag, workspace.Ago(release.GetPublishedAt().Time))
	case release.GetDraft() && !wantDraft && wording.Says(claim.Quote, "created prepared") && !wording.Says(claim.Quote, "published live out available"):
		return finding.Unknownf("%s exists, but only as a draft", tag)
	case release.GetDraft() && !wantDraft:
		return finding.Failedf("%s is only a draft", tag)
	case !release.GetDraft() && wantDraft:
		return finding.Failedf("%s is published, not a draft", tag)
	}
	for _, name := range claim.Expect.Assets {
		if !slices.ContainsFunc(release.Assets, func(asset *gh.ReleaseAsset) bool { return isAsset(asset, name) }) {
			return finding.Failedf("%s has no asset %s", tag, name)
		}
	}
	if wantDraft {
		return finding.Verifiedf("%s is a draft", tag)
	}
	return finding.Verifiedf("%s is published", tag)
}

// isAsset allows for a folder, a wildcard or a bare extension in called, and for GitHub's turning spaces into dots.
func isAsset(asset *gh.ReleaseAsset, called string) bool {
	pattern := strings.ReplaceAll(strings.ToLower(path.Base(called)), " ", ".")
	if strings.HasPrefix(pattern, ".") {
		pattern = "*" + pattern
	}
	matches, _ := doublestar.Match(pattern, strings.ToLower(asset.GetName()))
	return (matches || asset.GetLabel() == called) && asset.GetState() == "uploaded"
}

// tagged returns the commit of a tag, with or without its v, or "".
func (r *repo) tagged(ctx context.Context, tag string) string {
	bare := strings.TrimPrefix(tag, "v")
	for _, name := range []string{"v" + bare, bare} {
		if sha, err := r.resolve(ctx, name); err == nil && bare != "" {
			return sha
		}
	}
	return ""
}
