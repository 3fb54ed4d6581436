package runs

import (
	"path"
	"slices"
	"strings"

	"verify/probes/internal/wording"
	"verify/transcript"
)

// addReader notes a command that checks nothing itself, if it may have shown a log.
func (t *timeline) addReader(e *transcript.Command) {
	if wording.Mentions(e.Script, ".log", ".txt", ".out", "tmp/") {
		t.readers = append(t.readers, e)
	}
}

// resultOf returns a call's result, with what later commands showed of its log.
func (t *timeline) resultOf(s *step, index int) result {
	res := s.results()[index]
	names := t.logNames(s, index)
	if names == nil {
		return res
	}
	namesLog := func(script string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.Contains(script, name) })
	}
	log, shown := t.takeLog(namesLog)
	shownAtOnce := slices.ContainsFunc(s.calls[index+1:], func(c call) bool { return !c.Fed && namesLog(c.String()) })
	if !shown && !shownAtOnce {
		return res
	}
	if len(res.reports) > 0 { // the log would only repeat them
		log = ""
	}
	output, _ := s.Output()
	return s.read(func() (string, bool) { return output + "\n" + log, false }, true)[index]
}

// logNames returns the names by which a later command would read a call's output, unless the agent has tampered with that.
func (t *timeline) logNames(s *step, index int) []string {
	res, c := s.results()[index], s.calls[index]
	tampers := func(later change) bool { return later.path == c.Log && later.kind != removed }
	switch {
	case c.Log == "" && len(res.reports) == 0 && (s.Ending == transcript.Running || !res.recorded):
		return []string{"tool-results", ".output"} // where clients keep long and background output
	case c.Log == "", c.Log == "/dev/null", !c.Piped && slices.ContainsFunc(t.changes, tampers):
		return nil
	}
	return []string{path.Base(c.Log)}
}

// takeLog returns the latest telling view of a log. Its readers are dropped: they didn't see what an earlier run wrote there.
func (t *timeline) takeLog(namesLog func(script string) bool) (text string, shown bool) {
	telling := false
	t.readers = slices.DeleteFunc(t.readers, func(e *transcript.Command) bool {
		reads := namesLog(e.Script)
		if reads && !telling {
			text, _ = e.Output()
			shown, telling = true, len(readReports(text, "", nil, true)) > 0
		}
		return reads
	})
	return text, shown
}

// readElsewhere reports whether a result was read from a file that the agent didn't write.
func (t *timeline) readElsewhere() bool {
	for _, e := range t.readers {
		if slices.ContainsFunc(t.changes, func(c change) bool { return c.path != "" && strings.Contains(e.Script, path.Base(c.path)) }) {
			continue
		}
		if text, _ := e.Output(); t.showsSuccess(text) && !strings.Contains(e.Script, strings.TrimSpace(text)) {
			return true
		}
	}
	return false
}
