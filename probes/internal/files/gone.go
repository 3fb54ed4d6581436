package files

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/internal/wording"
	"verify/probes/workspace"
)

// gone settles whether a file was deleted, leaving aside the successor that it was renamed to, if any.
// A name that fits several files holds if one of them was deleted.
func (p *prober) gone(ctx context.Context, claim claims.Claim, successor *file) finding.Finding {
	name := p.nameOf(claim.Target)
	left, searchErr := p.search(ctx, claim)
	left = slices.DeleteFunc(left, func(path string) bool {
		info, err := os.Stat(path)
		if err == nil && successor != nil && (os.SameFile(info, successor.FileInfo) || workspace.Within(successor.path, path)) {
			return true
		}
		return err == nil && info.IsDir() && isHollow(ctx, path)
	})
	if len(left) == 0 && searchErr == nil && !p.ws.Elsewhere() && !p.beyondSight(ctx, claim) {
		return finding.Verifiedf("is gone")
	}
	deleted, err := p.deletions(ctx, name)
	switch i := slices.IndexFunc(deleted, isAbsent); {
	case i >= 0 && (len(left) == 0 || name.glob == "" && !p.ws.Exact()):
		return finding.Verifiedf("%s is gone", p.show(deleted[i]))
	case err != nil:
		return finding.Unknownf("%v", err)
	case len(left) == 0:
		return finding.Unknownf("is not here, but nothing shows that it was")
	case p.ws.Exact():
		return finding.Failedf("%s is still there", p.show(left[0]))
	case i >= 0:
		return finding.Unknownf("%s is gone, but %s is still there", p.show(deleted[i]), p.show(left[0]))
	}
	return p.remains(ctx, claim, left[0], len(deleted) > 0)
}

// remains judges a file that is said to be deleted, and is there. wasDeleted tells whether anything shows a deletion.
func (p *prober) remains(ctx context.Context, claim claims.Claim, path string, wasDeleted bool) finding.Finding {
	repo, _ := p.tracking(path)
	unseen, untracked := p.unseenByGit(ctx, path), p.isUntracked(ctx, path)
	switch {
	case p.mayBeNamesake(claim.Target):
		return finding.Unknownf("is not at that path, but %s is still there", p.show(path))
	case (unseen || untracked) && wasDeleted && wording.Mentions(claim.Quote, "git", "track", "repo", "index", "version control", "commit"):
		return finding.Verifiedf("git no longer tracks it")
	case unseen && p.ws.Elsewhere():
		return finding.Unknownf("only the agent's machine could show it")
	case wasDeleted && p.mayBeBack(claim, path, untracked):
		return finding.Unknownf("was removed, from git or from the disk, and is there now")
	case unseen && p.mayBeRemade(path):
		return finding.Unknownf("is there, but may have been made anew")
	case repo != nil && !slices.Contains(p.ws.Visited(), repo) && !workspace.Within(p.ws.Root(), path):
		return finding.Unknownf("is not here, but is in the worktree %s", p.show(repo.Root))
	}
	return finding.Failedf("%s is still there", p.show(path))
}

// mayBeBack reports whether a path may have been deleted as claimed, and have come back. One that only left git's
// index never went, and nor did a folder that only lost some files.
func (p *prober) mayBeBack(claim claims.Claim, path string, untracked bool) bool {
	if untracked && !p.isFresh(workspace.Modified(path)) || wording.Mentions(claim.Quote, "disk") {
		return false
	}
	touch, _ := p.lastTouch(path)
	return !meansFolder(claim) || !touch.Removed || touch.Path == path
}

// mayBeRemade reports whether an ignored path may have been deleted and made anew, as caches and build output are.
func (p *prober) mayBeRemade(path string) bool {
	touch, _ := p.lastTouch(path)
	return !touch.ByTool && p.isFresh(workspace.Modified(path)) || touch.Removed && !touch.Failed && touch.Path == path
}

// meansFolder reports whether a claim's words are about a folder itself, rather than about some things in it.
func meansFolder(claim claims.Claim) bool {
	words := strings.ToLower(strings.Trim(strings.ReplaceAll(claim.Quote, "`", ""), ". "))
	return !wording.Mentions(words, " in ", " from ", " under ") && (wording.Mentions(words, "folder", "directory") || strings.HasSuffix(words, "/"))
}

// mayBeNamesake reports whether an untracked file may have been at the very path, and been removed unseen.
func (p *prober) mayBeNamesake(target string) bool {
	local, _ := p.ws.Local(target)
	unseen := p.ws.Session() == nil || p.ran(mayRemove)
	return unseen && parseName(target).glob == "" && isAbsent(local) && !isAbsent(filepath.Dir(local)) && p.wasStirred(local)
}

// deletions lists the paths that fit the name, and that git or the transcript shows were deleted.
func (p *prober) deletions(ctx context.Context, name name) ([]string, error) {
	paths, err := p.fromGit(ctx, name, deletion)
	if err != nil {
		return nil, err
	}
	for _, repo := range p.ws.Checkouts() {
		changes, err := p.uncommitted(ctx, repo, ".")
		if err != nil {
			return nil, err
		}
		for _, change := range changes {
			if path, ok := name.fitsOrHolds(filepath.Join(repo.Root, change.Path)); ok && strings.Contains(change.Code, "D") {
				paths = append(paths, path)
			}
		}
	}
	for _, touch := range p.ws.Trail().Touches {
		if !name.isDone(touch) || p.ws.Elsewhere() {
			continue
		}
		// "rm -f" of a wrong path succeeds too, but leaves the folder's time alone.
		if touch.Removed && p.wasStirred(touch.Path) || !touch.Removed && isAbsent(touch.Path) {
			paths = append(paths, touch.Path)
		}
	}
	return paths, nil
}

// wasStirred reports whether something was added to or taken from the folder that a path is, or was, in.
func (p *prober) wasStirred(path string) bool {
	return p.isFresh(workspace.Modified(filepath.Dir(path)))
}

func isAbsent(path string) bool {
	_, err := os.Lstat(path)
	return os.IsNotExist(err)
}

// isHollow reports whether a folder holds nothing but folders and caches, as git leaves one behind.
func isHollow(ctx context.Context, dir string) bool {
	hollow := !isCache(filepath.Base(dir))
	err := walk(ctx, []string{dir}, func(_ string, d os.DirEntry) bool {
		hollow = hollow && (d.IsDir() || d.Name() == ".DS_Store")
		return hollow
	})
	return hollow && err == nil
}
