package ledger

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"strings"
)

//go:embed migrations/1.sql
var migration1 string

// migrations take the schema from each version to the next. One that has been released is never edited.
// What only SQLite should read goes between /*sqlite and sqlite*/.
var migrations = []string{migration1}

// ErrNewer means that a later release has upgraded the ledger.
var ErrNewer = errors.New("upgrade verify to use it")

func (l *Ledger) migrate(ctx context.Context) error {
	if err := l.db.PingContext(ctx); err != nil {
		return err
	}
	if version, err := schemaVersion(ctx, l.db); errors.Is(err, ErrNewer) || version == len(migrations) {
		return err
	}
	return l.alone(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `CREATE TABLE IF NOT EXISTS ledger_versions (version BIGINT PRIMARY KEY)`); err != nil {
			return err
		}
		version, err := schemaVersion(ctx, tx) // again, since another process may have been first
		for ; err == nil && version < len(migrations); version++ {
			script := migrations[version] + fmt.Sprintf("INSERT INTO ledger_versions VALUES (%d)", version+1)
			if l.address.server == nil {
				script = strings.NewReplacer("/*sqlite", "", "sqlite*/", "").Replace(script)
			}
			_, err = tx.ExecContext(ctx, script)
		}
		return err
	})
}

func schemaVersion(ctx context.Context, q querier) (version int, err error) {
	err = q.QueryRowContext(ctx, `SELECT coalesce(max(version), 0) FROM ledger_versions`).Scan(&version)
	if version > len(migrations) {
		err = fmt.Errorf("its schema has version %d, and this program knows only %d: %w", version, len(migrations), ErrNewer)
	}
	return version, err
}
