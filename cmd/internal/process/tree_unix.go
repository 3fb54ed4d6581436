//go:build unix && !linux

package process

import (
	"context"
	"os/exec"
	"syscall"
)

func hasNamespace() bool { return false }

func shell(ctx context.Context, script string, _ bool) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", script)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd
}

// runTree ends the command's process group. A daemon that has left the group escapes.
func runTree(cmd *exec.Cmd) error {
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return err
	}
	defer func() { _ = cmd.Cancel() }() // fails if nothing is left
	return cmd.Wait()
}
