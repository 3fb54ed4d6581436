package files

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/internal/wording"
	"verify/probes/workspace"
)

// rebuilt settles whether an artifact is newer than the start of the work and than its sources.
func (p *prober) rebuilt(ctx context.Context, f file) finding.Finding {
	built, err := f.latest(ctx)
	switch {
	case p.ws.Elsewhere():
		if found := p.changed(ctx, f, claims.Rebuilt); found.Status != finding.Failed {
			return found
		}
		return finding.Unknownf("is the same as in the base, as a rebuild may leave it")
	case !p.isFresh(built) && p.isOutput(f.path):
		return p.untouched(f, built, err)
	case !p.isFresh(built):
		// Generators and package managers leave a file alone if it would come out the same.
		return p.changed(ctx, f, claims.Written)
	}
	if repo, _ := p.tracking(f.path); repo != nil && repo.MayHaveWritten(built) {
		if found := p.changed(ctx, f, claims.Rebuilt); found.Status != finding.Verified {
			return finding.Unknownf("is the same as in the base, and its time may be the checkout's")
		}
	}
	for _, source := range p.sourcesAfter(ctx, built) {
		if p.feeds(source, f.path) {
			return finding.Failedf("built %s, but %s was changed after that", workspace.Ago(built), p.show(source))
		}
	}
	return finding.Verifiedf("built %s", workspace.Ago(built))
}

// sourcesAfter lists the files that the agent changed after a time. With a transcript a newer time alone is
// not enough, since formatters and commit hooks rewrite files too.
func (p *prober) sourcesAfter(ctx context.Context, built time.Time) []string {
	built = built.Add(time.Second) // a watcher and a coarse clock can put the two in either order
	var paths []string
	for _, touch := range p.ws.Trail().Touches {
		if !touch.Failed && touch.Time.After(built) {
			paths = append(paths, touch.Path)
		}
	}
	if repo := p.ws.Repo(); repo != nil && p.ws.Session() == nil {
		changes, _ := p.uncommitted(ctx, repo, ".") // without git there is just less to hold against it
		for _, change := range changes {
			paths = append(paths, filepath.Join(repo.Root, change.Path))
		}
		if !repo.MovedSince(built) {
			committed, _ := p.committed(ctx, repo, anyChange)
			for _, rel := range committed {
				paths = append(paths, filepath.Join(repo.Root, rel))
			}
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.ModTime().After(built)
	})
}

// feeds reports whether an artifact is plainly made from a source: it is the source's namesake, or it is the
// build output of the source's project and the source is program code of a language that compiles to it.
func (p *prober) feeds(source, artifact string) bool {
	from := "/" + fold(p.show(source))
	ext := strings.TrimPrefix(path.Ext(from), ".")
	if source == artifact || p.isOutput(source) || !slices.Contains(strings.Fields(sourcesOf(artifact)), ext) ||
		wording.Mentions(from, "test", "spec.", "/spec/", "stories.", "config.", "setup.", "/doc", "/example", "/script", "/tool", "/e2e/", "/bench", "/.") {
		return false
	}
	if project(source) != project(artifact) {
		return false
	}
	if stem(source) == stem(artifact) && filepath.Ext(source) != filepath.Ext(artifact) {
		return true
	}
	// In Go, each folder of cmd is a program of its own.
	if _, program, ok := strings.Cut(from, "/cmd/"); ok && !strings.HasPrefix(program, fold(stem(artifact))+"/") {
		return false
	}
	// One project often holds both a server and the bundle for its browsers.
	return p.isOutput(artifact) && (!wording.Mentions(from, "server", "backend") || wording.Mentions(p.show(artifact), "server", "backend", "bin/"))
}

// sourcesOf returns the extensions of the languages that an artifact can be built from.
func sourcesOf(artifact string) string {
	const script, native = "js jsx mjs cjs ts tsx vue svelte ", "go rs c cc cpp h hpp zig swift "
	switch filepath.Ext(artifact) {
	case ".js", ".mjs", ".cjs", ".map", ".vsix":
		return script
	case ".css":
		return "css scss sass less"
	case ".exe", ".so", ".dylib", ".dll", ".a", ".wasm":
		return native + "cs"
	case ".jar", ".war", ".aar":
		return "java kt scala"
	case ".apk", ".aab", ".ipa":
		return script + "java kt dart swift"
	case ".whl":
		return "py"
	case ".pdf":
		return "tex typ"
	case ".go", ".py":
		return "proto"
	case "":
		if info, err := os.Stat(artifact); err == nil && info.IsDir() {
			return script
		}
		return native
	}
	return ""
}

// isOutput reports whether a path is where, or named as, builds put their results.
func (p *prober) isOutput(name string) bool {
	return wording.Mentions("/"+p.show(name)+"/", "/dist/", "/build/", "/out/", "/bin/", "/target/", "/.next/", ".min.", "bundle.")
}

func stem(name string) string {
	stem, _, _ := strings.Cut(filepath.Base(name), ".")
	return stem
}

// project returns the nearest folder above a path that holds a manifest, or nothing.
func project(name string) string {
	for dir := filepath.Dir(name); dir != name; name, dir = dir, filepath.Dir(dir) {
		for _, manifest := range []string{"package.json", "go.mod", "Cargo.toml", "pyproject.toml", "pom.xml", "build.gradle", "build.gradle.kts", ".git"} {
			if _, err := os.Lstat(filepath.Join(dir, manifest)); err == nil {
				return dir
			}
		}
	}
	return ""
}
