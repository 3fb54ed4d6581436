package review

import (
	"testing"

	"verify/cmd/internal/ledger"
	"verify/probes"
)

func TestQueueMixesInYes(t *testing.T) {
	for _, c := range []struct{ no, yes, wantNo, wantYes int }{{30, 30, 5, 5}, {2, 30, 2, 8}, {30, 1, 9, 1}, {3, 4, 3, 4}, {0, 0, 0, 0}} {
		t.Setenv("XDG_STATE_HOME", t.TempDir())
		t.Setenv("VERIFY_LEDGER", "")
		l, err := ledger.Open(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		defer l.Close()
		records := []*ledger.Record{{Report: probes.Report{Verdict: probes.No}, Review: &ledger.Review{}}}
		for verdict, n := range map[probes.Verdict]int{probes.No: c.no, probes.Yes: c.yes, probes.Maybe: 3} {
			for range n {
				records = append(records, &ledger.Record{Report: probes.Report{Verdict: verdict}})
			}
		}
		if err := l.Add(t.Context(), records...); err != nil {
			t.Fatal(err)
		}
		queue, err := Queue(t.Context(), l, ledger.Filter{}, 10)
		got := map[probes.Verdict]int{}
		for _, r := range queue {
			got[r.Verdict]++
		}
		if err != nil || got[probes.No] != c.wantNo || got[probes.Yes] != c.wantYes || got[probes.Maybe] > 0 {
			t.Errorf("%+v: got %v, %v", c, got, err)
		}
	}
}
