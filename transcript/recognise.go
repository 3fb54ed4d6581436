package transcript

import (
	"bytes"
	"cmp"
	"strings"
)

// A format reads one client's rows, last first, and tells its [reader] what happened.
type format interface {
	// begin is called before the last row of the record, once the session is described.
	begin()
	row(value)
	// finish is called after the first row of the record.
	finish()
}

// A format embeds its reader, and so has these unless it needs its own.
func (r *reader) begin()  {}
func (r *reader) finish() {}

// formatOf returns the client that writes such a row and the format that reads it, or nothing.
func formatOf(row value, r *reader) (Client, format) {
	switch {
	case isClaude(row):
		return Claude, &claude{reader: r}
	case isCodexRollout(row):
		return Codex, &codexRollout{reader: r}
	case isCodexStream(row):
		return Codex, &codexStream{reader: r}
	case isCodexReview(row):
		return Codex, codexReview{r}
	case isGeminiSession(row):
		return Gemini, &geminiSession{reader: r}
	case isGeminiStream(row):
		return Gemini, geminiStream{r}
	case isCopilot(row):
		return Copilot, &copilot{reader: r}
	case isCursor(row):
		return Cursor, &cursor{reader: r}
	case isOpenCode(row):
		return OpenCode, openCode{r}
	}
	return "", nil
}

// maxHeadRows bounds the search for the row that says where a session began.
const maxHeadRows = 100

// recognise returns the session in a record, or nil if it begins with no row of a known format.
func recognise(rec record) *Session {
	s := &Session{main: newReader(rec)}
	r, seen := s.main, 0
	for row, err := range rec.forward() {
		if err != nil || row.span().offset > MaxProse {
			break
		}
		if r.format == nil {
			if s.Client, r.format = formatOf(row, r); r.format == nil {
				continue
			}
			before, _ := rec.read(span{size: int(row.span().offset)}, nil)
			if isQuoted(before) {
				return nil
			}
			if r.rows = rec.backwardLines(); isLaidOut(before, row.raw()) {
				r.rows = rec.backwardIndexed()
			}
		}
		r.describe(row)
		// Claude Code alone starts with rows that say little.
		if seen++; s.Client != Claude || r.dir != "" || seen == maxHeadRows {
			break
		}
	}
	if r.format == nil {
		return nil
	}
	s.ID, s.Start, s.Dir = r.id, r.start, r.dir
	return s
}

// isQuoted reports whether the text before a row leaves a Markdown code block open, as a message would.
func isQuoted(before []byte) bool {
	return (bytes.Count(before, []byte("\n```"))+bytes.Count(before[:min(len(before), 3)], []byte("```")))%2 == 1
}

// isLaidOut reports whether a row is pretty-printed or an array's element, and so not simply a line.
func isLaidOut(before, row []byte) bool {
	lead := strings.TrimSpace(plain(string(before[max(0, len(before)-100):])))
	return bytes.IndexByte(row, '\n') >= 0 || strings.HasSuffix(lead, "[") || strings.HasSuffix(lead, "},")
}

// describe takes what is still unknown about the session from one of its first rows.
func (r *reader) describe(row value) {
	body := cmp.Or(row.first("payload", "data", "info"), row)
	r.id = cmp.Or(r.id, cmp.Or(row.first("sessionId", "session_id", "sessionID", "thread_id"), body.first("sessionId", "id")).str())
	r.dir = cmp.Or(r.dir, cmp.Or(row.get("cwd"), body.first("cwd", "directory"), body.get("context").get("cwd")).str())
	if r.start.IsZero() {
		r.start = cmp.Or(row.first("timestamp", "written_at", "startTime"), body.get("time").get("created")).time()
	}
	r.sidechain = row.get("isSidechain").isTrue()
	r.parent = body.get("parent_thread_id").str()
	r.forked = body.get("forked_from_id").exists()
}
