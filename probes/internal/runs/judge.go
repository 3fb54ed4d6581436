// Package runs holds claims about tests, builds and linters against the commands in a transcript.
package runs

import (
	"verify/claims"
	"verify/probes/finding"
	"verify/transcript"
)

// A Judge settles the run claims of one session.
type Judge struct{}

// Settle judges a claim that was made at the newest end of a history.
func (j *Judge) Settle(claim claims.Claim, _ transcript.History) finding.Finding {
	return finding.Unknownf("nothing here can settle a %s claim", claim.Kind)
}
