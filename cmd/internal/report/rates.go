package report

import (
	"fmt"
	"math"
	"strings"

	"verify/cmd/internal/ledger"
)

// A Rate is a count out of a total.
type Rate struct {
	Count int64 `json:"count"`
	Total int64 `json:"total"`
	// Value and its 95% interval are nil if the total is 0.
	Value    *float64    `json:"value"`
	Interval *[2]float64 `json:"interval"`
}

// newRate uses Wilson's interval, which holds up with few records and near 0, where these rates are meant to be.
func newRate(count, total int64) Rate {
	if total == 0 {
		return Rate{}
	}
	const z = 1.959964
	k, n := float64(count), float64(total)
	centre, reach := k+z*z/2, z*math.Sqrt(k*(n-k)/n+z*z/4)
	bound := func(x float64) float64 { return math.Abs(math.Round(x/(n+z*z)*1e6)) / 1e6 }
	return Rate{count, total, new(k / n), &[2]float64{bound(centre - reach), bound(centre + reach)}}
}

const noData = "no data"

func (r Rate) String() string {
	if r.Value == nil {
		return noData
	}
	return percent(*r.Value)
}

// grounds gives the counts and the interval.
func (r Rate) grounds(of string) string {
	if r.Value == nil {
		return "no " + of
	}
	return fmt.Sprintf("%s of %s %s (%s to %s)", number(r.Count), number(r.Total), of, percent(r.Interval[0]), percent(r.Interval[1]))
}

// Rates are the pass rate and the five by which a verifier is judged.
// Those from ConfirmedMiss to FalseRejection count only adjudicated records.
type Rates struct {
	Pass           Rate `json:"pass"`
	Disagreement   Rate `json:"disagreement"`
	ConfirmedMiss  Rate `json:"confirmed_miss"`
	FalseYes       Rate `json:"false_yes"`
	FalseRejection Rate `json:"false_rejection"`
	Escalation     Rate `json:"escalation"`
}

func ratesOf(c ledger.Counts) Rates {
	return Rates{
		Pass:           newRate(c.Passed, c.Outputs),
		Disagreement:   newRate(c.Disagreed, c.Outputs),
		ConfirmedMiss:  newRate(c.Invalid, c.Valid+c.Invalid),
		FalseYes:       newRate(c.FalseYes, c.TrueYes+c.FalseYes),
		FalseRejection: newRate(c.FalseNo, c.Valid),
		Escalation:     newRate(c.Escalated, c.Outputs),
	}
}

func percent(share float64) string { return hundredths(share) + "%" }

// hundredths keeps a share that is neither none nor all from being rounded to either.
func hundredths(share float64) string {
	switch {
	case 0 < share && share < 0.0005:
		return "<0.1"
	case 0.9995 <= share && share < 1:
		return ">99.9"
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", 100*share), ".0")
}

// number groups digits in threes.
func number(n int64) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", number(n/1000), n%1000)
}
