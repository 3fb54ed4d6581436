package ledger

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"verify/probes/finding"
)

func TestNoSecretIsWrittenAndFilesArePrivate(t *testing.T) {
	path := useFile(t)
	token := "ghp_" + strings.Repeat("a1", 18)
	r := stop(finding.Failed)
	r.Task, r.Claims[0].Evidence.Output = token, "line\n"+token
	inspect := func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, _ := entry.Info()
		if data, _ := os.ReadFile(path); strings.Contains(string(data), token) || runtime.GOOS != "windows" && info.Mode()&0o077 != 0 {
			t.Errorf("%s holds the token, or has the mode %v", path, info.Mode())
		}
		return nil
	}
	must(t, Spool(r))
	must(t, filepath.WalkDir(filepath.Join(os.Getenv("XDG_STATE_HOME"), "verify"), inspect))
	l := mustOpen(t)
	_, err := l.Adjudicate(t.Context(), r.ID, &Review{Signature: Signature{Note: token}}, nil)
	must(t, err)
	must(t, l.write(t.Context(), func(tx *sql.Tx) error {
		_, err := tx.Exec(`DELETE FROM tallies`) // so that there is a journal to inspect
		must(t, err)
		return filepath.WalkDir(filepath.Dir(path), inspect)
	}))
	if r.Task != token {
		t.Error("the caller's record was changed")
	}
}

func TestRecordsWaitForTheirOwnLedger(t *testing.T) {
	first := useFile(t)
	must(t, Spool(stop()))
	t.Setenv("VERIFY_LEDGER", first+"2")
	wantStored(t, 0)
	t.Setenv("VERIFY_LEDGER", first)
	wantStored(t, 1)
}

func TestAddress(t *testing.T) {
	for value, want := range map[string]string{
		"postgresql://ci:hunter2@db.example/team?sslmode=require": "postgres://ci@db.example/team",
		"postgres:///team?password=hunter2&host=/run/pg":          "postgres:///team?host=%2Frun%2Fpg",
		"postgres://db.example/team?search_path=a\n":              "postgres://db.example/team?search_path=a",
		"postgres://ci:hunter2%@db.example/team":                  "not a valid URL",
		"mysql://ci:hunter2@db.example/team":                      "must be",
		"host=db.example password=hunter2":                        "must be",
	} {
		t.Setenv("VERIFY_LEDGER", value)
		a, err := locate()
		got := a.String()
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) || strings.Contains(got, "hunter2") {
			t.Errorf("%s: got %q, want %q", value, got, want)
		}
	}
}

func TestDamagedSpoolHoldsNothingUp(t *testing.T) {
	useFile(t)
	dir := spoolOnly(t, stop())
	for _, name := range []string{"0.json", "old.part", "new.part"} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(`{"id":"ab`), 0o600))
	}
	must(t, os.Chtimes(filepath.Join(dir, "old.part"), time.Time{}, time.Now().Add(-2*time.Hour)))
	if err := mustOpen(t).Backlog; err == nil || !strings.Contains(err.Error(), "0.json.bad") {
		t.Errorf("got %v", err)
	}
	wantStored(t, 1)
	if left, _ := os.ReadDir(dir); len(left) != 2 || left[0].Name() != "0.json.bad" || left[1].Name() != "new.part" {
		t.Errorf("the spool holds %v", left)
	}
}

func TestLockedLedgerLosesNothing(t *testing.T) {
	useFile(t)
	holder, other := mustOpen(t), mustOpen(t)
	must(t, holder.write(t.Context(), func(*sql.Tx) error {
		must(t, Spool(stop()))
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		if other.takeIn(ctx) == nil || len(all(t, other, Filter{}, 0)) > 0 {
			t.Error("wrote to a locked ledger")
		}
		return nil
	}))
	wantStored(t, 1)
}

func TestReadOnlyLedgerCanBeRead(t *testing.T) {
	path := useFile(t)
	must(t, mustOpen(t).Add(t.Context(), stop()))
	// Permissions don't stop root, but everybody honours a write version in the header that is from the future.
	setWriteVersion := func(version byte) {
		data, err := os.ReadFile(path)
		must(t, err)
		data[18] = version
		must(t, os.WriteFile(path, data, 0o600))
	}
	setWriteVersion(3)
	must(t, os.Chmod(path, 0o400))
	must(t, Spool(stop()))
	if l := mustOpen(t); l.Backlog == nil || len(all(t, l, Filter{}, 0)) != 1 {
		t.Errorf("want the old record and a warning, got %v", l.Backlog)
	}
	must(t, os.Chmod(path, 0o600))
	setWriteVersion(1)
	wantStored(t, 2)
}

func TestOtherFileIsLeftAlone(t *testing.T) {
	path, text := filepath.Join(t.TempDir(), "notes.txt"), strings.Repeat("not a database\n", 100)
	useFile(t)
	t.Setenv("VERIFY_LEDGER", path)
	must(t, os.WriteFile(path, []byte(text), 0o600))
	_, err := Open(t.Context())
	if data, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), "not a database") || string(data) != text {
		t.Errorf("got %v", err)
	}
}

// Each released schema has a ledger in testdata, which is never rewritten.
func TestReleasedLedgersOpen(t *testing.T) {
	for version := 1; version <= len(migrations); version++ {
		path := useFile(t)
		must(t, os.CopyFS(filepath.Dir(path), os.DirFS(filepath.Join("testdata", fmt.Sprint("v", version)))))
		l := mustOpen(t)
		want := Counts{Outputs: 2, Passed: 1, PassedAlone: 1, Failed: 1, Disagreed: 1, Escalated: 1, Retries: 1, Decisions: 1, Valid: 1, Invalid: 1, FalseNo: 1, Tokens: 100, Microseconds: 5000}
		if got := total(t, l); got != want {
			t.Errorf("version %d: counted %+v", version, got)
		}
		for _, r := range all(t, l, Filter{}, 0) {
			var stored string
			must(t, l.db.QueryRow(`SELECT body FROM records WHERE id = $1`, r.ID).Scan(&stored))
			if again, _ := json.Marshal(r); string(again) != stored {
				t.Errorf("version %d: a field was lost or renamed:\nstored %s\nread   %s", version, stored, again)
			}
		}
		must(t, Spool(stop()))
		wantStored(t, 3)
	}
}

func BenchmarkSpool(b *testing.B) {
	b.Setenv("XDG_STATE_HOME", b.TempDir())
	b.Setenv("VERIFY_LEDGER", "")
	for b.Loop() {
		if err := Spool(stop(finding.Verified, finding.Verified)); err != nil {
			b.Fatal(err)
		}
	}
}
