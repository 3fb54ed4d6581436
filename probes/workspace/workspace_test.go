package workspace_test

import (
	"slices"
	"testing"
	"time"

	"verify/probes/internal/story"
	"verify/probes/workspace"
)

func TestBegan(t *testing.T) {
	o := story.Play(t, "prompt Go.").Options()
	if got := workspace.New(o).Began(); o.Session.Start.Sub(got).Abs() > time.Second {
		t.Errorf("with a transcript: %v", got)
	}
	o.Since = time.Unix(1e9, 0)
	if got := workspace.New(o).Began(); !got.Equal(o.Since) {
		t.Errorf("with Since: %v", got)
	}
	if got := workspace.Ago(workspace.New(workspace.Options{}).Began()); got != "24h ago" {
		t.Errorf("by default: %v", got)
	}
}

func TestBase(t *testing.T) {
	s := story.Play(t, `
		unseen git switch -qc release; git commit -q --allow-empty -m Release; git push -q origin release
		unseen git switch -qc fix; git commit -q --allow-empty -m Fix`)
	for _, tt := range []struct{ flag, pr, want string }{{"", "", "main"}, {"", "release", "release"}, {"fix", "release", "fix"}, {"--all", "", ""}} {
		t.Setenv("GITHUB_BASE_REF", tt.pr)
		w := workspace.New(workspace.Options{Dir: s.Path("src"), Base: tt.flag})
		got, err := w.Base(t.Context(), w.Repo())
		if tt.want == "" && err == nil || tt.want != "" && got != s.Git("rev-parse", tt.want) {
			t.Errorf("%+v: got %s, %v", tt, got, err)
		}
	}
}

func TestPlaces(t *testing.T) {
	s := story.Play(t, `
		before git worktree add -q ../sibling; git init -q ../sdk
		edit ../sdk/lib/a.js
		run cd docs && ls`)
	got := workspace.New(s.Options()).Places()
	if want := []string{s.Dir, s.Path("docs"), s.Path("../sdk"), s.Path("../sibling")}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnotherMachine(t *testing.T) {
	s := story.Play(t, "prompt Go.")
	o := s.Options()
	if workspace.New(o).Elsewhere() {
		t.Error("the agent's own checkout is taken for another")
	}
	for dir, root := range map[string]string{
		"/home/nobody/work": "/home/nobody/work", "/home/nobody/work/src": "/home/nobody/work", `Q:\work\shop`: `Q:\work\shop`,
	} {
		o.Session.Dir = dir
		w := workspace.New(o)
		if got, ok := w.Local(root + "/src/cart.js"); !w.Elsewhere() || !ok || got != s.Path("src/cart.js") {
			t.Errorf("%s: got %s, %t", dir, got, ok)
		}
		if got, ok := w.Local(root + "-2/a.js"); ok {
			t.Errorf("%s: a path outside is mapped to %s", dir, got)
		}
	}
	s.Now = time.Now()
	s.Git("clone", "-q", ".", "../later")
	o.Dir, o.Session.Dir = s.Path("../later"), s.Path("../later")
	if !workspace.New(o).Elsewhere() {
		t.Error("a later clone in the same place is taken for the agent's")
	}
}

func TestOutsideARepository(t *testing.T) {
	dir := workspace.Real(t.TempDir())
	w := workspace.New(workspace.Options{Dir: dir})
	if w.Repo() != nil || w.Root() != dir || w.Remotes(t.Context()) != nil || w.Elsewhere() || !slices.Equal(w.Places(), []string{dir}) {
		t.Errorf("got %v, %s, %v", w.Repo(), w.Root(), w.Places())
	}
}
