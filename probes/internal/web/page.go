package web

import (
	"cmp"
	"errors"
	"html"
	"io"
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/tdewolff/parse/v2"
	lex "github.com/tdewolff/parse/v2/html" // unlike x/net/html, it costs nothing at start-up

	"verify/probes/internal/wording"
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
	notFound  bool   // its title or only heading says nothing but that there is no such page
	notice    string // what its title or only heading says in place of the page's own, such as "coming soon"
}

// parsePage reads a body, or with whole false its opening.
func parsePage(source, contentType string, whole bool) page {
	sniffed := http.DetectContentType([]byte(source[:min(len(source), 512)]))
	p := page{source: source, text: source, whole: whole && utf8.ValidString(source) && strings.HasPrefix(sniffed, "text/")}
	if strings.Contains(cmp.Or(contentType, sniffed), "html") || strings.HasPrefix(source, "<") {
		return (&reader{page: p}).read()
	}
	p.notFound = noticeIn(source) == notFound
	return p
}

// A reader walks a page's tags. It builds no tree, so that memory doesn't depend on how they nest.
type reader struct {
	page
	shown, hidden strings.Builder

	tag        string // the opening tag just before, if any
	inert      string // the noscript or template element that is open, if any
	mount      string // the tag of an element for scripts to draw into, while nothing has been shown in it
	mountDepth int

	scripted, emptyMount, hasText bool
	title, heading                string
	headings                      int
}

func (r *reader) read() page {
	for lexer := lex.NewLexer(parse.NewInputString(r.source)); ; {
		switch kind, data := lexer.Next(); kind {
		case lex.StartTagToken:
			r.open(string(lexer.Text()))
		case lex.AttributeToken:
			r.attribute(string(lexer.Text()), strings.Trim(string(lexer.AttrVal()), `"'`))
		case lex.EndTagToken:
			r.close(string(lexer.Text()))
		case lex.TextToken:
			r.content(html.UnescapeString(string(lexer.Text())))
		case lex.SVGToken, lex.MathToken:
			r.hidden.Write(data)
		case lex.ErrorToken:
			r.text, r.code = r.shown.String(), r.hidden.String()
			r.whole = r.whole && errors.Is(lexer.Err(), io.EOF)
			r.shell = r.scripted && (!r.hasText || r.emptyMount)
			if r.notice = noticeIn(r.title); r.notice == "" && r.headings == 1 {
				r.notice = noticeIn(r.heading)
			}
			// Among several views that scripts switch between, one is often for pages that don't exist.
			r.notFound = r.notice == notFound && (!r.scripted || noticeIn(r.title) == notFound)
			return r.page
		}
	}
}

func (r *reader) open(tag string) {
	r.tag = tag
	switch tag {
	case "script", "iframe", "frame":
		r.scripted = true
	case "noscript", "template":
		r.inert = cmp.Or(r.inert, tag)
	case "h1":
		r.headings++
	}
	if tag == "main" || strings.HasSuffix(tag, "-root") || strings.HasSuffix(tag, "-app") {
		r.mount, r.mountDepth = tag, 1
	} else if tag == r.mount {
		r.mountDepth++
	}
}

func (r *reader) attribute(name, value string) {
	switch name {
	case "id":
		if id := wording.Words(value[:min(len(value), 100)]); wording.Among("app content gatsby mount next nuxt react redoc root svelte swagger vue", id...) && !wording.Among("fb modal portal skip toast", id...) {
			r.mount, r.mountDepth = r.tag, 1
		}
	case "type":
		r.password = r.password || strings.EqualFold(value, "password")
	case "http-equiv":
		r.refreshes = r.refreshes || strings.EqualFold(value, "refresh") && r.inert == ""
	case "alt", "aria-label", "content", "placeholder", "title", "value", "data-page", "data-props":
		r.hidden.WriteString(html.UnescapeString(value))
	}
}

func (r *reader) close(tag string) {
	if r.tag = ""; tag == r.inert {
		r.inert = ""
	}
	if tag == r.mount {
		r.mountDepth--
		r.emptyMount = r.emptyMount || r.mountDepth == 0
	}
}

func (r *reader) content(text string) {
	if r.tag == "script" || r.tag == "style" || r.inert != "" {
		r.hidden.WriteString(text)
		return
	}
	r.shown.WriteString(text)
	switch text = strings.TrimSpace(text); {
	case r.tag == "title":
		r.title = text
	case text == "", len(text) < 80 && wording.Says(text, "loading javascript"):
	default:
		r.hasText, r.mount = true, ""
		if r.tag == "h1" {
			r.heading = text
		}
	}
}
