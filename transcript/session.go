package transcript

import (
	"errors"
	"sync"
	"time"
)

// Client names a coding agent.
type Client string

// The clients.
const (
	Claude   Client = "claude"
	Codex    Client = "codex"
	Gemini   Client = "gemini"
	Copilot  Client = "copilot"
	Cursor   Client = "cursor"
	OpenCode Client = "opencode"
)

// Usage counts a model's tokens, once for each message.
type Usage struct {
	Model  string `json:"model,omitempty"`
	Input  int64  `json:"input"`
	Output int64  `json:"output"`
}

// A Session is one agent's record, as it was when it was opened. Its methods may be called concurrently.
type Session struct {
	Client Client
	ID     string
	Start  time.Time // of the first row; zero if the format has no times
	Dir    string    // the folder that it began in

	release func() error // may be nil

	mu     sync.Mutex
	main   *reader
	taken  int     // how many of main's events have been merged
	events []Event // merged with the subagents'

	counted  int64 // how far [Session.Line] has read
	newlines int   // and how many it found
}

// History returns the session's events, newest first, with those of its subagents.
func (s *Session) History() History {
	return func(yield func(Event) bool) {
		for i := 0; ; i++ {
			if e := s.event(i); e == nil || !yield(e) {
				return
			}
		}
	}
}

func (s *Session) event(i int) Event {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i >= len(s.events) {
		if !s.next() {
			return nil
		}
	}
	return s.events[i]
}

// LastMessage returns what the main agent said to end its latest turn, or nil if it has said nothing since
// the latest prompt, hook feedback or tool call.
func (s *Session) LastMessage() *Message { return s.LastMessageOf("") }

// LastMessageOf is [Session.LastMessage] for a subagent whose rows are in this record.
// A subagent's own file can be opened like any other, and it is then the main agent.
func (s *Session) LastMessageOf(agent string) *Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	speaker := s.main.speaker(agent)
	s.main.readUntil(func() bool { return speaker.settled })
	return speaker.last
}

// LastPrompt returns the prompt that began the main agent's latest turn, or nil if the record has none.
func (s *Session) LastPrompt() *Prompt {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.main.readUntil(func() bool { return s.main.prompt != nil })
	return s.main.prompt
}

// TurnUsage returns the tokens spent since the latest prompt, cached ones included.
// Subagents that have files of their own are not counted.
func (s *Session) TurnUsage() Usage {
	s.LastPrompt()
	return s.main.usage // no longer written
}

// CaughtUp reports whether the record, as it was when opened, holds all that came before a hook fired at the given time.
// It is true for formats that can't tell.
func (s *Session) CaughtUp(fired time.Time) bool {
	if s.Client != Copilot {
		return true
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.main.readUntil(func() bool { return !s.main.hookAt.IsZero() || s.main.prompt != nil })
	return !s.main.hookAt.IsZero() && !s.main.hookAt.Before(fired)
}

// Err returns what has kept the record from being read to its start, if anything. The history then ends in a [Gap].
func (s *Session) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.main.err
}

// Close releases the session's files. Texts that weren't loaded are then empty.
func (s *Session) Close() (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.release != nil {
		err = s.release()
	}
	for _, sub := range s.main.subagents {
		if sub.session != nil {
			err = errors.Join(err, sub.session.Close())
		}
	}
	return err
}
