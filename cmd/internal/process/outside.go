package process

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"verify/probes/workspace"
)

// Outside runs one of the owner's commands, a judge or a notifier, and returns what it printed.
// It gets the caller's environment, since it needs credentials, but an empty folder and nothing that leads
// into the checkout at root, where the agent could have put a program of the same name.
func Outside(ctx context.Context, root, script string, input []byte, timeout time.Duration) (string, error) {
	if root != "" && strings.Contains(os.ExpandEnv(strings.ReplaceAll(script, "~/", "$HOME/")), root+string(filepath.Separator)) {
		return "", fmt.Errorf("it names a file in %s, which the agent can write", root)
	}
	dir, err := os.MkdirTemp("", "verify-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	var stdout, stderr Tail
	err = Command{
		Script: script, Dir: dir, Env: EnvironOutside(root), Timeout: timeout,
		Stdin: bytes.NewReader(input), Stdout: &stdout, Stderr: &stderr,
	}.Run(ctx)
	if said := stderr.String(); err != nil && said != "" {
		err = fmt.Errorf("%w: %s", err, said[strings.LastIndexByte(said, '\n')+1:])
	}
	return stdout.String(), err
}

// EnvironOutside returns the caller's environment without the ledger's address and all that leads into the checkout at root.
func EnvironOutside(root string) []string {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, value, _ := strings.Cut(entry, "=")
		// Claude Code won't start where CLAUDECODE says that it is running already.
		return name == "VERIFY_LEDGER" || name == "CLAUDECODE" || strings.HasPrefix(name, "GIT_") ||
			name == "PATH" || name != "HOME" && within(root, value)
	})
	return append(env, "PATH="+pathOutside(root))
}

// pathOutside returns PATH without its relative entries and those within root, such as node_modules/.bin.
func pathOutside(root string) string {
	dirs := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		return !filepath.IsAbs(dir) || within(root, dir)
	})
	return strings.Join(dirs, string(filepath.ListSeparator))
}

func within(root, path string) bool {
	return root != "" && filepath.IsAbs(path) && (workspace.Within(root, filepath.Clean(path)) || workspace.Within(root, workspace.Real(path)))
}
