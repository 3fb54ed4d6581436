package hook

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"verify/claims"
	"verify/cmd/internal/ledger"
	"verify/cmd/internal/policy"
	"verify/cmd/internal/state"
	"verify/probes"
	"verify/probes/finding"
)

// Whatever the transcript makes of stops and prompts, a client that goes on from our blocks is let go.
func TestEveryRunOfBlocksEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limit := policy.Retries{PerCheck: rapid.IntRange(0, 3).Draw(t, "per check"), PerSession: rapid.IntRange(0, 6).Draw(t, "per session")}
		word := rapid.StringMatching("[a-c]")
		var entries []entry
		for blocks := 0; ; blocks++ {
			entries = append(entries, entry{
				stop: word.Draw(t, "stop"), prompt: rapid.StringMatching("[a-c]?").Draw(t, "prompt"), continued: blocks > 0,
				failing: rapid.SliceOfN(word, 1, 3).Draw(t, "failing"),
			})
			if rule(entries, limit).action != ledger.Blocked {
				return
			}
			if blocks >= limit.PerSession*maxCopies {
				t.Fatalf("%d blocks", blocks+1)
			}
		}
	})
}

func TestTornLineCountsForNothing(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	dir, _ := state.Dir("sessions")
	line := entry{run: "a", stop: "b", failing: []string{"c"}}.String()
	for n := range len(line) {
		if err := os.WriteFile(filepath.Join(dir, "torn"), []byte(line+line[:n]), 0o600); err != nil {
			t.Fatal(err)
		}
		if entries, err := (journal{"torn"}).add(entry{}); len(entries) != 2 {
			t.Errorf("torn at %d: %v, %v", n, entries, err)
		}
	}
}

func TestOldSessionsAreSwept(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	dir, _ := state.Dir("sessions")
	for _, name := range []string{"old", "recent", "0new"} {
		if _, err := (journal{name}).add(entry{}); err != nil {
			t.Fatal(err)
		}
		if name == "old" {
			if err := os.Chtimes(filepath.Join(dir, name), time.Time{}, time.Now().Add(-keepFor-time.Hour)); err != nil {
				t.Fatal(err)
			}
		}
	}
	files, _ := os.ReadDir(dir)
	equal(t, fmt.Sprint(files), "[- 0new - recent]")
}

func TestReasonIsShortAndClean(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := func(name string) string {
			return strings.Repeat(rapid.String().Draw(t, name)+"\x1b\n", rapid.IntRange(0, 200).Draw(t, "times"))
		}
		failed := make([]probes.Result, rapid.IntRange(1, 12).Draw(t, "results"))
		for i := range failed {
			failed[i].Claim = claims.Claim{Kind: rapid.SampledFrom(claims.Kinds()).Draw(t, "kind"), Target: text("target"), Quote: text("quote")}
			failed[i].Finding = finding.Finding{Reason: text("reason"), Evidence: finding.Evidence{Output: text("output")}}
		}
		if got := reason(failed); len(got) > 1100 || strings.Contains(got, "\x1b") || !strings.Contains(got, describe(failed[0])) {
			t.Fatalf("%d bytes: %q", len(got), got)
		}
	})
}
