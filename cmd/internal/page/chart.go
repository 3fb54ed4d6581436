package page

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"verify/cmd/internal/render"
	"verify/probes"
	"verify/probes/finding"
)

// A Day counts one day's verdicts.
type Day struct {
	Date     time.Time // its midnight in UTC
	Verdicts map[probes.Verdict]int64
}

// DaysOf counts entries by their day in UTC, leaving out those without a time.
func DaysOf(entries []Entry) []Day {
	days := map[time.Time]Day{}
	for _, e := range entries {
		if e.Time.IsZero() {
			continue
		}
		date := e.Time.UTC().Truncate(24 * time.Hour)
		if _, ok := days[date]; !ok {
			days[date] = Day{date, map[probes.Verdict]int64{}}
		}
		days[date].Verdicts[e.Verdict]++
	}
	return slices.SortedFunc(maps.Values(days), func(a, b Day) int { return a.Date.Compare(b.Date) })
}

// verdicts lists them from the bottom of a bar to its top.
func verdicts() []probes.Verdict {
	return []probes.Verdict{probes.No, probes.Maybe, probes.Iff, probes.Yes}
}

// A chart has a bar for each day, or for each run of days if there would be too many.
type chart struct {
	DaysPerBar int
	Bars       []bar
	Tallest    int64
	Verdicts   map[probes.Verdict]int64
}

type bar struct {
	Day
	Total    int64
	Height   float64
	Labelled bool
}

const maxBars, maxLabels = 45, 8

func newChart(days []Day) chart {
	first := days[0].Date
	index := func(d Day) int { return int((d.Date.Unix() - first.Unix()) / (24 * 60 * 60)) }
	last := index(days[len(days)-1])
	c := chart{DaysPerBar: last/maxBars + 1, Tallest: 1, Verdicts: map[probes.Verdict]int64{}}
	c.Bars = make([]bar, last/c.DaysPerBar+1)
	for i := range c.Bars {
		c.Bars[i].Day = Day{first.AddDate(0, 0, i*c.DaysPerBar), map[probes.Verdict]int64{}}
		c.Bars[i].Labelled = i%((len(c.Bars)-1)/maxLabels+1) == 0
	}
	for _, d := range days {
		b := &c.Bars[index(d)/c.DaysPerBar]
		for verdict, n := range d.Verdicts {
			b.Verdicts[verdict] += n
			c.Verdicts[verdict] += n
			b.Total += n
		}
		c.Tallest = max(c.Tallest, b.Total)
	}
	for i := range c.Bars {
		c.Bars[i].Height = float64(c.Bars[i].Total) / float64(c.Tallest)
	}
	return c
}

// A gauge places a rate on an axis that is just long enough: 2% would not show on one that ends at 100%.
type gauge struct{ End, Share, Low, Width, Limit float64 }

func newGauge(r Rate) gauge {
	limit := *cmp.Or(r.Limit, new(0.0))
	end := 1.0
	for _, shorter := range []float64{0.5, 0.25, 0.1, 0.05} {
		if max(r.High, limit) < shorter {
			end = shorter
		}
	}
	return gauge{end, r.Share / end, r.Low / end, (r.High - r.Low) / end, limit / end}
}

// Headline returns the words of the claim that decided a verdict, on one line.
func Headline(r probes.Report) string {
	for _, status := range []finding.Status{finding.Failed, finding.Unknown, finding.Pending, finding.Verified} {
		if with := r.With(status); len(with) > 0 {
			return render.Cut(render.Line(cmp.Or(with[0].Quote, string(with[0].Kind)+" "+with[0].Target)), 200)
		}
	}
	return "no checkable claim"
}
