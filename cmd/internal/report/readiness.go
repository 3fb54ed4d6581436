package report

import (
	"context"
	"fmt"
	"io"
	"slices"

	"verify/cmd/internal/ledger"
	"verify/cmd/internal/page"
	"verify/cmd/internal/policy"
	"verify/cmd/internal/render"
)

// Readiness lists the conditions for going from watching to enforcing, each as it stands.
type Readiness []page.Rate

// Assess holds all of a project's records under its present policy against that policy's thresholds.
func Assess(ctx context.Context, l *ledger.Ledger, project string, p *policy.Policy) (Readiness, error) {
	totals, err := l.Totals(ctx, ledger.Filter{Project: project}, ledger.ByPolicy)
	if err != nil {
		return nil, err
	}
	c := totals[ledger.ByPolicy][p.Hash]

	owner := condition("owner", "named", render.Line(p.Owner), "decides what the gate can't")
	if p.Owner == "" {
		owner = condition("owner", "none", "nobody decides what the gate can't", "set `owner` in "+policy.FileName)
		owner.Missed = true
	}
	have, need := c.Valid+c.Invalid, int64(p.Promote.MinAdjudicated)
	enough := condition("adjudicated", number(have), "of "+number(c.Outputs)+" under this policy", "at least "+number(need))
	if delete(totals[ledger.ByPolicy], p.Hash); len(totals[ledger.ByPolicy]) > 0 {
		enough.Note += " (those under earlier ones don't count)"
	}
	if have < need {
		enough.Missed, enough.Standing = true, fmt.Sprintf("%s short of %s: run `verify review`", number(need-have), number(need))
	}
	rates := ratesOf(c)
	list := Readiness{owner, enough, falseYes(rates, p.Promote.MaxFalseYes), escalation(rates, p.Promote.MaxEscalation)}
	for i := range list {
		list[i].Missed = list[i].Missed || !list[i].Known // a rate that nobody has measured is not within its limit
	}
	return list, nil
}

func condition(label, value, note, standing string) page.Rate {
	return page.Rate{Figure: page.Figure{Label: label, Value: value, Note: note}, Known: true, Limit: new(0.0), Standing: standing}
}

// Ready reports whether every condition is met.
func (r Readiness) Ready() bool {
	return !slices.ContainsFunc(r, func(c page.Rate) bool { return c.Missed })
}

// Text writes a line for each condition.
func (r Readiness) Text(w io.Writer) {
	for _, c := range r {
		fmt.Fprintln(w, rateLine(c, render.PainterFor(w)))
	}
}
