package transcript

import (
	"errors"
	"io"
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

// A Session is one agent's record.
type Session struct {
	Client Client
	ID     string
	Start  time.Time // of the first row; zero if the format has no times
	Dir    string    // the folder that it began in
}

// Open reads the transcript in a file, recognising its format from the content.
func Open(path string) (*Session, error) { return nil, errors.ErrUnsupported }

// Read reads a stream that holds either a transcript or prose. For prose, it returns the text and no session.
// JSON in no known format is an error that says what it looks like.
func Read(r io.Reader) (s *Session, prose string, err error) { return nil, "", errors.ErrUnsupported }

// History returns the session's events, newest first.
func (s *Session) History() History { return func(func(Event) bool) {} }

// LastMessage returns what the main agent said to end its latest turn, or nil if it has said nothing since
// the latest prompt or hook feedback.
func (s *Session) LastMessage() *Message { return nil }

// LastMessageOf is [Session.LastMessage] for a subagent whose rows are in this record.
// A subagent's own file can be opened like any other, and it is then the main agent.
func (s *Session) LastMessageOf(agent string) *Message { return nil }

// LastPrompt returns the prompt that began the main agent's latest turn, or nil if the record has none.
func (s *Session) LastPrompt() *Prompt { return nil }

// CaughtUp reports whether the record, as it was when opened, holds all that came before a hook fired at the given time.
// It is true for formats that can't tell.
func (s *Session) CaughtUp(fired time.Time) bool { return true }

// TurnUsage returns the tokens spent since the latest prompt.
func (s *Session) TurnUsage() Usage { return Usage{} }

// Close releases the session's files.
func (s *Session) Close() error { return nil }
