//go:build linux || darwin

package web

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/git/gittest"
	"verify/probes/internal/network/networktest"
	"verify/probes/internal/sessiontest"
	"verify/probes/workspace"
	"verify/transcript"
)

// TestMain lets the test binary stand in for a development server, in a folder of its own.
func TestMain(m *testing.M) {
	if os.Getenv("VERIFY_TEST_SERVE") == "" {
		os.Exit(m.Run())
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err == nil {
		fmt.Println(listener.Addr())
		err = http.Serve(listener, host{"/": {}})
	}
	panic(err)
}

func serveIn(t *testing.T, dir string, args ...string) (address string) {
	self, _ := os.Executable()
	server := exec.CommandContext(t.Context(), self, args...)
	server.Dir, server.Env = dir, append(os.Environ(), "VERIFY_TEST_SERVE=1")
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	if _, err := fmt.Fscan(out, &address); err != nil {
		t.Fatal(err)
	}
	return "http://" + address
}

func TestServerInAnotherCheckout(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("web/a", "a")
	repo.Commit("Start")
	repo.Git("clone", "-q", repo.AddRemote("origin").Dir, "../clone")
	repo.Git("worktree", "add", "-q", "../worktree")
	repo.Git("init", "-q", "../other")
	stayed := sessiontest.New(t, repo.Dir)
	for _, c := range []struct {
		dir, arg string
		session  *transcript.Session
		want     finding.Status
	}{
		{"web", "", nil, verified},
		{"..", "", nil, verified},
		{"../clone", "", nil, refuted},
		{"../clone", "--root=" + repo.Dir, nil, verified},
		{"../other", "", nil, unknown},
		{"../worktree", "", nil, unknown},
		{"../worktree", "", stayed, refuted},
		{"../worktree", "", sessiontest.New(t, repo.Dir, sessiontest.Run{Script: "cd ../worktree && npm start"}), verified},
		{".", "", sessiontest.New(t, "/another/machine/shop"), unknown},
	} {
		p := &Prober{Net: networktest.New(t, nil), Work: workspace.New(workspace.Options{Dir: repo.Dir, Session: c.session})}
		got := p.Probe(t.Context(), claims.Claim{Target: serveIn(t, repo.Path(c.dir), c.arg)})
		if got.Status != c.want || got.Status == refuted && !strings.Contains(got.Reason, "(pid ") {
			t.Errorf("%+v: %+v", c, got)
		}
	}
}
