package ledger

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"verify/probes/git"
)

// Stamp starts a record for work in dir, with its time, project, commit and task (VERIFY_TASK).
// It starts no process, unless git keeps the refs in a reftable.
func Stamp(source Source, dir string) *Record {
	r := &Record{Time: time.Now(), Source: source, Task: os.Getenv("VERIFY_TASK")}
	repo, err := git.Find(dir)
	if err != nil {
		dir, _ = filepath.Abs(dir)
		r.Project = dir
		return r
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	head, _ := repo.Head(ctx) // a record without its commit is better than none
	r.Project, r.Commit = projectOf(repo), head.Commit
	return r
}

// Project names the project that dir belongs to: its remote's owner/repo, which is the same on every machine,
// or else the folder of its main checkout.
func Project(dir string) string { return Stamp("", dir).Project }

// Sign returns a signature by the person at work in dir: their address in git, or else their login name.
func Sign(ctx context.Context, dir, note string) Signature {
	var email string
	if repo, err := git.Find(dir); err == nil {
		email, _ = repo.Run(ctx, "config", "user.email") // it fails if there is none
	}
	return Signature{cmp.Or(email, os.Getenv("USER"), os.Getenv("USERNAME"), "unknown"), time.Now(), note}
}

func projectOf(repo *git.Repo) string {
	// The last two parts are those that a host's SSH and HTTPS addresses share.
	parts := strings.Split(strings.ToLower(git.ParseRemote("", remoteURL(repo)).Repo), "/")
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "_git" })
	name := strings.Join(parts[max(0, len(parts)-2):], "/")
	return cmp.Or(name, strings.TrimSuffix(repo.Common, string(filepath.Separator)+".git"))
}

// remoteURL returns the address of origin, else of the first remote, as `git clone` and `git remote` write them.
func remoteURL(repo *git.Repo) (first string) {
	path := filepath.Join(repo.Common, "config")
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > 16<<20 {
		return ""
	}
	config, _ := os.ReadFile(path) // unreadable, it names no remote
	var section string
	for line := range strings.Lines(string(config)) {
		name, value, _ := strings.Cut(line, "=")
		name, value = strings.TrimSpace(name), strings.Trim(value, "\" \t\r\n")
		switch {
		case strings.HasPrefix(name, "["):
			section = name
		case name == "url" && section == `[remote "origin"]`:
			return value
		case name == "url" && strings.HasPrefix(section, "[remote "):
			first = cmp.Or(first, value)
		}
	}
	return first
}
