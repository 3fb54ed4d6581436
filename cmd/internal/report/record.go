package report

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"verify/cmd/internal/ledger"
	"verify/cmd/internal/page"
	"verify/cmd/internal/render"
	"verify/probes"
)

// Line writes a record as one line of a list.
func Line(w io.Writer, r *ledger.Record) error {
	_, err := fmt.Fprintf(w, "%s  %s  %s  %-11s  %-7s  %s  %s\n", render.Line(r.ID), r.Time.Local().Format("2006-01-02 15:04"),
		verdict(r, render.PainterFor(w)), render.Line(string(r.Action)), render.Line(r.Agent()), render.Line(r.Project),
		render.Cut(page.Headline(r.Report), 60))
	return err
}

func verdict(r *ledger.Record, paint render.Painter) string {
	colour := render.Yellow
	switch r.Verdict {
	case probes.Yes:
		colour = render.Green
	case probes.No:
		colour = render.Red
	}
	return paint(colour, fmt.Sprintf("%-5s", render.Line(string(r.Verdict))))
}

// Record writes all of a record, with each claim beside its evidence.
func Record(w io.Writer, r *ledger.Record) error {
	paint, out := render.PainterFor(w), bufio.NewWriter(w)
	field := func(label, text string) {
		if text = strings.TrimSpace(render.Block(text)); text != "" {
			// The margin keeps a text's own lines from passing for fields.
			fmt.Fprintf(out, "  %s %s\n", paint(render.Dim, fmt.Sprintf("%-11s", render.Line(label))), strings.ReplaceAll(text, "\n", "\n            | "))
		}
	}
	fmt.Fprintf(out, "%s %s  %s\n", verdict(r, paint), render.Line(r.Project), r.Time.Local().Format("2006-01-02 15:04:05 MST"))
	for _, f := range facts(r) {
		field(f.Label, f.Text)
	}
	for _, c := range r.Claims {
		mark, colour := render.Mark(c.Status)
		fmt.Fprintln(out, "\n"+paint(colour, mark), render.Line(string(c.Kind)+" "+c.Target))
		field("said", c.Quote)
		field(string(c.Status), c.Reason)
		field("ran", c.Evidence.Command)
		field("saw", c.Evidence.Output)
		field("hint", c.Hint)
	}
	return out.Flush()
}

type factList []page.Fact

// add lists the parts that aren't empty.
func (l *factList) add(label string, parts ...string) {
	if parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" }); len(parts) > 0 {
		*l = append(*l, page.Fact{Label: label, Text: strings.Join(parts, ", ")})
	}
}

func (l *factList) addSigned(label string, is bool, yes, no string, s ledger.Signature) {
	if !is {
		yes = no
	}
	l.add(label, yes, s.By, s.Time.UTC().Format("2006-01-02 15:04 MST"), s.Note)
}

// facts returns all that a record holds beside its time, project and claims.
func facts(r *ledger.Record) (l factList) {
	var attempt, tokens string
	if r.Attempt > 0 {
		attempt = fmt.Sprint("attempt ", r.Attempt)
	}
	if r.Usage.Input+r.Usage.Output > 0 {
		tokens = fmt.Sprintf("%s tokens in and %s out", number(r.Usage.Input), number(r.Usage.Output))
	}
	l.add("id", r.ID)
	l.add("action", string(r.Action), attempt, "took "+brief(r.Duration))
	l.add("agent", r.Agent(), r.Usage.Model, tokens)
	l.add("session", r.Session)
	l.add("task", r.Task)
	l.add("commit", r.Commit)
	l.add("policy", r.Policy)
	if r.Gate != nil {
		l.addGate(r.Gate)
	}
	if r.Review != nil {
		l.addSigned("review", r.Review.Valid, "valid", "invalid", r.Review.Signature)
	}
	if r.Production != nil {
		l.addSigned("production", r.Production.Held, "held", "broke", r.Production.Signature)
	}
	l.add("outcome", string(r.Outcome()))
	return l
}

func (l *factList) addGate(g *ledger.Gate) {
	l.add("asked for", g.Task)
	l.add("artifact", g.Artifact)
	for _, branch := range g.With {
		l.add("with", branch.Name, branch.Commit)
	}
	l.add("tree", g.Tree)
	l.add("contract", g.Contract.Path, g.Contract.Hash)
	l.add("terms", g.Contract.Text)
	for _, path := range slices.Sorted(maps.Keys(g.Locks)) {
		l.add("lock file", path, g.Locks[path])
	}
	for _, e := range g.Exhibits {
		l.add("evidence", e.Name+"\n"+e.Text)
	}
	for _, e := range g.Reasoning {
		l.add("reasoning", e.Name+"\n"+e.Text)
	}
	l.add("assumes", strings.Join(g.Assumptions, "\n"))
	l.add("rollback", g.Rollback)
	l.add("owner", g.Owner)
	if g.Decision != nil {
		l.addSigned("decision", g.Decision.Approved, "approved", "rejected", g.Decision.Signature)
	}
	if !g.Settled.IsZero() {
		l.add("settled", g.Settled.UTC().Format("2006-01-02 15:04 MST"))
	}
}

// maxEntries bounds the size of a page: it shows so many of each verdict.
const maxEntries = 100

// HTML returns the report's page with the evidence of the newest records.
func (r *Report) HTML(ctx context.Context, l *ledger.Ledger) (page.Page, error) {
	p := r.Page()
	for _, v := range []probes.Verdict{probes.No, probes.Maybe, probes.Iff, probes.Yes} {
		for record, err := range l.List(ctx, ledger.Filter{Project: r.Project, Since: r.Since, Verdict: v}, maxEntries) {
			if err != nil {
				return p, err
			}
			tags := []string{record.Agent(), cmp.Or(record.Task, record.Project)}
			p.Entries = append(p.Entries, page.Entry{
				Time: record.Time, Tags: tags, Report: record.Report,
				Facts: append([]page.Fact{{Label: "project", Text: record.Project}}, facts(record)...),
			})
		}
	}
	slices.SortFunc(p.Entries, func(a, b page.Entry) int { return b.Time.Compare(a.Time) })
	if left := r.Counts.Outputs - int64(len(p.Entries)); left > 0 {
		p.Omitted = fmt.Sprintf("These are the newest %d of each verdict. The other %s are in verify log.", maxEntries, number(left))
	}
	return p, nil
}
