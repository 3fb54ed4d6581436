package ledger

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"verify/claims"
	"verify/probes"
	"verify/probes/finding"
)

// TestMain lets the test binary stand in for the other processes that use a ledger.
func TestMain(m *testing.M) {
	var err error
	switch append(os.Args, "")[1] {
	case "log": // a courier
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
		err = Deliver(ctx)
		cancel()
	case "write":
		err = writeRecords(os.Args[2], os.Args[3])
	default:
		os.Exit(m.Run())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// writeRecords spools and delivers records one by one, and prints each ID once it is spooled.
func writeRecords(session, count string) error {
	a, err := locate()
	if err != nil {
		return err
	}
	dir, _ := a.spool()
	n, _ := strconv.Atoi(count)
	for range n {
		r := stop(finding.Verified)
		r.Session = session
		if err := drop(dir, r); err != nil {
			return err
		}
		fmt.Println(r.ID)
		ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
		err := Deliver(ctx)
		cancel()
		if err != nil {
			return err
		}
	}
	return nil
}

// writer returns a process that runs [writeRecords].
func writer(t *testing.T, number, records int) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "write", strconv.Itoa(number), strconv.Itoa(records))
	cmd.Stderr = os.Stderr
	return cmd
}

// useFile points the test at a new SQLite ledger, whose path has all that a URI must escape.
func useFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "né w#%41&+=", "ledger.db")
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	t.Setenv("VERIFY_LEDGER", path)
	return path
}

func mustOpen(t *testing.T) *Ledger {
	t.Helper()
	l, err := Open(t.Context())
	must(t, err)
	t.Cleanup(func() { l.Close() })
	return l
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func results(statuses ...finding.Status) probes.Report {
	var list []probes.Result
	for i, status := range statuses {
		kind := []claims.Kind{claims.Tests, claims.Check, claims.URL}[i]
		list = append(list, probes.Result{Claim: claims.Claim{Kind: kind, Target: "unit"}, Finding: finding.Finding{Status: status}})
	}
	return probes.Fold(list)
}

func stop(statuses ...finding.Status) *Record {
	return &Record{Source: FromHook, Project: "acme/shop", Report: results(statuses...), Action: Allowed}
}

func gateRun(statuses ...finding.Status) *Record {
	r := stop(statuses...)
	r.Source, r.Action, r.Commit, r.Policy, r.Gate = FromGate, GateAction(r.Verdict), "c1", "p1", &Gate{}
	return r
}

func all(t *testing.T, l *Ledger, f Filter, limit int) (records []*Record) {
	t.Helper()
	for r, err := range l.List(t.Context(), f, limit) {
		must(t, err)
		records = append(records, r)
	}
	return records
}

// total returns the sum of the tallies.
func total(t *testing.T, l *Ledger) (sum Counts) {
	t.Helper()
	totals, err := l.Totals(t.Context(), Filter{}, ByDay)
	must(t, err)
	for _, day := range totals[ByDay] {
		sum.Add(day, 1)
	}
	return sum
}

// wantStored wants n records, in the table and in the tallies alike.
func wantStored(t *testing.T, n int) {
	t.Helper()
	l := mustOpen(t)
	must(t, l.Backlog)
	if listed, tallied := len(all(t, l, Filter{}, 0)), total(t, l).Outputs; listed != n || tallied != int64(n) {
		t.Errorf("%d records are listed and %d tallied, want %d", listed, tallied, n)
	}
}
