package ledger

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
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
	ByPolicy Split = "policy"
	ByKind   Split = "kind"  // counts the verdict on the record's claims of that kind
	ByCheck  Split = "check" // counts the verdict on the check of that name

	byTask Split = "task" // see [Ledger.Tasks]
)

const day = 24 * time.Hour

// spans are the lengths of the periods that are tallied. Each divides the next, so that few of them fill any stretch of time.
var spans = [...]time.Duration{10 * time.Minute, 2 * time.Hour, day}

// A cell is the key of a row in the table of tallies. A task has one row for its whole life, with no span or start.
type cell struct {
	split         Split
	span, start   int64 // in microseconds
	name, project string
}

// A sum is the rest of such a row.
type sum struct {
	Counts
	latest, latestYes int64 // the times of records
}

// tallies are changes to that table.
type tallies map[cell]sum

// count adds r to each of its groups, times over.
func (t tallies) count(r *Record, times int64) {
	r.eachGroup(func(split Split, name string, counts Counts) {
		for _, span := range spans {
			t.add(cell{split, span.Microseconds(), r.Time.Truncate(span).UnixMicro(), name, key(r.Project)}, r.Time, counts, times)
		}
	})
	if r.Task != "" {
		t.add(cell{split: byTask, name: key(r.Task), project: key(r.Project)}, r.Time, r.counts(r.Verdict), times)
	}
}

func (t tallies) add(at cell, when time.Time, counts Counts, times int64) {
	s := t[at]
	s.Add(counts, times)
	s.latest, s.latestYes = max(s.latest, when.UnixMicro()), max(s.latestYes, when.UnixMicro()*counts.Passed)
	t[at] = s
}

// eachGroup tells add what r adds to each of its groups.
func (r *Record) eachGroup(add func(Split, string, Counts)) {
	whole := r.counts(r.Verdict)
	for split, name := range map[Split]string{
		ByDay: r.Time.UTC().Format(time.DateOnly), ByAgent: r.Agent(), ByModel: r.Usage.Model, ByPolicy: r.Policy,
	} {
		if name != "" {
			add(split, key(name), whole)
		}
	}
	parts := map[cell][]probes.Result{}
	for _, c := range r.Claims {
		kind, check := cell{split: ByKind, name: string(c.Kind)}, cell{split: ByCheck, name: key(c.Target)}
		if parts[kind] = append(parts[kind], c); c.Kind == claims.Check {
			parts[check] = append(parts[check], c)
		}
	}
	for part, results := range parts {
		add(part.split, part.name, r.counts(probes.Fold(results).Verdict))
	}
}

// eachColumn joins a format, filled in with each count's column and the number of its parameter.
func eachColumn(format string) string {
	columns := strings.Fields(countColumns)
	for i, name := range columns {
		columns[i] = fmt.Sprintf(format, name, i+8)
	}
	return strings.Join(columns, ", ")
}

func (t tallies) save(ctx context.Context, tx *sql.Tx) error {
	const later = `%[1]s = CASE WHEN excluded.%[1]s > tallies.%[1]s THEN excluded.%[1]s ELSE tallies.%[1]s END, `
	stmt, err := tx.PrepareContext(ctx, `INSERT INTO tallies (split, span, start, name, project, latest, latest_yes, `+eachColumn("%[1]s")+`)
		VALUES ($1, $2, $3, $4, $5, $6, $7, `+eachColumn("$%[2]d")+`) ON CONFLICT (split, span, start, name, project) DO UPDATE SET `+
		fmt.Sprintf(later, "latest")+fmt.Sprintf(later, "latest_yes")+eachColumn("%[1]s = tallies.%[1]s + excluded.%[1]s"))
	if err != nil {
		return err
	}
	defer stmt.Close()
	for at, s := range t {
		args := []any{string(at.split), at.span, at.start, at.name, at.project, s.latest, s.latestYes}
		for _, field := range s.fields() {
			args = append(args, *field)
		}
		if _, err := stmt.ExecContext(ctx, args...); err != nil {
			return err
		}
	}
	return nil
}

// recount mends a project's tallies once its records from before a time are pruned. A task goes with its last record.
func recount(ctx context.Context, tx *sql.Tx, project string, before time.Time) error {
	midnight := before.Truncate(day).Add(day).UnixMicro()
	_, err := tx.ExecContext(ctx, `DELETE FROM tallies WHERE $1 IN ('', project) AND (split <> 'task' AND start < $2 OR
		split = 'task' AND latest < $3 AND name NOT IN (SELECT task FROM records WHERE action = 'waiting'))`, key(project), midnight, before.UnixMicro())
	if err != nil {
		return err
	}
	t := tallies{}
	for r, err := range list(ctx, tx, Filter{Project: project}, midnight, 0) {
		if err != nil {
			return err
		}
		t.count(r, 1)
	}
	maps.DeleteFunc(t, func(at cell, _ sum) bool { return at.split == byTask })
	return t.save(ctx, tx)
}
