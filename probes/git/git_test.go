package git

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"verify/probes/git/gittest"
)

func find(t *testing.T, dir string) *Repo {
	t.Helper()
	repo, err := Find(dir)
	if err != nil {
		t.Fatal(err)
	}
	return repo
}

func TestFindAndHeadStartNoProcess(t *testing.T) {
	main := gittest.New(t)
	main.Write("src/a", "a")
	sha := main.Commit("Start")
	main.Git("worktree", "add", "-q", "-b", "fix/a", "../linked")
	main.Git("worktree", "add", "-q", "--detach", "../detached")
	main.Git("pack-refs", "--all")
	main.Git("init", "-q", "-b", "new", "nested")
	t.Setenv("PATH", "")
	t.Setenv("GIT_DIR", main.Path("nested/.git"))
	for dir, want := range map[string]struct {
		root, common string
		head         Head
		siblings     int
	}{
		"src":           {".", ".git", Head{sha, "main"}, 2},
		"../linked/src": {"../linked", ".git", Head{sha, "fix/a"}, 2},
		"../detached":   {"../detached", ".git", Head{sha, ""}, 2},
		"nested":        {"nested", "nested/.git", Head{"", "new"}, 0},
	} {
		repo := find(t, main.Path(dir))
		head, err := repo.Head(t.Context())
		if repo.Root != main.Path(want.root) || repo.Common != main.Path(want.common) || head != want.head || len(repo.Siblings()) != want.siblings || err != nil {
			t.Errorf("%s: got %s, %s, %v, %d siblings, %v", dir, repo.Root, repo.Common, head, len(repo.Siblings()), err)
		}
	}
	if _, err := Find(main.Path("..")); !errors.Is(err, ErrNoRepo) {
		t.Errorf("outside a checkout: %v", err)
	}
}

func TestHeadFallsBackOnGit(t *testing.T) {
	r := gittest.New(t)
	sha := r.Commit("Start")
	r.Git("symbolic-ref", "refs/heads/alias", "refs/heads/main")
	r.Git("symbolic-ref", "HEAD", "refs/heads/alias")
	if head, err := find(t, r.Dir).Head(t.Context()); head != (Head{sha, "main"}) || err != nil {
		t.Errorf("got %v, %v", head, err)
	}
}

func TestHeadOfAReftable(t *testing.T) {
	r := gittest.New(t)
	if err := exec.Command("git", "init", "-q", "-b", "main", "--ref-format=reftable", r.Path("table")).Run(); err != nil {
		t.Skip("needs git 2.45")
	}
	sha := r.At("table").Commit("Start")
	if head, err := find(t, r.Path("table")).Head(t.Context()); head != (Head{sha, "main"}) || err != nil {
		t.Errorf("got %v, %v", head, err)
	}
}

func TestInheritedVariablesAndOptions(t *testing.T) {
	r := gittest.New(t)
	r.Write("a", "a")
	r.Commit("Start")
	t.Setenv("GIT_DIR", r.Path("absent"))
	t.Setenv("GIT_INDEX_FILE", r.Path("absent"))
	repo := find(t, r.Dir)
	if changes, err := repo.Status(t.Context(), "."); len(changes) > 0 || err != nil {
		t.Errorf("got %v, %v", changes, err)
	}
	for _, rev := range []string{"--all", "^HEAD", "", "a\x00", "absent", "HEAD:a"} {
		if sha, err := repo.Resolve(t.Context(), rev); !errors.Is(err, ErrNoCommit) {
			t.Errorf("%q: got %s, %v", rev, sha, err)
		}
	}
}

// trapped returns a checkout in which every program that git can be set to run makes the marker file.
func trapped(t *testing.T) (r *gittest.Repo, marker string) {
	r = gittest.New(t)
	r.Now = time.Now().Add(-time.Hour)
	r.Write(".gitattributes", "*.txt filter=trap diff=trap merge=trap\n")
	r.Write("a.txt", "1\n\n\n\n2\n")
	r.Write("touched.txt", "same\n")
	r.Git("init", "-q", "sub")
	sub := r.At("sub")
	sub.Write(".gitattributes", "* filter=inner\n")
	sub.Commit("Start")
	r.Commit("Start")
	r.AddRemote("origin")
	r.Git("switch", "-qc", "other")
	r.Write("a.txt", "one\n\n\n\n2\n")
	r.Commit("One")
	r.Git("switch", "-q", "main")
	r.Write("a.txt", "1\n\n\n\ntwo\n")
	r.Commit("Two")

	marker, trap := r.Path("../marker"), r.Path("../trap")
	for _, name := range []string{"../trap", ".git/hooks/post-index-change", ".git/hooks/post-checkout", ".git/hooks/post-merge", ".git/hooks/reference-transaction"} {
		r.Write(name, "#!/bin/sh\necho \"$0 $*\" >> '"+marker+"'\n")
		if err := os.Chmod(r.Path(name), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	for _, key := range []string{
		"core.fsmonitor", "core.sshCommand", "core.askPass", "core.editor", "core.pager", "core.alternateRefsCommand", "credential.helper",
		"filter.trap.clean", "filter.trap.smudge", "diff.trap.textconv", "diff.trap.command", "diff.external", "merge.trap.driver",
		"gpg.program", "remote.origin.uploadpack",
	} {
		r.Git("config", key, trap)
	}
	for _, key := range []string{"filter.trap.required", "commit.gpgSign", "log.showSignature"} {
		r.Git("config", key, "true")
	}
	r.Git("config", "protocol.ext.allow", "always")
	r.Git("config", "remote.helper.url", "ext::"+trap)
	sub.Git("config", "filter.inner.clean", trap)
	r.Now = time.Time{}
	r.Write("a.txt", "dirty\n")
	r.Write("touched.txt", "same\n")
	r.Write("sub/.gitattributes", "* filter=inner\n")
	return r, marker
}

func snapshot(t *testing.T, dir string) map[string]time.Time {
	times := map[string]time.Time{}
	err := filepath.WalkDir(dir, func(path string, d fs.DirEntry, _ error) error {
		info, err := d.Info()
		if err == nil {
			times[path] = info.ModTime()
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return times
}

func TestNothingConfiguredRuns(t *testing.T) {
	r, marker := trapped(t)
	repo, ctx, before := find(t, r.Dir), t.Context(), snapshot(t, r.Dir)
	run := func(repo *Repo, commands ...[]string) {
		for _, args := range commands {
			if _, err := repo.Run(ctx, args...); err != nil {
				t.Errorf("%v: %v", args, err)
			}
		}
	}
	run(repo, []string{"status"}, []string{"diff"}, []string{"diff", "HEAD~"}, []string{"show"}, []string{"log", "-p"}, []string{"ls-files", "-m"})
	remotes, err := repo.Remotes(ctx)
	if len(remotes) != 2 || err != nil {
		t.Fatal(remotes, err)
	}
	if refs, err := remotes[0].Refs(ctx); refs["refs/heads/main"] == "" {
		t.Errorf("origin: %v, %v", refs, err)
	}
	if _, err := remotes[1].Refs(ctx); err == nil {
		t.Error("a helper was asked")
	}
	t.Setenv("TMPDIR", t.TempDir())
	if _, err := remotes[0].Borrow(ctx, repo, []string{"refs/heads/main"}); err != nil {
		t.Error(err)
	}
	if !maps.Equal(before, snapshot(t, r.Dir)) {
		t.Error("a query changed the checkout")
	}

	run(repo, []string{"worktree", "add", "--detach", "--no-checkout", "../trial"})
	run(find(t, r.Path("../trial")), []string{"reset", "--hard"}, []string{"merge", "other"})
	if merged, err := os.ReadFile(r.Path("../trial/a.txt")); string(merged) != "one\n\n\n\ntwo\n" {
		t.Errorf("merged to %q, %v", merged, err)
	}
	if ran, err := os.ReadFile(marker); err == nil {
		t.Fatalf("ran:\n%s", ran)
	}
	r.Git("status")
	if _, err := os.Stat(marker); err != nil {
		t.Error("plain git doesn't spring the traps either")
	}
}

func TestFilterThatCannotBeDisarmed(t *testing.T) {
	r := gittest.New(t)
	r.Git("config", "filter.a=b.clean", "cat")
	if _, err := find(t, r.Dir).Status(t.Context(), "."); err == nil {
		t.Error("git was run")
	}
}

func TestParseRemote(t *testing.T) {
	for address, want := range map[string]struct {
		host, repo string
		askable    bool
	}{
		"https://me:secret@GitHub.com/acme/shop.git/": {"github.com", "acme/shop", true},
		"https://git.example:8443/a/b/c":              {"git.example:8443", "a/b/c", true},
		"git@github.com:acme/shop.git":                {"github.com", "acme/shop", true},
		"ssh://git@ssh.example:443/acme/shop":         {"ssh.example", "acme/shop", true},
		"http://10.0.0.7/shop":                        {"10.0.0.7", "shop", true},
		"file:///srv/shop.git":                        {"", "", true},
		"ext::sh -c true":                             {},
		"helper://host/shop":                          {},
		"-oProxyCommand=true:shop":                    {"-oproxycommand=true", "shop", false},
		"http://169.254.169.254/shop":                 {"169.254.169.254", "shop", false},
		"http://[::ffff:169.254.169.254]/shop":        {"[::ffff:169.254.169.254]", "shop", false},
		"http://0xa9fea9fe/shop":                      {"0xa9fea9fe", "shop", false},
		"http://metadata.google.internal./shop":       {"metadata.google.internal.", "shop", false},
	} {
		if got := ParseRemote("origin", address); got.Host != want.host || got.Repo != want.repo || got.askable() != want.askable {
			t.Errorf("%s: got %q, %q, %t", address, got.Host, got.Repo, got.askable())
		}
	}
}

// serve makes a handler the checkout's origin.
func serve(t *testing.T, r *gittest.Repo, handler http.HandlerFunc) Remote {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	t.Setenv("no_proxy", "*")
	r.Git("config", "remote.origin.url", server.URL+"/origin.git")
	remotes, err := find(t, r.Dir).Remotes(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return remotes[0]
}

func TestRemoteThatWantsCredentials(t *testing.T) {
	r := gittest.New(t)
	sha := r.Commit("Start")
	r.Git("tag", "-am", "One", "v1")
	bare := r.AddRemote("origin")
	r.Git("push", "-q", "--tags")
	bare.Git("update-server-info")
	remote := serve(t, r, func(w http.ResponseWriter, req *http.Request) {
		if req.Header.Get("Authorization") != "basic ci" {
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		http.FileServer(http.Dir(r.Path(".."))).ServeHTTP(w, req)
	})
	if _, err := remote.Refs(t.Context()); err == nil || errors.Is(err, ErrOffline) {
		t.Errorf("without the header: %v", err)
	}
	r.Git("config", "http.http://"+remote.Host+"/.extraheader", "AUTHORIZATION: basic ci")
	if refs, err := remote.Refs(t.Context()); !maps.Equal(refs, map[string]string{"refs/heads/main": sha, "refs/tags/v1": sha}) {
		t.Errorf("with it: %v, %v", refs, err)
	}
}

func TestCancellingEndsGitsChildren(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	hungUp := make(chan struct{})
	remote := serve(t, gittest.New(t), func(_ http.ResponseWriter, req *http.Request) {
		cancel()
		<-req.Context().Done() // the connection is held by git's child
		close(hungUp)
	})
	if _, err := remote.Refs(ctx); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	<-hungUp
}
