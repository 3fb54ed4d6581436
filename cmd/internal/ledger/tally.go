package ledger

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"time"

	"verify/claims"
	"verify/probes"
)

// A Split is a way to group records.
type Split string

// The splits. A record is in one group of ByDay, in several of ByKind and ByCheck, and in at most one of the others.
const (
	ByDay    Split = "day" // in UTC, named as 2006-01-02
	ByAgent  Split = "agent"
	ByModel  Split = "model"
	ByTask   Split = "task"
	ByPolicy Split = "policy"
	ByKind   Split = "kind"  // counts the verdict on the record's claims of that kind
	ByCheck  Split = "check" // counts the verdict on the check of that name
)

const microsecondsPerDay = int64(24 * time.Hour / time.Microsecond)

func dayOf(t time.Time) int64 { return t.Truncate(24*time.Hour).UnixMicro() / microsecondsPerDay }

// A cell is a row of the table of tallies.
type cell struct {
	split         Split
	day           int64
	project, name string
}

// tallies are changes to that table.
type tallies map[cell]Counts

// count adds r to each of its groups, times over.
func (t tallies) count(r *Record, times int64) {
	add := func(split Split, name string, counts Counts) {
		if name != "" && times != 0 {
			at := cell{split, dayOf(r.Time), key(r.Project), key(name)}
			sum := t[at]
			sum.Add(counts, times)
			t[at] = sum
		}
	}
	whole := r.counts(r.Verdict)
	add(ByDay, r.Time.UTC().Format(time.DateOnly), whole)
	add(ByAgent, r.Agent(), whole)
	add(ByModel, r.Usage.Model, whole)
	add(ByTask, r.Task, whole)
	add(ByPolicy, r.Policy, whole)

	kinds, checks := map[string][]probes.Result{}, map[string][]probes.Result{}
	for _, c := range r.Claims {
		kinds[string(c.Kind)] = append(kinds[string(c.Kind)], c)
		if c.Kind == claims.Check {
			checks[c.Target] = append(checks[c.Target], c)
		}
	}
	for name, results := range kinds {
		add(ByKind, name, r.counts(probes.Fold(results).Verdict))
	}
	for name, results := range checks {
		add(ByCheck, name, r.counts(probes.Fold(results).Verdict))
	}
}

// eachColumn joins a format, filled in with each count's column.
func eachColumn(format string) string {
	columns := strings.Fields(countColumns)
	for i, name := range columns {
		columns[i] = fmt.Sprintf(format, name, i+5)
	}
	return strings.Join(columns, ", ")
}

func (t tallies) save(ctx context.Context, tx *sql.Tx) error {
	stmt, err := tx.PrepareContext(ctx, `INSERT INTO tallies (split, day, project, name, `+eachColumn("%[1]s")+`)
		VALUES ($1, $2, $3, $4, `+eachColumn("$%[2]d")+`)
		ON CONFLICT (split, day, project, name) DO UPDATE SET `+eachColumn("%[1]s = tallies.%[1]s + excluded.%[1]s"))
	if err != nil {
		return err
	}
	defer stmt.Close()
	for at, counts := range t {
		args := []any{string(at.split), at.day, at.project, at.name}
		for _, field := range counts.fields() {
			args = append(args, *field)
		}
		if _, err := stmt.ExecContext(ctx, args...); err != nil {
			return err
		}
	}
	return nil
}

// tally counts the records themselves, up to the end of a day.
func tally(ctx context.Context, q querier, f Filter, lastDay int64) (tallies, error) {
	t := tallies{}
	for r, err := range list(ctx, q, f, (lastDay+1)*microsecondsPerDay, 0) {
		if err != nil {
			return nil, err
		}
		t.count(r, 1)
	}
	return t, nil
}

// recount rebuilds a project's tallies up to the end of a day.
func recount(ctx context.Context, tx *sql.Tx, project string, lastDay int64) error {
	if _, err := tx.ExecContext(ctx, `DELETE FROM tallies WHERE day <= $1 AND $2 IN ('', project)`, lastDay, key(project)); err != nil {
		return err
	}
	t, err := tally(ctx, tx, Filter{Project: project}, lastDay)
	if err != nil {
		return err
	}
	return t.save(ctx, tx)
}

// Totals holds the counts of each split's groups, by name.
type Totals map[Split]map[string]Counts

func (t Totals) add(split Split, name string, counts Counts) {
	if counts.Outputs > 0 {
		counts.Add(t[split][name], 1)
		t[split][name] = counts
	}
}

// Totals sums the records that f chooses. Whole days come from the tallies, so it reads records only
// for the rest of the day on which f begins, and none if that is at midnight UTC.
func (l *Ledger) Totals(ctx context.Context, f Filter, splits ...Split) (Totals, error) {
	totals, firstDay := Totals{}, dayOf(f.Since)
	for _, split := range splits {
		totals[split] = map[string]Counts{}
	}
	if f.Since.UnixMicro() != firstDay*microsecondsPerDay {
		rest, err := tally(ctx, l.db, Filter{Project: f.Project, Since: f.Since}, firstDay)
		if err != nil {
			return nil, err
		}
		for at, counts := range rest {
			if slices.Contains(splits, at.split) {
				totals.add(at.split, at.name, counts)
			}
		}
		firstDay++
	}
	var name string
	var counts Counts
	into := []any{&name}
	for _, field := range counts.fields() {
		into = append(into, field)
	}
	query := `SELECT name, ` + eachColumn("%[1]s") + ` FROM tallies WHERE split = $1 AND day >= $2 AND $3 IN ('', project)`
	for _, split := range splits {
		err := each(ctx, l.db, func(rows *sql.Rows) error {
			err := rows.Scan(into...)
			totals.add(split, name, counts)
			return err
		}, query, string(split), firstDay, key(f.Project))
		if err != nil {
			return nil, err
		}
	}
	return totals, nil
}
