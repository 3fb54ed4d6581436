package transcript

import (
	"cmp"
	"time"
)

// An outcome is what a record shows of a tool call's result. The zero value shows nothing.
type outcome struct {
	ending  Ending
	exit    int
	at      time.Time
	output  Text   // may be nil
	failed  bool   // the client calls it an error
	existed bool   // the file that it wrote was there before
	task    string // the background task that it started, or reports on
}

// exited sets the status, if code is a number. Clients give a negative one to a process that they killed.
func (o *outcome) exited(code value) {
	if n, ok := code.number(); ok {
		o.exitedWith(int(n))
	}
}

func (o *outcome) exitedWith(code int) {
	if o.ending, o.exit = Exited, code; code < 0 {
		o.ending, o.exit = Interrupted, 0
	}
}

func (o outcome) ended() bool { return o.ending == Exited || o.ending == Interrupted }

// then returns o as continued by a later report, whose output follows its own.
func (o outcome) then(later outcome) outcome {
	o.output = joined(o.output, later.output)
	if !o.ended() && (later.ending != Unseen || later.output != nil) {
		o.ending, o.exit, o.at = later.ending, later.exit, later.at
	}
	return o
}

// result returns the outcome of a call, and forgets it.
func (r *reader) result(call value) outcome {
	o := r.results[string(call.word())]
	delete(r.results, string(call.word()))
	return o
}

// polled notes a report on a background task, with what it printed since the report before.
func (r *reader) polled(task string, o outcome) { r.polls[task] = o.then(r.polls[task]) }

// followed returns a launch's outcome joined with the reports on its task.
func (r *reader) followed(o outcome) outcome {
	later, ok := r.polls[o.task]
	if o.ending != Running {
		return o
	}
	delete(r.polls, o.task)
	if o = o.then(later); !ok || later.output == nil || o.ending == Running {
		o.output = partial(o.output)
	}
	return o
}

// command returns the event for a shell command.
func (o outcome) command(at Stamp, script string) *Command {
	c := &Command{Stamp: at, Script: script, Ending: o.ending, Exit: o.exit, Output: o.text()}
	if o.ending != Running {
		c.Ended = o.at
	}
	return c
}

func (o outcome) text() Text {
	if o.output == nil {
		return unrecorded
	}
	return o.output
}

// in returns at, moved to a folder that a call named.
func (at Stamp) in(dir string) Stamp {
	at.Dir = cmp.Or(resolve(at.Dir, dir), at.Dir)
	return at
}
