package runs

import (
	"slices"
	"strings"
	"unicode"
)

// words splits a name, path or phrase into lower-case words, at punctuation and at humps.
func words(s string) []string {
	var found []string
	start := 0
	for i := 0; i <= len(s); i++ {
		inWord := i < len(s) && (isLetter(s[i]) || isDigit(s[i]) || s[i] >= 0x80)
		hump := inWord && i > 0 && 'A' <= s[i] && s[i] <= 'Z' && 'a' <= s[i-1] && s[i-1] <= 'z'
		if inWord && !hump {
			continue
		}
		if i > start {
			found = append(found, strings.ToLower(s[start:i]))
		}
		if start = i; !hump {
			start++
		}
	}
	return found
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// listed reports whether a word is in a list of words separated by spaces.
func listed(list, word string) bool {
	for at := 0; word != ""; at++ {
		i := strings.Index(list[at:], word)
		if i < 0 {
			break
		}
		at += i
		if end := at + len(word); (at == 0 || list[at-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return true
		}
	}
	return false
}

// anyListed reports whether one of the words is in the list.
func anyListed(list string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return listed(list, word) })
}

// speaksOf reports whether a text holds a word or name, in any case and with or without separators or an ending.
func speaksOf(text, word string) bool { return foldedHas(fold(text), word) }

func foldedHas(folded, word string) bool {
	word = strings.TrimSuffix(fold(word), "s")
	if stem := strings.TrimSuffix(word, "ing"); len(stem) > 3 {
		word = stem
	}
	return len(word) > 1 && strings.Contains(folded, word)
}

func fold(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}, s)
}
