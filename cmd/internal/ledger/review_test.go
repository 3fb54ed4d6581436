package ledger

import (
	"testing"

	"verify/probes"
)

func TestOutcome(t *testing.T) {
	valid, invalid, held, broke := &Review{Valid: true}, &Review{}, &Production{Held: true}, &Production{}
	for _, c := range []struct {
		verdict    probes.Verdict
		review     *Review
		production *Production
		want       Outcome
	}{
		{probes.Yes, nil, nil, Unresolved},
		{probes.Yes, valid, nil, Correct},
		{probes.Yes, invalid, nil, FalseYes},
		{probes.No, valid, nil, FalseRejection},
		{probes.No, invalid, nil, IncorrectClaim},
		{probes.Maybe, valid, nil, Correct},
		{probes.Iff, invalid, nil, IncorrectClaim},
		{probes.Yes, valid, broke, FalseYes},
		{probes.Yes, nil, held, Correct},
		{probes.Yes, invalid, held, FalseYes},
		{probes.No, nil, held, Unresolved},
	} {
		r := Record{Report: probes.Report{Verdict: c.verdict}, Review: c.review, Production: c.production}
		if got := r.Outcome(); got != c.want {
			t.Errorf("%s, %+v, %+v: got %s, want %s", c.verdict, c.review, c.production, got, c.want)
		}
	}
	approved := Record{Report: probes.Report{Verdict: probes.Yes}, Gate: &Gate{Decision: &Decision{Approved: true}}, Production: broke}
	if got := approved.Outcome(); got != IncorrectClaim {
		t.Errorf("an owner's YES is not the verifier's, but got %s", got)
	}
}
