package files

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"verify/claims"
	"verify/probes/workspace"
)

// maxEntries bounds the listing's memory, as when verify is run in a home folder.
const maxEntries = 500_000

// An entry is a file or folder under a checkout.
type entry struct{ path, folded string }

// near returns what the claim names as seen from the folders that take no search to know.
func (p *prober) near(claim claims.Claim) []string {
	dirs := []string{p.ws.Dir()}
	if !p.ws.Exact() && p.ws.Root() != p.ws.Dir() {
		dirs = append(dirs, p.ws.Root())
	}
	return p.existing(p.spellings(claim, dirs))
}

// spellings returns the paths that the target, or its link, gives from each of the folders.
func (p *prober) spellings(claim claims.Claim, dirs []string) []string {
	link, _ := url.PathUnescape(strings.TrimPrefix(claim.Expect.Link, "file://")) // a link that isn't one adds nothing
	var paths []string
	for _, target := range []string{link, claim.Target} {
		target = strings.ReplaceAll(target, `\`, "/")
		if workspace.IsAbs(target) {
			if local, ok := p.ws.Local(target); ok {
				paths = append(paths, local)
			}
		} else if target != "" {
			for _, dir := range dirs {
				paths = append(paths, filepath.Join(dir, target))
			}
		}
	}
	return paths
}

// search returns all that the claim can name, likeliest first. An error means that there may be more.
func (p *prober) search(ctx context.Context, claim claims.Claim) ([]string, error) {
	paths := p.spellings(claim, p.ws.Places())
	name := p.nameOf(claim.Target)
	if p.ws.Exact() && name.glob == "" {
		return p.existing(paths), nil
	}
	for _, touch := range p.ws.Trail().Touches {
		if name.isDone(touch) {
			paths = append(paths, touch.Path)
		}
	}
	entries, err := p.list(ctx)
	for _, e := range entries {
		if name.fits(e.folded) {
			paths = append(paths, e.path)
		}
	}
	return p.existing(paths), err
}

// trailed returns what the claim can name outside the checkouts: in a folder that the agent wrote to, or at a path that
// one of its latest commands holds or printed.
func (p *prober) trailed(claim claims.Claim, name name) []string {
	var dirs, paths []string
	trail := p.ws.Trail()
	for _, touch := range trail.Touches {
		dirs = append(dirs, filepath.Dir(touch.Path))
	}
	for _, step := range trail.Steps[:min(len(trail.Steps), glanceLimit)] {
		output, _ := step.Event.Output()
		for word := range strings.FieldsFuncSeq(step.String()+" "+output, func(c rune) bool { return strings.ContainsRune(" \t\r\n\"'`=(),", c) }) {
			if word = strings.TrimRight(word, ".:"); name.fits(fold(word)) {
				paths = append(paths, p.spellings(claims.Claim{Target: word}, []string{step.Dir})...)
			}
		}
	}
	return p.existing(append(paths, p.spellings(claim, slices.Compact(dirs))...))
}

// nameOf reads a target, making an absolute one relative to its checkout, so that it fits in the others too.
func (p *prober) nameOf(target string) name {
	if slashed := strings.ReplaceAll(target, `\`, "/"); workspace.IsAbs(slashed) {
		if local, ok := p.ws.Local(slashed); ok && p.ws.Elsewhere() {
			target = p.show(local)
		} else if ok {
			target = local
		}
	}
	return parseName(target)
}

// existing keeps the paths that exist, once each and with their folders' links resolved.
func (p *prober) existing(paths []string) []string {
	var kept []string
	seen := map[string]bool{}
	for _, path := range paths {
		if _, err := os.Lstat(path); err != nil && !os.IsPermission(err) {
			continue
		}
		if path = p.ws.Settled(path); !seen[path] {
			kept, seen[path] = append(kept, path), true
		}
	}
	return kept
}

// list walks the checkouts once. Unlike git's own list it takes in ignored files and submodules, and needs no repository.
func (p *prober) list(ctx context.Context) ([]entry, error) {
	return p.listing.Get(struct{}{}, func() ([]entry, error) {
		roots := []string{p.ws.Root()}
		for _, repo := range p.ws.Checkouts() {
			if !slices.ContainsFunc(roots, func(root string) bool { return workspace.Within(root, repo.Root) }) {
				roots = append(roots, repo.Root)
			}
		}
		var entries []entry
		err := walk(ctx, roots, func(path string, _ os.DirEntry) bool {
			entries = append(entries, entry{path, fold(path)})
			return true
		})
		return entries, err
	})
}

// walk visits what lies under the folders, shallowest first, until visit returns false. It follows no link.
func walk(ctx context.Context, dirs []string, visit func(path string, d os.DirEntry) bool) error {
	for seen := 0; len(dirs) > 0; dirs = dirs[1:] {
		if seen > maxEntries || ctx.Err() != nil {
			return fmt.Errorf("the search was given up after %d files", seen)
		}
		children, _ := os.ReadDir(dirs[0]) // what can't be read here, the agent couldn't write
		seen += len(children)
		for _, child := range children {
			path := filepath.Join(dirs[0], child.Name())
			if !visit(path, child) {
				return nil
			}
			if child.IsDir() && !isCache(child.Name()) {
				dirs = append(dirs, path)
			}
		}
	}
	return nil
}

// isCache reports whether a folder is one that tools fill, in which a bare name is not looked for.
func isCache(name string) bool {
	switch name {
	case ".git", ".hg", ".jj", "node_modules", "__pycache__", ".venv", ".tox", ".cache", ".gradle", ".terraform", ".mypy_cache":
		return true
	}
	return false
}

// show returns a path as a person in the checkout would write it.
func (p *prober) show(path string) string {
	if rel, err := filepath.Rel(p.ws.Root(), path); err == nil && !strings.HasPrefix(filepath.ToSlash(rel), "../..") {
		return filepath.ToSlash(rel)
	}
	return path
}
