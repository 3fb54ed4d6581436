package wording

import (
	"slices"
	"strings"
	"unicode"
)

// Words splits text into its lower-case runs of letters and digits.
func Words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Among reports whether one of the words is in a list that is separated by spaces.
func Among(list string, words ...string) bool {
	return slices.ContainsFunc(strings.Fields(list), func(word string) bool { return slices.Contains(words, word) })
}

// Says reports whether one of the [Words] of text is in a list that is separated by spaces.
func Says(text, list string) bool { return Among(list, Words(text)...) }
