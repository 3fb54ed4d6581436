package ledger

import (
	"verify/probes"
)

// Counts are sums over records.
type Counts struct {
	Outputs int64 `json:"outputs"`
	Passed  int64 `json:"passed"`  // are YES now
	Failed  int64 `json:"failed"`  // are NO now
	Pending int64 `json:"pending"` // are IFF now
	// PassedAlone are those of Passed that belong to no task.
	PassedAlone int64 `json:"-"`

	Disagreed  int64 `json:"disagreed"`   // the verifier itself said NO
	Escalated  int64 `json:"escalated"`   // the gate said MAYBE, whether or not an owner has decided since
	FailedOpen int64 `json:"failed_open"` // a hook said MAYBE, and let the turn end
	Retries    int64 `json:"retries"`     // stops after a turn's first
	GiveUps    int64 `json:"give_ups"`
	Decisions  int64 `json:"decisions"` // approvals and rejections

	Valid    int64 `json:"valid"` // adjudicated as such
	Invalid  int64 `json:"invalid"`
	TrueYes  int64 `json:"true_yes"` // the verifier's YES and NO, where they were adjudicated
	FalseYes int64 `json:"false_yes"`
	TrueNo   int64 `json:"true_no"`
	FalseNo  int64 `json:"false_no"`

	Tokens       int64 `json:"tokens"`
	Microseconds int64 `json:"microseconds"` // spent verifying
}

// countColumns names the columns of [Counts.fields], in the same order.
const countColumns = `outputs passed passed_alone failed pending disagreed escalated failed_open retries give_ups decisions
	valid invalid true_yes false_yes true_no false_no tokens microseconds`

func (c *Counts) fields() [19]*int64 {
	return [...]*int64{
		&c.Outputs, &c.Passed, &c.PassedAlone, &c.Failed, &c.Pending, &c.Disagreed, &c.Escalated, &c.FailedOpen, &c.Retries, &c.GiveUps,
		&c.Decisions, &c.Valid, &c.Invalid, &c.TrueYes, &c.FalseYes, &c.TrueNo, &c.FalseNo, &c.Tokens, &c.Microseconds,
	}
}

// Add adds other to c, times over.
func (c *Counts) Add(other Counts, times int64) {
	from := other.fields()
	for i, field := range c.fields() {
		*field += *from[i] * times
	}
}

// counts returns what r adds to a tally of the given verdict: its own, or that of some of its claims.
func (r *Record) counts(verdict probes.Verdict) Counts {
	own, outcome := verdict, r.Outcome()
	if r.Decision() != nil && verdict == r.Verdict {
		own = probes.Maybe
	}
	valid := outcome == Correct || outcome == FalseRejection
	// Work that was caught by one claim says nothing of the others, which may well have been true.
	invalid := outcome == FalseYes || outcome == IncorrectClaim && own != probes.Yes
	return Counts{
		Outputs:      1,
		Passed:       one(verdict == probes.Yes),
		PassedAlone:  one(verdict == probes.Yes && r.Task == ""),
		Failed:       one(verdict == probes.No),
		Pending:      one(verdict == probes.Iff),
		Disagreed:    one(own == probes.No),
		Escalated:    one(own == probes.Maybe && r.Source == FromGate),
		FailedOpen:   one(own == probes.Maybe && r.Source != FromGate),
		Retries:      one(r.Attempt > 1),
		GiveUps:      one(r.Action == GaveUp && verdict == r.Verdict),
		Decisions:    one(r.Decision() != nil && own == probes.Maybe),
		Valid:        one(valid),
		Invalid:      one(invalid),
		TrueYes:      one(valid && own == probes.Yes),
		FalseYes:     one(invalid && own == probes.Yes),
		TrueNo:       one(invalid && own == probes.No),
		FalseNo:      one(valid && own == probes.No),
		Tokens:       r.tokens() - r.Repeated,
		Microseconds: r.Duration.Microseconds(),
	}
}

func one(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}
