// Package render writes reports for people and for CI systems.
//
// Whatever came from an agent, a transcript or a service passes through [Line] or [Block] on its way out,
// and then through the format's own escaping.
package render

import (
	"strings"
	"unicode"
)

// Line returns text as one line that can't move a terminal's cursor, reorder what is shown or command a CI runner.
func Line(text string) string { return strings.Join(strings.Fields(Block(text)), " ") }

// Block is [Line] for text whose line breaks and tabs matter.
func Block(text string) string {
	text = strings.Map(func(r rune) rune {
		if isHidden(r) {
			return -1
		}
		return r
	}, text)
	// GitHub's and Azure's runners obey these wherever they stand in a line of a job's log.
	return strings.ReplaceAll(strings.ReplaceAll(text, "##[", "## ["), "##vso[", "## vso[")
}

func isHidden(r rune) bool {
	return r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r))
}

// Cut shortens text to at most n characters, the last of them an ellipsis.
func Cut(text string, n int) string {
	if runes := []rune(text); len(runes) > n {
		return string(runes[:n-1]) + "…"
	}
	return text
}
