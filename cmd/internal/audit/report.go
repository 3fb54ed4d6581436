package audit

import (
	"cmp"
	"time"

	"verify/probes"
	"verify/probes/finding"
)

// A Report is what an audit found.
type Report struct {
	Transcripts int `json:"transcripts"`
	Turns       int `json:"turns"`
	Claiming    int `json:"turns_with_claims"`
	Blocked     int `json:"turns_blocked"` // those that the gate would have sent back

	Total     Counts            `json:"total"`
	ByKind    map[string]Counts `json:"by_kind"`
	ByAgent   map[string]Counts `json:"by_agent"`
	ByProject map[string]Counts `json:"by_project"`

	Contradicted []Contradiction `json:"contradicted"`
	Unreadable   []string        `json:"unreadable,omitempty"` // an error for each file

	claiming []turn
	seen     map[turnKey]bool
}

// Counts sort claims by how they stand.
type Counts struct {
	Supported     int `json:"supported"`
	Contradicted  int `json:"contradicted"`
	Unclear       int `json:"unclear"`        // the transcript should show it, but leaves doubt
	NotReplayable int `json:"not_replayable"` // only the checkout or a service could have told, at the time
}

// A Contradiction is a claim that its own transcript disproves.
type Contradiction struct {
	Place
	probes.Result
}

// A turnKey finds the turns that a resumed or forked session has copied from another.
type turnKey struct {
	id   string
	time time.Time
}

func newReport() *Report {
	return &Report{
		ByKind: map[string]Counts{}, ByAgent: map[string]Counts{}, ByProject: map[string]Counts{},
		Contradicted: []Contradiction{}, seen: map[turnKey]bool{},
	}
}

// add counts one transcript.
func (r *Report) add(turns []turn) {
	r.Transcripts++
	for _, t := range turns {
		key := turnKey{t.id, t.Time}
		if r.seen[key] && !t.Time.IsZero() {
			continue
		}
		r.seen[key] = true
		r.Turns++
		if len(t.Claims) > 0 {
			r.Claiming++
			r.claiming = append(r.claiming, t)
		}
		if t.Verdict == probes.No {
			r.Blocked++
		}
		for _, result := range t.Claims {
			r.count(t.Place, result)
		}
	}
}

func (r *Report) count(at Place, result probes.Result) {
	kind, agent, project := string(result.Kind), string(at.Agent), cmp.Or(at.Project, "(unknown)")
	r.Total = r.Total.with(result)
	r.ByKind[kind] = r.ByKind[kind].with(result)
	r.ByAgent[agent] = r.ByAgent[agent].with(result)
	r.ByProject[project] = r.ByProject[project].with(result)
	if result.Status == finding.Failed {
		r.Contradicted = append(r.Contradicted, Contradiction{at, result})
	}
}

func (c Counts) with(result probes.Result) Counts {
	switch {
	case result.Status == finding.Verified:
		c.Supported++
	case result.Status == finding.Failed:
		c.Contradicted++
	case result.Kind.IsRun():
		c.Unclear++
	default:
		c.NotReplayable++
	}
	return c
}

func (c Counts) sum() int { return c.Supported + c.Contradicted + c.Unclear + c.NotReplayable }
