package claims

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"
)

// parse finds the blocks of a text. Inline markup is left to the lexer, which must keep paths such as __init__.py whole.
// HTML blocks are not looked for, since agents put plain reports between tags.
func parse(source string) ast.Node {
	return parser.New(parser.WithDefaultParsers(false), parser.WithBlockParsers(
		util.Prioritized(parser.NewThematicBreakParser(), 1),
		util.Prioritized(parser.NewListParser(), 2),
		util.Prioritized(parser.NewListItemParser(), 3),
		util.Prioritized(parser.NewCodeBlockParser(), 4),
		util.Prioritized(parser.NewATXHeadingParser(), 5),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 6),
		util.Prioritized(parser.NewBlockquoteParser(), 7),
		util.Prioritized(parser.NewParagraphParser(), 8),
	)).ParseStringSource(source)
}

// nesting bounds how deep the blocks of a text go, without parsing it: the parser's time grows with the square of that.
func nesting(source string) int {
	deepest, indents := 0, []int(nil)
	for line := range strings.Lines(source) {
		depth, rest := 0, strings.TrimLeft(line, " \t")
		indent := len(line) - len(rest)
		for ; ; depth++ {
			marker := strings.TrimLeft(rest, digits)
			if len(marker) < 2 || marker[0] != '>' && (!only(marker[:1], "-+*.)") || marker[1] > ' ') {
				break
			}
			rest = strings.TrimLeft(marker[1:], " \t")
		}
		if depth == 0 || strings.TrimSpace(rest) == "" && !strings.Contains(line, ">") && strings.Count(line, "-") == depth {
			continue // no marker, or a rule of spaced dashes
		}
		for len(indents) > 0 && indents[len(indents)-1] >= indent {
			indents = indents[:len(indents)-1]
		}
		deepest = max(deepest, len(indents)+depth)
		indents = append(indents, indent)
	}
	return deepest
}

// document reads the whole text. One line of prose, as a command line gives, needs no parser.
func (r *reader) document() {
	const longestBrief = 400
	line := strings.TrimSpace(r.text)
	f := frame{report: len(line) <= longestBrief}
	if line == "" || !only(line[:1], letters+"<") && !isHost(line) || strings.Contains(line, "\n") {
		walker{reader: r}.blocks(parse(r.text), f)
		return
	}
	toks := lex(r.text, Span{0, len(r.text)})
	if len(toks) != 1 || !toks[0].isAddress() {
		r.line(toks, f)
		return
	}
	// An address that is the whole message is said to be there.
	if link := toks[0].github(); link.kind == CI || link.kind == Commit {
		r.found = []Claim{{Kind: link.kind, Target: link.id, Span: toks[0].span, Expect: Expect{Link: toks[0].text, Repo: link.repo}}}
		return
	}
	r.line(toks, frame{act: live})
}

// A walker reads a tree of blocks, handing each the frame that the blocks before and around it set.
type walker struct {
	*reader
	base   int  // where the tree's source starts in the text
	fenced bool // the source is the inside of a code block
}

func (w walker) blocks(parent ast.Node, outer frame) {
	var sections [7]frame // by heading level
	for i := range sections {
		sections[i] = outer
	}
	next, introduced := outer, false
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		section := sections[6]
		f := next
		next = section
		if introduced && f.mood == reported && (node.Kind() == ast.KindHeading || node.Kind() == ast.KindThematicBreak) {
			node = w.draft(node, outer)
			introduced = false
			continue
		}
		switch node := node.(type) {
		case *ast.Heading:
			f = sections[node.Level-1]
			for _, s := range w.lines(node) {
				title := f.forProse()
				title.title = true
				below := w.line(lex(w.text, s), title)
				below.mood = max(below.mood, f.mood)
				f = below
			}
			for i := node.Level; i < len(sections); i++ {
				sections[i] = f
			}
			next = f
		case *ast.Paragraph:
			next, introduced = w.paragraph(node, f, section, parent.Kind() == ast.KindDocument && !introduced)
			continue
		case *ast.List:
			for item := node.FirstChild(); item != nil; item = item.NextSibling() {
				f.item = true
				w.blocks(item, f)
			}
		case *ast.CodeBlock:
			w.code(node, f, introduced)
		case *ast.ThematicBreak:
			next = outer
			for i := range sections {
				sections[i] = outer
			}
		}
		introduced = false
	}
}

// lines returns a block's lines, joining those that were only wrapped.
func (w walker) lines(node ast.BlockNode) []Span {
	var spans []Span
	for _, segment := range node.Source() {
		s := Span{w.base + segment.Start, w.base + segment.Stop}
		if last := len(spans) - 1; last >= 0 && wraps(w.text[spans[last].Start:spans[last].End], w.text[s.Start:s.End]) {
			spans[last].End = s.End
		} else {
			spans = append(spans, s)
		}
	}
	return spans
}

// wraps reports whether a line goes on in the next one.
func wraps(line, next string) bool {
	const shortestWrapped = 50
	line, next = strings.TrimSpace(line), strings.TrimSpace(next)
	if line == "" || next == "" || line[0] == '|' {
		return false
	}
	last := line[strings.LastIndexAny(line, " \n")+1:]
	first, _, _ := strings.Cut(next, " ")
	return danglers.has(last) || prepositions.has(last) || strings.HasSuffix(last, ",") ||
		len(line) >= shortestWrapped && !strings.HasSuffix(last, ":") && only(strings.TrimRight(first, ".,"), lowercase)
}

// paragraph reads a paragraph, which may hold a table, and returns the frame for the block after it,
// and whether it ends by introducing that block.
func (w walker) paragraph(node *ast.Paragraph, f, section frame, prose bool) (next frame, introduces bool) {
	lines := w.lines(node)
	next = f
	if prose {
		f = f.forProse()
	}
	for i := range lines {
		line := strings.TrimSpace(w.text[lines[i].Start:lines[i].End])
		switch {
		case i+1 < len(lines) && isTableRule(w.text[lines[i+1].Start:lines[i+1].End]):
			w.table(lines[i], lines[i+2:], next)
			return section, false
		case strings.HasPrefix(line, "::"):
			w.directive(lines[i])
			continue
		}
		introduces = strings.HasSuffix(strings.TrimRight(line, "*_"), ":")
		f.title = introduces || isTitle(line)
		below := w.line(lex(w.text, lines[i]), f)
		switch {
		case f.title:
			f, next = below, below.within(section)
		case f.item || node.NextSibling() != nil && node.NextSibling().Kind() == ast.KindList && !strings.HasSuffix(line, "."):
			next = below.within(section)
		default:
			next = section
		}
	}
	return next, introduces
}

// isTitle reports whether a line is bold from end to end, which is how agents write minor headings.
func isTitle(line string) bool {
	return strings.HasPrefix(line, "**") && strings.HasSuffix(line, "**") && strings.Count(line, "**") == 2
}

func isTableRule(line string) bool {
	return strings.Contains(line, "|") && strings.Contains(line, "-") && only(line, "|-: \t\n")
}

func (w walker) table(header Span, rows []Span, f frame) {
	var columns []frame
	for _, cell := range lex(w.text, header).cells() {
		column := f
		if clauses := split(cell); len(clauses) > 0 {
			column = f.under(clauses[0])
		}
		f.work = f.work || column.act == changed
		if len(columns) == 0 && cell.has(choices) {
			f.mood, column.mood = unreal, unreal
		}
		columns = append(columns, column)
	}
	for i := range columns {
		columns[i].work, columns[i].item = f.work || columns[i].work, true
	}
	for _, row := range rows {
		if toks := lex(w.text, row); toks.has("|") {
			w.row(toks, columns)
		} else {
			w.line(toks, f.forProse())
		}
	}
}

// code reads a code block only if it is a status report that the agent set in a box (ticked, in no language and without a lead-in),
// or the line that git printed for a commit just told of. Any other holds code, pasted output or a draft.
func (w walker) code(node *ast.CodeBlock, f frame, introduced bool) {
	lines := node.Value.Segments()
	if w.fenced || len(lines) == 0 || !node.Info.IsEmpty() {
		return
	}
	start, end := w.base+lines[0].Start, w.base+lines[len(lines)-1].Stop
	switch source := w.text[start:end]; {
	case f.act == committed:
		if toks := lex(w.text, Span{start, w.base + lines[0].Stop}); toks.at(0).form == hash {
			w.line(toks[:1], f)
		}
	case (!introduced || f.topic == checks) && !strings.HasPrefix(source, "$ ") && (strings.ContainsAny(source, ticks) || strings.Contains(source, " PASSED")):
		walker{w.reader, start, true}.blocks(parse(source), f)
	}
}
