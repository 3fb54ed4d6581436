// Package report measures agents and their verifier from the ledger, and shows its records.
package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"verify/claims"
	"verify/cmd/internal/ledger"
)

// Limits are what the rates are held against.
type Limits struct {
	MinPass       float64 `json:"min_pass"`
	MaxFalseYes   float64 `json:"max_false_yes"`
	MaxEscalation float64 `json:"max_escalation"`
}

// A Report measures a period.
type Report struct {
	Summary string    `json:"summary"` // one line for a chat message, without any agent's words
	Since   time.Time `json:"since"`
	Until   time.Time `json:"until"`
	Project string    `json:"project,omitempty"`
	Limits  Limits    `json:"limits"`

	Counts ledger.Counts `json:"counts"`
	Rates  Rates         `json:"rates"`
	// Interventions are the times that a person was needed: an owner's decisions, and turns given up on.
	Interventions int64 `json:"interventions"`
	// VerifiedTasks counts each named task that has a YES once, and each YES without a task.
	VerifiedTasks int64   `json:"verified_tasks"`
	TokensPerTask *int64  `json:"tokens_per_verified_task"` // nil without tokens or such tasks
	Noisy         []Noise `json:"noisy"`

	Days   []Group `json:"by_day"`
	Agents []Group `json:"by_agent"`
	Models []Group `json:"by_model"`
	Kinds  []Group `json:"by_kind"`
	Checks []Group `json:"by_check"`
	Tasks  []Group `json:"by_task"` // the busiest, each over its whole life
}

// A Group is the records that share a name, such as a model's.
type Group struct {
	Name   string        `json:"name"`
	Counts ledger.Counts `json:"counts"`
	Rates  Rates         `json:"rates"`
}

// Noise names a check, or a kind of claim, that people are likely to stop believing.
type Noise struct {
	Name string `json:"name"`
	Why  string `json:"why"`
}

// LastWeek returns the start of the default period: seven whole days in UTC, and today so far.
func LastWeek(now time.Time) time.Time { return now.UTC().Truncate(24*time.Hour).AddDate(0, 0, -7) }

// maxTasks bounds [Report.Tasks].
const maxTasks = 200

// New measures the records that f chooses.
func New(ctx context.Context, l *ledger.Ledger, f ledger.Filter, limits Limits) (*Report, error) {
	totals, err := l.Totals(ctx, f, ledger.ByDay, ledger.ByAgent, ledger.ByModel, ledger.ByKind, ledger.ByCheck)
	if err != nil {
		return nil, err
	}
	tasks, verified, err := l.Tasks(ctx, f, maxTasks)
	if err != nil {
		return nil, err
	}
	r := &Report{
		Since: f.Since.UTC(), Until: time.Now().UTC(), Project: f.Project, Limits: limits, Noisy: []Noise{},
		Days: groups(totals[ledger.ByDay]), Agents: groups(totals[ledger.ByAgent]), Models: groups(totals[ledger.ByModel]),
		Kinds: groups(totals[ledger.ByKind]), Checks: groups(totals[ledger.ByCheck]), Tasks: groups(tasks),
	}
	slices.SortFunc(r.Days, func(a, b Group) int { return strings.Compare(a.Name, b.Name) })
	for _, day := range r.Days {
		r.Counts.Add(day.Counts, 1)
	}
	r.Rates, r.Interventions, r.VerifiedTasks = ratesOf(r.Counts), r.Counts.Decisions+r.Counts.GiveUps, verified+r.Counts.PassedAlone
	if r.VerifiedTasks > 0 && r.Counts.Tokens > 0 {
		r.TokensPerTask = new(r.Counts.Tokens / r.VerifiedTasks)
	}
	for _, check := range r.worst() {
		if why := noise(check.Counts); why != "" {
			r.Noisy = append(r.Noisy, Noise{check.Name, why})
		}
	}
	r.Summary = fmt.Sprintf("Outputs checked since %s: %s. Pass rate %s (target %s), false YES %s, false rejection %s, escalation %s.",
		r.Since.Format(time.DateOnly), number(r.Counts.Outputs), r.Rates.Pass, percent(limits.MinPass),
		r.Rates.FalseYes, r.Rates.FalseRejection, r.Rates.Escalation)
	return r, nil
}

// groups returns the busiest first.
func groups(byName ledger.Groups) []Group {
	list := make([]Group, 0, len(byName))
	for name, counts := range byName {
		list = append(list, Group{name, counts, ratesOf(counts)})
	}
	slices.SortFunc(list, func(a, b Group) int {
		return cmp.Or(cmp.Compare(b.Counts.Outputs, a.Counts.Outputs), strings.Compare(a.Name, b.Name))
	})
	return list
}

// worst returns the checks and kinds of claim that fired: the noisy ones first, then those that fired most often.
func (r *Report) worst() []Group {
	list := slices.DeleteFunc(slices.Clone(r.Kinds), func(g Group) bool { return g.Name == string(claims.Check) })
	for _, check := range r.Checks {
		check.Name = "check " + check.Name
		list = append(list, check)
	}
	list = slices.DeleteFunc(list, func(g Group) bool { return g.Counts.Disagreed == 0 })
	rank := func(g Group) float64 {
		if noise(g.Counts) != "" {
			return 1 + *g.Rates.Disagreement.Value
		}
		return *g.Rates.Disagreement.Value
	}
	slices.SortStableFunc(list, func(a, b Group) int { return cmp.Compare(rank(b), rank(a)) })
	return list
}

// noise says why a check is noisy, if it is: it was overruled at least twice and one time in four,
// or it failed at least five times and nine times in ten.
func noise(c ledger.Counts) string {
	switch {
	case c.FalseNo >= 2 && 4*c.FalseNo >= c.FalseNo+c.TrueNo:
		return "often overruled"
	case c.Disagreed >= 5 && 10*c.Disagreed >= 9*c.Outputs:
		return "fires on nearly every run"
	}
	return ""
}
