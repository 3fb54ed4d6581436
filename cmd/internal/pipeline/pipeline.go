// Package pipeline takes a message to its verdict under a policy.
package pipeline

import (
	"context"
	"slices"

	"verify/claims"
	"verify/cmd/internal/policy"
	"verify/probes"
)

// A Job is one message to verify.
type Job struct {
	Message    string
	Options    probes.Options
	Policy     *policy.Policy
	Stage      policy.Stage // whose checks also run; empty for none
	Only, Skip []claims.Kind
	SecondRead bool
}

// Claims returns the claims in the job's message that it asks about.
func (j Job) Claims() ([]claims.Claim, error) {
	list, err := claims.Extract(j.Message)
	return slices.DeleteFunc(list, func(c claims.Claim) bool {
		return len(j.Only) > 0 && !slices.Contains(j.Only, c.Kind) || slices.Contains(j.Skip, c.Kind)
	}), err
}

// Run settles the job's claims.
func (j Job) Run(ctx context.Context) (probes.Report, error) {
	list, err := j.Claims()
	if err != nil {
		return probes.Report{}, err
	}
	return probes.Run(ctx, list, probes.Builtin(j.Options)), nil
}
