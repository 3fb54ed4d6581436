package runs

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"verify/probes/internal/wording"
)

// root returns the folder whose source a run covers. Where the record has no folders, it guesses from a file.
func (r *run) root(file string) string {
	root := cmp.Or(r.Dir, r.step.Dir, ".")
	switch {
	case root == "." && path.IsAbs(file) && !strings.Contains(file, "/tmp/"):
		return path.Dir(path.Dir(file))
	case listed("build test tests", path.Base(root)):
		return path.Dir(root)
	}
	return root
}

// bearing tells how surely a run covers the file of a change.
func (t *timeline) bearing(r *run, c change) weight {
	root, lang := r.root(c.path), languageOf(c.path)
	if lang == 0 || !r.lang.mayShare(lang) || !inside(c.path, root) && !r.aims(c.path) {
		return harmless
	}
	file := strings.TrimPrefix(c.path, strings.TrimSuffix(root, "/")+"/")
	switch {
	case isTest(file) && t.sparesTest(c):
		return harmless
	case r.isWatching():
		return doubtful
	case r.aims(file), isTest(file) && len(t.scope) == 0 && r.printed(path.Base(file)):
		return decisive
	case isSideline(file), isTest(file) && t.want == tests && r.namesFiles():
		return harmless
	case len(r.targets) > 0 || len(t.scope) > 0:
		return min(t.ceiling(r, c, file), t.bearingOnPart(r, c.path, file))
	}
	return min(t.ceiling(r, c, file), t.bearingOnWhole(r, root, strings.Split(path.Dir(file), "/")))
}

// sparesTest reports whether the claim leaves out a changed test file: it is of a build, or of the existing tests alone.
func (t *timeline) sparesTest(c change) bool {
	return t.want&build != 0 || c.kind == written && t.says("existing") && !t.says("new")
}

// isWatching reports whether the run starts again by itself at every change.
func (r *run) isWatching() bool {
	return r.Has("--watch", "--watchAll") && (r.Background || !r.hasEnded())
}

// isSideline reports whether a file is of a kind that tests and builds commonly leave out.
func isSideline(file string) bool {
	const folders = "docs doc examples example scripts script tools demo demos samples benchmarks bench dist build out node_modules migrations"
	top, _, _ := strings.Cut(file, "/")
	return listed(folders, top) || isScratch(file) || strings.Contains("/"+file, "/.") || wording.Mentions(path.Base(file), ".config.", ".stories.") || listed("setup.py conf.py", file)
}

// isScratch reports whether a path's first name marks it as a throwaway.
func isScratch(file string) bool {
	top, _, _ := strings.Cut(file, "/")
	return anyListed("tmp temp debug scratch repro", words(top))
}

// ceiling returns the most that a change can weigh, given what isn't known of it or of the run.
func (t *timeline) ceiling(r *run, c change, file string) weight {
	switch {
	case r.Dir == "", r.lang == 0 && languageOf(t.lastSourceBefore(r)) != languageOf(file):
	case c.kind == written && !isTest(file) && !t.overwrites(r, c): // nothing may import it yet
	case t.want == tests && strings.HasSuffix(file, ".d.ts"):
	default:
		return decisive
	}
	return doubtful
}

// bearingOnWhole is bearing for a run of everything in root, given the folders below it that hold the file.
func (t *timeline) bearingOnWhole(r *run, root string, folders []string) weight {
	part := folders[0]
	if listed("packages apps crates services libs", part) && len(folders) > 1 {
		part += "/" + folders[1]
	}
	usual := listed(". src lib app test tests spec internal pkg cmd Sources Tests", part)
	beforeAllWork := t.lastSourceBefore(r) == "" && len(folders) == 1
	if usual || beforeAllWork || t.touchedBefore(r, path.Join(root, part)) || r.printed(path.Base(part)) {
		return decisive
	}
	return doubtful // perhaps a project of its own
}

// bearingOnPart is bearing for a run, or a claim, that is narrowed to a part of the project.
func (t *timeline) bearingOnPart(r *run, full, file string) weight {
	namesPart := slices.ContainsFunc(t.scope, func(word string) bool { return !listed(separateSuites, word) })
	switch {
	case t.inScope(file), t.touchedBefore(r, full) && (!namesPart || t.lastSourceBefore(r) == full):
		return decisive
	case len(t.scope) > 0 && len(r.targets) > 0 && !t.touchedBefore(r, full):
		return harmless
	}
	return doubtful
}

// aims reports whether one of the run's targets is the file, a folder above it, or the tests that are named for it.
func (r *run) aims(file string) bool {
	return slices.ContainsFunc(r.targets, func(target string) bool {
		target, _, _ = strings.Cut(target, "::")
		if strings.HasPrefix(target, "@") { // a workspace's package
			return strings.Contains(file, "/"+path.Base(target)+"/")
		}
		return inside(file, target) || !path.IsAbs(file) && strings.Contains(target, ".") && subject(target) == subject(file)
	})
}

func (r *run) namesFiles() bool {
	return slices.ContainsFunc(r.targets, func(target string) bool { return strings.Contains(target, "/") || languageOf(target) != 0 })
}

// subject returns what a source or test file is about: "cart" for cart.js, cart.test.js and test_cart.py.
func subject(file string) string {
	base := path.Base(file)
	parts := words(strings.TrimSuffix(base, path.Ext(base)))
	return strings.Join(slices.DeleteFunc(parts, func(word string) bool { return listed("test tests spec", word) }), " ")
}

func isTest(file string) bool { return anyListed("test tests spec specs e2e", words(file)) }

// touchedBefore reports whether a file, or one in a folder, was changed before a run.
func (t *timeline) touchedBefore(r *run, name string) bool {
	return slices.ContainsFunc(t.changes, func(c change) bool { return c.age > r.age && inside(c.path, name) })
}

// lastSourceBefore returns the source file that was changed last before a run, and so what the run was to test.
func (t *timeline) lastSourceBefore(r *run) string {
	for _, c := range t.changes {
		if c.age > r.age && languageOf(c.path) != 0 {
			return c.path
		}
	}
	return ""
}

// overwrites reports whether a file that was written whole is known to have been there for the run.
func (t *timeline) overwrites(r *run, c change) bool {
	before, _ := c.text()
	return c.existed || before != "" || t.touchedBefore(r, c.path) || r.printed(subject(c.path))
}
