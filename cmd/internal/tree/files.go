// Package tree tells versions of a project's files apart, and makes clean checkouts of them.
package tree

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"verify/probes/git"
)

// Files is one version of a project: for each slash-separated path, git's mode and object, as in "100644 8f31a2…".
type Files map[string]string

const (
	plainMode      = "100644 "
	executableMode = "100755 "
	linkMode       = "120000 "
	submoduleMode  = "160000 "
)

// Of returns the files of a commit or tree. The empty name stands for no files.
func Of(ctx context.Context, repo *git.Repo, object string) (Files, error) {
	if object == "" {
		return Files{}, nil
	}
	rows, err := repo.List(ctx, "ls-tree", "-r", "-z", object)
	files := make(Files, len(rows))
	for _, row := range rows { // MODE TYPE OBJECT\tPATH
		about, path, _ := strings.Cut(row, "\t")
		files[path] = about[:len(plainMode)] + about[strings.LastIndexByte(about, ' ')+1:]
	}
	return files, err
}

// Work returns the files of the work tree that git doesn't ignore, as they are now. It writes nothing.
func Work(ctx context.Context, repo *git.Repo) (Files, error) {
	rows, err := repo.List(ctx, "ls-files", "-z", "-v", "--stage", "--cached", "--modified", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	files, doubtful := make(Files, len(rows)), map[string]bool{}
	for _, row := range rows { // "? PATH", or "TAG MODE OBJECT STAGE\tPATH"
		tag, path := row[0], strings.TrimSuffix(row[2:], "/")
		if tag != '?' {
			var about string
			about, path, _ = strings.Cut(path, "\t")
			files[path] = about[:len(about)-2]
		}
		// Only H is git's word that the file is unchanged. It doesn't look at one that it was told to assume so or skip.
		sparse := tag == 'S' && !exists(filepath.Join(repo.Root, path))
		if tag != 'H' && !sparse || strings.HasPrefix(files[path], submoduleMode) {
			doubtful[path] = true
		}
	}
	return files, files.reread(ctx, repo, slices.Collect(maps.Keys(doubtful)))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// reread replaces what the index says of paths by what is on disk.
func (f Files) reread(ctx context.Context, repo *git.Repo, paths []string) error {
	var regular []string
	for _, path := range paths {
		full := filepath.Join(repo.Root, path)
		info, err := os.Lstat(full)
		switch {
		case err == nil && info.Mode().IsRegular():
			regular, f[path] = append(regular, path), plainMode
			if info.Mode()&0o100 != 0 {
				f[path] = executableMode
			}
		case err == nil && info.Mode()&fs.ModeSymlink != 0:
			target, _ := os.Readlink(full) // gone since: it differs all the same
			object, err := repo.Output(ctx, git.Call{Args: []string{"hash-object", "--stdin"}, Stdin: strings.NewReader(target)})
			if err != nil {
				return err
			}
			f[path] = linkMode + strings.TrimSpace(string(object))
		case err == nil && inner(repo, path) != nil:
			if err := f.addInner(ctx, inner(repo, path), path); err != nil {
				return err
			}
		case !strings.HasPrefix(f[path], submoduleMode): // a submodule needn't be checked out
			delete(f, path)
		}
	}
	return f.addObjects(ctx, repo, regular)
}

// addObjects lets git hash the files, so that line endings count as they would in a commit.
func (f Files) addObjects(ctx context.Context, repo *git.Repo, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	var quoted strings.Builder
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	for _, path := range paths {
		fmt.Fprintf(&quoted, "\"%s\"\n", escape.Replace(path))
	}
	out, err := repo.Output(ctx, git.Call{Args: []string{"hash-object", "--stdin-paths"}, Stdin: strings.NewReader(quoted.String())})
	for i, object := range strings.Fields(string(out)) {
		f[paths[i]] += object
	}
	return err
}

// inner returns the submodule or nested repository that is checked out at path, or nil.
func inner(repo *git.Repo, path string) *git.Repo {
	full := filepath.Join(repo.Root, path)
	if found, err := git.Find(full); err == nil && found.Root == full {
		return found
	}
	return nil
}

// addInner records an inner repository as its commit, and the files in it that differ from that.
func (f Files) addInner(ctx context.Context, repo *git.Repo, at string) error {
	head, err := repo.Head(ctx)
	if err != nil {
		return err
	}
	committed, err := Of(ctx, repo, head.Commit)
	if err != nil {
		return err
	}
	work, err := Work(ctx, repo)
	f[at] = submoduleMode + head.Commit
	for _, path := range work.Changed(committed) {
		f[at+"/"+path] = work[path] + " uncommitted"
	}
	return err
}

// Changed returns the paths that were added, removed or altered since an older version, in order.
func (f Files) Changed(older Files) []string {
	var paths []string
	for path, entry := range f {
		if older[path] != entry {
			paths = append(paths, path)
		}
	}
	for path := range older {
		if _, kept := f[path]; !kept {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// Matching returns the files whose paths match.
func (f Files) Matching(match func(path string) bool) Files {
	kept := Files{}
	for path, entry := range f {
		if match(path) {
			kept[path] = entry
		}
	}
	return kept
}

// Object returns git's name for the content of a file.
func (f Files) Object(path string) string {
	_, object, _ := strings.Cut(f[path], " ")
	return object
}

// Digest identifies the version.
func (f Files) Digest() string {
	sum := sha256.New()
	for _, path := range slices.Sorted(maps.Keys(f)) {
		fmt.Fprint(sum, path, "\x00", f[path], "\x00")
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// Watch returns a function that reports whether the files below root have gone unwritten since.
// It goes by their times, so it also sees a change that was undone.
func (f Files) Watch(root string) (untouched func() bool) {
	type stamp struct{ time, size int64 }
	paths := slices.Sorted(maps.Keys(f))
	look := func() []stamp {
		const share = 1000
		stamps := make([]stamp, len(paths))
		var group sync.WaitGroup
		for start := 0; start < len(paths); start += share {
			group.Go(func() {
				for i := start; i < min(start+share, len(paths)); i++ {
					if info, err := os.Lstat(filepath.Join(root, paths[i])); err == nil && !info.IsDir() {
						stamps[i] = stamp{info.ModTime().UnixNano(), info.Size()}
					}
				}
			})
		}
		group.Wait()
		return stamps
	}
	before := look()
	return func() bool { return slices.Equal(before, look()) }
}
