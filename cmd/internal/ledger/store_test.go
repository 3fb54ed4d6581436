package ledger

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"verify/probes"
	"verify/probes/finding"
	"verify/transcript"
)

// storeTests must pass on every database. Each finds a new ledger in VERIFY_LEDGER.
var storeTests = map[string]func(*testing.T){
	"round trip":           testRoundTrip,
	"prefixes":             testPrefixes,
	"pages":                testPages,
	"spooled twice":        testSpooledTwice,
	"tokens count once":    testTokensCountOnce,
	"one settlement wins":  testOneSettlementWins,
	"approved, then true":  testApprovedThenTrue,
	"precedent":            testPrecedent,
	"tasks":                testTasks,
	"tallies match":        testTalliesMatchRecords,
	"newer schema":         testNewerSchema,
	"upgrade":              testUpgrade,
	"forty processes":      testFortyProcesses,
	"killed while writing": testKilledWhileWriting,
}

func TestSQLite(t *testing.T) {
	for name, test := range storeTests {
		t.Run(name, func(t *testing.T) {
			useFile(t)
			test(t)
		})
	}
}

func testRoundTrip(t *testing.T) {
	r := gateRun(finding.Failed)
	r.Time, r.Project = time.Date(2027, 1, 2, 3, 4, 5, 6, time.UTC), "it's \x00 ünïcode $1 ?"
	for range 1000 {
		r.Task += IDFor(r.Task) // too long for an index, even compressed
	}
	r.Gate = &Gate{With: []Branch{{"a", "c2"}}, Locks: map[string]string{"go.sum": "h"}, Reasoning: []Exhibit{{"docs", "\x00\n"}}}
	l := mustOpen(t)
	must(t, l.Add(t.Context(), r))
	if got := all(t, l, Filter{Project: r.Project}, 0); len(got) != 1 || !reflect.DeepEqual(got[0], r) {
		t.Errorf("got %+v", got)
	}
	if r.ForAgent().Gate.Reasoning != nil || r.Gate.Reasoning == nil {
		t.Error("the reasoning must leave the agent's copy, and only that")
	}
}

func testPrefixes(t *testing.T) {
	l := mustOpen(t)
	must(t, l.Add(t.Context(), &Record{ID: "ab00000000000000"}, &Record{ID: "abffffffffffffff"}, &Record{ID: "ac00000000000000"}))
	for prefix, want := range map[string]string{
		"AB0": "ab00000000000000", "abf": "abffffffffffffff", "ac00000000000000": "ac00000000000000",
		"ab": "give more", "ad": "no such", "": "no such", "%": "no such", "ac000000000000000": "no such",
	} {
		r, err := l.Get(t.Context(), prefix)
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && r.ID != want {
			t.Errorf("%q: got %v, %v; want %s", prefix, r, err, want)
		}
	}
}

func testPages(t *testing.T) {
	l, now := mustOpen(t), time.Now()
	var records []*Record
	for i := range 2*pageSize + 1 {
		records = append(records, &Record{Time: now.Add(time.Duration(i%3) * time.Second)}) // pages end among equal times
	}
	must(t, l.Add(t.Context(), records...))
	for limit, want := range map[int]int{0: len(records), 1: 1, pageSize: pageSize, pageSize + 1: pageSize + 1, 5000: len(records)} {
		got, ids := all(t, l, Filter{}, limit), map[string]bool{}
		for _, r := range got {
			ids[r.ID] = true
		}
		if len(got) != want || len(ids) != want || !slices.IsSortedFunc(got, func(a, b *Record) int { return b.Time.Compare(a.Time) }) {
			t.Errorf("limit %d: got %d records with %d IDs, want %d, newest first", limit, len(got), len(ids), want)
		}
	}
}

// spoolOnly is [Spool] without a courier, which would outlive the test.
func spoolOnly(t *testing.T, r *Record) (dir string) {
	t.Helper()
	a, err := locate()
	must(t, err)
	dir, err = a.spool()
	must(t, errors.Join(err, drop(dir, r)))
	return dir
}

func testSpooledTwice(t *testing.T) {
	r := stop(finding.Failed)
	spoolOnly(t, r)
	_, err := mustOpen(t).Adjudicate(t.Context(), r.ID, &Review{Valid: true}, nil)
	must(t, err)
	dir := spoolOnly(t, r) // as if its courier had died between committing and removing
	wantStored(t, 1)
	if left, _ := os.ReadDir(dir); len(left) > 0 || total(t, mustOpen(t)).FalseNo != 1 {
		t.Errorf("the copy undid the review, or is still spooled: %v", left)
	}
}

func testTokensCountOnce(t *testing.T) {
	now := time.Now()
	for i, s := range []struct {
		session string
		attempt int
		tokens  int64
	}{{"a", 1, 100}, {"b", 1, 7}, {"a", 2, 0}, {"a", 3, 130}, {"a", 4, 150}, {"a", 1, 20}, {"a", 2, 400}} {
		spoolOnly(t, &Record{Time: now.Add(time.Duration(i) * time.Second), Session: s.session, Attempt: s.attempt, Usage: transcript.Usage{Input: s.tokens}})
	}
	if got := total(t, mustOpen(t)).Tokens; got != 150+7+400 {
		t.Errorf("got %d tokens, want each turn's last figure", got)
	}
}

func testOneSettlementWins(t *testing.T) {
	r := gateRun(finding.Unknown)
	must(t, mustOpen(t).Add(t.Context(), r))
	var machines sync.WaitGroup
	var winner atomic.Pointer[Record]
	for i := range 8 {
		l := mustOpen(t)
		machines.Go(func() {
			status := []finding.Status{finding.Verified, finding.Failed, finding.Pending, finding.Unknown}[i%4]
			settled, err := l.Settle(t.Context(), r, results(status), &Decision{Signature: Signature{By: fmt.Sprint(i)}})
			if err == nil && winner.Swap(settled) != nil || err != nil && !errors.Is(err, ErrSettled) {
				t.Errorf("a second winner, or %v", err)
			}
		})
	}
	machines.Wait()
	l := mustOpen(t)
	got, err := l.Get(t.Context(), r.ID)
	must(t, err)
	if c := total(t, l); got.Decision().By != winner.Load().Decision().By || c.Outputs != 1 || c.Escalated != 1 || c.Decisions != 1 {
		t.Errorf("stored %+v, counted %+v", got.Decision(), c)
	}
}

func testApprovedThenTrue(t *testing.T) {
	l, r := mustOpen(t), gateRun(finding.Unknown, finding.Pending)
	must(t, l.Add(t.Context(), r, stop(finding.Unknown)))
	approved, err := l.Settle(t.Context(), r, results(finding.Verified, finding.Pending), &Decision{Approved: true})
	must(t, err)
	for project, want := range map[string]int{"": 1, "acme/shop": 1, "other": 0} {
		if waiting, err := l.Waiting(t.Context(), project); len(waiting) != want {
			t.Errorf("%q: %d wait (%v), want %d", project, len(waiting), err, want)
		}
	}
	done, err := l.Settle(t.Context(), approved, results(finding.Verified, finding.Verified), nil)
	must(t, err)
	if waiting, _ := l.Waiting(t.Context(), ""); len(waiting) > 0 || done.Action != Allowed || !done.Decision().Approved {
		t.Errorf("%d wait after %+v", len(waiting), done)
	}
	if _, err := l.Settle(t.Context(), done, results(finding.Failed), nil); !errors.Is(err, ErrSettled) {
		t.Errorf("settling a YES: %v", err)
	}
}

func testPrecedent(t *testing.T) {
	l, decided := mustOpen(t), gateRun(finding.Unknown)
	must(t, l.Add(t.Context(), decided))
	if got, err := l.Precedent(t.Context(), gateRun()); got == nil || got.ID != decided.ID {
		t.Fatalf("the waiting run: got %v, %v", got, err)
	}
	_, err := l.Settle(t.Context(), decided, results(finding.Failed), &Decision{})
	must(t, errors.Join(err, l.Add(t.Context(), gateRun(finding.Unknown))))
	if got, err := l.Precedent(t.Context(), gateRun()); got == nil || got.ID != decided.ID {
		t.Errorf("a newer run hid the decision: got %v, %v", got, err)
	}
	for i, change := range []func(*Record){
		func(r *Record) { r.Project = "other" }, func(r *Record) { r.Commit = "c2" }, func(r *Record) { r.Policy = "p2" },
		func(r *Record) { r.Gate.Contract.Hash = "k" }, func(r *Record) { r.Gate.With = []Branch{{"b", "c3"}} },
	} {
		other := gateRun()
		change(other)
		if got, err := l.Precedent(t.Context(), other); got != nil || err != nil {
			t.Errorf("change %d: the decision holds for other work: %v", i, err)
		}
	}
}

// Whatever is done to a ledger, and wherever a period begins, the tallies agree with counting its records.
func testTalliesMatchRecords(t *testing.T) {
	l, random, now := mustOpen(t), rand.New(rand.NewPCG(3, 4)), time.Now()
	statuses := []finding.Status{finding.Verified, finding.Verified, finding.Failed, finding.Unknown, finding.Pending}
	status := func() finding.Status { return statuses[random.IntN(len(statuses))] }
	moment := func() time.Time { return now.Add(-time.Duration(random.Int64N(int64(96 * time.Hour)))) }
	project := func() string { return []string{"", "a", "b"}[random.IntN(3)] }
	splits := []Split{ByDay, ByAgent, ByModel, ByPolicy, ByKind, ByCheck}
	var pruned time.Time
	for range 12 {
		for range 8 {
			r := []func(...finding.Status) *Record{stop, gateRun}[random.IntN(2)](status(), status())
			r.Time, r.Project, r.Task, r.Usage = moment(), project(), project(), transcript.Usage{Model: project(), Input: 5}
			err := l.Add(t.Context(), r)
			if err == nil && r.Action == Waiting && random.IntN(2) == 0 {
				_, err = l.Settle(t.Context(), r, results(status(), status()), &Decision{})
			} else if err == nil && random.IntN(2) == 0 {
				_, err = l.Adjudicate(t.Context(), r.ID, &Review{Valid: random.IntN(2) == 0}, nil)
			}
			must(t, err)
		}
		before := moment().Add(-36 * time.Hour)
		_, err := l.Prune(t.Context(), project(), before)
		if must(t, err); before.After(pruned) {
			pruned = before
		}

		f, want, passed := Filter{Project: project(), Since: moment()}, map[Split]Groups{}, map[string]bool{}
		for _, split := range splits {
			want[split] = Groups{}
		}
		for _, r := range all(t, l, f, 0) {
			r.eachGroup(func(split Split, name string, counts Counts) { want[split].add(name, counts) })
			if r.Task != "" && r.Verdict == probes.Yes {
				passed[r.Task] = true
			}
		}
		if _, verified, err := l.Tasks(t.Context(), f, 1); err != nil || !f.Since.Before(pruned) && int(verified) != len(passed) {
			t.Fatalf("%+v: %d verified tasks (%v), want %v", f, verified, err, passed)
		}
		if got, err := l.Totals(t.Context(), f, splits...); !reflect.DeepEqual(got, want) {
			t.Fatalf("%+v: %v\ngot  %v\nwant %v", f, err, got, want)
		}
	}
	waiting, err := l.Waiting(t.Context(), "")
	must(t, err)
	_, err = l.Prune(t.Context(), "", now)
	must(t, err)
	wantStored(t, len(waiting))
	if sample, err := l.Sample(t.Context(), Filter{Verdict: probes.Maybe}, 1); len(sample) != 1 || sample[0].Outcome() != Unresolved {
		t.Errorf("sampled %v, %v", sample, err)
	}
}

func testTasks(t *testing.T) {
	l, now := mustOpen(t), time.Now()
	add := func(task, project string, daysAgo int, r *Record) {
		r.Task, r.Project, r.Time = task, project, now.AddDate(0, 0, -daysAgo)
		must(t, l.Add(t.Context(), r))
	}
	add("long", "a", 9, stop(finding.Verified))
	add("long", "a", 8, stop(finding.Failed))
	add("long", "b", 1, stop(finding.Failed))
	add("wide", "a", 1, stop(finding.Verified))
	add("wide", "b", 1, stop(finding.Verified))
	add("old", "a", 9, stop(finding.Verified))
	add("waits", "a", 9, gateRun(finding.Unknown))
	want := func(f Filter, n int, want string) {
		t.Helper()
		tasks, verified, err := l.Tasks(t.Context(), f, n)
		outputs := map[string]int64{}
		for name, counts := range tasks {
			outputs[name] = counts.Outputs
		}
		if got := fmt.Sprint(outputs, verified); got != want || err != nil {
			t.Errorf("%+v: got %s (%v), want %s", f, got, err, want)
		}
	}
	week := now.AddDate(0, 0, -7)
	want(Filter{}, 1, "map[long:3] 3")
	want(Filter{Since: week}, 9, "map[long:3 wide:2] 1")
	want(Filter{Since: week, Project: "a"}, 9, "map[wide:1] 1")
	_, err := l.Prune(t.Context(), "", week)
	must(t, err)
	want(Filter{}, 9, "map[long:1 waits:1 wide:2] 1")
}

func testNewerSchema(t *testing.T) {
	_, err := mustOpen(t).db.Exec(`INSERT INTO ledger_versions VALUES (999)`)
	must(t, err)
	dir := spoolOnly(t, stop())
	if _, err := Open(t.Context()); !errors.Is(err, ErrNewer) || !strings.Contains(err.Error(), "version 999") {
		t.Errorf("got %v", err)
	}
	if left, _ := os.ReadDir(dir); !errors.Is(Deliver(t.Context()), ErrNewer) || len(left) != 1 {
		t.Errorf("the record should wait for a newer program: %v", left)
	}
}

func testUpgrade(t *testing.T) {
	old := mustOpen(t)
	must(t, old.Add(t.Context(), stop()))
	released := migrations
	defer func() { migrations = released }()

	migrations = slices.Concat(released, []string{`ALTER TABLE records ADD COLUMN extra TEXT; no such statement;`})
	if _, err := Open(t.Context()); err == nil {
		t.Error("a broken migration passed")
	}
	migrations = slices.Concat(released, []string{`ALTER TABLE records ADD COLUMN extra TEXT;`}) // this fails unless the last was rolled back
	wantStored(t, 1)

	migrations = released
	if err := old.Add(t.Context(), stop()); !errors.Is(err, ErrNewer) {
		t.Errorf("a program that was open during the upgrade wrote: %v", err)
	}
}

// They race to create the schema, and to take in the same spool.
func testFortyProcesses(t *testing.T) {
	var writers errgroup.Group
	for i := range 40 {
		writers.Go(writer(t, i, 2).Run)
	}
	must(t, writers.Wait())
	wantStored(t, 80)
}

func testKilledWhileWriting(t *testing.T) {
	var promised []string
	for round := range 15 {
		cmd := writer(t, round, 1_000_000)
		out, err := cmd.StdoutPipe()
		must(t, errors.Join(err, cmd.Start()))
		ids := bufio.NewScanner(out)
		for n := 0; ids.Scan(); n++ {
			if promised = append(promised, ids.Text()); n == 1 {
				time.Sleep(time.Duration(round) * 400 * time.Microsecond) // to land at different points of the write
				must(t, cmd.Process.Kill())
			}
		}
		_ = cmd.Wait() // it was killed
	}
	l := mustOpen(t)
	for _, id := range promised {
		_, err := l.Get(t.Context(), id)
		must(t, err)
	}
	wantStored(t, len(all(t, l, Filter{}, 0)))
}
