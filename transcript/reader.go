package transcript

import (
	"cmp"
	"errors"
	"io"
	"strconv"
	"strings"
	"time"
)

// A reader turns one record into events, newest first, and remembers them.
// It holds what all formats share. Since it reads backwards, it meets a result before its call,
// and learns whether a message ended a turn before it meets the message.
type reader struct {
	record
	rows   rowSource
	format format
	path   string // empty for a stream

	id, dir   string
	start     time.Time
	sidechain bool   // this is a subagent's own file
	forked    bool   // it continues another session
	parent    string // the session that spawned it
	agent     string // the name for its main agent, when it is merged into its parent's history

	events      []Event
	begun, done bool
	err         error

	results    map[string]outcome // by call, until the call is met
	polls      map[string]outcome // by background task, until its launch is met
	speakers   map[string]*speaker
	draft      *Message // the newest event, if earlier rows may still add to it
	unresolved int      // events that wait for an earlier row
	subagents  []*subagent

	prompt *Prompt // the latest
	usage  Usage   // since then
	hookAt time.Time
}

// A speaker is what is known of one agent's later rows.
type speaker struct {
	midTurn bool     // it said or did more before the turn ended
	settled bool     // last is known
	last    *Message // what ended its latest turn
}

func newReader(rec record) *reader {
	return &reader{record: rec, results: map[string]outcome{}, polls: map[string]outcome{}, speakers: map[string]*speaker{}}
}

// readUntil reads rows until enough is true and the events so far are complete, or the record ends.
func (r *reader) readUntil(enough func() bool) {
	if !r.begun && !r.done {
		r.begun = true
		r.format.begin()
	}
	for !r.done && (r.draft != nil || r.unresolved > 0 || !enough()) {
		switch row, err := r.rows(); {
		case errors.Is(err, io.EOF):
			r.done = true
			r.format.finish()
			r.dropOrphans(Stamp{})
		case err != nil:
			r.done, r.err = true, err
			r.gap(Stamp{}, err.Error())
		case row.exists():
			r.format.row(row)
		case len(r.results) > 0:
			r.gap(Stamp{}, "a tool call's row is torn")
		}
	}
}

// event returns the i-th newest event, or nil if there are fewer.
func (r *reader) event(i int) Event {
	if r.readUntil(func() bool { return i < len(r.events) }); i < len(r.events) {
		return r.events[i]
	}
	return nil
}

// stamp places a row that doesn't say where the agent was.
func (r *reader) stamp(when value) Stamp { return Stamp{Time: when.time(), Dir: r.dir, Agent: r.agent} }

func (r *reader) emit(e Event) { r.events, r.draft = append(r.events, e), nil }

func (r *reader) gap(at Stamp, why string) { r.emit(&Gap{at, why}) }

func (r *reader) speaker(agent string) *speaker {
	s := r.speakers[agent]
	if s == nil {
		s = new(speaker)
		r.speakers[agent] = s
	}
	return s
}

// working notes that an agent's turn went on after whatever it said before this row.
func (r *reader) working(agent string) {
	s := r.speaker(agent)
	s.midTurn, s.settled, r.draft = true, true, nil
}

// stopped notes that an agent's turn ended before this row.
func (r *reader) stopped(agent string) { r.speaker(agent).midTurn, r.draft = false, nil }

// woken notes input that an agent has to answer, such as a hook's feedback.
func (r *reader) woken(agent string) {
	r.stopped(agent)
	r.speaker(agent).settled = true
}

// asked notes a prompt.
func (r *reader) asked(at Stamp, row, id value, text string) {
	if r.woken(at.Agent); at.Agent != "" {
		return
	}
	r.dropOrphans(at)
	prompt := &Prompt{at, identify(row, id), text}
	r.prompt = cmp.Or(r.prompt, prompt)
	r.emit(prompt)
}

// heard is [reader.asked] for clients that record a hook's feedback like a prompt.
func (r *reader) heard(at Stamp, row, id value, text string) {
	if strings.HasPrefix(text, FeedbackPrefix) {
		r.woken(at.Agent)
	} else {
		r.asked(at, row, id, text)
	}
}

// said notes a message, and leaves it as the draft.
func (r *reader) said(at Stamp, row, id value, text string) {
	if strings.TrimSpace(text) == "" {
		return
	}
	s := r.speaker(at.Agent)
	message := &Message{Stamp: at, ID: identify(row, id), Text: plain(text), Final: !s.midTurn, offset: row.span().offset}
	if !s.settled {
		s.last = message
	}
	r.working(at.Agent)
	r.emit(message)
	r.draft = message
}

// saidPart is [reader.said] for clients that write a reply in parts with one id.
func (r *reader) saidPart(at Stamp, row, id value, text, separator string) {
	if d := r.draft; d != nil && d.Agent == at.Agent && (!id.exists() || d.ID == id.str()) {
		d.Text = plain(text) + separator + d.Text
	} else {
		r.said(at, row, id, text)
	}
}

// identify returns the client's id for a row, or else its place.
func identify(row, id value) string {
	if text := id.str(); text != "" {
		return text
	}
	return "@" + strconv.FormatInt(row.span().offset, 10)
}

// spent counts tokens, if they belong to the latest turn.
func (r *reader) spent(model value, input, output int64) {
	if r.prompt == nil {
		r.usage = Usage{cmp.Or(r.usage.Model, model.str()), r.usage.Input + input, r.usage.Output + output}
	}
}

// dropOrphans gives up on results whose calls should have been met by now.
func (r *reader) dropOrphans(at Stamp) {
	if len(r.results) > 0 {
		clear(r.results)
		r.gap(at, "the transcript has results without their calls")
	}
}
