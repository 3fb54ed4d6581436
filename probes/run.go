// Package probes settles claims by asking the authority for each: the web, the file system, git, GitHub,
// a package registry, or the transcript of the agent's commands.
package probes

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"verify/claims"
	"verify/probes/finding"
)

const (
	// DefaultTimeout bounds the built-in probes of one run.
	DefaultTimeout = 5 * time.Second

	maxAtOnce = 64
)

// Run puts each claim to probe, concurrently, and folds the results, which keep the claims' order.
func Run(ctx context.Context, list []claims.Claim, probe finding.Probe) Report {
	results := make([]Result, len(list))
	var group errgroup.Group
	group.SetLimit(maxAtOnce)
	for i, claim := range list {
		group.Go(func() error {
			results[i] = Result{claim, settle(ctx, claim, probe)}
			return nil
		})
	}
	_ = group.Wait() // a probe's trouble is its finding, never an error
	return Fold(results)
}

func settle(ctx context.Context, claim claims.Claim, probe finding.Probe) (found finding.Finding) {
	defer failOpen(&found)
	found = probe(ctx, claim)
	if found.Status == finding.Failed && claim.Expect.Implied {
		found.Status, found.Reason = finding.Unknown, found.Reason+", but the message only implies it"
	}
	return found
}

// failOpen, when deferred, turns a panic into an unknown finding.
func failOpen(found *finding.Finding) {
	if cause := recover(); cause != nil {
		*found = finding.Unknownf("internal error: %v", cause)
	}
}
