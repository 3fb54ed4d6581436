package git

import (
	"errors"
	"os/exec"
	"strconv"
	"syscall"
)

const createNoWindow = 0x08000000

// detach keeps the command from the user's console, so that it can't prompt, and ends it with all its children.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: createNoWindow}
	cmd.Cancel = func() error {
		if err := exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run(); err != nil {
			return errors.Join(err, cmd.Process.Kill())
		}
		return nil
	}
}
