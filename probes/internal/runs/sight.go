package runs

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"verify/probes/internal/wording"
)

// sight is how much of a command's output reached the record.
type sight uint8

const (
	blind    sight = iota // a failure could have been left out
	failures              // a filter would have let a failure through
	ending                // at least its last lines
	whole
)

// sightOf follows a call's output down its pipeline.
func (s *step) sightOf(index int, output string, complete, withLog bool) sight {
	seen := whole
	if !complete || withLog {
		seen = ending
	}
	if c := s.calls[index]; c.Log != "" && !c.Piped && !withLog || c.Piped && (index+1 == len(s.calls) || !s.calls[index+1].Fed) {
		return blind
	}
	for _, filter := range s.calls[index+1:] {
		if !filter.Fed {
			break
		}
		seen = min(seen, filter.lets(strings.Count(strings.TrimRight(output, "\n"), "\n")+1))
	}
	return seen
}

// countedErrors returns a step's output if that is only the number of a compiler's errors.
func (s *step) countedErrors(index int, output string) string {
	var filters []string
	for _, filter := range s.calls[index+1:] {
		filters = append(filters, filter.String())
	}
	counters := []string{"grep -c error TS", "grep error TS | wc -l"}
	if output = strings.TrimSpace(output); s.calls[index].Piped && match("%d", output) && slices.Contains(counters, strings.Join(filters, " | ")) {
		return output
	}
	return ""
}

// lets returns how much a filter lets through, given the number of lines that came out.
func (c call) lets(shown int) sight {
	limit, _ := strconv.Atoi(strings.TrimLeft(c.Args[len(c.Args)-1], "-n"))
	uncut := shown < cmp.Or(limit, 10)-1 // clients trim a blank line at either end
	switch name := c.Name(); {
	case listed("cat tee", name), listed("head tail", name) && uncut && !c.Has("-c"):
		return whole
	case name == "tail":
		return ending
	case listed("grep egrep rg", name) && !c.Has("-c", "-q") && c.Has("-v", "-vE", "-Ev") != wording.Mentions(c.String(), "fail", "error", "result"):
		return failures
	}
	return blind
}
