// Package wording reads cues from the words of messages, commands and paths.
package wording

import (
	"slices"
	"strings"
)

// Mentions reports whether a text, in any case, holds one of the lower-case cues.
func Mentions(text string, cues ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(cues, func(cue string) bool { return strings.Contains(text, cue) })
}
