//go:build unix

package git

import (
	"os/exec"
	"syscall"
)

// detach gives the command a session of its own: it has no terminal to prompt on, and ends with all its children.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
