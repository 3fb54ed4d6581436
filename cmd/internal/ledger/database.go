package ledger

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/ncruces/go-sqlite3/driver"
)

// A Ledger is an open store of records. It is safe for concurrent use.
//
// SQLite and PostgreSQL run the same statements. SQLite numbers parameters in the order in which they first appear,
// so $1 must come before $2.
type Ledger struct {
	// Backlog says why spooled records were not taken in, if any weren't. The ledger can be read all the same.
	Backlog error

	address address
	db      *sql.DB
}

// patience is how long to wait for a connection, or for another writer.
const patience = 10 * time.Second

// Open opens the ledger that VERIFY_LEDGER names, creating or upgrading it as needed, and takes in its spool.
func Open(ctx context.Context) (*Ledger, error) {
	a, err := locate()
	if err != nil {
		return nil, err
	}
	return open(ctx, a)
}

func open(ctx context.Context, a address) (l *Ledger, err error) {
	l = &Ledger{address: a}
	if a.server != nil {
		l.db, err = openPostgres(a.server)
	} else {
		l.db, err = openSQLite(a.file)
	}
	if err == nil {
		if err = l.migrate(ctx); err != nil {
			l.db.Close()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("ledger %s: %w", a, err)
	}
	l.Backlog = l.takeIn(ctx)
	return l, nil
}

// openSQLite keeps the rollback journal: unlike a write-ahead log, it leaves one file, which can be read where it can't be written.
func openSQLite(path string) (*sql.DB, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	// SQLite would let everybody read a file that it creates, and its journal too but for modeof.
	mode := "rw"
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600); err == nil {
		file.Close() // this frees no other connection's lock: the driver's belong to their descriptors
	} else if info, missing := os.Stat(path); missing == nil && !info.IsDir() {
		mode = "ro" // the driver doesn't fall back by itself
	} else {
		return nil, err
	}
	name := strings.ReplaceAll(url.QueryEscape(path), "+", "%20")
	return driver.Open(fmt.Sprintf("file:%s?mode=%s&_txlock=immediate&_pragma=busy_timeout(%d)&modeof=%[1]s", name, mode, patience.Milliseconds()))
}

func openPostgres(server *url.URL) (*sql.DB, error) {
	config, err := pgx.ParseConfig(server.String())
	if err != nil {
		return nil, cmp.Or(errors.Unwrap(err), errors.New("invalid settings")) // the outer error quotes the URL
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, patience)
	config.DefaultQueryExecMode = pgx.QueryExecModeExec // one round trip, and no state for a pooler to lose
	return stdlib.OpenDB(*config), nil
}

// String says where the ledger is, without any password.
func (l *Ledger) String() string { return l.address.String() }

// Close releases the database.
func (l *Ledger) Close() error { return l.db.Close() }

// takeTurn makes PostgreSQL's writers go one at a time, as SQLite's do. The server ends the turn of a laptop
// that falls asleep during it. The lock's number is "verify" in ASCII.
const takeTurn = `SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
	SET LOCAL idle_in_transaction_session_timeout = '20s';
	SET LOCAL lock_timeout = '60s';
	SELECT pg_advisory_xact_lock(x'766572696679'::bigint)`

// write runs change in a transaction, while nobody else writes, unless a later release has upgraded the schema meanwhile.
func (l *Ledger) write(ctx context.Context, change func(*sql.Tx) error) error {
	return l.alone(ctx, func(tx *sql.Tx) error {
		if _, err := schemaVersion(ctx, tx); err != nil {
			return err
		}
		return change(tx)
	})
}

func (l *Ledger) alone(ctx context.Context, change func(*sql.Tx) error) error {
	tx, err := l.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it has either been committed, or failed for a reason that is returned
	if l.address.server != nil {
		if _, err := tx.ExecContext(ctx, takeTurn); err != nil {
			return err
		}
	}
	if err := change(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// A querier is the database or a transaction.
type querier interface {
	QueryContext(context.Context, string, ...any) (*sql.Rows, error)
	QueryRowContext(context.Context, string, ...any) *sql.Row
}

// each calls scan for every row of a query.
func each(ctx context.Context, q querier, scan func(*sql.Rows) error, query string, args ...any) error {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}
