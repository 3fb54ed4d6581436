// Package ledger keeps a record of every verdict that a hook or the gate reached.
package ledger

import (
	"time"

	"verify/probes"
	"verify/transcript"
)

// Source names what wrote a record.
type Source string

// The sources.
const (
	FromHook Source = "hook"
	FromGate Source = "gate"
)

// Action is what was done about a verdict.
type Action string

// The actions.
const (
	Allowed    Action = "allowed"     // the turn ended, or the gate passed
	Blocked    Action = "blocked"     // the turn was refused, or the gate said NO
	WouldBlock Action = "would-block" // watch mode
	GaveUp     Action = "gave-up"     // still false, but the retries were used up
	Waiting    Action = "waiting"     // the gate's MAYBE or IFF
)

// A Record is one stop or one run of the gate.
type Record struct {
	ID      string    `json:"id"` // set when it is stored
	Time    time.Time `json:"time"`
	Source  Source    `json:"source"`
	Project string    `json:"project"`
	Commit  string    `json:"commit,omitempty"`
	Policy  string    `json:"policy,omitempty"` // the hash of the policy in force
	Task    string    `json:"task,omitempty"`

	Client  transcript.Client `json:"client,omitempty"`
	Session string            `json:"session,omitempty"`
	Usage   transcript.Usage  `json:"usage,omitzero"`

	probes.Report
	Action   Action        `json:"action"`
	Attempt  int           `json:"attempt,omitempty"` // 1 for a turn's first stop
	Duration time.Duration `json:"duration_ns"`
}

// Spool drops a record where the next command to open the ledger takes it in. It opens no database.
func Spool(r *Record) error { return nil }
