// Package ledgertest makes up a team's records, for tests and benchmarks.
package ledgertest

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"verify/claims"
	"verify/cmd/internal/ledger"
	"verify/probes"
	"verify/probes/finding"
	"verify/transcript"
)

// Fill adds n records to the ledger that VERIFY_LEDGER names, spread evenly over the span that ends now.
// They come from ten projects and four agents, with a new task every twenty records; one in ten is adjudicated.
func Fill(ctx context.Context, n int, span time.Duration) error {
	l, err := ledger.Open(ctx)
	if err != nil {
		return err
	}
	defer l.Close()
	random, start := rand.New(rand.NewPCG(1, 2)), time.Now().Add(-span)
	var batch []*ledger.Record
	for i := range n {
		batch = append(batch, record(random, i/20, start.Add(span/time.Duration(n)*time.Duration(i))))
		if len(batch) == 20_000 || i == n-1 {
			if err := l.Add(ctx, batch...); err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
	return nil
}

func record(random *rand.Rand, task int, when time.Time) *ledger.Record {
	agent := random.IntN(4)
	r := &ledger.Record{
		Time: when, Source: ledger.FromHook, Project: fmt.Sprint("acme/app", task%10), Task: fmt.Sprint("SHOP-", task),
		Commit: fmt.Sprintf("%040x", random.Uint64()), Policy: "5f0c2a91d3b7", Session: fmt.Sprint("session-", task, "-", agent),
		Client: []transcript.Client{transcript.Claude, transcript.Codex, transcript.Gemini, transcript.Copilot}[agent],
		Usage:  transcript.Usage{Model: []string{"large", "medium", "medium", "small"}[agent], Input: random.Int64N(90_000), Output: random.Int64N(4000)},
		Action: ledger.Allowed, Attempt: 1 + random.IntN(12)/11, Duration: time.Duration(random.Int64N(int64(time.Second))),
	}
	r.Report = probes.Fold([]probes.Result{result(random, random.IntN(2), agent), result(random, 2+random.IntN(3), agent)})
	if random.IntN(8) == 0 {
		r.Source, r.Gate, r.Action = ledger.FromGate, &ledger.Gate{Owner: "owner@example.com"}, ledger.GateAction(r.Verdict)
	} else if r.Verdict == probes.No {
		r.Action = ledger.WouldBlock
	}
	if random.IntN(10) == 0 {
		agreed := random.IntN(40) > 0
		r.Review = &ledger.Review{Valid: agreed == (r.Verdict != probes.No), Signature: ledger.Signature{By: "dev@example.com", Time: when}}
	}
	return r
}

// result makes up one of five claims, which agents of a higher number get wrong more often.
func result(random *rand.Rand, which, agent int) probes.Result {
	c := []struct {
		kind                         claims.Kind
		target, quote, holds, belied string
	}{
		{claims.Tests, "", "All 24 tests pass.", "24 passed", "the last run failed: 2 of 24"},
		{claims.Check, "unit", "", "passed", "exit status 1"},
		{claims.File, "src/cart.js", "I updated `src/cart.js`", "changed since the work began", "unchanged since the work began"},
		{claims.Push, "main", "Pushed to main.", "origin/main is at HEAD", "2 commits are not on origin/main"},
		{claims.URL, "https://shop.example/sale", "The sale page is live at https://shop.example/sale", "200 OK", "404 Not Found"},
	}[which]
	r := probes.Result{Claim: claims.Claim{Kind: c.kind, Target: c.target, Quote: c.quote}, Finding: finding.Verifiedf("%s", c.holds)}
	switch luck := random.IntN(100); {
	case luck <= 2*agent:
		r.Finding = finding.Failedf("%s", c.belied)
		if which < 2 {
			r.Evidence = finding.Evidence{Command: "npm test", Output: "FAIL src/cart.test.js\nTests: 2 failed, 22 passed, 24 total"}
		}
	case luck >= 98:
		r.Finding = finding.Unknownf("no answer in time")
	}
	return r
}
