package ledger

import (
	"context"
	"database/sql"
	"math"
	"time"

	"golang.org/x/sync/errgroup"
)

// Groups holds counts by name.
type Groups map[string]Counts

func (g Groups) add(name string, counts Counts) {
	if g != nil && counts.Outputs > 0 {
		counts.Add(g[name], 1)
		g[name] = counts
	}
}

// read adds the rows of the tallies that an SQL condition chooses.
func (g Groups) read(ctx context.Context, q querier, where string, args ...any) error {
	var name string
	var counts Counts
	into := []any{&name}
	for _, field := range counts.fields() {
		into = append(into, field)
	}
	return each(ctx, q, func(rows *sql.Rows) error {
		err := rows.Scan(into...)
		g.add(name, counts)
		return err
	}, `SELECT name, `+eachColumn("%[1]s")+` FROM tallies WHERE `+where, args...)
}

// Totals sums the records that f chooses. It reads records only until the shortest span next begins,
// then that span's tallies until the next longer one begins, and so on.
func (l *Ledger) Totals(ctx context.Context, f Filter, splits ...Split) (map[Split]Groups, error) {
	totals := map[Split]Groups{}
	for _, split := range splits {
		totals[split] = Groups{}
	}
	begins := func(span time.Duration) int64 { return f.Since.Add(span - 1).Truncate(span).UnixMicro() }
	for r, err := range list(ctx, l.db, Filter{Project: f.Project, Since: f.Since}, begins(spans[0]), 0) {
		if err != nil {
			return nil, err
		}
		r.eachGroup(func(split Split, name string, counts Counts) { totals[split].add(name, counts) })
	}
	for i, span := range spans {
		until := int64(math.MaxInt64)
		if i+1 < len(spans) {
			until = begins(spans[i+1])
		}
		for split, groups := range totals {
			err := groups.read(ctx, l.db, `split = $1 AND span = $2 AND start >= $3 AND start < $4 AND $5 IN ('', project)`,
				string(split), span.Microseconds(), begins(span), until, key(f.Project))
			if err != nil {
				return nil, err
			}
		}
	}
	return totals, nil
}

// Tasks returns the n busiest of the tasks that have a record that f chooses, each summed over its whole life,
// and the number of all tasks with such a YES.
func (l *Ledger) Tasks(ctx context.Context, f Filter, n int) (busiest Groups, verified int64, err error) {
	const tasks = `split = 'task' AND span = 0 AND start = 0 AND $1 IN ('', project)`
	project, since, busiest := key(f.Project), max(f.Since.UnixMicro(), 1), Groups{}
	var group errgroup.Group // each passes over all tasks
	group.Go(func() error {
		return busiest.read(ctx, l.db, tasks+` AND name IN (SELECT name FROM tallies WHERE `+tasks+`
			AND latest >= $2 GROUP BY name ORDER BY sum(outputs) DESC, name LIMIT $3)`, project, since, n)
	})
	group.Go(func() error {
		return l.db.QueryRowContext(ctx, `SELECT count(DISTINCT name) FROM tallies WHERE `+tasks+` AND latest_yes >= $2`, project, since).Scan(&verified)
	})
	err = group.Wait()
	return busiest, verified, err
}
