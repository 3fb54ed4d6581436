//go:build bench && unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// A rig times whole processes in a scratch home folder.
type rig struct {
	b                 *testing.B
	binary, home, dir string
}

// A contestant is a command line to time.
type contestant struct {
	argv    []string
	stdin   func() string
	prepare func()                   // runs untimed before each run
	right   func(stdout string) bool // a wrong answer ends the benchmark
}

func newRig(b *testing.B) *rig {
	binary, err := filepath.Abs("../../bin/verify")
	if err != nil {
		b.Fatal(err)
	}
	r := &rig{b: b, binary: binary, home: b.TempDir()}
	r.dir = r.home
	r.sh(`printf 'package main\nfunc main() {}\n' >floor.go`)
	if out, err := exec.Command("go", "build", "-o", r.floor().argv[0], filepath.Join(r.home, "floor.go")).CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	b.Setenv("VERIFY_LEDGER", filepath.Join(r.home, "ledger.db"))
	b.Setenv("XDG_STATE_HOME", filepath.Join(r.home, "state"))
	r.sh("git config --global user.name Dev && git config --global user.email dev@example.com && git config --global gc.auto 0")
	return r
}

// withRepo moves into an old, pushed repository of that many files, of which pkg0/file0.go has just been changed.
func (r *rig) withRepo(files int) *rig {
	r.dir = filepath.Join(r.home, "shop")
	old := time.Now().AddDate(-1, 0, 0)
	for i := range files {
		path := filepath.Join(r.dir, fmt.Sprint("pkg", i/100), fmt.Sprint("file", i, ".go"))
		_ = os.MkdirAll(filepath.Dir(path), 0o755) // the write reports it
		if err := os.WriteFile(path, fmt.Appendf(nil, "package pkg\n\nconst size%d = 1\n", i), 0o644); err != nil {
			r.b.Fatal(err)
		}
		_ = os.Chtimes(path, old, old)
	}
	r.sh(`export GIT_AUTHOR_DATE=2020-01-01T12:00:00Z GIT_COMMITTER_DATE=2020-01-01T12:00:00Z
		git init -q -b main . && git add -A && git commit -qm Start && git gc -q
		git init -q --bare -b main ../remote.git && git remote add origin ../remote.git && git push -qu origin main && git remote set-head origin main
		echo 'const rounded = true' >>pkg0/file0.go`)
	made := time.Now().Add(-2 * time.Hour) // a checkout that is seconds old has its files' times doubted
	for _, name := range []string{"refs", "index"} {
		_ = os.Chtimes(filepath.Join(r.dir, ".git", name), made, made)
	}
	return r
}

func (r *rig) program(argv ...string) contestant { return contestant{argv: argv} }
func (r *rig) floor() contestant                 { return r.program(filepath.Join(r.home, "empty")) }

func (r *rig) verify(args ...string) contestant {
	return r.program(append([]string{r.binary}, args...)...)
}

func (r *rig) jq(transcript string) contestant {
	return r.program("jq", "-c", `select(.type=="assistant") | .uuid`, transcript)
}

// stop is the hook, called for a new session each time so that its retries are never used up.
func (r *rig) stop(transcript, message string) contestant {
	hook := r.verify("hook")
	hook.stdin = func() string {
		return fmt.Sprintf(`{"hook_event_name":"Stop","session_id":"s%d","transcript_path":%q,"cwd":%q,"last_assistant_message":%q}`,
			time.Now().UnixNano(), transcript, r.dir, message)
	}
	return hook
}

func (c contestant) reading(text string) contestant {
	c.stdin = func() string { return text }
	return c
}

func (c contestant) printing(want string) contestant {
	c.right = func(stdout string) bool { return strings.Contains(stdout, want) }
	return c
}

func (c contestant) silent() contestant {
	c.right = func(stdout string) bool { return stdout == "" }
	return c
}

func (r *rig) command(argv ...string) *exec.Cmd {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = r.dir, []string{"HOME=" + r.home, "PATH=" + filepath.Dir(r.binary) + ":" + os.Getenv("PATH"), "VERIFY_LEDGER=" + os.Getenv("VERIFY_LEDGER"), "XDG_STATE_HOME=" + os.Getenv("XDG_STATE_HOME")}
	return cmd
}

func (r *rig) sh(script string) {
	if out, err := r.command("sh", "-ec", script).CombinedOutput(); err != nil {
		r.b.Fatalf("%s: %v: %s", script, err, out)
	}
}

// race runs ours and a baseline in turn, for two seconds and at least five times, and reports the medians and their ratio.
func (r *rig) race(name string, ours, baseline contestant) {
	r.b.Run(name+"/"+filepath.Base(baseline.argv[0]), func(b *testing.B) {
		if _, err := exec.LookPath(baseline.argv[0]); err != nil {
			b.Skip(err)
		}
		var times, baseTimes []float64
		for start := time.Now(); len(times) < 5 || time.Since(start) < 2*time.Second; {
			times, baseTimes = append(times, r.time(b, ours)), append(baseTimes, r.time(b, baseline))
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(median(times), "ms")
		b.ReportMetric(median(times)/median(baseTimes), "x-baseline")
	})
}

func (r *rig) time(b *testing.B, c contestant) (milliseconds float64) {
	if c.prepare != nil {
		c.prepare()
	}
	var stdout, stderr bytes.Buffer
	cmd := r.command(c.argv...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if c.stdin != nil {
		cmd.Stdin = strings.NewReader(c.stdin())
	}
	start := time.Now()
	err := cmd.Run()
	elapsed := time.Since(start)
	if c.right != nil && !c.right(stdout.String()) || c.right == nil && err != nil {
		b.Fatalf("%.200q: %v\n%.1000s%.1000s", c.argv, err, &stdout, &stderr)
	}
	return elapsed.Seconds() * 1000
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
