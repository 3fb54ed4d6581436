// Package gittest makes real repositories for tests, apart from the user's own git settings.
package gittest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A Repo is a checkout in a temporary folder. Its methods end the test on any error.
type Repo struct {
	Dir string
	// Now, unless it is zero, dates the files, commits and reflog entries that are made.
	Now time.Time

	t testing.TB
}

// New returns an empty repository on main. It sets the test's environment so that any git, the one that the code
// under test runs included, has an identity and no other settings. So the test can't be parallel.
func New(t testing.TB) *Repo {
	t.Helper()
	top, err := filepath.EvalSymlinks(t.TempDir())
	r := &Repo{Dir: filepath.Join(top, "shop"), t: t}
	r.must(err)
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "GIT_") {
			t.Setenv(name, "") // so that it is restored
			r.must(os.Unsetenv(name))
		}
	}
	config := filepath.Join(top, "gitconfig")
	r.must(os.WriteFile(config, []byte("[user]\nname = Dev\nemail = dev@example.com\n[maintenance]\nauto = false\n"), 0o600))
	t.Setenv("GIT_CONFIG_GLOBAL", config)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("CI", "") // the work is done here, wherever the tests run
	t.Setenv("GITHUB_BASE_REF", "")
	r.must(os.Mkdir(r.Dir, 0o755))
	r.Git("init", "-q", "-b", "main", "--template=")
	return r
}

// At returns a handle on another folder, such as a worktree or a clone, given relative to r.
func (r *Repo) At(dir string) *Repo { return &Repo{Dir: r.Path(dir), Now: r.Now, t: r.t} }

// Path returns the absolute form of a slash-separated path in the checkout.
func (r *Repo) Path(name string) string { return filepath.Join(r.Dir, filepath.FromSlash(name)) }

// Git runs git in the checkout and returns its trimmed output.
func (r *Repo) Git(args ...string) string {
	r.t.Helper()
	cmd := exec.Command("git", args...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = r.Dir, &stderr
	if !r.Now.IsZero() {
		date := r.Now.Format(time.RFC3339)
		cmd.Env = append(os.Environ(), "GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date)
	}
	out, err := cmd.Output()
	if err != nil {
		r.t.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return strings.TrimSpace(string(out))
}

// Write writes a file, making its folders.
func (r *Repo) Write(name, text string) {
	r.t.Helper()
	path := r.Path(name)
	r.must(os.MkdirAll(filepath.Dir(path), 0o755))
	r.must(os.WriteFile(path, []byte(text), 0o644))
	r.must(os.Chtimes(path, r.Now, r.Now))
}

// Commit commits everything and returns the new SHA.
func (r *Repo) Commit(message string) string {
	r.t.Helper()
	r.Git("add", "-A")
	r.Git("commit", "-q", "--allow-empty", "-m", message)
	return r.Git("rev-parse", "HEAD")
}

// AddRemote makes a bare repository beside the checkout, pushes main to it as the default branch, and returns it.
func (r *Repo) AddRemote(name string) *Repo {
	r.t.Helper()
	remote := r.At("../" + name + ".git")
	r.Git("init", "-q", "--bare", "-b", "main", "--template=", remote.Dir)
	r.Git("remote", "add", name, remote.Dir)
	r.Git("push", "-q", "-u", name, "main")
	r.Git("remote", "set-head", name, "main")
	return remote
}

func (r *Repo) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}
