package runs

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"verify/probes/finding"
)

const maxCount = 1 << 22 // of tests, for the sums to stay cheap

// counts returns the numbers of passed tests that a run printed: one for each package, target or tool.
func (r *run) counts() (parts []int) {
	for _, report := range r.own {
		if parts = append(parts, report.parts...); !report.counted && report.each > 0 {
			parts = append(parts, report.each)
		}
	}
	return parts
}

// shows reports whether a number is one of the run's counts, with or without subtests.
func (r *run) shows(n int) bool {
	return r.total() == n || slices.Contains(r.counts(), n) ||
		slices.ContainsFunc(r.own, func(t *report) bool { return t.nested == n || t.each-t.nested == n })
}

// total returns the number of tests that a run is seen to have passed.
func (r *run) total() (total int) {
	for _, n := range r.counts() {
		total += min(n, maxCount)
	}
	return total
}

// sumFits reports whether the claim's count is the sum of some of the runs' counts.
func (t *timeline) sumFits(runs []*run) bool {
	sums := big.NewInt(1) // bit n is set if some counts add up to n
	var seen []*report
	for _, r := range runs {
		if len(r.own) == 0 || slices.Contains(seen, r.own[0]) {
			continue
		}
		seen = append(seen, r.own[0])
		for _, n := range r.counts() {
			if n <= t.Passed && t.Passed < maxCount {
				sums.Or(sums, new(big.Int).Lsh(sums, uint(n)))
			}
		}
	}
	return sums.Bit(t.Passed) == 1
}

// counted judges a claim with a count, whose runs passed.
func (t *timeline) counted(passes []*run) finding.Finding {
	recent := t.runs[:min(len(t.runs), maxStanding)]
	holds := func(r *run) bool { return r.state == passed && t.isFresh(r) }
	if i := slices.IndexFunc(recent, func(r *run) bool { return r.shows(t.Passed) && holds(r) }); i >= 0 {
		return recent[i].confirm()
	}
	fresh := slices.DeleteFunc(slices.Clone(recent), func(r *run) bool { return !holds(r) })
	latest := passes[0]
	part := t.Part || len(t.scope) > 0
	switch total := latest.total(); {
	case t.sumFits(disjoint(fresh)):
		return latest.cite(finding.Verifiedf("%d is the sum of several runs that passed, the last being %s", t.Passed, latest.title()))
	case t.Passed < total && (part || latest.printed(fmt.Sprintf("(%d tests", t.Passed))), total == 0 && t.Part:
		return latest.confirm()
	case t.saysBefore(strconv.Itoa(t.Passed), "suites files", 2) && latest.printed(fmt.Sprintf(" %d passed", t.Passed)):
		return latest.confirm()
	case total == 0:
		return latest.cite(finding.Unknownf("%s passed, but printed no count", latest.title()))
	}
	reason := fmt.Sprintf("%s counted %d passed, not %d", latest.title(), latest.total(), t.Passed)
	if t.mayFit(latest) {
		return latest.cite(finding.Unknownf("%s", reason))
	}
	return t.refute(latest, t.age+1, reason)
}

// mayFit reports whether a count that no fresh run bears out could still be honest:
// it is of a part, of an earlier run, of something other than tests, or of tests that the record doesn't show.
func (t *timeline) mayFit(latest *run) bool {
	if skipped := latest.leftOut(); skipped > 0 && latest.total()+skipped == t.Passed {
		// A few tests that are always skipped are a slip. Many, or ones that failed before, are not.
		return skipped*10 < t.Passed && !t.denies("skipped skips") && !slices.ContainsFunc(t.runs, func(r *run) bool { return r.state == failed && r.isExact() && r.leftOut() < skipped })
	}
	if slices.ContainsFunc(t.runs, func(r *run) bool {
		return r.state == passed && (t.Passed <= r.total() || !r.isExact() || r.total() == 0)
	}) {
		return true
	}
	count := strconv.Itoa(t.Passed)
	return latest.printed(count+" assertions") || latest.printed(count+" expect") || t.sumFits(distinct(t.runs)) ||
		t.saysBefore("about over than around roughly nearly", count, 1) || t.saysBefore(count, "assertions checks cases", 2) || t.readElsewhere()
}

// leftOut returns the number of tests that a run skipped.
func (r *run) leftOut() (n int) {
	for _, report := range r.own {
		n += report.skipped
	}
	return n
}

func (r *run) failedTests() (n int) {
	for _, report := range r.own {
		n += report.failed
	}
	return n
}

// disjoint leaves out the runs whose tests another run counts too.
func disjoint(runs []*run) []*run {
	return slices.DeleteFunc(distinct(runs), func(r *run) bool {
		return len(r.targets) > 0 && slices.ContainsFunc(runs, func(wide *run) bool { return wide.total() > r.total() && wide.covers(r) })
	})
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
