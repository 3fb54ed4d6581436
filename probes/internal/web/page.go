package web

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/text/unicode/norm"
)

// A page is a body as a reader without scripts gets it.
type page struct {
	source    string // as it was sent
	text      string // what is shown, with the title
	code      string // what scripts and attributes hold, which may or may not be shown
	whole     bool   // all of it was read, and it is text in UTF-8
	shell     bool   // it is for scripts to fill
	password  bool   // it asks for one
	refreshes bool   // a meta tag sends the browser on
	notFound  bool   // its title or main heading says nothing but that there is no such page
}

func readPage(body io.Reader, contentType string) page {
	var buffer strings.Builder
	_, err := io.Copy(&buffer, body)
	source := buffer.String()
	sniffed := http.DetectContentType([]byte(source[:min(len(source), 512)]))
	p := page{source: source, whole: err == nil && utf8.ValidString(source) && strings.HasPrefix(sniffed, "text/")}
	if kind := cmp.Or(contentType, sniffed); strings.Contains(kind, "html") || strings.Contains(kind, "xml") || strings.HasPrefix(source, "<") {
		p.parse()
	} else {
		p.text, p.code = source, source
	}
	return p
}

// parse walks the tags and builds no tree, so that memory doesn't depend on how they nest.
func (p *page) parse() {
	var text, code bytes.Buffer
	var open string // the tag just before, if it was an opening one
	var scripted, mount, emptyMount bool
	shown := 0
	for z := html.NewTokenizer(strings.NewReader(p.source)); z.Next() != html.ErrorToken; {
		switch token := z.Token(); token.Type {
		case html.StartTagToken, html.SelfClosingTagToken:
			open, mount = token.Data, isMount(token)
			scripted = scripted || open == "script" && !strings.Contains(attribute(token, "type"), "json") || open == "iframe" || open == "frame"
			p.password = p.password || open == "input" && attribute(token, "type") == "password"
			p.refreshes = p.refreshes || open == "meta" && attribute(token, "http-equiv") == "refresh"
			for _, name := range []string{"alt", "aria-label", "content", "placeholder", "title", "value"} {
				code.WriteString(attribute(token, name))
			}
		case html.EndTagToken:
			open, emptyMount, mount = "", emptyMount || mount, false
		case html.TextToken:
			p.notFound = p.notFound || (open == "title" || open == "h1") && saysNotFound(token.Data)
			switch content := strings.TrimSpace(token.Data); {
			case open == "script" || open == "style" || open == "noscript":
				code.WriteString(content)
			case open == "title" || isPlaceholder(content):
				text.WriteString(token.Data)
			default:
				text.WriteString(token.Data)
				shown, mount = shown+len(content), false
			}
		}
	}
	p.text, p.code = text.String(), code.String()
	p.shell = scripted && (shown == 0 || emptyMount)
}

func attribute(token html.Token, name string) string {
	if i := slices.IndexFunc(token.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
		return strings.ToLower(token.Attr[i].Val)
	}
	return ""
}

// isMount reports whether an element is of the kind that front-end frameworks draw into.
func isMount(token html.Token) bool {
	id := words(attribute(token, "id"))
	return token.Data == "main" || strings.HasSuffix(token.Data, "-root") || strings.HasSuffix(token.Data, "-app") ||
		hasAny(id, "app content gatsby main mount next nuxt react redoc root svelte swagger vue") && !hasAny(id, "modal portal toast fb")
}

func isPlaceholder(text string) bool {
	return text == "" || len(text) < 80 && hasAny(words(text), "loading javascript")
}

func saysNotFound(heading string) bool {
	if len(heading) > 120 {
		return false
	}
	first, _, _ := strings.Cut(strings.NewReplacer(" - ", "|", "–", "|", "—", "|", "·", "|").Replace(heading), "|")
	rest := slices.DeleteFunc(words(first), func(word string) bool { return hasAny([]string{word}, "error oops page post sorry the this") })
	return slices.Contains([]string{"404", "not found", "404 not found", "could not be found", "404 could not be found"}, strings.Join(rest, " "))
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
