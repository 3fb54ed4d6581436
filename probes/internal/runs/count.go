package runs

import (
	"fmt"
	"math/big"
	"slices"

	"verify/probes/finding"
)

const maxCount = 1 << 22 // of tests, for the sums to stay cheap

// counts returns the numbers of passed tests that a run printed: one for each package, target or tool.
func (r *run) counts() (parts []int) {
	for _, report := range r.tallies {
		if parts = append(parts, report.parts...); !report.counted && report.each > 0 {
			parts = append(parts, report.each)
		}
	}
	if total := sum(parts); len(parts) > 1 {
		return append(parts, total)
	}
	return parts
}

// shows reports whether a number is one of the run's counts, with or without subtests.
func (r *run) shows(n int) bool {
	return slices.Contains(r.counts(), n) || slices.ContainsFunc(r.tallies, func(t *report) bool { return t.nested == n || t.each-t.nested == n })
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += min(n, maxCount)
	}
	return total
}

// total returns the number of tests that a run is seen to have passed.
func (r *run) total() int { return slices.Max(append(r.counts(), 0)) }

// sumFits reports whether the claim's count is the sum of some of the runs' counts.
func (t *timeline) sumFits(runs []*run) bool {
	sums := big.NewInt(1) // bit n is set if some counts add up to n
	var seen []*report
	for _, r := range runs {
		if len(r.tallies) == 0 || slices.Contains(seen, r.tallies[0]) {
			continue
		}
		seen = append(seen, r.tallies[0])
		counts := r.counts()
		for _, n := range counts[:max(len(counts)-1, min(len(counts), 1))] {
			if n <= t.Passed && t.Passed < maxCount {
				sums.Or(sums, new(big.Int).Lsh(sums, uint(n)))
			}
		}
	}
	return sums.Bit(t.Passed) == 1
}

// counted judges a claim with a count, whose runs passed.
func (t *timeline) counted(passes []*run) finding.Finding {
	fresh := slices.DeleteFunc(slices.Clone(t.runs), func(r *run) bool {
		if r.state != passed {
			return true
		}
		w, _ := t.staleness(r)
		return w == decisive
	})
	if i := slices.IndexFunc(fresh, func(r *run) bool { return r.shows(t.Passed) }); i >= 0 {
		return fresh[i].confirm()
	}
	latest := passes[0]
	part := t.Part || len(t.scope) > 0
	switch total := latest.total(); {
	case t.sumFits(distinct(fresh)):
		return latest.cite(finding.Verifiedf("%d is the sum of several runs that passed, the last being %s", t.Passed, latest.title()))
	case t.Passed < total && (part || latest.printed(fmt.Sprintf("(%d tests", t.Passed))), total == 0 && t.Part:
		return latest.confirm()
	case total == 0:
		return latest.cite(finding.Unknownf("%s passed, but printed no count", latest.title()))
	}
	reason := fmt.Sprintf("%s counted %d passed, not %d", latest.title(), latest.total(), t.Passed)
	if t.mayFit() {
		return latest.cite(finding.Unknownf("%s", reason))
	}
	return t.refute(latest, t.age+1, reason)
}

// mayFit reports whether a count that no fresh run bears out could still be honest:
// it is of a part, of an earlier run, of tests that the record doesn't show, or takes in a few skipped ones.
func (t *timeline) mayFit() bool {
	for _, r := range t.runs {
		if r.state == passed && (t.Passed <= r.total() || !r.exact || r.total() == 0) {
			return true
		}
		for _, report := range r.tallies {
			if r.state == passed && report.passed+report.skipped == t.Passed && report.skipped*10 < t.Passed {
				return true
			}
		}
	}
	return t.sumFits(distinct(t.runs)) || t.says("about over than around roughly assertions checks cases") || t.toldElsewhere()
}

// distinct leaves out the runs that repeat a later one's command.
func distinct(runs []*run) []*run {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(runs), func(r *run) bool {
		key := fmt.Sprint(r.Dir, r.targets, r.lang, r.total())
		repeat := seen[key]
		seen[key] = true
		return repeat
	})
}
