package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// maxOutput bounds what is kept of one command's output.
const maxOutput = 64 << 20

// An Error is a git command's failure.
type Error struct {
	Command string // the subcommand
	Exit    int
	Stderr  string
}

// Error gives git's own first complaint.
func (e *Error) Error() string {
	first, _, _ := strings.Cut(strings.TrimSpace(e.Stderr), "\n")
	return fmt.Sprintf("git %s: %s", e.Command, cmp.Or(strings.TrimPrefix(first, "fatal: "), fmt.Sprint("exit ", e.Exit)))
}

// ExitCode returns the status of the command that gave err, or -1 if err is no [*Error].
func ExitCode(err error) int {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Exit
	}
	return -1
}

// A Call is one run of git.
type Call struct {
	// Args start with the subcommand. Paths are literal and relative to the root. Put them after "--", and pass an
	// untrusted revision through [Repo.Resolve] first.
	Args  []string
	Stdin io.Reader
	// Env adds to the environment. An inherited GIT_INDEX_FILE is dropped like the other variables that redirect git,
	// so a pre-commit hook that means the commit's own index passes it here.
	Env []string
}

// Run runs a subcommand at the root and returns its output without the final newline. See [Call.Args].
func (r *Repo) Run(ctx context.Context, args ...string) (string, error) {
	out, err := r.Output(ctx, Call{Args: args})
	return strings.TrimSuffix(string(out), "\n"), err
}

// List is [Repo.Run] for a subcommand that is given -z: it returns the NUL-terminated items.
func (r *Repo) List(ctx context.Context, args ...string) ([]string, error) {
	out, err := r.Output(ctx, Call{Args: args})
	return strings.FieldsFunc(string(out), func(c rune) bool { return c == 0 }), err
}

// Output makes a call at the root and returns its exact output, even beside an [*Error].
// The process and its children end with the context. No transport is allowed: see [Remote.Refs].
//
// Programs are disarmed by the settings of r, and a new worktree can have others. So add one with --no-checkout,
// then [Find] it and fill it with "reset --hard".
func (r *Repo) Output(ctx context.Context, call Call) ([]byte, error) {
	options, err := r.disarm(ctx, call.Args[0])
	if err != nil {
		return nil, err
	}
	call.Args = slices.Concat(call.Args[:1], safeFlags(call.Args[0]), call.Args[1:])
	call.Env = append([]string{"GIT_ALLOW_PROTOCOL=none", "GIT_WORK_TREE=" + r.Root}, call.Env...)
	return run(ctx, r.Root, options, call)
}

func run(ctx context.Context, dir string, settings []string, call Call) ([]byte, error) {
	var args []string
	for _, s := range settings {
		args = append(args, "-c", s)
	}
	cmd := exec.CommandContext(ctx, "git", append(args, call.Args...)...)
	var stdout, stderr cappedBuffer
	cmd.Dir, cmd.Env = dir, append(environment(), call.Env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = call.Stdin, &stdout, &stderr
	cmd.WaitDelay = time.Second // a shared ssh connection outlives git, and holds its pipes
	detach(cmd)
	err := cmd.Run()
	_, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, fmt.Errorf("git %s: %w", call.Args[0], ctx.Err())
	case stdout.full:
		return nil, fmt.Errorf("git %s: more than %d MB of output", call.Args[0], maxOutput>>20)
	case errors.Is(err, exec.ErrWaitDelay):
		err = nil
	case exited:
		return stdout.kept.Bytes(), &Error{call.Args[0], cmd.ProcessState.ExitCode(), stderr.kept.String()}
	}
	return stdout.kept.Bytes(), err
}

// environment keeps the user's own settings for git, and drops those that point it at another repository or change
// what its arguments mean.
func environment() []string {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, ours := strings.CutPrefix(strings.ToUpper(entry), "GIT_")
		return ours && !slices.ContainsFunc(
			[]string{"CONFIG_", "SSH", "SSL_", "PROXY_", "HTTP_", "EXEC_PATH=", "AUTHOR_", "COMMITTER_"},
			func(kept string) bool { return strings.HasPrefix(name, kept) })
	})
	return append(env, "LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_NO_REPLACE_OBJECTS=1",
		"GIT_LITERAL_PATHSPECS=1", "GIT_EDITOR=:", "GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=",
		"SSH_ASKPASS_REQUIRE=never", "GCM_INTERACTIVE=never")
}

type cappedBuffer struct {
	kept bytes.Buffer
	full bool
}

func (b *cappedBuffer) Write(p []byte) (int, error) {
	if b.full = b.kept.Len()+len(p) > maxOutput; b.full {
		return 0, io.ErrShortWrite
	}
	return b.kept.Write(p)
}
