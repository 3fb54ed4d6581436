package ledger

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Spool drops a record where the next command to open the ledger takes it in, and sets its ID. It opens no database.
// If the ledger is on a server, a process that outlives this one delivers the record.
func Spool(r *Record) error {
	a, err := locate()
	if err != nil {
		return err
	}
	dir, err := a.spool()
	if err != nil {
		return err
	}
	if err := drop(dir, r); err != nil || a.server == nil {
		return err
	}
	return startCourier(dir)
}

// drop writes a record under a name that only a whole record has, and that sorts by time. It doesn't wait for the disk.
func drop(dir string, r *Record) error {
	r.identify()
	body, _, err := encode(r)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	part, err := os.CreateTemp(dir, "*.part")
	if err != nil {
		return err
	}
	_, err = part.Write(body)
	if err = errors.Join(err, part.Close()); err == nil {
		err = os.Rename(part.Name(), filepath.Join(dir, fmt.Sprintf("%020d-%s.json", r.Time.UnixMicro(), r.ID)))
	}
	if err != nil {
		os.Remove(part.Name())
	}
	return err
}

// takeIn moves the spooled records into the database. A file is removed only after its record is committed,
// and an ID is stored once, so any number of processes may do this at a time, and any may be killed.
func (l *Ledger) takeIn(ctx context.Context) error {
	dir, err := l.address.spool()
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	problems := []error{err}
	for batch := range slices.Chunk(entries, pageSize) {
		var records []*Record
		var paths []string
		for _, entry := range batch {
			path := filepath.Join(dir, entry.Name())
			r, err := pickUp(path)
			if r != nil {
				records, paths = append(records, r), append(paths, path)
			}
			problems = append(problems, err)
		}
		if err := l.Add(ctx, records...); err != nil {
			return fmt.Errorf("records still wait in %s: %w", dir, err)
		}
		for _, path := range paths {
			os.Remove(path) // if it stays, it is merely read again
		}
	}
	return errors.Join(problems...)
}

// pickUp returns the record in a file of the spool, or nil if there is none.
func pickUp(path string) (*Record, error) {
	if filepath.Ext(path) != ".json" {
		if info, err := os.Stat(path); err == nil && filepath.Ext(path) == ".part" && time.Since(info.ModTime()) > time.Hour {
			os.Remove(path) // its writer was killed
		}
		return nil, nil
	}
	body, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil // another process was first
	} else if err != nil {
		return nil, err
	}
	r := new(Record)
	if json.Unmarshal(body, r) != nil || len(r.ID) != idLength {
		// A power cut can leave such a file, which must not hold up the rest.
		return nil, errors.Join(fmt.Errorf("a damaged record was set aside as %s.bad", path), os.Rename(path, path+".bad"))
	}
	return r, nil
}
