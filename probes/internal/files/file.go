package files

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"verify/probes/git"
	"verify/probes/workspace"
)

// A file is a file or folder that a claim may mean.
type file struct {
	fs.FileInfo // of what it points at, if it is a link
	path        string
	modified    time.Time
}

// stat looks at a path. A link stands for its target, unless the link itself is the newer.
func (p *prober) stat(path string) (file, error) {
	link, err := os.Lstat(path)
	if err == nil && link.Mode()&fs.ModeSymlink == 0 {
		return file{link, path, link.ModTime()}, nil
	}
	target, statErr := os.Stat(path)
	if err = cmp.Or(err, statErr); err != nil {
		return file{}, errors.Unwrap(err) // without the path, which the report shows anyway
	}
	if link.ModTime().After(target.ModTime()) && !link.ModTime().Before(p.ws.Began()) {
		return file{target, path, link.ModTime()}, nil
	}
	return file{target, workspace.Real(path), target.ModTime()}, nil
}

// lacksContent reports whether the file is empty, and not of a kind that is meant to be.
func (f file) lacksContent() bool {
	switch filepath.Base(f.path) {
	case "__init__.py", "py.typed", ".gitkeep", ".keep", ".nojekyll":
		return false
	}
	if f.IsDir() {
		children, err := os.ReadDir(f.path)
		return err == nil && len(children) == 0
	}
	if f.Size() == 0 || f.Size() > 8 {
		return f.Size() == 0
	}
	content, err := os.ReadFile(f.path) // an echo of nothing leaves a newline
	return err == nil && len(bytes.TrimSpace(content)) == 0
}

// latest returns the newest time of the file, or of a folder and all that it holds.
func (f file) latest(ctx context.Context) (time.Time, error) {
	latest := f.modified
	if !f.IsDir() {
		return latest, nil
	}
	err := walk(ctx, []string{f.path}, func(_ string, d os.DirEntry) bool {
		if info, err := d.Info(); err == nil && !isCache(d.Name()) && info.ModTime().After(latest) {
			latest = info.ModTime()
		}
		return true
	})
	return latest, err
}

// tracking returns the checkout that a path lies in, or nil, and git's name for the path.
func (p *prober) tracking(path string) (repo *git.Repo, rel string) {
	if repo = p.ws.RepoOf(filepath.Dir(path)); repo == nil || workspace.Within(repo.Common, path) {
		return nil, ""
	}
	rel, err := filepath.Rel(repo.Root, path)
	if err != nil || !filepath.IsLocal(rel) {
		return nil, ""
	}
	return repo, filepath.ToSlash(rel)
}
