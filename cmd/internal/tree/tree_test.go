//go:build unix

package tree

import (
	"errors"
	"maps"
	"math/rand"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"verify/probes/git"
	"verify/probes/git/gittest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Whatever is done to a work tree, Work gives what committing all of it would.
func TestWorkAgreesWithGit(t *testing.T) {
	r, random := gittest.New(t), rand.New(rand.NewSource(1))
	repo := must(git.Find(r.Dir))
	r.Write(".gitignore", "*.log\n")
	r.Write(".gitattributes", "*.txt text\n")
	if err := os.Symlink("a.txt", r.Path("link")); err != nil {
		t.Fatal(err)
	}
	if work := must(Work(t.Context(), repo)); r.Git("add", "link") != "" || work.Object("link") != r.Git("rev-parse", ":link") {
		t.Errorf("an untracked link is %q", work["link"])
	}
	names := []string{"a.txt", "dir/b c", "dir/é\"\\", "new\nline", "-dash", "tab\there", "x.log"}
	for round := range 8 {
		for range 4 {
			switch name := names[random.Intn(len(names))]; random.Intn(5) {
			case 0:
				os.Remove(r.Path(name))
			case 1:
				_ = os.Chmod(r.Path(name), 0o755) // it may not exist
			case 2:
				r.Git("add", "-A")
			default:
				r.Write(name, strings.Repeat("line\r\n", random.Intn(9)))
			}
		}
		work := must(Work(t.Context(), repo))
		r.Git("add", "-A")
		if want := must(Of(t.Context(), repo, r.Git("write-tree"))); !maps.Equal(work, want) {
			t.Fatalf("round %d: got %q, want %q", round, work, want)
		}
	}
}

func TestSubmodule(t *testing.T) {
	lib, r := gittest.New(t), gittest.New(t)
	lib.Write("code", "one")
	lib.Commit("Start")
	r.Git("-c", "protocol.file.allow=always", "submodule", "add", lib.Dir, "lib")
	commit, repo := r.Commit("Start"), must(git.Find(r.Dir))
	committed := must(Of(t.Context(), repo, commit))
	r.Write("lib/code", "two")
	if got := must(Work(t.Context(), repo)).Changed(committed); !slices.Equal(got, []string{"lib/code"}) {
		t.Errorf("changed: %q", got)
	}
	checkout := must(CheckOut(t.Context(), repo, commit, commit))
	defer checkout.Remove() //nolint:errcheck // TestCheckOut covers it
	if err := checkout.AddSubmodules(t.Context(), repo, committed); err != nil {
		t.Fatal(err)
	}
	if got := must(os.ReadFile(checkout.Root + "/lib/code")); string(got) != "one" {
		t.Errorf("checked out %q", got)
	}
}

func TestCheckOut(t *testing.T) {
	for _, hash := range []string{"sha1", "sha256"} {
		t.Setenv("GIT_DEFAULT_HASH", hash)
		origin := gittest.New(t)
		origin.Git("init", "--object-format="+hash, "full")
		full := origin.At("full")
		for _, text := range []string{"one", "two"} {
			full.Write("dir/file", text)
			full.Commit(text)
		}
		full.Git("tag", "-am", "Release", "v1")
		origin.Git("clone", "--depth=1", "file://"+full.Dir, "shallow")
		repo := must(git.Find(origin.Path("shallow")))
		head := must(repo.Head(t.Context())).Commit

		checkout := must(CheckOut(t.Context(), repo, head, head))
		if got := must(checkout.Run(t.Context(), "log", "--format=%s")) + " " + must(checkout.Run(t.Context(), "describe", "--dirty")); got != "two v1" {
			t.Errorf("%s: git says %q there", hash, got)
		}
		if err := os.Chmod(checkout.Root+"/dir", 0o500); err != nil {
			t.Fatal(err)
		}
		if err := checkout.Remove(); err != nil || exists(checkout.temp) {
			t.Errorf("%s: not removed: %v", hash, err)
		}
	}
}

func TestRemoveLater(t *testing.T) {
	r := gittest.New(t)
	r.Write("dir/file", "text")
	commit := r.Commit("Start")
	checkout := must(CheckOut(t.Context(), must(git.Find(r.Dir)), commit, commit))
	if err := errors.Join(os.Chmod(checkout.Root+"/dir", 0o500), checkout.RemoveLater()); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); exists(checkout.temp); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the checkout is still there")
		}
	}
}
