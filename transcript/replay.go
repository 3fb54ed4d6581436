package transcript

import (
	"bytes"
	"iter"
)

// Replay yields each message that ended a turn of the main agent, oldest first, with the history as it was then.
// It reads the whole record.
func (s *Session) Replay() iter.Seq2[*Message, History] {
	return func(yield func(*Message, History) bool) {
		n := 0
		for range s.History() {
			n++
		}
		events := s.events // no longer written
		for i := n - 1; i >= 0; i-- {
			if m, ok := events[i].(*Message); ok && m.Final && m.Agent == "" && !yield(m, asOf(m, events[i:])) {
				return
			}
		}
	}
}

// asOf yields the events without the results that arrived after a message.
func asOf(m *Message, events []Event) History {
	return func(yield func(Event) bool) {
		for _, e := range events {
			if c, ok := e.(*Command); ok && !m.Time.IsZero() && c.Ended.After(m.Time) {
				e = outcome{ending: Running}.command(c.Stamp, c.Script)
			}
			if !yield(e) {
				return
			}
		}
	}
}

// Line returns the line of the record, from 1, on which one of the main agent's messages is.
// Asking for messages oldest first reads the record only once.
func (s *Session) Line(m *Message) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m.offset < s.counted {
		s.counted, s.newlines = 0, 0
	}
	var block []byte
	for s.counted < m.offset {
		size := min(m.offset-s.counted, usualBlock)
		block, _ = s.main.read(span{s.counted, int(size)}, block)
		s.counted, s.newlines = s.counted+size, s.newlines+bytes.Count(block, []byte{'\n'})
	}
	return s.newlines + 1
}
