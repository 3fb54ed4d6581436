package probes

import (
	"slices"

	"verify/claims"
	"verify/probes/finding"
)

// A Result is a claim with what was found.
type Result struct {
	claims.Claim
	finding.Finding
}

// Verdict sums up a set of results.
type Verdict string

// The verdicts, in the order in which they are tried.
const (
	No    Verdict = "NO"    // a claim failed
	Maybe Verdict = "MAYBE" // a claim is unknown, or there is none
	Iff   Verdict = "IFF"   // a claim is pending
	Yes   Verdict = "YES"   // every claim is verified
)

// A Report holds results and their verdict.
type Report struct {
	Verdict Verdict  `json:"verdict"`
	Claims  []Result `json:"claims"`
}

// Fold turns results into a report.
func Fold(results []Result) Report {
	r := Report{Verdict: Yes, Claims: append([]Result{}, results...)}
	switch {
	case r.has(finding.Failed):
		r.Verdict = No
	case r.has(finding.Unknown) || len(results) == 0:
		r.Verdict = Maybe
	case r.has(finding.Pending):
		r.Verdict = Iff
	}
	return r
}

// With returns the results that have a status.
func (r Report) With(status finding.Status) []Result {
	return slices.DeleteFunc(slices.Clone(r.Claims), func(c Result) bool { return c.Status != status })
}

// Offline reports whether a claim went unchecked for want of a network.
func (r Report) Offline() bool {
	return slices.ContainsFunc(r.Claims, func(c Result) bool { return c.Offline })
}

func (r Report) has(status finding.Status) bool {
	return slices.ContainsFunc(r.Claims, func(c Result) bool { return c.Status == status })
}
