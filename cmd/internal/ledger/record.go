// Package ledger keeps a record of every verdict that a hook or the gate reached.
//
// [Spool] drops a record into a local folder without opening a database. [Open] opens the ledger that
// VERIFY_LEDGER names, a SQLite file or a PostgreSQL URL, and takes in what was spooled for it.
package ledger

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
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

// A Record is one stop or one run of the gate. Its JSON is what is stored: a field is never renamed, and a new one
// comes with a migration, if only an empty one, lest an older release drop it when it updates a record.
type Record struct {
	ID      string    `json:"id"` // random, and set when it is spooled or added, unless [IDFor] gave one
	Time    time.Time `json:"time"`
	Source  Source    `json:"source"`
	Project string    `json:"project"`
	Commit  string    `json:"commit,omitempty"`
	Policy  string    `json:"policy,omitempty"` // the hash of the policy in force
	Task    string    `json:"task,omitempty"`   // its ID on the team's own list

	Client  transcript.Client `json:"client,omitempty"`
	Session string            `json:"session,omitempty"`
	Usage   transcript.Usage  `json:"usage,omitzero"` // of the whole turn so far
	// Repeated is how many of those tokens the turn's earlier attempts hold too. The ledger sets it.
	Repeated int64 `json:"repeated_tokens,omitempty"`

	probes.Report
	Action   Action        `json:"action"`
	Attempt  int           `json:"attempt,omitempty"` // 1 for a turn's first stop
	Duration time.Duration `json:"duration_ns"`

	Gate       *Gate       `json:"gate,omitempty"`
	Review     *Review     `json:"review,omitempty"`
	Production *Production `json:"production,omitempty"`
}

// Agent returns the client, or the source where there is none.
func (r *Record) Agent() string { return cmp.Or(string(r.Client), string(r.Source)) }

func (r *Record) tokens() int64 { return r.Usage.Input + r.Usage.Output }

// idLength is the number of hexadecimal digits in an ID.
const idLength = 16

// IDFor derives an ID from what identifies a stop. The ledger keeps one record for an ID, however often it is written.
func IDFor(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return hex.EncodeToString(sum[:idLength/2])
}

// identify gives r the ID and time that it lacks.
func (r *Record) identify() {
	if r.ID == "" {
		r.ID = fmt.Sprintf("%0*x", idLength, rand.Uint64())
	}
	if r.Time.IsZero() {
		r.Time = time.Now()
	}
}
