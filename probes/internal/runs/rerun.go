package runs

import (
	"path"
	"slices"
	"strings"
)

// The bad lines that name the file, class or package at fault, and those that name a test.
var (
	failedFiles = []string{
		"FAIL */*", "FAIL *.*.*", "*.py::*", "rspec *", "*.rb:%d", "*.*:%d:*", "*.dart*[E]", "*<<< FAILURE*", "*Test > * FAILED", "error: could not compile *",
	}
	failedCases = []string{"--- FAIL: *", "test *", "Test Case *", "Failed * ms]", "● * › *", "(fail) *", "not ok *"}
)

// retried reports whether all the tests that a run names as failed, or else all their files, passed later.
func (r *run) retried(passes []*run) bool {
	var parts []string
	for _, p := range passes {
		if p.age > r.age {
			break
		}
		if anyListed(lastFailed, p.targets) {
			return true
		}
		if p.Dir != r.Dir {
			parts = append(parts, p.Dir)
		}
		for _, target := range p.targets {
			parts = append(parts, strings.FieldsFunc(target, func(r rune) bool { return strings.ContainsRune("|^$()", r) })...)
		}
	}
	allMended := func(patterns []string) bool {
		lines := slices.DeleteFunc(r.failures(), func(line string) bool { return !matchAny(patterns, line) })
		return len(lines) > 0 && !slices.ContainsFunc(lines, func(line string) bool {
			return !slices.ContainsFunc(parts, func(part string) bool { return speaksOf(line, path.Base(part)) })
		})
	}
	return allMended(failedFiles) || allMended(failedCases)
}

// hidesFailure reports whether a later run only repeats a failed one through a filter, which shows other parts and not the one that failed.
func (t *timeline) hidesFailure(later, r *run) bool {
	if later == nil || later.sight != blind || later.String() != r.String() || len(t.since(r)) > len(t.since(later)) {
		return false
	}
	showsOthers := len(later.own) > 0 || later.printed("PASS")
	return showsOthers && slices.ContainsFunc(r.failures(), func(line string) bool {
		return match("FAIL */*", line) && !later.printed(strings.Fields(line)[1])
	})
}
