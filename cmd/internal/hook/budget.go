package hook

import (
	"slices"

	"verify/cmd/internal/ledger"
	"verify/cmd/internal/policy"
	"verify/probes"
)

// maxCopies is more runs than any client makes for one stop. Beyond it, the stops only look alike,
// as they would if a transcript had stalled, and must count lest they be blocked for ever.
const maxCopies = 8

// A ruling is what is done about a stop.
type ruling struct {
	action  ledger.Action
	attempt int    // 1 for a prompt's first stop
	run     string // the first run for the stop
}

// A budget counts the blocks since the latest prompt.
type budget struct {
	prompt  string
	stops   int
	blocks  int
	byClaim map[string]int
	last    ledger.Action
}

// rule replays a session's entries, and returns the ruling on the last.
func rule(entries []entry, limit policy.Retries) (last ruling) {
	b := budget{byClaim: map[string]int{}}
	rulings, copies := map[string]ruling{}, map[string]int{}
	for _, e := range entries {
		if copies[e.stop]%maxCopies == 0 {
			b.refill(e)
			b.last = b.spend(e.failing, limit)
			b.stops++
			rulings[e.stop] = ruling{b.last, b.stops, e.run}
		}
		copies[e.stop]++
		last = rulings[e.stop]
	}
	return last
}

// refill starts afresh for a new prompt. What seems one but follows from our own block is only its echo.
func (b *budget) refill(e entry) {
	switch {
	case e.prompt == "" || e.prompt == b.prompt:
	case b.prompt == "" || e.continued && b.last == ledger.Blocked:
		b.prompt = e.prompt
	default:
		*b = budget{prompt: e.prompt, byClaim: map[string]int{}}
	}
}

func (b *budget) spend(failing []string, limit policy.Retries) ledger.Action {
	hasRetry := func(claim string) bool { return b.byClaim[claim] < limit.PerCheck }
	switch {
	case len(failing) == 0:
		return ledger.Allowed
	case b.blocks >= limit.PerSession || !slices.ContainsFunc(failing, hasRetry):
		return ledger.GaveUp
	}
	b.blocks++
	for _, claim := range failing {
		b.byClaim[claim]++
	}
	return ledger.Blocked
}

// claimKeys returns what identifies each of an agent's failed claims, however it is worded.
func claimKeys(agent string, failed []probes.Result) []string {
	keys := make([]string, len(failed))
	for i, r := range failed {
		if r.Kind.IsRun() {
			r.Target = "" // free text
		}
		keys[i] = digest(agent, string(r.Kind), r.Target)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
