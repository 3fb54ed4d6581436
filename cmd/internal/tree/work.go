package tree

import (
	"context"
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
