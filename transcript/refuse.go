package transcript

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
)

// isOpenJSON reports whether data is the start of a JSON object or array that goes on past its end.
func isOpenJSON(data []byte) bool {
	i := skipBlank(data, 0)
	_, end := new(doc).parse(data, i, 0)
	return end == cutShort && bytes.Contains(data, []byte(`":`)) && (data[i] == '{' || data[i] == '[')
}

// notProse names input that is in no known format and is no message either. It returns "" for prose.
func notProse(text string, long bool) string {
	text = strings.TrimSpace(text)
	switch {
	case strings.ContainsRune(text, 0):
		return "binary data"
	case long && hasAnyPrefix(text, "{", "["):
		return "JSON in no known format, or one object of more than 64 MiB"
	case long:
		return "text, and longer than the limit of 4 MiB for that"
	case !hasAnyPrefix(text, "{", "["):
		return ""
	}
	first, end := new(doc).parse([]byte(text), 0, 0)
	switch {
	case isOpenJSON([]byte(text)):
		return "JSON that is cut short"
	case end < 0 || !json.Valid(first.raw()):
		if strings.HasPrefix(strings.TrimLeft(text, "[{ \t\n"), `"`) && strings.Contains(text, `":`) && strings.ContainsAny(text[len(text)-1:], "}]") {
			return "malformed JSON"
		}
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
