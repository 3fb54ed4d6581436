// Package workspace answers where and when the agent worked.
package workspace

import (
	"time"

	"verify/transcript"
)

// Options describe the work. The zero value means the current folder and the last 24 hours.
type Options struct {
	Dir     string              // a folder in the checkout
	Since   time.Time           // when the work began; default: the session's start, else 24 hours ago
	Base    string              // the ref that changes are measured from; default: the merge base with the remote's default branch
	Session *transcript.Session // nil if there is no transcript
}
