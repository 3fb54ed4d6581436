// Package process runs a policy's shell commands so that nothing they start outlives them.
package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

// marker is set for every command, and inherited by whatever that starts.
const marker = "VERIFY_INSIDE"

// Inside reports whether this process was started by one of verify's own checks, judges or notifiers.
// A hook must then do nothing, or a judge that is itself an agent would start the gate again.
func Inside() bool { return os.Getenv(marker) != "" }

// A Command is a script for the system's shell.
type Command struct {
	Script         string
	Dir            string
	Env            []string // the whole environment
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Timeout        time.Duration
	Offline        bool // cut the network as [Isolation] says, leaving loopback
}

// An ExitError is a command's status other than zero.
type ExitError int

func (e ExitError) Error() string { return fmt.Sprint("exit status ", int(e)) }

// NotStarted reports the statuses by which a shell says that it couldn't start a program.
func (e ExitError) NotStarted() bool { return e == 126 || e == 127 }

// Killed reports that something else ended the command, such as the system when memory ran out:
// by an unknown signal, or as a shell reports SIGKILL and SIGTERM. A crash is the command's own doing.
func (e ExitError) Killed() bool { return e == -1 || e == 128+9 || e == 128+15 }

// pipeGrace is how long a stray process may hold the command's output open.
const pipeGrace = 2 * time.Second

// Run runs the command, and then ends whatever it left running.
// Any error but an [ExitError] means that the command did not run to its end.
func (c Command) Run(ctx context.Context) error {
	ctx, cancel := context.WithTimeoutCause(ctx, c.Timeout, fmt.Errorf("not finished within %s", c.Timeout))
	defer cancel()
	cmd := shell(ctx, c.Script, c.Offline)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = c.Dir, c.Stdin, c.Stdout, c.Stderr, pipeGrace
	cmd.Env = append([]string{marker + "=1"}, c.Env...)
	if c.Offline && !hasNamespace() {
		cmd.Env = append(cmd.Env, deadProxies()...)
	}
	err := runTree(cmd)
	if err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return nil
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return ExitError(exit.ExitCode())
	}
	return err
}

// Isolation says how this system cuts an offline command's network.
func Isolation() string {
	if hasNamespace() {
		return "in a network namespace"
	}
	return "by dead proxies only"
}

// deadProxies stop only the programs that honour them.
func deadProxies() []string {
	const dead, local = "=http://127.0.0.1:1", "=localhost,127.0.0.1,::1"
	return []string{
		"HTTP_PROXY" + dead, "HTTPS_PROXY" + dead, "ALL_PROXY" + dead, "NO_PROXY" + local,
		"http_proxy" + dead, "https_proxy" + dead, "all_proxy" + dead, "no_proxy" + local,
		"NODE_USE_ENV_PROXY=1",
	}
}
