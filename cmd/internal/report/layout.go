package report

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"verify/cmd/internal/page"
	"verify/probes"
)

// maxRows is the length of a table.
const maxRows = 12

// Page lays the report out, for text and Markdown as well as HTML.
func (r *Report) Page() page.Page {
	const layout = "2 Jan 2006 15:04"
	return page.Page{
		Title:    "Report on " + cmp.Or(r.Project, "all projects"),
		Subtitle: fmt.Sprintf("%s to %s UTC", r.Since.Format(layout), r.Until.Format(layout)),
		Figures:  r.figures(),
		Days:     r.days(),
		Rates: []page.Rate{
			atLeast(show("pass rate", r.Rates.Pass, "outputs"), r.Limits.MinPass),
			show("disagreement", r.Rates.Disagreement, "outputs"),
			show("confirmed miss", r.Rates.ConfirmedMiss, "adjudicated claims"),
			falseYes(r.Rates, r.Limits.MaxFalseYes),
			show("false rejection", r.Rates.FalseRejection, "valid outputs"),
			escalation(r.Rates, r.Limits.MaxEscalation),
		},
		Tables: []page.Table{
			r.worstTable(), split("agent", r.Agents, true), split("model", r.Models, true),
			split("kind", r.Kinds, false), split("task", r.Tasks, true),
		},
	}
}

func (r *Report) figures() []page.Figure {
	c, tokens := r.Counts, noData
	if r.TokensPerTask != nil {
		tokens = number(*r.TokensPerTask)
	}
	return []page.Figure{
		{Label: "outputs checked", Value: number(c.Outputs), Note: number(c.Valid+c.Invalid) + " adjudicated"},
		{Label: "retries", Value: number(c.Retries), Note: number(c.GiveUps) + " given up on"},
		{Label: "interventions", Value: number(r.Interventions), Note: number(c.Decisions) + " by an owner"},
		{Label: "failed open", Value: number(c.FailedOpen), Note: "stops left in doubt"},
		{Label: "tokens per task", Value: tokens, Note: number(r.VerifiedTasks) + " verified"},
		{Label: "time verifying", Value: brief(time.Duration(c.Microseconds) * time.Microsecond),
			Note: brief(time.Duration(c.Microseconds/max(c.Outputs, 1))*time.Microsecond) + " an output"},
	}
}

// brief gives a duration in the one unit that suits it.
func brief(d time.Duration) string {
	switch {
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Round(time.Millisecond).Milliseconds())
	case d < 2*time.Minute:
		return fmt.Sprintf("%.1f s", d.Seconds())
	case d < 2*time.Hour:
		return fmt.Sprintf("%.0f min", d.Minutes())
	}
	return fmt.Sprintf("%.1f h", d.Hours())
}

func (r *Report) days() (days []page.Day) {
	for _, day := range r.Days {
		date, _ := time.Parse(time.DateOnly, day.Name) // the ledger wrote it so
		c := day.Counts
		days = append(days, page.Day{Date: date, Verdicts: map[probes.Verdict]int64{
			probes.Yes: c.Passed, probes.No: c.Failed, probes.Iff: c.Pending, probes.Maybe: c.Outputs - c.Passed - c.Failed - c.Pending,
		}})
	}
	return days
}

func show(label string, r Rate, of string) page.Rate {
	shown := page.Rate{Figure: page.Figure{Label: label, Value: r.String(), Note: r.grounds(of)}}
	if r.Value != nil {
		shown.Known, shown.Share, shown.Low, shown.High = true, *r.Value, r.Interval[0], r.Interval[1]
	}
	return shown
}

func falseYes(r Rates, limit float64) page.Rate {
	return atMost(show("false YES", r.FalseYes, "adjudicated YES"), limit)
}

func escalation(r Rates, limit float64) page.Rate {
	return atMost(show("escalation", r.Escalation, "outputs"), limit)
}

func atLeast(r page.Rate, target float64) page.Rate {
	return hold(r, target, r.Share < target, "target", "under", "meets")
}

func atMost(r page.Rate, limit float64) page.Rate {
	return hold(r, limit, r.Share > limit, "limit", "over", "within")
}

func hold(r page.Rate, limit float64, missed bool, noun, beyond, within string) page.Rate {
	r.Limit, r.Missed = &limit, r.Known && missed
	switch name := percent(limit) + " " + noun; {
	case !r.Known:
		r.Standing = name
	case missed:
		r.Standing = fmt.Sprintf("%s points %s the %s", hundredths(math.Abs(r.Share-limit)), beyond, name)
	default:
		r.Standing = within + " the " + name
	}
	return r
}

func (r *Report) worstTable() page.Table {
	t := page.Table{Title: "Worst checks", Head: []string{"check or kind", "runs", "failed", "share", "overruled", "noisy"}}
	for _, g := range top(&t, r.worst()) {
		c := g.Counts
		t.Rows = append(t.Rows, []string{
			g.Name, number(c.Outputs), number(c.Disagreed), g.Rates.Disagreement.String(), fraction(newRate(c.FalseNo, c.FalseNo+c.TrueNo)), noise(c),
		})
	}
	return t
}

// split tabulates groups. Retries and tokens belong to whole records, and would mislead beside a kind of claim.
func split(by string, groups []Group, wholeRecords bool) page.Table {
	t := page.Table{Title: "By " + by, Head: []string{by, "outputs", "pass", "disagree", "miss", "false YES", "false NO", "escalate"}}
	if wholeRecords {
		t.Head = append(t.Head, "retries", "tokens")
	}
	for _, g := range top(&t, groups) {
		r := g.Rates
		row := []string{
			g.Name, number(g.Counts.Outputs), r.Pass.String(), r.Disagreement.String(), fraction(r.ConfirmedMiss), fraction(r.FalseYes),
			fraction(r.FalseRejection), r.Escalation.String(), number(g.Counts.Retries), number(g.Counts.Tokens),
		}
		t.Rows = append(t.Rows, row[:len(t.Head)])
	}
	return t
}

// fraction shows the counts, since a group's adjudicated records are often too few for a percentage.
func fraction(r Rate) string {
	if r.Total == 0 {
		return noData
	}
	return number(r.Count) + "/" + number(r.Total)
}

// top returns the groups that fit a table, and notes there if it left some out.
func top(t *page.Table, groups []Group) []Group {
	if len(groups) <= maxRows {
		return groups
	}
	t.Note = fmt.Sprintf("the first %d; --json has more", maxRows)
	return groups[:maxRows]
}
