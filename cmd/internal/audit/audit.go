// Package audit replays past transcripts against their own evidence.
//
// It asks nothing of the network or of the checkouts that the transcripts speak of, since both have moved on.
package audit

import (
	"errors"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"verify/transcript"
)

// Options say what to replay.
type Options struct {
	Since time.Time // leave out earlier turns
	// Progress, if set, is called as each file is done, perhaps concurrently.
	Progress func(File)
}

// Run replays the files in parallel. A file that can't be read is listed in the report, and costs only itself.
func Run(files []File, o Options) *Report {
	type outcome struct {
		turns []turn
		err   error
	}
	outcomes := make([]outcome, len(files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		group.Go(func() error {
			outcomes[i].turns, outcomes[i].err = replay(file, o.Since)
			if o.Progress != nil {
				o.Progress(file)
			}
			return nil
		})
	}
	_ = group.Wait() // errors are kept by file

	report := newReport()
	for i, file := range files {
		switch err := outcomes[i].err; {
		case err == nil:
			report.add(outcomes[i].turns)
		case file.Named || !errors.Is(err, transcript.ErrNotTranscript): // folders hold other JSON too
			report.Unreadable = append(report.Unreadable, err.Error())
		}
	}
	return report
}
