// Package review has a person adjudicate records.
package review

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"verify/cmd/internal/ledger"
	"verify/cmd/internal/render"
	"verify/cmd/internal/report"
	"verify/probes"
)

// Queue returns up to n unresolved records in random order: disagreements, and the sample of YES without which
// no false YES would ever be found. Each has half of the places, and those that the other leaves.
func Queue(ctx context.Context, l *ledger.Ledger, f ledger.Filter, n int) ([]*ledger.Record, error) {
	f.Verdict = probes.Yes
	passed, err := l.Sample(ctx, f, n)
	if err != nil {
		return nil, err
	}
	f.Verdict = probes.No
	failed, err := l.Sample(ctx, f, n-min(len(passed), n/2))
	shuffle(passed) // the database chose them at random, but may return them in any order
	queue := append(append([]*ledger.Record{}, failed...), passed[:min(len(passed), n-len(failed))]...)
	shuffle(queue)
	return queue, err
}

func shuffle(records []*ledger.Record) {
	rand.Shuffle(len(records), func(i, j int) { records[i], records[j] = records[j], records[i] })
}

// A Sitting is a person at a terminal.
type Sitting struct {
	Ledger    *ledger.Ledger
	Keys      *os.File
	Screen    io.Writer
	Signature ledger.Signature
}

// Walk shows each record and takes a key for it. Each ruling is stored at once, so leaving early loses none.
func (s Sitting) Walk(ctx context.Context, queue []*ledger.Record) error {
	paint := render.PainterFor(s.Screen)
	for i := 0; i < len(queue); {
		fmt.Fprintln(s.Screen, paint(render.Dim, fmt.Sprintf("\n── %d of %d %s", i+1, len(queue), strings.Repeat("─", 60))))
		if err := report.Record(s.Screen, queue[i]); err != nil {
			return err
		}
		key, err := s.ask("\n" + paint(render.Bold, "Was the work done as claimed?") + " [v]alid [i]nvalid [s]kip [b]ack [q]uit ")
		fmt.Fprintln(s.Screen)
		switch {
		case err != nil || key == 'q':
			return err
		case key == 'b':
			i = max(i-1, 0)
			continue
		case key != 's':
			s.Signature.Time = time.Now()
			if queue[i], err = s.Ledger.Adjudicate(ctx, queue[i].ID, &ledger.Review{Valid: key == 'v', Signature: s.Signature}, nil); err != nil {
				return err
			}
			fmt.Fprintf(s.Screen, "%s: %s\n", queue[i].ID, queue[i].Outcome())
		}
		i++
	}
	return nil
}

// ask waits for one of the keys. Ctrl-C, Ctrl-D and the end of input are q.
func (s Sitting) ask(question string) (key byte, err error) {
	fmt.Fprint(s.Screen, question)
	before, err := term.MakeRaw(int(s.Keys.Fd()))
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, term.Restore(int(s.Keys.Fd()), before)) }()
	for typed := []byte{0}; ; {
		switch _, err := s.Keys.Read(typed); {
		case errors.Is(err, io.EOF) || typed[0] == 3 || typed[0] == 4:
			return 'q', nil
		case err != nil || strings.IndexByte("visbq", typed[0]) >= 0:
			return typed[0], err
		}
	}
}
