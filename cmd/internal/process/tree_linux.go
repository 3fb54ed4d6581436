package process

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// On Linux a command runs under a copy of this program, started by one of these names. That supervisor adopts
// every orphan, so even a daemon that left its process group is ended, and so is everything if verify is killed.
const (
	supervisor        = "verify-supervisor"
	offlineSupervisor = "verify-supervisor-offline"

	cannotRun = 126 // as a shell reports it
)

func init() {
	if len(os.Args) == 2 && (os.Args[0] == supervisor || os.Args[0] == offlineSupervisor) {
		status, err := supervise(os.Args[1], os.Args[0] == offlineSupervisor)
		if err != nil {
			fmt.Fprintln(os.Stderr, "verify:", err)
			status = cannotRun
		}
		os.Exit(status)
	}
}

func shell(ctx context.Context, script string, offline bool) *exec.Cmd {
	if offline && hasNamespace() {
		return supervised(ctx, offlineSupervisor, script, *namespace())
	}
	return supervised(ctx, supervisor, script, syscall.SysProcAttr{})
}

func supervised(ctx context.Context, name, script string, attr syscall.SysProcAttr) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "/proc/self/exe", script)
	cmd.Args[0] = name
	attr.Setsid, attr.Pdeathsig = true, syscall.SIGTERM
	cmd.SysProcAttr = &attr
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	return cmd
}

func runTree(cmd *exec.Cmd) error {
	runtime.LockOSThread() // the death signal comes when the starting thread ends
	defer runtime.UnlockOSThread()
	return cmd.Run()
}

func hasNamespace() bool { return namespace() != nil }

// namespace returns a way to get a network namespace that works here, or nil. Only trying tells:
// containers refuse root, and AppArmor may grant a user namespace but no rights in it.
var namespace = sync.OnceValue(func() *syscall.SysProcAttr {
	self := func(id int) []syscall.SysProcIDMap {
		return []syscall.SysProcIDMap{{ContainerID: id, HostID: id, Size: 1}}
	}
	for _, attr := range []syscall.SysProcAttr{
		{Cloneflags: syscall.CLONE_NEWNET},
		{
			Cloneflags:  syscall.CLONE_NEWNET | syscall.CLONE_NEWUSER,
			UidMappings: self(os.Geteuid()), GidMappings: self(os.Getegid()),
			AmbientCaps: []uintptr{unix.CAP_NET_ADMIN},
		},
	} {
		if supervised(context.Background(), offlineSupervisor, "", attr).Run() == nil {
			return &attr
		}
	}
	return nil
})

// supervise runs script until it exits or SIGTERM arrives, and returns its status once no descendant is left.
func supervise(script string, offline bool) (int, error) {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	if offline {
		if err := raiseLoopback(); err != nil {
			return 0, fmt.Errorf("bringing loopback up: %w", err)
		}
	}
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // without it, the process group is still ended
	cmd := exec.Command("/bin/sh", "-c", script)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	endGroup := func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	context.AfterFunc(ctx, endGroup)
	defer endOrphans()
	defer endGroup()
	return reapUntil(cmd.Process.Pid)
}

// reapUntil waits for pid. It reaps orphans meanwhile, or a script that waits for its daemon to be gone would wait for ever.
func reapUntil(pid int) (int, error) {
	for {
		var status syscall.WaitStatus
		ended, err := syscall.Wait4(-1, &status, 0, nil)
		if ended == pid && status.Signaled() {
			return 128 + int(status.Signal()), nil
		} else if ended == pid || err != nil && !errors.Is(err, syscall.EINTR) {
			return status.ExitStatus(), err
		}
	}
}

// endOrphans kills this process's children, and then theirs as it inherits them.
func endOrphans() {
	for killed := true; killed; {
		killed = false
		lists, _ := filepath.Glob("/proc/self/task/*/children")
		for _, list := range lists {
			text, _ := os.ReadFile(list) // a thread that has ended has no children
			for child := range strings.FieldsSeq(string(text)) {
				if pid, err := strconv.Atoi(child); err == nil && syscall.Kill(pid, syscall.SIGKILL) == nil {
					_, _ = syscall.Wait4(pid, nil, 0, nil)
					killed = true
				}
			}
		}
	}
}

// raiseLoopback brings up a new namespace's only interface, and gives up the right to do so.
func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP | unix.IFF_LOOPBACK)
	if err := unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request); err != nil {
		return err
	}
	// Capabilities belong to a thread. During init this goroutine keeps its thread, which also starts the shell.
	return unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0)
}
