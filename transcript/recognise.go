package transcript

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
)

// A format reads one client's rows, last first, and tells its [reader] what happened.
type format interface {
	row(value)
	// finish is called after the first row of the record.
	finish()
}

// finish is what formats inherit if they have nothing to add.
func (r *reader) finish() {}

// formatOf returns the client that writes such a row and the format that reads it, or nothing.
func formatOf(row value, r *reader) (Client, format) {
	switch {
	case isClaude(row):
		return Claude, &claude{reader: r}
	case isCodexRollout(row):
		return Codex, &codexRollout{reader: r}
	case isCodexStream(row):
		return Codex, &codexStream{r, map[string]bool{}}
	case isGeminiSession(row):
		return Gemini, &geminiSession{reader: r}
	case isGeminiStream(row):
		return Gemini, geminiStream{r}
	case isCopilot(row):
		return Copilot, &copilot{r, map[string]bool{}}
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

// isOpenJSON reports whether data is the start of a JSON object or array that goes on past its end.
func isOpenJSON(data []byte) bool {
	i := skipBlank(data, 0)
	_, end := new(doc).parse(data, i, 0)
	return end == cutShort && bytes.Contains(data, []byte(`":`)) && (data[i] == '{' || data[i] == '[')
}

// notProse names input that is in no known format and is no message either. It returns "" for prose.
func notProse(text string) string {
	if strings.ContainsRune(text, 0) {
		return "binary data"
	}
	text = strings.TrimSpace(text)
	if !hasAnyPrefix(text, "{", "[") {
		return ""
	}
	first, end := new(doc).parse([]byte(text), 0, 0)
	switch {
	case isOpenJSON([]byte(text)):
		return "JSON that is cut short"
	case end < 0 || !json.Valid(first.raw()):
		return ""
	case end < len(text) && !hasAnyPrefix(strings.TrimSpace(text[end:]), `{"`, "{\n"):
		return ""
	case first.opens('['):
		return "a JSON array in no known format"
	}
	return nameObject(first)
}

func nameObject(v value) string {
	switch {
	case v.first("hook_event_name", "transcriptPath").exists():
		return "a hook's payload, which `verify hook` reads"
	case strings.HasPrefix(v.get("schema_version").str(), "ATIF"):
		return "an ATIF trajectory, which is not supported"
	}
	var keys []string
	for key := range v.members() {
		if keys = append(keys, fmt.Sprintf("%.40q", key)); len(keys) == 5 {
			break
		}
	}
	return "JSON in no known format, with the keys [" + strings.Join(keys, ", ") + "]"
}
