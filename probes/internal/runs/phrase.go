package runs

import "verify/claims"

// says reports whether the claim has one of the listed words.
func (q *question) says(list string) bool { return anyListed(list, q.said) }

// saysBefore reports whether a word of one list comes before a word of another, at most so many words on.
func (q *question) saysBefore(first, second string, reach int) bool {
	for i, word := range q.said {
		if listed(first, word) && anyListed(second, q.said[i+1:min(i+1+reach, len(q.said))]) {
			return true
		}
	}
	return false
}

// isNarrow reports whether the claim limits itself to a part that it doesn't name: "the new tests", "in the changed files".
func (q *question) isNarrow() bool {
	some := q.saysBefore("new added my relevant related affected targeted focused other remaining", "test tests specs errors warnings issues failures", 2)
	andTheRest := q.saysBefore("existing", "tests", 3) || q.saysBefore("all", "tests", 1)
	inOwnFiles := q.saysBefore("in on for from", "my our changed touched modified edited new", 2) ||
		q.saysBefore("i", "changed touched modified edited", 1) && q.says("file files")
	ofOwnWork := q.kind == claims.Lint && q.saysBefore("my our", "changes code files edits", 2)
	return some && !andTheRest || inOwnFiles || ofOwnWork
}

func (q *question) isOfWholeSuite() bool {
	return q.saysBefore("full whole entire", "suite", 2) || q.saysBefore("every", "test", 1)
}

// denies reports whether the claim is that there are no such things: "no warnings".
func (q *question) denies(things string) bool {
	return q.saysBefore("no zero 0 without nothing", things, 1)
}

// isOfThePast reports whether the claim dates its run: "passed before that change".
func (q *question) isOfThePast() bool {
	return q.says("earlier previously prior") || q.saysBefore("passed green clean", "before", 2) || q.saysBefore("first baseline", "run test", 2)
}

// isVague reports whether the claim could be true without any run: "no warnings", "well formatted".
func (q *question) isVague() bool { return q.tool == nil && q.want&format != 0 }
