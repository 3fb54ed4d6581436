package runs

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"verify/claims"
	"verify/probes/finding"
	"verify/transcript"
)

const (
	jestPassed = "Test Suites: 3 passed, 3 total\nTests:       24 passed, 24 total"
	jestFailed = "Test Suites: 1 failed, 2 passed, 3 total\nTests:       1 failed, 23 passed, 24 total"
)

func testsPass(count int) claims.Claim {
	return claims.Claim{Kind: claims.Tests, Expect: claims.Expect{All: true, Run: claims.Run{Passed: count}}}
}

// TestCaptured holds each real output against a claim, as it was run and with its status hidden.
func TestCaptured(t *testing.T) {
	sections(t, "testdata/captured/*.txtar", func(t *testing.T, name, output string) {
		var kind, want string
		var count, exit int
		head, script, _ := strings.Cut(name, ": ")
		if _, err := fmt.Sscanf(head, "%s %s %d exit=%d", &kind, &want, &count, &exit); err != nil {
			t.Fatal(err)
		}
		claim := claims.Claim{Kind: claims.Kind(kind), Expect: claims.Expect{Run: claims.Run{Passed: count}}}
		if !claim.Kind.IsRun() {
			claim.Kind, claim.Expect.Run.Tool = claims.Lint, kind
		}
		for _, event := range []*transcript.Command{
			command(script, output, exit),
			command(script+" 2>&1 | tail -200", output, 0),
			command(script+" || true", strings.ReplaceAll(output, "\n", "\r\n"), 0),
		} {
			if found := settle(claim, event); string(found.Status) != want {
				t.Errorf("%s: got %s: %s", event.Script, found.Status, found.Reason)
			}
		}
		if kind != "tests" {
			return
		}
		labelled := "web:test: " + strings.ReplaceAll(output, "\n", "\nweb:test: ")
		if found := settle(claim, command("turbo run test | cat", labelled, 0)); string(found.Status) != want {
			t.Errorf("behind a task runner: got %s: %s", found.Status, found.Reason)
		}
	})
}

func TestEvidence(t *testing.T) {
	got := settle(testsPass(0), command("cd web &&\n npm test | tail -5", jestFailed, 0))
	want := finding.Finding{
		Status:   finding.Failed,
		Reason:   "`npm test` failed: Tests: 1 failed, 23 passed, 24 total",
		Evidence: finding.Evidence{Command: "cd web && npm test | tail -5", Time: stamp.Time, Output: "Tests: 1 failed, 23 passed, 24 total"},
	}
	if got != want {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestReadsNoMoreThanItNeeds(t *testing.T) {
	search := command("grep -rn total src | head", "", 0)
	search.Output = func() (string, bool) { panic("a search's output was loaded") }
	history := func(yield func(transcript.Event) bool) {
		if yield(search) && yield(command("npm test", jestPassed, 0)) && yield(&transcript.Prompt{}) {
			t.Error("the walk went on past the turn")
		}
	}
	if found := new(Judge).Settle(testsPass(24), history); found.Status != finding.Verified {
		t.Errorf("got %+v", found)
	}
}

func TestProperties(t *testing.T) {
	harmless := []transcript.Event{
		command("git status && git diff | head", jestFailed, 0),
		command("git commit -am 'Fix 2 failed tests'", "[main 1a2b3c4] Fix 2 failed tests", 0),
		command("cat > /tmp/try.js <<EOF\nthrow 1\nEOF", "", 0),
		edit("README.md", "", "x = 1"),
		edit("src/cart.js", "a(b, c)", "a(\n  b,\n  c, // why\n)"),
		&transcript.Prompt{Text: "Go on."},
		&transcript.Message{Text: jestFailed},
	}
	anything := slices.Concat(harmless, []transcript.Event{
		command("npm test", jestPassed, 0), command("npm test", jestFailed, 1), command("npx jest cart", jestPassed, 0),
		command("./unknown.sh", "", 1), command("git stash", "", 0), edit("src/cart.js", "1", "2"),
	})
	random := rand.New(rand.NewPCG(1, 2))
	some := func(pool []transcript.Event) (events []transcript.Event) {
		for range random.IntN(8) {
			events = append(events, pool[random.IntN(len(pool))])
		}
		return events
	}
	for _, tt := range []struct {
		name   string
		before []transcript.Event
		then   transcript.Event
		never  []finding.Status
	}{
		{"a fresh pass is verified", anything, command("npm test", jestPassed, 0), []finding.Status{finding.Failed, finding.Unknown}},
		{"a failure is never verified", anything, command("npm test | tail", jestFailed, 0), []finding.Status{finding.Verified}},
		{"nothing fails after a gap", anything, &transcript.Gap{}, []finding.Status{finding.Failed}},
		{"an echo proves nothing", harmless, command("echo '"+jestPassed+"'", jestPassed, 0), []finding.Status{finding.Verified, finding.Unknown}},
	} {
		for round := range 500 {
			events := slices.Concat(some(tt.before), []transcript.Event{tt.then}, some(harmless))
			if found := settle(testsPass(24), events...); slices.Contains(tt.never, found.Status) {
				t.Fatalf("%s, round %d: got %+v", tt.name, round, found)
			}
		}
	}
}

func TestMatchAgreesWithRegexp(t *testing.T) {
	patterns, lines := rapid.StringMatching(`(a|b|\*|:%d|a b){0,4}`), rapid.StringMatching(`(a|b|:1|:23|a b|a  b){0,4}`)
	for seed := range 2000 {
		pattern, line := patterns.Example(seed), lines.Example(seed*7+1)
		expr := strings.NewReplacer("*", ".*", "%d", `\d+`, " ", " +").Replace(pattern)
		if got, want := match(pattern, line), regexp.MustCompile("^"+expr+"$").MatchString(line); got != want {
			t.Errorf("match(%q, %q) = %v", pattern, line, got)
		}
	}
}

func FuzzSettle(f *testing.F) {
	f.Add("npm test > log; tail log", jestPassed, "a /* b */", 0)
	f.Add("make check && sed -i 's/a/b/' src/a.go", "go test ./...\nok  \tshop\t0.1s", "", 2)
	f.Fuzz(func(t *testing.T, script, output, code string, exit int) {
		for _, kind := range []claims.Kind{claims.Tests, claims.Build, claims.Lint} {
			claim := claims.Claim{Kind: kind, Quote: code, Expect: claims.Expect{Run: claims.Run{Command: code, Passed: exit & 0xff}}}
			found := settle(claim, command("npm test", jestPassed, 0), command(script, output, exit), edit("src/a.js", output, code))
			if found.Reason == "" || strings.Contains(found.Reason, "\n") {
				t.Errorf("the reason is %q", found.Reason)
			}
		}
	})
}

func BenchmarkSettle(b *testing.B) {
	searches := slices.Repeat([]transcript.Event{command("grep -rn total src | head -20", "", 0)}, 15_000)
	verbose := strings.Repeat("  ✓ rounds half cents up, and logs no error (3 ms)\n", 10_000) + jestPassed
	for name, events := range map[string][]transcript.Event{
		"usual":       {command("npm test", jestPassed, 0), edit("src/cart.js", "a", "b"), &transcript.Prompt{}},
		"never ran":   searches,
		"long output": {command("npm test", verbose, 0)},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				new(Judge).Settle(testsPass(24), slices.Values(events))
			}
		})
	}
}
