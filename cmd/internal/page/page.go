// Package page writes verdicts as one HTML file, which loads nothing and runs no script.
package page

import (
	"bytes"
	_ "embed"
	"html/template"
	"io"
	"strings"
	"time"

	"verify/cmd/internal/render"
	"verify/cmd/internal/textfile"
	"verify/probes"
)

// A Page is what to show. A part that is empty is left out. All of its strings are plain text.
type Page struct {
	Title    string
	Subtitle string // the period and the scope
	Figures  []Figure
	Days     []Day // in order; see [DaysOf]
	Rates    []Rate
	Tables   []Table
	Entries  []Entry // in the order in which to show them
	Omitted  string  // says which entries were left out, if any were
}

// A Figure is a headline number.
type Figure struct{ Label, Value, Note string }

// A Rate is a share with its interval, to be drawn against a limit. The numbers are from 0 to 1.
type Rate struct {
	Figure
	Known            bool // there is data
	Share, Low, High float64
	Limit            *float64 // nil if there is none
	Standing         string   // how it stands to the limit, in words
	Missed           bool
}

// A Table has names in its first column and figures in the others.
type Table struct {
	Title, Note string
	Head        []string
	Rows        [][]string
}

// An Entry is one verdict, whose evidence opens on a click.
type Entry struct {
	Time time.Time
	Tags []string // such as the agent and the project
	probes.Report
	Facts []Fact
}

// A Fact is a labelled text that is shown with the evidence.
type Fact struct{ Label, Text string }

var (
	//go:embed page.html
	markup string
	//go:embed page.css
	style string
)

// Write writes the page.
func (p Page) Write(w io.Writer) error {
	t, err := template.New("page").Funcs(template.FuncMap{
		"style": func() template.CSS { return template.CSS(style) },
		"line":  render.Line, "text": render.Block,
		"lower":   func(v probes.Verdict) string { return render.Line(strings.ToLower(string(v))) },
		"percent": func(share float64) float64 { return float64(int(share*1e4)) / 100 },
		"chart":   newChart, "gauge": newGauge, "headline": Headline, "verdicts": verdicts,
	}).Parse(markup)
	if err != nil {
		return err
	}
	return t.Execute(w, p)
}

// Save writes the page to a file, all at once. A new file is private, since it quotes agents and their commands.
func (p Page) Save(path string) error {
	var html bytes.Buffer
	if err := p.Write(&html); err != nil {
		return err
	}
	return textfile.Replace(path, html.Bytes(), 0o600)
}
