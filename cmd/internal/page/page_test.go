package page

import (
	"strings"
	"testing"
	"time"

	"verify/claims"
	"verify/probes"
	"verify/probes/finding"
)

const attack = `"></pre></title><script>document.title='owned'</script><img src=x onerror=alert(1)>` + "\x1b[2J\u202e"

// hostile returns a page on which every text is markup, and some are too long for any screen.
func hostile() Page {
	long := attack + strings.Repeat("x", 400)
	lie := probes.Result{
		Claim:   claims.Claim{Kind: attack, Target: long, Quote: long},
		Finding: finding.Finding{Status: finding.Failed, Reason: long, Hint: attack, Evidence: finding.Evidence{Command: long, Output: long}},
	}
	truth := probes.Result{Claim: claims.Claim{Kind: claims.Tests, Quote: "All tests pass."}, Finding: finding.Verifiedf("24 passed")}
	day := time.Date(2027, 1, 2, 9, 0, 0, 0, time.UTC)
	entries := []Entry{
		{Time: day, Tags: []string{long}, Report: probes.Fold([]probes.Result{truth, lie}), Facts: []Fact{{attack, long}}},
		{Time: day.AddDate(0, 0, -3), Report: probes.Fold([]probes.Result{truth})},
		{Report: probes.Report{Verdict: attack}},
	}
	figure := Figure{attack, attack, attack}
	return Page{
		Title: attack, Subtitle: long, Figures: []Figure{figure}, Days: DaysOf(entries), Entries: entries, Omitted: attack,
		Rates:  []Rate{{Figure: figure, Known: true, Share: 0.03, Low: 0.01, High: 0.08, Limit: new(0.02), Standing: attack}, {}},
		Tables: []Table{{attack, attack, []string{attack, attack}, [][]string{{long, long}}}},
	}
}

func TestTextStaysText(t *testing.T) {
	var html strings.Builder
	if err := hostile().Write(&html); err != nil {
		t.Fatal(err)
	}
	for _, banned := range []string{"<script", "<img", "\x1b", "\u202e", "ZgotmplZ"} {
		if strings.Contains(html.String(), banned) {
			t.Errorf("the page holds %q", banned)
		}
	}
	if !strings.Contains(html.String(), "&lt;script&gt;") {
		t.Error("the agent's text is missing")
	}
}

func TestChartKeepsEveryVerdict(t *testing.T) {
	start := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for span, wantBars := range map[int]int{0: 1, 7: 8, 44: 45, 45: 23, 20_000: 45} {
		one := map[probes.Verdict]int64{probes.Yes: 1}
		c := newChart([]Day{{start, one}, {start.AddDate(0, 0, span), one}})
		if len(c.Bars) != wantBars || c.Bars[0].Total == 0 || c.Bars[wantBars-1].Total == 0 || c.Verdicts[probes.Yes] != 2 {
			t.Errorf("over %d days: %d bars, want %d, with both ends filled", span, len(c.Bars), wantBars)
		}
	}
}
