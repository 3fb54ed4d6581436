package probes

import (
	"context"
	"sync"
	"testing"
	"time"

	"verify/claims"
	"verify/probes/finding"
)

// echo answers with the status that the claim's target names.
func echo(_ context.Context, c claims.Claim) finding.Finding {
	return finding.Finding{Status: finding.Status(c.Target)}
}

func TestVerdicts(t *testing.T) {
	for _, test := range []struct {
		statuses []string
		want     Verdict
	}{
		{nil, Maybe},
		{[]string{"verified", "verified"}, Yes},
		{[]string{"verified", "pending"}, Iff},
		{[]string{"pending", "unknown", "verified"}, Maybe},
		{[]string{"unknown", "pending", "failed"}, No},
	} {
		var list []claims.Claim
		for _, status := range test.statuses {
			list = append(list, claims.Claim{Target: status})
		}
		report := Run(t.Context(), list, echo)
		if report.Verdict != test.want {
			t.Errorf("%v: got %s, want %s", test.statuses, report.Verdict, test.want)
		}
		for i, result := range report.Claims {
			if string(result.Status) != test.statuses[i] {
				t.Errorf("%v: result %d is %s", test.statuses, i, result.Status)
			}
		}
	}
}

func TestAnImpliedClaimNeverFails(t *testing.T) {
	list := []claims.Claim{{Target: "failed", Expect: claims.Expect{Implied: true}}}
	if got := Run(t.Context(), list, echo).Verdict; got != Maybe {
		t.Errorf("got %s", got)
	}
}

func TestAPanicFailsOpen(t *testing.T) {
	broken := func(context.Context, claims.Claim) finding.Finding { panic("oops") }
	if got := Run(t.Context(), []claims.Claim{{}}, broken).Claims[0]; got.Status != finding.Unknown || got.Reason != "internal error: oops" {
		t.Errorf("got %+v", got)
	}
}

func TestClaimsAreProbedAtOnce(t *testing.T) {
	list := make([]claims.Claim, 20)
	var arrived sync.WaitGroup
	arrived.Add(len(list))
	meet := func(context.Context, claims.Claim) finding.Finding {
		arrived.Done()
		arrived.Wait()
		return finding.Verifiedf("met")
	}
	if got := Run(t.Context(), list, meet).Verdict; got != Yes {
		t.Errorf("got %s", got)
	}
}

func TestALateAnswerIsUnknown(t *testing.T) {
	for name, probe := range map[string]finding.Probe{
		"stuck": func(context.Context, claims.Claim) finding.Finding {
			<-t.Context().Done()
			return finding.Verifiedf("at last")
		},
		"cut short": func(ctx context.Context, _ claims.Claim) finding.Finding {
			<-ctx.Done()
			return finding.Failedf("found nothing")
		},
	} {
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		got := inTime(ctx, claims.Claim{}, probe, time.Millisecond)
		cancel()
		if got.Status != finding.Unknown {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
