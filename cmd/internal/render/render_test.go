package render

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"

	"verify/claims"
	"verify/probes"
	"verify/probes/finding"
)

func result(kind claims.Kind, target, quote string, found finding.Finding) probes.Result {
	return probes.Result{Claim: claims.Claim{Kind: kind, Target: target, Quote: quote}, Finding: found}
}

func sample() probes.Report {
	failedRun := finding.Failedf("the last run failed")
	failedRun.Evidence = finding.Evidence{Command: "npm test", Time: time.Date(2027, 1, 2, 9, 30, 0, 0, time.Local), Output: "1 failed, 23 passed"}
	return probes.Fold([]probes.Result{
		result(claims.URL, "https://shop.example/a", "live", finding.Verifiedf("200 OK")),
		result(claims.Tests, "", "All tests\npass", failedRun),
		result(claims.PR, "acme/shop#4", "opened #4", finding.Unknownf("100%% hidden").WithHint("sign in")),
	})
}

func written(t *testing.T, format string, r probes.Report) string {
	t.Helper()
	write, err := ParseFormat(format)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := write(&out, r); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestText(t *testing.T) {
	const want = `✓ url    https://shop.example/a   200 OK
✗ tests                           the last run failed
    said: All tests pass
    ran:  [Jan 2 09:30:00] npm test
    saw:  1 failed, 23 passed
? pr     acme/shop#4              100% hidden
    hint: sign in
`
	if got := written(t, "text", sample()); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestGitHubAnnotatesAndSummarises(t *testing.T) {
	summary := filepath.Join(t.TempDir(), "summary.md")
	t.Setenv("GITHUB_STEP_SUMMARY", summary)
	got := written(t, "github", sample())
	for _, want := range []string{
		"\n::error title=failed tests::the last run failed%0Asaid: All tests pass%0A",
		"\n::warning title=unknown pr acme/shop#4::100%25 hidden%0Ahint: sign in\n",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
	if page, _ := os.ReadFile(summary); !bytes.HasPrefix(page, []byte("### verify says NO: 1 of 3 claims failed\n")) {
		t.Errorf("job summary:\n%s", page)
	}
}

func TestJUnitCounts(t *testing.T) {
	var got struct {
		Suite junitSuite `xml:"testsuite"`
	}
	if err := xml.Unmarshal([]byte(written(t, "junit", sample())), &got); err != nil {
		t.Fatal(err)
	}
	if s := got.Suite; s.Tests != 3 || s.Failures != 1 || s.Skipped != 1 || s.Cases[1].Failure.Message != "the last run failed" {
		t.Errorf("got %+v", s)
	}
}

func TestAgentsTextStaysText(t *testing.T) {
	t.Setenv("GITHUB_STEP_SUMMARY", "")
	pieces := []string{
		"\n", "\r", " ", "`", "``", "::error::", "::stop-commands::x", "#", "##[", "error]", "%0A", "\x1b[2J", "\u009b", "\u202e", "\u2028",
		"<img src=x>", "]]>", "@octocat", "[a](b)", "|", "\\", "**", "&", "\x00",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		hostile := "x"
		for range 8 {
			hostile += pieces[random.IntN(len(pieces))]
		}
		found := finding.Failedf("%s", hostile).WithHint(hostile)
		found.Evidence = finding.Evidence{Command: hostile, Output: hostile}
		report := probes.Fold([]probes.Result{result(claims.File, hostile, hostile, found)})

		for format, commands := range map[string]int{"text": 0, "json": 0, "markdown": 0, "junit": 0, "github": 1} {
			out := written(t, format, report)
			if strings.ContainsFunc(out, isHidden) || strings.Contains(out, "##[") || workflowCommands(out) != commands {
				t.Fatalf("%s lets %q through:\n%q", format, hostile, out)
			}
		}
		var decoded probes.Report
		if err := json.Unmarshal([]byte(written(t, "json", report)), &decoded); err != nil || decoded.Claims[0].Quote != hostile {
			t.Fatalf("JSON changes %q: %v", hostile, err)
		}
		if err := xml.Unmarshal([]byte(written(t, "junit", report)), new(struct{})); err != nil {
			t.Fatalf("JUnit with %q: %v", hostile, err)
		}
		const ours = "verify says NO: 1 of 1 claim failed ✗ failed : said: ran:"
		if got := outsideCode(written(t, "markdown", report)); !strings.HasPrefix(got, ours) || strings.ContainsAny(got, "x@<`") {
			t.Fatalf("Markdown with %q has %q outside code", hostile, got)
		}
	}
}

func workflowCommands(log string) (n int) {
	for line := range strings.Lines(log) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") {
			n++
		}
	}
	return n
}

// outsideCode returns what a Markdown reader sees outside code spans.
func outsideCode(markdown string) string {
	source := []byte(markdown)
	var seen []string
	_ = ast.Walk(parser.New().Parse(source), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch node := node.(type) {
		case *ast.Text:
			if entering {
				seen = append(seen, node.Value.Str(source))
			}
		case *ast.RawHTML, *ast.Link:
			seen = append(seen, "<markup>")
		}
		return ast.WalkContinue, nil
	})
	return Line(strings.Join(seen, " "))
}
