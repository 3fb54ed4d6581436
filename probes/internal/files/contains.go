package files

import (
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"verify/probes/finding"
	"verify/probes/git"
	"verify/probes/internal/wording"
)

// maxContent is how much of a file is searched.
const maxContent = 16 << 20

// fileHolds settles whether a file holds all of the texts.
func fileHolds(f file, texts []string) finding.Finding {
	if f.IsDir() {
		return finding.Unknownf("is a folder, so %q wasn't looked for", texts[0])
	}
	content, err := read(f.path)
	if err != nil {
		return finding.Unknownf("can't be read: %v", err)
	}
	found := holds(content, texts)
	switch {
	case found.Status != finding.Failed:
	case f.Size() > maxContent:
		return finding.Unknownf("%s in its first %d MB", found.Reason, maxContent>>20)
	case holds(content+"\n"+stem(f.path), texts).Status == finding.Verified:
		return finding.Unknownf("%s, but is named so", found.Reason) // as a component or a default export is
	}
	return found
}

// read returns the text at the start of a file.
func read(path string) (string, error) {
	f, err := git.OpenRegular(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	content, err := io.ReadAll(transform.NewReader(io.LimitReader(f, maxContent), textunicode.BOMOverride(encoding.Nop.NewDecoder())))
	return string(content), err
}

// holds settles whether content holds all of the texts. Messages quote code loosely, so a text is missing only if
// a word of it is.
func holds(content string, texts []string) finding.Finding {
	if len(texts) == 0 {
		return finding.Verifiedf("exists")
	}
	found := finding.Verifiedf("has %q", texts[0])
	if len(texts) > 1 {
		found = finding.Verifiedf("has %q and %d more", texts[0], len(texts)-1)
	}
	for _, text := range texts {
		switch {
		case hasText(content, text):
		case strings.ContainsRune(content, 0) || !utf8.ValidString(content) || strings.HasPrefix(content, "%PDF"):
			found = finding.Unknownf("is not plain text, so %q can't be looked for", text)
		case hasWords(content, text):
			found = finding.Unknownf("has something like %q, but not just that", text)
		default:
			return finding.Failedf("has no %q", text)
		}
	}
	return found
}

// hasText reports whether content holds the text, spacing, quotes and case aside, or the identifier that it names.
func hasText(content, text string) bool {
	if parts := identifier(text); parts != nil {
		// The type or module of Type.method may be named by the file alone.
		return hasWhole(content, parts[len(parts)-1]) || len(parts) == 1 && parts[0] == text && hasWhole(fold(content), fold(text))
	}
	return hasWhole(content, text) || hasWhole(plain(content), plain(text))
}

// identifier splits a name such as fn(a, b), Type.method, ns::f, <Widget /> or @decorator into its parts.
// It returns nil for any other text.
func identifier(text string) []string {
	if open := strings.IndexByte(text, '('); open > 0 && strings.HasSuffix(text, ")") {
		text = text[:open]
	}
	text, _, _ = strings.Cut(strings.Trim(text, "<>/ @"), "<")
	parts := strings.FieldsFunc(strings.ReplaceAll(text, "->", "."), func(c rune) bool { return c == '.' || c == ':' || c == '#' })
	for _, part := range parts {
		if first, _ := utf8.DecodeRuneInString(part); unicode.IsDigit(first) || strings.ContainsFunc(part, isBreak) {
			return nil
		}
	}
	if len(parts) == 0 || len(parts) > 1 && len(parts[len(parts)-1]) <= 3 || text[0] == '.' {
		return nil // likelier a file's name
	}
	return parts
}

// hasWhole reports whether content holds text other than as part of a longer word.
func hasWhole(content, text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(text)
	for from := 0; ; {
		at := strings.Index(content[from:], text)
		if at < 0 || text == "" {
			return at >= 0
		}
		at += from
		before, _ := utf8.DecodeLastRuneInString(content[:at])
		after, _ := utf8.DecodeRuneInString(content[at+len(text):])
		if (isBreak(before) || isBreak(first)) && (isBreak(after) || isBreak(last)) {
			return true
		}
		from = at + 1
	}
}

// plain lowers a text, drops its quotes and emphasis, and keeps spaces only between words.
func plain(text string) string {
	var b strings.Builder
	spaced, previous := false, ' '
	for _, c := range norm.NFC.String(text) {
		if unicode.IsSpace(c) || strings.ContainsRune("\"'`*“”‘’", c) {
			spaced = true
			continue
		}
		if spaced && !isBreak(previous) && !isBreak(c) {
			b.WriteByte(' ')
		}
		b.WriteRune(unicode.ToLower(c))
		spaced, previous = false, c
	}
	return b.String()
}

// hasWords reports whether content has every word of the text somewhere, in any style (dry-run, dryRuns, DRY_RUN).
// For a route, or a text with a part left out, one word is enough: the rest may be put together in another place.
func hasWords(content, text string) bool {
	bare := strings.NewReplacer("_", "", "-", "")
	content = fold(content)
	joined := bare.Replace(content)
	if parts := identifier(text); parts != nil {
		text = parts[len(parts)-1]
	}
	has := func(word string) bool {
		if strings.Trim(word, "0123456789") == "" {
			return hasWhole(content, word) || hasWhole(joined, word)
		}
		return strings.Contains(joined, strings.TrimSuffix(bare.Replace(word), "s"))
	}
	words := strings.FieldsFunc(fold(text), isBreak)
	if wording.Mentions(" "+text, " /", "...", "…", "<", "*") {
		return slices.ContainsFunc(words, has)
	}
	return !slices.ContainsFunc(words, func(word string) bool { return !has(word) })
}

// isBreak reports whether a character can't be part of a word. Scripts that use no spaces break anywhere.
func isBreak(c rune) bool {
	return c != '_' && !unicode.IsDigit(c) && !unicode.IsUpper(c) && !unicode.IsLower(c) && !unicode.IsMark(c)
}
