package web

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"verify/probes/finding"
)

// judgeText looks for each quoted text in the page.
func (v *visit) judgeText(quoted []string) finding.Finding {
	shown := fold(v.page.text)
	found := finding.Verifiedf("%s, with the quoted text", v.status())
	for _, text := range quoted {
		if holds(shown, text) || isMarkup(text) && holds(fold(v.page.source), text) || holds(v.headers(), text) && strings.Contains(text, ":") {
			continue
		}
		if found = v.miss(text); found.Status == finding.Failed {
			break
		}
	}
	return found
}

// miss says what it proves that the page doesn't show text.
func (v *visit) miss(text string) finding.Finding {
	p := v.page
	switch {
	case p.password:
		return finding.Unknownf("the page asks to sign in")
	case p.shell || p.refreshes:
		return finding.Unknownf("the page is drawn by scripts, so its text can't be read")
	case !p.whole:
		return finding.Unknownf("%q wasn't seen, but the answer couldn't all be read as text", text)
	case strings.Contains(gist(p.code), gist(text)):
		return finding.Unknownf("%q is in the page's data, but may not be shown", text)
	case strings.Contains(gist(p.text), gist(text)), isMarkup(text) && hasPieces(gist(p.source)+gist(v.headers()), text):
		return finding.Unknownf("the page has something close to %q, but not the same", text)
	}
	return finding.Failedf("%s, but the page doesn't show %q", v.status(), text)
}

func (v *visit) headers() string {
	var text strings.Builder
	_ = v.Header.Write(&text) // a Builder never fails
	return fold(text.String())
}

// holds reports whether folded has text, apart from what an ellipsis leaves out. A number must be whole: $4 is not in $40 or $4.99.
func holds(folded, text string) bool {
	for part := range strings.SplitSeq(strings.ReplaceAll(text, "…", "..."), "...") {
		if part = strings.Trim(fold(part), "{}.,!"); !hasWhole(folded, part) {
			return false
		}
	}
	return true
}

func hasWhole(text, part string) bool {
	digit := func(s string, i int) bool { return i >= 0 && i < len(s) && '0' <= s[i] && s[i] <= '9' }
	// goesOn reports whether a number goes on at i, in the direction of step.
	goesOn := func(i, step int) bool { return digit(text, i) || digit(text, i+step) && text[i] == '.' }
	for from := 0; ; from++ {
		i := strings.Index(text[from:], part)
		if i < 0 {
			return false
		}
		from += i
		if cut := digit(part, 0) && goesOn(from-1, -1) || digit(part, len(part)-1) && goesOn(from+len(part), 1); !cut {
			return true
		}
	}
}

// hasPieces reports whether the gist of a source has each name and value of some markup, in any order.
func hasPieces(source, markup string) bool {
	pieces := strings.FieldsFunc(markup, func(r rune) bool { return strings.ContainsRune(`<>{}[]=:;,/"' `, r) })
	return !slices.ContainsFunc(pieces, func(piece string) bool { return !strings.Contains(source, gist(piece)) })
}

// isMarkup reports whether text is quoted from a page's source or data, rather than from what it shows.
func isMarkup(text string) bool {
	return strings.ContainsAny(text, "<={") || !strings.Contains(text, " ") && strings.ContainsAny(text, "-_./:")
}

// gist keeps only the letters and digits of a text, reading the \u escapes of JSON and scripts.
func gist(text string) string {
	var kept strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if strings.HasPrefix(text, `\u`) {
			if escaped, _, tail, err := strconv.UnquoteChar(text, 0); err == nil {
				r, size = escaped, len(text)-len(tail)
			}
		}
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			kept.WriteRune(r)
		}
		text = text[size:]
	}
	return fold(kept.String())
}

// fold drops what a reader wouldn't quote faithfully: spacing, case, accents, and the style of quotes and dashes.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= utf8.RuneSelf && unicode.In(r, unicode.Pi, unicode.Pf), r == '\'', r == '`':
			return '"'
		case r >= utf8.RuneSelf && unicode.Is(unicode.Pd, r):
			return '-'
		case unicode.IsSpace(r), r >= utf8.RuneSelf && unicode.In(r, unicode.Cf, unicode.Mn):
			return -1
		case r >= utf8.RuneSelf:
			if parts := norm.NFD.PropertiesString(string(r)).Decomposition(); parts != nil {
				r, _ = utf8.DecodeRune(parts)
			}
		}
		return unicode.ToLower(r)
	}, text)
}
