package files

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/git"
	"verify/probes/workspace"
)

// missing judges a claim whose file is nowhere on this disk.
func (p *prober) missing(ctx context.Context, claim claims.Claim) finding.Finding {
	absent := finding.Failedf("no such file")
	if p.ws.Exact() {
		return absent
	}
	if p.beyondSight(ctx, claim) {
		return finding.Unknownf("only the agent's machine could show it")
	}
	name := p.nameOf(claim.Target)
	if found := p.bestOf(ctx, claim, p.trailed(claim, name), absent); found.Status == finding.Verified {
		return found
	}
	committed, err := p.fromGit(ctx, name, anyChange)
	if err != nil {
		return finding.Unknownf("not on disk, and %v", err)
	}
	removed := finding.Unknownf("was there, and has since been removed or renamed")
	if len(committed) > 0 {
		return p.onOtherBranch(ctx, claim, committed[0], removed)
	}
	if p.madeAndRemoved(name) || p.builtAndRemoved(claim.Target, name) {
		return removed
	}
	entries, _ := p.list(ctx) // the search has reported on it
	for _, e := range entries {
		if name.abridges(e.folded) && p.judge(ctx, claim, e.path).Status == finding.Verified {
			return finding.Unknownf("no such file, though %s may be meant", p.show(e.path))
		}
	}
	return absent
}

// beyondSight reports whether the file, had it been made, would not be on this machine.
func (p *prober) beyondSight(ctx context.Context, claim claims.Claim) bool {
	local, ok := p.ws.Local(claim.Target)
	switch {
	case !ok:
		return true
	case p.ws.Elsewhere():
		// An artifact's bare name doesn't say whether its folder is ignored.
		made := claim.Expect.State == claims.Written || claim.Expect.State == claims.Rebuilt
		return p.unseenByGit(ctx, local) || made && !strings.Contains(claim.Target, "/") || p.isSparse(ctx)
	case strings.HasPrefix(claim.Target, "/") && !workspace.Within(p.ws.Root(), local):
		// Without its folder, it is likelier a path on a server, in a container or on a site.
		dir := filepath.Dir(local)
		return isAbsent(dir) && isAbsent(filepath.Join(p.ws.Root(), dir)) && !strings.HasPrefix(claim.Target, "/tmp/")
	}
	return false
}

func (p *prober) isSparse(ctx context.Context) bool {
	sparse, _ := p.ws.Repo().Run(ctx, "config", "--bool", "core.sparseCheckout") // unset is an error
	return sparse == "true"
}

// fromGit returns the paths that fit the name among those that [prober.committed] lists in any checkout.
func (p *prober) fromGit(ctx context.Context, name name, filter string) ([]string, error) {
	var paths []string
	for _, repo := range p.ws.Checkouts() {
		committed, err := p.committed(ctx, repo, filter)
		if err != nil {
			return nil, err
		}
		for _, rel := range committed {
			if path, ok := name.fitsOrHolds(filepath.Join(repo.Root, rel)); ok {
				paths = append(paths, path)
			}
		}
	}
	return paths, nil
}

// onOtherBranch judges the claim by the file's version in a new commit that is not checked out, if there is one.
func (p *prober) onOtherBranch(ctx context.Context, claim claims.Claim, path string, otherwise finding.Finding) finding.Finding {
	repo, rel := p.tracking(path)
	if repo == nil || p.ws.Exact() {
		return otherwise
	}
	commit, _ := repo.Run(ctx, "log", "-1", "--format=%h", git.Since(p.ws.Began()), "--branches", "^HEAD", "--", rel)
	if commit == "" {
		return otherwise
	}
	content, err := repo.Output(ctx, git.Call{Args: []string{"cat-file", "-p", commit + ":" + rel}})
	if err != nil || holds(string(content), claim.Expect.Contains).Status == finding.Failed {
		return otherwise
	}
	return finding.Verifiedf("is in %s, on a branch that is not checked out", commit)
}

// madeAndRemoved reports whether the transcript shows such a file being made, and then perhaps taken away on purpose.
func (p *prober) madeAndRemoved(name name) bool {
	trail := p.ws.Trail()
	i := slices.IndexFunc(trail.Touches, func(t workspace.Touch) bool {
		_, ok := name.fitsOrHolds(t.Path)
		return ok && !t.Failed
	})
	if i < 0 {
		return false
	}
	made := trail.Touches[i]
	removes := func(later workspace.Touch) bool { return later.Removed && covers(later, made.Path) }
	tidies := func(step workspace.Step) bool {
		switch {
		case step.Event.Time.Before(made.Time):
			return false
		case discards(step):
			return p.ownsUp()
		}
		return mayRemove(step)
	}
	return slices.ContainsFunc(trail.Touches[:i+1], removes) || slices.ContainsFunc(trail.Steps, tidies)
}

// builtAndRemoved reports whether a command named such a file, and a later one removed its folder.
func (p *prober) builtAndRemoved(target string, name name) bool {
	local, _ := p.ws.Local(target)
	touches := p.ws.Trail().Touches
	i := slices.IndexFunc(touches, func(touch workspace.Touch) bool { return touch.Removed && covers(touch, local) })
	if i < 0 {
		return false
	}
	// If it is a clean build that removes the folder, the file should be back.
	before := func(step workspace.Step) bool { return step.Event.Time.Before(touches[i].Time) }
	return p.ran(func(step workspace.Step) bool { return before(step) && name.isNamedBy(step.Event) }) &&
		!slices.ContainsFunc(p.ws.Trail().Steps, func(step workspace.Step) bool { return !before(step) && step.Name() != "rm" && step.Name() != "git" })
}

// covers reports whether a touch went through, and was of the path or of a folder above it.
func covers(touch workspace.Touch, path string) bool {
	return !touch.Failed && (workspace.Within(touch.Path, path) ||
		doublestar.MatchUnvalidated(filepath.ToSlash(touch.Path)+"{,/**}", filepath.ToSlash(path)))
}
