package tree

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"verify/cmd/internal/textfile"
	"verify/probes/git"
)

// A Checkout is a temporary repository that borrows another's objects and nothing else: none of its settings, hooks,
// attributes, replacements or uncommitted files. The other repository is never written to.
type Checkout struct {
	*git.Repo
	temp string
}

// CheckOut makes a checkout whose HEAD is commit and whose files are those of tree. Call [Checkout.Remove] when done.
func CheckOut(ctx context.Context, from *git.Repo, commit, tree string) (*Checkout, error) {
	temp, err := os.MkdirTemp("", "verify-")
	if err != nil {
		return nil, err
	}
	// It keeps the project's folder name, which some tools go by.
	repo, err := fill(ctx, from, filepath.Join(temp, filepath.Base(from.Root)), commit, tree)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("making a clean checkout: %w", err), RemoveAll(temp))
	}
	return &Checkout{repo, temp}, nil
}

func fill(ctx context.Context, from *git.Repo, dir, commit, tree string) (*git.Repo, error) {
	repo, err := borrow(ctx, from, dir, commit, len(tree))
	if err != nil {
		return nil, err
	}
	_, err = repo.Run(ctx, "read-tree", "--reset", "-u", tree)
	return repo, err
}

// borrow makes a repository in dir that can see from's commits, branches and tags.
func borrow(ctx context.Context, from *git.Repo, dir, head string, nameLength int) (*git.Repo, error) {
	refs, err := from.Run(ctx, "for-each-ref", "--format=%(objectname) %(refname)", "refs/heads", "refs/remotes", "refs/tags")
	if err != nil {
		return nil, err
	}
	hash, gitDir := "sha1", filepath.Join(dir, ".git")
	if nameLength == 64 {
		hash = "sha256"
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	if _, err := from.Output(ctx, git.Call{
		Args: []string{"init", "--quiet", "--template="},
		Env:  []string{"GIT_DIR=" + gitDir, "GIT_WORK_TREE=" + dir, "GIT_DEFAULT_HASH=" + hash, "GIT_DEFAULT_REF_FORMAT=files"},
	}); err != nil {
		return nil, err
	}
	config, err := os.ReadFile(filepath.Join(gitDir, "config"))
	shallow, _ := os.ReadFile(filepath.Join(from.Common, "shallow")) // only a shallow clone has one
	for name, text := range map[string]string{
		"objects/info/alternates": filepath.ToSlash(filepath.Join(from.Common, "objects")),
		"config":                  string(config) + "[checkout]\n\tworkers = 0", // one for each core
		"HEAD":                    head,
		"packed-refs":             refs,
		"shallow":                 strings.TrimSpace(string(shallow)),
	} {
		if text != "" {
			err = errors.Join(err, os.WriteFile(filepath.Join(gitDir, name), []byte(text+"\n"), 0o600))
		}
	}
	if err != nil {
		return nil, err
	}
	return git.Find(dir)
}

// AddSubmodules fills in those submodules among files that are checked out in from. It fetches nothing.
func (c *Checkout) AddSubmodules(ctx context.Context, from *git.Repo, files Files) error {
	for path, entry := range files {
		commit, ok := strings.CutPrefix(entry, submoduleMode)
		if !ok {
			continue
		}
		source := inner(from, path)
		if source == nil {
			continue
		}
		repo, err := fill(ctx, source, filepath.Join(c.Root, path), commit, commit)
		if err != nil {
			return fmt.Errorf("submodule %s: %w", path, err)
		}
		theirs, err := Of(ctx, repo, commit)
		if err := errors.Join(err, (&Checkout{Repo: repo}).AddSubmodules(ctx, source, theirs)); err != nil {
			return err
		}
	}
	return nil
}

// Lacks names something among files that only a fetch could put in the checkout, or nothing.
func (c *Checkout) Lacks(files Files) string {
	for path, entry := range files {
		if strings.HasPrefix(entry, submoduleMode) && inner(c.Repo, path) == nil {
			return "the submodule " + path
		}
	}
	if attributes, _ := textfile.Read(filepath.Join(c.Root, ".gitattributes")); strings.Contains(string(attributes), "filter=lfs") {
		return "the files in Git LFS"
	}
	return ""
}

// Merge merges a commit into HEAD, and returns the paths that conflict, if any do.
func (c *Checkout) Merge(ctx context.Context, commit string) (conflicts []string, err error) {
	_, err = c.Output(ctx, git.Call{
		Args: []string{"merge", "--quiet", "--ff", "--no-edit", commit},
		Env:  []string{"GIT_AUTHOR_NAME=verify", "GIT_AUTHOR_EMAIL=verify@localhost", "GIT_COMMITTER_NAME=verify", "GIT_COMMITTER_EMAIL=verify@localhost"},
	})
	if git.ExitCode(err) == 1 {
		if conflicts, _ = c.List(ctx, "diff", "--name-only", "--diff-filter=U", "-z"); len(conflicts) > 0 {
			return conflicts, nil
		}
	}
	return nil, err
}

// Remove deletes the checkout.
func (c *Checkout) Remove() error { return RemoveAll(c.temp) }

// RemoveLater leaves the deleting to a process that outlives this one. It fails where there is no sh.
func (c *Checkout) RemoveLater() error {
	return exec.Command("/bin/sh", "-c", `trap '' HUP INT TERM; rm -rf "$0" || { chmod -R u+rwx "$0"; rm -rf "$0"; }`, c.temp).Start()
}

// RemoveAll deletes a folder even if it holds read-only ones, as Go's module cache does.
func RemoveAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // the second try reports what stays
		}
		return nil
	})
	return os.RemoveAll(dir)
}
