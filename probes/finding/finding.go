// Package finding holds what a probe says of a claim.
package finding

import (
	"context"
	"fmt"
	"time"

	"verify/claims"
)

// Status is how a claim stands.
type Status string

// The statuses. Doubt is always Unknown.
const (
	Verified Status = "verified" // the authority confirmed it
	Failed   Status = "failed"   // the authority answered, could have seen it, and contradicts it
	Pending  Status = "pending"  // it hangs on something outside that is under way
	Unknown  Status = "unknown"  // it can't be told
)

// A Probe settles a claim by the context's deadline. It never prints, and changes nothing in the checkout.
type Probe func(context.Context, claims.Claim) Finding

// A Finding is a probe's answer.
type Finding struct {
	Status Status `json:"status"`
	// Reason is what was found, in a short clause. It may be handed to an agent, so it holds nothing from a fetched page.
	Reason   string   `json:"reason"`
	Hint     string   `json:"hint,omitempty"` // what the person can do about an unknown
	Evidence Evidence `json:"evidence,omitzero"`
	// Offline marks an unknown that is due to there being no network.
	Offline bool `json:"offline,omitempty"`
	// Final marks a failure that waiting can't mend, such as a pull request closed unmerged.
	Final bool `json:"final,omitempty"`
}

// Evidence cites a command that a finding rests on.
type Evidence struct {
	Command string    `json:"command,omitempty"`
	Time    time.Time `json:"time,omitzero"`
	Output  string    `json:"output,omitempty"` // the deciding line, or the telling end of a check's output
}

// Verifiedf returns a verified finding.
func Verifiedf(format string, args ...any) Finding { return of(Verified, format, args...) }

// Failedf returns a failed finding.
func Failedf(format string, args ...any) Finding { return of(Failed, format, args...) }

// Pendingf returns a pending finding.
func Pendingf(format string, args ...any) Finding { return of(Pending, format, args...) }

// Unknownf returns an unknown finding.
func Unknownf(format string, args ...any) Finding { return of(Unknown, format, args...) }

// NoNetwork returns the finding for a remote claim when the network is down or switched off.
func NoNetwork() Finding { return Finding{Status: Unknown, Reason: "no network", Offline: true} }

func of(status Status, format string, args ...any) Finding {
	return Finding{Status: status, Reason: fmt.Sprintf(format, args...)}
}

// WithHint returns f with a next step for the person.
func (f Finding) WithHint(hint string) Finding {
	f.Hint = hint
	return f
}
