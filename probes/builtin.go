package probes

import (
	"cmp"
	"context"
	"sync"
	"time"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/workspace"
)

// Options say where and how to probe. The zero value probes from the current folder, without a transcript.
type Options struct {
	workspace.Options
	Timeout    time.Duration // for all the probes together; default [DefaultTimeout]
	Offline    bool          // ask nothing of the network
	Repo       string        // owner/repo that a bare #42 belongs to; default: the checkout's
	Registries []string      // addresses that may be asked although only the checkout names them
}

// Builtin returns the probe for every kind of claim that a message can make.
// It serves one run: its deadline starts with its first call, and it remembers what authorities said.
func Builtin(o Options) finding.Probe {
	byKind := authorities(o)
	timeout := cmp.Or(o.Timeout, DefaultTimeout)
	deadline := sync.OnceValue(func() time.Time { return time.Now().Add(timeout) })
	return func(ctx context.Context, claim claims.Claim) finding.Finding {
		probe, ok := byKind[claim.Kind]
		if !ok {
			return finding.Unknownf("nothing here can settle a %s claim", claim.Kind)
		}
		ctx, cancel := context.WithDeadline(ctx, deadline())
		defer cancel()
		return inTime(ctx, claim, probe, timeout)
	}
}

// grace is how long a probe has, past the deadline, to end its processes and give its own reason.
const grace = 200 * time.Millisecond

// inTime answers by the deadline even if the probe is stuck in a call that no context can end.
func inTime(ctx context.Context, claim claims.Claim, probe finding.Probe, timeout time.Duration) finding.Finding {
	answer := make(chan finding.Finding, 1)
	go func() {
		var found finding.Finding
		defer func() { answer <- found }()
		defer failOpen(&found)
		found = probe(ctx, claim)
	}()
	deadline, _ := ctx.Deadline()
	select {
	case found := <-answer:
		// A search that was cut short proves nothing by what it didn't find.
		if found.Status != finding.Failed || ctx.Err() == nil {
			return found
		}
	case <-time.After(time.Until(deadline) + grace):
	}
	return finding.Unknownf("no answer within %s", timeout)
}
