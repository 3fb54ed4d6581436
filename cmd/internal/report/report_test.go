package report

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"verify/claims"
	"verify/cmd/internal/ledger"
	"verify/probes"
	"verify/probes/finding"
)

// A batch is n records that are alike.
type batch struct {
	n      int
	source ledger.Source
	status finding.Status
	review string // valid, invalid or empty
	change func(*ledger.Record)
}

func measure(t *testing.T, batches ...batch) *Report {
	t.Helper()
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	t.Setenv("VERIFY_LEDGER", "")
	l, err := ledger.Open(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	var records []*ledger.Record
	for _, b := range batches {
		for range b.n {
			claim := probes.Result{Claim: claims.Claim{Kind: claims.Tests}, Finding: finding.Finding{Status: b.status}}
			r := &ledger.Record{Source: b.source, Report: probes.Fold([]probes.Result{claim})}
			if b.review != "" {
				r.Review = &ledger.Review{Valid: b.review == "valid"}
			}
			if b.change != nil {
				b.change(r)
			}
			records = append(records, r)
		}
	}
	if err := l.Add(t.Context(), records...); err != nil {
		t.Fatal(err)
	}
	r, err := New(t.Context(), l, ledger.Filter{Since: LastWeek(time.Now())}, Limits{0.9, 0.02, 0.1})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// This is the example in docs/ledger.md.
func TestWorkedExample(t *testing.T) {
	const hook, gate = ledger.FromHook, ledger.FromGate
	approve := func(r *ledger.Record) { r.Gate = &ledger.Gate{Decision: &ledger.Decision{Approved: true}} }
	r := measure(t,
		batch{19, hook, finding.Verified, "valid", nil},
		batch{1, hook, finding.Verified, "invalid", nil},
		batch{58, hook, finding.Verified, "", nil},
		batch{2, hook, finding.Failed, "valid", nil},
		batch{8, hook, finding.Failed, "invalid", nil},
		batch{2, hook, finding.Failed, "", func(r *ledger.Record) { r.Action, r.Attempt = ledger.GaveUp, 3 }},
		batch{2, gate, finding.Verified, "", approve}, // MAYBE at first
		batch{3, gate, finding.Unknown, "", nil},
		batch{5, hook, finding.Unknown, "", nil},
		batch{9, hook, finding.Failed, "valid", func(r *ledger.Record) { r.Time = time.Now().AddDate(0, 0, -9) }},
	)
	for want, got := range map[string]Rate{
		"pass: 80/100, 0.7112 to 0.8666":          r.Rates.Pass,
		"disagreement: 12/100, 0.0700 to 0.1981":  r.Rates.Disagreement,
		"confirmed miss: 9/30, 0.1666 to 0.4788":  r.Rates.ConfirmedMiss,
		"false YES: 1/20, 0.0089 to 0.2361":       r.Rates.FalseYes,
		"false rejection: 2/21, 0.0265 to 0.2891": r.Rates.FalseRejection,
		"escalation: 5/100, 0.0215 to 0.1118":     r.Rates.Escalation,
	} {
		text := fmt.Sprintf(": %d/%d, %.4f to %.4f", got.Count, got.Total, got.Interval[0], got.Interval[1])
		if !strings.HasSuffix(want, text) {
			t.Errorf("want %s, got%s", want, text)
		}
	}
	if c := r.Counts; c.FailedOpen != 5 || c.Retries != 2 || c.GiveUps != 2 || r.Interventions != 4 || len(r.Noisy) > 0 {
		t.Errorf("counted %+v, %d interventions, noise %v", c, r.Interventions, r.Noisy)
	}
}

func TestIntervalStaysWithinBounds(t *testing.T) {
	for total := int64(1); total < 200; total++ {
		for count := range total + 1 {
			r := newRate(count, total)
			if low, high := r.Interval[0], r.Interval[1]; !(0 <= low && low <= *r.Value && *r.Value <= high && high <= 1 && low < high) {
				t.Fatalf("%d/%d: %v", count, total, *r.Interval)
			}
		}
	}
	if got := fmt.Sprint(newRate(0, 0), ", ", newRate(0, 9), ", ", newRate(1, 9999), ", ", newRate(9998, 9999)); got != "no data, 0%, <0.1%, >99.9%" {
		t.Error(got)
	}
}

func TestTokensPerVerifiedTask(t *testing.T) {
	on := func(task string) func(*ledger.Record) {
		return func(r *ledger.Record) { r.Task, r.Usage.Input, r.Usage.Output = task, 90, 10 }
	}
	r := measure(t, batch{n: 3, status: finding.Verified, change: on("A")}, batch{n: 1, status: finding.Failed, change: on("B")},
		batch{n: 2, status: finding.Verified, change: on("")})
	if r.VerifiedTasks != 3 || *r.TokensPerTask != 200 || len(r.Tasks) != 2 {
		t.Errorf("%d tokens for each of %d tasks, in %v", *r.TokensPerTask, r.VerifiedTasks, r.Tasks)
	}
}

func TestNoisyChecks(t *testing.T) {
	check := func(name string) func(*ledger.Record) {
		return func(r *ledger.Record) { r.Claims[0].Kind, r.Claims[0].Target = claims.Check, name }
	}
	r := measure(t,
		batch{n: 9, status: finding.Failed, change: check("always")}, batch{n: 1, status: finding.Verified, change: check("always")},
		batch{n: 2, status: finding.Failed, review: "valid"}, batch{n: 20, status: finding.Verified},
		batch{n: 2, status: finding.Failed, change: check("new")},
	)
	if want := []Noise{{"check always", "fires on nearly every run"}, {"tests", "often overruled"}}; !reflect.DeepEqual(r.Noisy, want) {
		t.Errorf("got %v", r.Noisy)
	}
}

func TestCaughtWorkIsNoFalseYesForItsTrueClaims(t *testing.T) {
	r := measure(t, batch{n: 1, status: finding.Verified, review: "invalid", change: func(r *ledger.Record) {
		r.Report = probes.Fold(append(r.Claims, probes.Result{Claim: claims.Claim{Kind: claims.URL}, Finding: finding.Failedf("404")}))
	}})
	if tests, url := r.Kinds[0].Counts, r.Kinds[1].Counts; tests.Invalid != 0 || tests.Passed != 1 || url.TrueNo != 1 {
		t.Errorf("tests %+v, url %+v", tests, url)
	}
}

func TestNamesStayText(t *testing.T) {
	r := measure(t, batch{n: 1, status: finding.Verified, change: func(r *ledger.Record) { r.Task = "a|b\n# @all `x` \x1b[2J<img>" }})
	var markdown, text bytes.Buffer
	if r.Markdown(&markdown) != nil || !strings.Contains(markdown.String(), "| `` a\\|b # @all `x` [2J<img> `` | 1 |") {
		t.Error(markdown.String())
	}
	if r.Text(&text) != nil || strings.Contains(text.String(), "\x1b") {
		t.Error(text.String())
	}
}
