package probes

import (
	"context"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/internal/runs"
	"verify/transcript"
)

// A Replay judges one session's tests, build and lint claims by its transcript alone, touching no file or service.
//
// The zero value is ready, and is safe for concurrent use. It remembers what it has read of each
// [*transcript.Command], by pointer, so use one Replay for all of a session's turns and hand it the same events.
type Replay struct{ judge runs.Judge }

// Judge settles a claim whose kind [claims.Kind.IsRun], given the events before the message that made it.
func (r *Replay) Judge(claim claims.Claim, before transcript.History) finding.Finding {
	return settle(context.Background(), claim, func(context.Context, claims.Claim) finding.Finding {
		return r.judge.Settle(claim, before)
	})
}

// runsProbe settles run claims by the session's history.
func runsProbe(session *transcript.Session) finding.Probe {
	var judge runs.Judge
	return func(_ context.Context, claim claims.Claim) finding.Finding {
		if session == nil {
			return finding.Unknownf("there is no transcript to show the run").WithHint("pass the agent's transcript with --transcript FILE")
		}
		return judge.Settle(claim, session.History())
	}
}
