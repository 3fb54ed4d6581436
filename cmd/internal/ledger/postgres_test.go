//go:build e2e && unix

package ledger

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"
)

// A postgres is a real server that a test owns.
type postgres struct {
	dir, port string
	owner     *syscall.Credential // it refuses to run as root
	server    *exec.Cmd
	databases int
}

func newPostgres(t *testing.T) *postgres {
	dir, err := os.MkdirTemp("", "verify-postgres") //nolint:usetesting // its owner couldn't enter t.TempDir's parent
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	p := &postgres{dir: dir, port: strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)}
	listener.Close()
	if os.Geteuid() == 0 {
		nobody, err := user.Lookup("nobody")
		must(t, err)
		id, _ := strconv.Atoi(nobody.Uid)
		must(t, os.Chown(dir, id, id))
		p.owner = &syscall.Credential{Uid: uint32(id), Gid: uint32(id)}
	}
	if out, err := p.command(t, "initdb", "--username=test", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync").CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, out)
	}
	t.Cleanup(func() { p.kill(t) })
	p.start(t)
	return p
}

func (p *postgres) command(t *testing.T, name string, args ...string) *exec.Cmd {
	installed, _ := filepath.Glob("/usr/lib/postgresql/*/bin/" + name)
	if len(installed) == 0 {
		t.Fatal("PostgreSQL is not installed: run .ci/install.d/postgres.sh")
	}
	cmd := exec.Command(installed[len(installed)-1], append(args, "-D", p.dir)...)
	cmd.Dir, cmd.SysProcAttr = p.dir, &syscall.SysProcAttr{Credential: p.owner}
	return cmd
}

// start tries again for as long as the last server's children hold its shared memory.
func (p *postgres) start(t *testing.T) {
	eventually(t, "the server to start", func() bool {
		p.server = p.command(t, "postgres", "-p", p.port, "-h", "127.0.0.1", "-k", "", "-N", "200")
		log, err := p.server.StderrPipe()
		must(t, err)
		must(t, p.server.Start())
		for lines := bufio.NewScanner(log); lines.Scan(); {
			if strings.Contains(lines.Text(), "ready to accept connections") {
				go io.Copy(io.Discard, log) //nolint:errcheck // it only keeps the pipe from filling
				return true
			}
		}
		_ = p.server.Wait() // it gave up
		return false
	})
}

// kill ends the server and its children at a stroke, as a power cut would.
func (p *postgres) kill(t *testing.T) {
	if p.server.ProcessState != nil {
		return
	}
	must(t, p.server.Process.Signal(syscall.SIGSTOP)) // so that it starts no more
	children, _ := exec.Command("pgrep", "-P", strconv.Itoa(p.server.Process.Pid)).Output()
	for child := range strings.FieldsSeq(string(children)) {
		pid, _ := strconv.Atoi(child)
		_ = syscall.Kill(pid, syscall.SIGKILL) // it may have ended
	}
	must(t, p.server.Process.Kill())
	_ = p.server.Wait()
}

// use points the test at a new database.
func (p *postgres) use(t *testing.T) {
	url := "postgres://test:hunter2@127.0.0.1:" + p.port + "/"
	conn, err := pgx.Connect(t.Context(), url+"postgres")
	must(t, err)
	defer conn.Close(t.Context())
	p.databases++
	_, err = conn.Exec(t.Context(), fmt.Sprint("CREATE DATABASE ledger", p.databases))
	must(t, err)
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	t.Setenv("VERIFY_LEDGER", fmt.Sprint(url, "ledger", p.databases))
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for", what)
		}
	}
}

func TestE2EPostgres(t *testing.T) {
	p := newPostgres(t)
	for name, test := range storeTests {
		t.Run(name, func(t *testing.T) {
			p.use(t)
			test(t)
		})
	}
}

func TestE2EPostgresKilledUnderFortyWriters(t *testing.T) {
	const each = 15
	p := newPostgres(t)
	p.use(t)
	l := mustOpen(t)
	var writers errgroup.Group
	for i := range 40 {
		cmd := writer(t, i, each)
		cmd.Env = append(os.Environ(), "XDG_STATE_HOME="+t.TempDir()) // a machine of its own
		writers.Go(cmd.Run)
	}
	for _, goal := range []int{50, 250} {
		var stored int
		eventually(t, "records", func() bool {
			return l.db.QueryRow(`SELECT count(*) FROM records`).Scan(&stored) == nil && stored >= goal
		})
		p.kill(t)
		t.Logf("killed at %d records of %d", stored, 40*each)
		p.start(t)
	}
	must(t, writers.Wait())
	wantStored(t, 40*each)
}

func TestE2EPostgresCourierOutlastsAnOutage(t *testing.T) {
	p := newPostgres(t)
	p.use(t)
	l := mustOpen(t)
	p.kill(t)
	must(t, Spool(stop()))
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	if err := Deliver(ctx); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("want an error without the password, got %v", err)
	}
	p.start(t)
	dir, _ := l.address.spool()
	eventually(t, "the courier", func() bool { left, _ := os.ReadDir(dir); return len(left) == 0 })
	wantStored(t, 1)
}
