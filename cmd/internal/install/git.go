package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"verify/probes/git"
)

const (
	shebang    = "#!/bin/sh\n"
	commitCall = "verify gate --staged"
)

func commitLine() string { return posix(commitCall + " || exit") }

// PreCommitFile returns the script that git runs before a commit.
func PreCommitFile(ctx context.Context, repo *git.Repo) (string, error) {
	// Not through repo, which would override core.hooksPath. This command runs nothing that the checkout names.
	out, err := exec.CommandContext(ctx, "git", "-C", repo.Root, "rev-parse", "--git-path", "hooks").Output()
	if err != nil {
		return "", fmt.Errorf("git can't say where its hooks are: %w", err)
	}
	dir := filepath.FromSlash(strings.TrimRight(string(out), "\r\n"))
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(repo.Root, dir)
	}
	if strings.HasSuffix(filepath.ToSlash(dir), "/.husky/_") {
		dir = filepath.Dir(dir) // Husky rewrites that folder, and runs the scripts above it
	}
	return filepath.Join(dir, "pre-commit"), nil
}

// AddToGit returns the change that makes a pre-commit script run the gate.
// The line goes first, since a script that is already there may end in exit or exec.
func AddToGit(file string) (Change, error) {
	change, err := open(file, 0o755)
	if err != nil || callsGate(change.old) {
		return change, err
	}
	if change.old == "" {
		change.new = shebang + commitLine() + "\n"
		return change, nil
	}
	first, rest, _ := strings.Cut(change.old, "\n")
	switch {
	case !isRun(file):
		return change, untouched(file, errors.New("git skips this hook, as it is not executable; chmod +x or remove it"))
	case !strings.HasPrefix(first, "#!"):
		change.new = commitLine() + "\n" + change.old
	case slices.ContainsFunc(strings.Fields(first), isShell):
		change.new = first + "\n" + commitLine() + "\n" + rest
	default:
		return change, untouched(file, fmt.Errorf("it is no shell script; have it run `%s` yourself", commitCall))
	}
	return change, nil
}

// RemoveFromGit returns the change that undoes [AddToGit].
func RemoveFromGit(file string) (Change, error) {
	change, err := open(file, 0o755)
	change.new = strings.ReplaceAll(change.old, commitLine()+"\n", "")
	change.useless, change.marked = change.new == shebang, false
	return change, err
}

// InGit reports whether git runs the gate through a pre-commit script.
func InGit(file string) bool {
	change, err := open(file, 0)
	return err == nil && callsGate(change.old) && isRun(file)
}

func callsGate(script string) bool {
	return slices.ContainsFunc(strings.Split(script, "\n"), func(line string) bool {
		code, _, _ := strings.Cut(line, "#")
		return strings.Contains(code, commitCall)
	})
}

func isShell(word string) bool {
	return slices.Contains([]string{"sh", "bash", "dash", "ksh", "zsh"}, path.Base(word))
}

// isRun reports whether a hook's mode lets it run. Windows and Husky don't ask.
func isRun(file string) bool {
	info, err := os.Stat(file)
	return err == nil && (info.Mode()&0o100 != 0 || runtime.GOOS == "windows" || filepath.Base(filepath.Dir(file)) == ".husky")
}
