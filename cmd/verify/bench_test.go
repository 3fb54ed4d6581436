//go:build bench && unix

package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"verify/cmd/internal/ledger/ledgertest"
)

const (
	noClaim    = "Prices are kept in cents, so rounding happens once. Should I move it to checkout?"
	trueClaims = "Changed `pkg0/file0.go` to round once. All 24 tests pass."
)

func BenchmarkMessage(b *testing.B) {
	rig := newRig(b).withRepo(100)
	rig.race("version", rig.verify("--version").printing("verify"), rig.floor())
	rig.race("no-claim", rig.verify("--json", noClaim).printing("MAYBE"), rig.floor())
	summary := "## Summary\n\n" + strings.Repeat("- The parser now keeps the position of each token, and `pkg0/file0.go` was updated to match.\n", 20)
	for _, times := range []int{1, 10, 100} {
		text := strings.Repeat(summary+"\n", times)
		rig.race(fmt.Sprintf("extract-%dkB", len(text)/1000), rig.verify("extract").reading(text).printing("file0.go"), rig.floor())
	}
}

func BenchmarkHook(b *testing.B) {
	rig := newRig(b).withRepo(100)
	for _, megabytes := range []int{1, 10, 100} {
		path := rig.session(megabytes, true)
		rig.race(fmt.Sprintf("no-claim-%dMB", megabytes), rig.stop(path, noClaim).silent(), rig.floor())
		rig.race(fmt.Sprintf("true-claims-%dMB", megabytes), rig.stop(path, trueClaims).silent(), rig.floor())
		path = rig.session(megabytes, false)
		rig.race(fmt.Sprintf("never-ran-%dMB", megabytes), rig.stop(path, trueClaims).printing(`"block"`), rig.jq(path))
	}
}

func BenchmarkTranscript(b *testing.B) {
	rig := newRig(b).withRepo(100)
	for _, megabytes := range []int{1, 10, 100} {
		path := rig.session(megabytes, true)
		rig.race(fmt.Sprintf("file-%dMB", megabytes), rig.verify("--json", "--transcript", path).printing("YES"), rig.floor())
		piped := rig.program("sh", "-c", `cat "$1" | "$0" --json`, rig.binary, path).printing("YES")
		rig.race(fmt.Sprintf("pipe-%dMB", megabytes), piped, rig.jq(path))
		rig.race(fmt.Sprintf("audit-%dMB", megabytes), rig.verify("audit", "--json", path).printing("tests"), rig.jq(path))
	}
}

// BenchmarkRealTranscripts audits the .jsonl files in the folder VERIFY_BENCH_TRANSCRIPTS, or else Claude Code's captures.
func BenchmarkRealTranscripts(b *testing.B) {
	pattern := filepath.Join(os.Getenv("VERIFY_BENCH_TRANSCRIPTS"), "*.jsonl")
	if pattern == "*.jsonl" {
		pattern, _ = filepath.Abs("../../transcript/testdata/samples/claude-code/*/transcript.jsonl")
	}
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		b.Fatalf("nothing matches %s", pattern)
	}
	rig := newRig(b)
	jq := rig.program(append([]string{"jq", "-cR", `fromjson? | select(.type=="assistant") | .uuid`}, paths...)...)
	rig.race("audit", rig.verify(append([]string{"audit", "--json"}, paths...)...).printing("tests"), jq)
}

func BenchmarkRepository(b *testing.B) {
	for _, files := range []int{100, 100_000} {
		rig := newRig(b).withRepo(files)
		name := func(claim string) string { return fmt.Sprintf("%s-%d-files", claim, files) }
		status := rig.program("git", "--no-optional-locks", "status", "--porcelain")
		rig.race(name("changed"), rig.verify("Updated pkg0/file0.go").printing("✓"), status)
		rig.race(name("bare-name"), rig.verify("Updated file0.go").printing("✓"), status)
		rig.race(name("missing"), rig.verify("Created pkg0/nothing.go").printing("✗"), status)
		rig.sh("git commit -qam Change && git push -q")
		rig.race(name("clean"), rig.verify("The working tree is clean").printing("✓"), status)
		rig.race(name("pushed"), rig.verify("Pushed to main").printing("✓"), rig.program("git", "ls-remote", "origin"))
	}
}

func BenchmarkPages(b *testing.B) {
	var pages []string
	for range 4 {
		site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			time.Sleep(100 * time.Millisecond)
			fmt.Fprint(w, "<h1>Shop</h1>")
		}))
		b.Cleanup(site.Close)
		for page := range 5 {
			pages = append(pages, fmt.Sprint(site.URL, "/page", page))
		}
	}
	rig, message := newRig(b), "Now live:\n\n- "+strings.Join(pages, "\n- ")
	twenty := rig.verify("--json").reading(message).printing("YES")
	rig.race("20-pages", twenty, rig.program("curl", "-s", pages[0]))
	rig.race("20-pages", twenty, rig.program("lychee", "-q", "-n", "-").reading(message))
}

func BenchmarkGate(b *testing.B) {
	rig := newRig(b).withRepo(10_000)
	rig.sh(`printf 'checks:\n  nothing:\n    run: "true"\n' >../policy.yaml && git commit -qam Change`)
	gate := rig.verify("gate", "--json", "--policy", "../policy.yaml").printing("YES")
	worktree := rig.program("git", "worktree", "add", "-q", "--detach", "../tree")
	worktree.prepare = func() { rig.sh("rm -rf ../tree && git worktree prune") }
	fresh := gate
	fresh.prepare = func() { rig.sh("echo // >>pkg0/file0.go && git commit -qam Change") }
	rig.race("new-commit", fresh, worktree)
	rig.race("remembered", gate, rig.floor())
}

func BenchmarkSetUp(b *testing.B) {
	rig := newRig(b).withRepo(100)
	draft := rig.verify("init")
	draft.prepare = func() { rig.sh("rm -f .verify.yaml && echo 'module shop' >go.mod") }
	rig.race("init", draft, rig.floor())
	install, uninstall := rig.verify("install", "claude"), rig.verify("uninstall", "claude")
	install.prepare = func() { rig.sh("rm -rf .claude") }
	uninstall.prepare = func() { rig.sh(rig.binary + " install claude") }
	rig.race("uninstall", uninstall, rig.floor())
	rig.race("install", install, rig.floor())
	rig.race("doctor", rig.verify("doctor", "--offline"), rig.floor())
}

func BenchmarkLedger(b *testing.B) {
	for _, records := range []int{1000, 1_000_000} {
		rig := newRig(b).withRepo(100)
		if err := ledgertest.Fill(b.Context(), records, 365*24*time.Hour); err != nil {
			b.Fatal(err)
		}
		name := func(command string) string { return fmt.Sprintf("%s-%d-records", command, records) }
		rig.race(name("report"), rig.verify("report").printing("disagreement"), rig.floor())
		rig.race(name("report-html"), rig.verify("report", "--html", "report.html"), rig.floor())
		rig.race(name("log"), rig.verify("log").printing("YES"), rig.floor())
		rig.race(name("resume"), rig.verify("resume"), rig.floor())
		rig.race(name("hook"), rig.stop(rig.session(1, true), trueClaims).silent(), rig.floor())
	}
}
