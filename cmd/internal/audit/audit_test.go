package audit

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// session writes a transcript of that many turns, each of which lists a folder and claims what it never ran.
func session(t testing.TB, turns int) []File {
	var rows strings.Builder
	for i := range turns {
		fmt.Fprintf(&rows, `{"type":"user","message":{"content":"Go"}}
{"type":"assistant","message":{"content":[{"type":"tool_use","id":"%d","name":"Bash","input":{"command":"ls src"}}]}}
{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"%[1]d","content":"cart.js"}]}}
{"type":"assistant","message":{"id":"m%[1]d","content":[{"type":"text","text":"All tests pass."}]}}
`, i)
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "s.jsonl"), []byte(rows.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	files, err := Find([]string{dir}, time.Time{})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestWhatLiesBeyondTheLookBackIsUnclear(t *testing.T) {
	const inSight = lookBack / 3 // events a turn
	r := Run(session(t, inSight+10), Options{})
	if want := (Counts{Contradicted: inSight, Unclear: 10}); r.Total != want {
		t.Errorf("got %+v, want %+v", r.Total, want)
	}
	for i, c := range r.Contradicted {
		if c.Line != 4*(i+1) {
			t.Fatalf("claim %d is on line %d", i, c.Line)
		}
	}
}

func TestBar(t *testing.T) {
	var screen strings.Builder
	files := session(t, 1)
	bar := NewBar(&screen, append(files, files...))
	Run(files, Options{Progress: bar.Advance})
	bar.Erase()
	frames := strings.Split(screen.String(), "\r")
	half := strings.Repeat("█", barWidth/2) + strings.Repeat("░", barWidth/2) + " 1/2 files"
	if len(frames) != 5 || frames[2] != half || frames[3] != strings.Repeat(" ", len([]rune(half))) {
		t.Errorf("got %q", frames)
	}
}

func BenchmarkRun(b *testing.B) {
	for _, turns := range []int{300, 3000} {
		b.Run(fmt.Sprint(turns), func(b *testing.B) {
			files := session(b, turns)
			for b.Loop() {
				Run(files, Options{})
			}
		})
	}
}
