// Package transcript reads coding agents' session records into one model that names no client's format.
package transcript

import (
	"iter"
	"time"
)

// An Event is one thing that happened in a session: a [*Prompt], [*Message], [*Command], [*Edit], [*Call] or [*Gap].
type Event interface{ When() Stamp }

// A History yields a session's events, newest first. It may be walked many times, and concurrently.
// Stop as soon as the question is answered: a file is read only as far back as it is walked.
type History = iter.Seq[Event]

// A Stamp places an event.
type Stamp struct {
	Time  time.Time // when it began; zero if the format has no times
	Dir   string    // the folder that the agent was in, if known
	Agent string    // the subagent that did it; empty for the main agent
}

// When returns s, which makes every type that embeds a Stamp an [Event].
func (s Stamp) When() Stamp { return s }

// FeedbackPrefix begins every reason that verify's hook hands back to an agent.
// Some clients record such a reason as if the person had typed it, and only this prefix tells them apart.
const FeedbackPrefix = "verify: "

// A Prompt is a person's or a calling program's input. It starts a turn.
// Hooks' feedback and clients' notices are not prompts.
type Prompt struct {
	Stamp
	ID   string // stable for one prompt, and different between the prompts of a session
	Text string
}

// A Message is what the agent said.
type Message struct {
	Stamp
	ID   string // stable for one message, and different between the messages of a session
	Text string
	// Final is whether the agent stopped after saying it, as opposed to going on with its work.
	Final bool

	offset int64 // of its row
}

// Ending says how far a command got.
type Ending uint8

// The endings.
const (
	Unseen      Ending = iota // the format doesn't show the status
	Exited                    // [Command.Exit] holds the status
	Running                   // in the background, with no end recorded
	Interrupted               // cancelled, killed or timed out
	Refused                   // never started
)

// A Command is a shell command, joined with its result even if that came in a later poll or notice.
type Command struct {
	Stamp
	Script string // as typed, without the client's own `bash -lc`; empty if the record lacks it
	Ending Ending
	Exit   int
	Ended  time.Time // zero if unknown
	Output Text
}

// Text loads a possibly long text when it is called. It is never nil.
// whole is false if the client dropped part of the text or didn't record it.
type Text func() (text string, whole bool)

// Op is what an edit did to a file.
type Op uint8

// The operations.
const (
	Modify Op = iota // part of the file was replaced
	Write            // the whole file was written
	Delete
)

// An Edit is a change to one file by a file tool. Changes through the shell are [Command]s.
type Edit struct {
	Stamp
	Path    string // absolute where the record allows
	From    string // the old path, if the file was moved
	Op      Op
	Failed  bool // the tool refused, and changed nothing
	Existed bool // the record says that a Write replaced a file
	// Change loads the replaced text and its replacement. It is never nil; before is empty where the record lacks it.
	Change func() (before, after string)
}

// A Call is a use of another tool that could have run a command or changed a file, such as an MCP server's.
// Tools known only to read, search or plan leave no event.
type Call struct {
	Stamp
	Tool   string
	Output Text
}

// A Gap marks work that the record doesn't show: a subagent whose file is missing, a teammate's report,
// history from before a resume or compaction, or a format that holds no tool calls.
type Gap struct {
	Stamp
	Why string
}
