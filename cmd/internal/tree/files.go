// Package tree tells versions of a project's files apart, and makes clean checkouts of them.
package tree

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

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
