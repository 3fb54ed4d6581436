package ledger

import (
	"path/filepath"
	"testing"

	"verify/probes/git/gittest"
)

func TestProjectIsTheSameEverywhere(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("src/a.txt", "a")
	commit := repo.Commit("Start")
	repo.Git("worktree", "add", "-q", "../linked")
	t.Setenv("VERIFY_TASK", "SHOP-7")
	check := func(want string) {
		t.Helper()
		for _, dir := range []string{repo.Dir, repo.Path("src"), repo.At("../linked").Dir} {
			if r := Stamp(FromHook, dir); r.Project != want || r.Commit != commit || r.Task != "SHOP-7" {
				t.Errorf("%s: got %q at %q for %q, want %q", dir, r.Project, r.Commit, r.Task, want)
			}
		}
	}
	root, _ := filepath.EvalSymlinks(repo.Dir)
	check(root)
	repo.Git("remote", "add", "backup", "git@git.example:mirror/shop.git")
	check("mirror/shop")
	repo.Git("remote", "add", "origin", "x")
	for _, url := range []string{
		"git@git.example:acme/shop.git", "https://ci:p%23ss;word@git.example/Acme/Shop/", "ssh://git@git.example:7999/acme/shop",
		"https://git.example/scm/acme/shop.git", "https://git.example/org/acme/_git/shop",
	} {
		repo.Git("remote", "set-url", "origin", url)
		check("acme/shop")
	}
}
