package transcript

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A subagent is a file whose events are merged into its parent's. It is opened when the walk gets back to it.
type subagent struct {
	name, path string
	written    time.Time // no event of its own is later; zero if the file's time can't be trusted
	session    *Session
	taken      int // how many of its events have been merged
}

// subagentsIn returns the regular files in dir that are named prefix, a subagent's name, ".jsonl".
// Links aren't followed: what lies beside a transcript must not lead elsewhere.
func (r *reader) subagentsIn(dir, prefix string) (found []*subagent) {
	if r.path == "" || r.agent != "" {
		return nil
	}
	entries, _ := os.ReadDir(dir) // there is usually no such folder
	for _, entry := range entries {
		name, begins := strings.CutPrefix(entry.Name(), prefix)
		name, ends := strings.CutSuffix(name, ".jsonl")
		if !begins || !ends || !entry.Type().IsRegular() {
			continue
		}
		sub := &subagent{name: name, path: filepath.Join(dir, entry.Name())}
		if info, err := entry.Info(); err == nil && info.ModTime().After(r.start) {
			sub.written = info.ModTime().Add(time.Minute) // file systems keep coarser clocks
		}
		found = append(found, sub)
	}
	return found
}

func (r *reader) hasSubagent(name string) bool {
	return slices.ContainsFunc(r.subagents, func(sub *subagent) bool { return sub.name == name })
}

// peek returns the subagent's newest event not yet merged, or nil if it can't be later than rival.
func (s *subagent) peek(rival Event) Event {
	if s.session == nil {
		if rival != nil && !s.written.IsZero() && rival.When().Time.After(s.written) {
			return nil
		}
		var err error
		if s.session, err = Open(s.path); err != nil {
			s.session = &Session{main: &reader{done: true}}
			s.session.main.gap(Stamp{Time: s.written, Agent: s.name}, "a subagent's file can't be read")
		}
		s.session.main.agent = s.name
	}
	return s.session.main.event(s.taken)
}

// next merges one more event into the history, and reports whether there was one.
func (s *Session) next() bool {
	newest, taken := s.main.event(s.taken), &s.taken
	for _, sub := range s.main.subagents {
		if e := sub.peek(newest); e != nil && (newest == nil || isLater(e, newest)) {
			newest, taken = e, &sub.taken
		}
	}
	if newest != nil {
		s.events = append(s.events, newest)
		*taken++
	}
	return newest != nil
}

// isLater reports whether a goes before b in a history. An event without a time stays next to its neighbour.
func isLater(a, b Event) bool {
	ta, tb := a.When().Time, b.When().Time
	return ta.IsZero() || !tb.IsZero() && ta.After(tb)
}
