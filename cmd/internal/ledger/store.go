package ledger

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"strings"
	"time"

	"verify/probes"
)

// pageSize is the number of records that are held in memory, and read under one lock.
const pageSize = 500

// ErrNotFound means that no record has an ID.
var ErrNotFound = errors.New("no such record")

// A Filter chooses records. The zero Filter chooses all.
type Filter struct {
	Project string
	Since   time.Time
	Verdict probes.Verdict // the verifier's own; [Ledger.Totals] ignores it
}

// Add stores records, all or none, and sets their IDs. It skips one whose ID is already there.
func (l *Ledger) Add(ctx context.Context, records ...*Record) error {
	if len(records) == 0 {
		return nil
	}
	return l.write(ctx, func(tx *sql.Tx) error { return insert(ctx, tx, tallies{}, records...) })
}

// insert stores records, and adds them to the tallies along with the changes already in t.
func insert(ctx context.Context, tx *sql.Tx, t tallies, records ...*Record) error {
	stmt, err := tx.PrepareContext(ctx, `INSERT INTO records (id, time, project, source, session, task, commit_id, verdict, action, outcome, body)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) ON CONFLICT (id) DO NOTHING`)
	if err != nil {
		return err
	}
	defer stmt.Close()
	for _, r := range records {
		r.identify()
		if err := markRepeated(ctx, tx, r); err != nil {
			return err
		}
		body, r, err := encode(r)
		if err != nil {
			return err
		}
		result, err := stmt.ExecContext(ctx, r.ID, r.Time.UnixMicro(), key(r.Project), key(r.Source), key(r.Session), key(r.Task), key(r.Commit),
			key(r.ownVerdict()), key(r.Action), key(r.Outcome()), string(body))
		if err != nil {
			return err
		}
		added, err := result.RowsAffected()
		if err != nil {
			return err
		}
		if added > 0 {
			t.count(r, 1)
		}
	}
	return t.save(ctx, tx)
}

// markRepeated finds the tokens that r's turn had spent by its earlier attempts, so that each is counted once.
func markRepeated(ctx context.Context, tx *sql.Tx, r *Record) error {
	if r.Attempt < 2 || r.tokens() == 0 || r.Session == "" {
		return nil
	}
	earlier, err := find(ctx, tx, `session = $1 AND time < $2 ORDER BY time DESC LIMIT $3`, key(r.Session), r.Time.UnixMicro(), r.Attempt-1)
	for _, e := range earlier {
		if e.Attempt < r.Attempt && e.tokens() <= r.tokens() {
			r.Repeated = max(r.Repeated, e.tokens())
		}
	}
	return err
}

// update changes a record while nobody else can.
func (l *Ledger) update(ctx context.Context, id string, change func(*Record) error) (r *Record, err error) {
	err = l.write(ctx, func(tx *sql.Tx) error {
		if r, err = get(ctx, tx, id); err != nil {
			return err
		}
		t := tallies{}
		t.count(r, -1)
		if err := change(r); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM records WHERE id = $1`, r.ID); err != nil {
			return err
		}
		return insert(ctx, tx, t, r)
	})
	return r, err
}

// Get returns the record with an ID, or with the only ID that begins so.
func (l *Ledger) Get(ctx context.Context, id string) (*Record, error) { return get(ctx, l.db, id) }

func get(ctx context.Context, q querier, id string) (*Record, error) {
	prefix := strings.ToLower(id)
	if prefix == "" || len(prefix) > idLength || strings.Trim(prefix, "0123456789abcdef") != "" {
		return nil, fmt.Errorf("%w: %q", ErrNotFound, id)
	}
	found, err := find(ctx, q, `id BETWEEN $1 AND $2 LIMIT 2`, prefix, prefix+strings.Repeat("f", idLength-len(prefix)))
	switch {
	case err != nil:
		return nil, err
	case len(found) == 0:
		return nil, fmt.Errorf("%w: %q", ErrNotFound, id)
	case len(found) > 1:
		return nil, fmt.Errorf("%q begins both %s and %s: give more of the ID", id, found[0].ID, found[1].ID)
	}
	return found[0], nil
}

// List yields records, newest first, up to limit unless that is 0. An error ends the list.
// It holds no lock between pages, so a slow reader keeps no writer waiting.
func (l *Ledger) List(ctx context.Context, f Filter, limit int) iter.Seq2[*Record, error] {
	return list(ctx, l.db, f, math.MaxInt64, limit)
}

// list is [Ledger.List] for the records before a time, in microseconds.
func list(ctx context.Context, q querier, f Filter, before int64, limit int) iter.Seq2[*Record, error] {
	if limit == 0 {
		limit = math.MaxInt
	}
	return func(yield func(*Record, error) bool) {
		for left, lastTime, lastID := limit, before, ""; left > 0; left -= pageSize {
			page, err := find(ctx, q, `time >= $1 AND (time, id) < ($2, $3) AND $4 IN ('', project) AND $5 IN ('', verdict)
				ORDER BY time DESC, id DESC LIMIT $6`, f.Since.UnixMicro(), lastTime, lastID, key(f.Project), string(f.Verdict), min(left, pageSize))
			if err != nil {
				yield(nil, err)
				return
			}
			for _, r := range page {
				lastTime, lastID = r.Time.UnixMicro(), r.ID
				if !yield(r, nil) {
					return
				}
			}
			if len(page) < pageSize {
				return
			}
		}
	}
}

// find returns the records that an SQL condition chooses.
func find(ctx context.Context, q querier, where string, args ...any) (found []*Record, err error) {
	err = each(ctx, q, func(rows *sql.Rows) error {
		var body sql.RawBytes
		if err := rows.Scan(&body); err != nil {
			return err
		}
		found = append(found, new(Record))
		return json.Unmarshal(body, found[len(found)-1])
	}, `SELECT body FROM records WHERE `+where, args...)
	return found, err
}

// Prune deletes the records from before a time, except those that still wait, and returns their number.
// An empty project means all.
func (l *Ledger) Prune(ctx context.Context, project string, before time.Time) (deleted int64, err error) {
	err = l.write(ctx, func(tx *sql.Tx) error {
		result, err := tx.ExecContext(ctx, `DELETE FROM records WHERE time < $1 AND $2 IN ('', project) AND action <> 'waiting'`,
			before.UnixMicro(), key(project))
		if err != nil {
			return err
		}
		if deleted, err = result.RowsAffected(); err != nil {
			return err
		}
		return recount(ctx, tx, project, before)
	})
	return deleted, err
}

// key makes text fit an indexed column: PostgreSQL refuses NUL, invalid UTF-8 and index entries over 2,704 bytes.
func key[S ~string](text S) string {
	return strings.ToValidUTF8(strings.ReplaceAll(string(text[:min(len(text), 500)]), "\x00", ""), "\uFFFD")
}
