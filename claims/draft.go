package claims

import (
	"slices"

	"github.com/yuin/goldmark/v2/ast"
)

// draft passes over a document that is quoted whole, such as a suggested PR description, and returns its last block.
// It runs to the next rule, or to the end.
func (w walker) draft(node ast.Node, outer frame) ast.Node {
	leadIn := w.firstLine(node.PreviousSibling())
	ownWork := leadIn.has("description summary body") && !leadIn.has(sampleNouns)
	for node.NextSibling() != nil {
		if node = node.NextSibling(); node.Kind() == ast.KindThematicBreak {
			break
		}
		if ownWork && node.Kind() == ast.KindList {
			w.checklist(node, outer)
		}
	}
	return node
}

// checklist reads the ticked items of a list that leaves others open: there the agent has chosen what to vouch for.
func (w walker) checklist(list ast.Node, f frame) {
	var items []tokens
	for item := range list.Children() {
		items = append(items, w.firstLine(item.FirstChild()))
	}
	if !slices.ContainsFunc(items, func(item tokens) bool { return item.at(0).key == cross }) {
		return
	}
	f.item = true
	for _, item := range items {
		if item.at(0).box && item[0].key == tick {
			w.line(item, f)
		}
	}
}

// firstLine returns the tokens that a paragraph starts with. Any other block has none.
func (w walker) firstLine(node ast.Node) tokens {
	if paragraph, ok := node.(*ast.Paragraph); ok {
		return lex(w.text, w.lines(paragraph)[0])
	}
	return nil
}
