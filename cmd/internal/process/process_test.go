//go:build unix

package process

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// TestMain lets a command run this program as a probe of its network.
func TestMain(m *testing.M) {
	if outside := os.Getenv("PROBE_OUTSIDE"); outside != "" {
		_, outsideErr := net.Dial("tcp", outside)
		own, ownErr := net.Listen("tcp", "127.0.0.1:0")
		if ownErr == nil {
			_, ownErr = net.Dial("tcp", own.Addr().String())
		}
		fmt.Printf("outside=%t loopback=%t proxy=%s", outsideErr == nil, ownErr == nil, os.Getenv("HTTPS_PROXY"))
		return
	}
	os.Exit(m.Run())
}

func run(t *testing.T, c Command) (string, error) {
	t.Helper()
	var out Tail
	c.Env, c.Stdout, c.Stderr = append(c.Env, "PATH="+os.Getenv("PATH")), &out, &out
	if c.Timeout == 0 {
		c.Timeout = time.Minute
	}
	err := c.Run(t.Context())
	return out.String(), err
}

func TestStatus(t *testing.T) {
	for script, want := range map[string]error{"true": nil, "exit 3": ExitError(3), "sh -c 'kill -9 $$'; exit": ExitError(137), "no-such-program": ExitError(127)} {
		if _, err := run(t, Command{Script: script}); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", script, err, want)
		}
	}
}

func TestNothingOutlivesACommand(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can end a daemon")
	}
	const daemon = `(setsid sh -c 'trap "" TERM; sleep 300 & echo $! > pid; wait' &); until [ -s pid ]; do sleep 0.01; done`
	for name, c := range map[string]Command{
		"exit":    {Script: daemon},
		"timeout": {Script: daemon + "; sleep 300", Timeout: 3 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			c.Dir = t.TempDir()
			if _, err := run(t, c); (err != nil) != (name == "timeout") {
				t.Fatalf("error: %v", err)
			}
			text, _ := os.ReadFile(filepath.Join(c.Dir, "pid"))
			pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
			if err != nil {
				t.Fatal(err)
			}
			if syscall.Kill(pid, 0) == nil {
				t.Errorf("process %d lives on", pid)
			}
		})
	}
}

func TestOffline(t *testing.T) {
	server, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	self, _ := os.Executable()
	c := Command{Script: `"$SELF"`, Env: []string{"SELF=" + self, "PROBE_OUTSIDE=" + server.Addr().String()}}
	if got, err := run(t, c); got != "outside=true loopback=true proxy=" {
		t.Errorf("online: %q, %v", got, err)
	}
	want := "outside=false loopback=true proxy="
	if !hasNamespace() {
		want = "outside=true loopback=true proxy=http://127.0.0.1:1"
	}
	c.Offline = true
	if got, err := run(t, c); got != want {
		t.Errorf("offline %s: %q, %v", Isolation(), got, err)
	}
	t.Log(Isolation())
	if exec.Command("unshare", "--map-root-user", "--net", "ip", "link", "set", "lo", "up").Run() == nil && !hasNamespace() {
		t.Error("this system allows a namespace, and none was used")
	}
}

func TestTailKeepsTheEnd(t *testing.T) {
	var tail Tail
	for i := range 100_000 {
		fmt.Fprintln(&tail, "line", i)
	}
	if got := tail.String(); len(got) > tailSize || !strings.HasSuffix(got, "line 99998\nline 99999") || cap(tail.data) > 4*tailSize {
		t.Errorf("kept %d bytes in %d", len(got), cap(tail.data))
	}
}
