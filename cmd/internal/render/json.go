package render

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// JSON writes a value, indented. Texts keep their exact value, but what a terminal or a CI runner would obey is escaped.
func JSON[Value any](w io.Writer, value Value) error {
	var plain strings.Builder
	encoder := json.NewEncoder(&plain)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	var previous rune
	for _, r := range plain.String() {
		if isHidden(r) || r == '#' && previous == '#' {
			fmt.Fprintf(out, `\u%04x`, r)
		} else {
			_, _ = out.WriteRune(r) // Flush reports the error
		}
		previous = r
	}
	return out.Flush()
}
