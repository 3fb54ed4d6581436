package policy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
	"github.com/xrash/smetrics"
)

// The limits are far above any real policy or contract, and keep the parser quick.
const (
	maxSize    = 256 << 10
	maxTokens  = 10_000
	maxNesting = 64
)

// A document is a YAML file being read. Reading goes on past a mistake, and the first is kept.
type document struct {
	name    string
	anchors map[string]ast.Node
	mistake error
}

// A value is a place in a document. Its methods return the zero value if it holds the wrong thing.
type value struct {
	doc  *document
	node ast.Node
}

// keys says how to read each key that a mapping may have.
type keys map[string]func(value)

// readYAML hands the top of a file to read, and returns the first mistake as "name:line:column: message".
func readYAML(name, text string, read func(value)) error {
	doc := &document{name: name, anchors: map[string]ast.Node{}}
	tokens := lexer.Tokenize(text)
	if len(tokens) > maxTokens {
		return fmt.Errorf("%s is over the limit of %d keys, values and signs", name, maxTokens)
	}
	if deep := tooDeep(tokens); deep != nil {
		doc.failAt(deep, "nested more than %d deep", maxNesting)
		return doc.mistake
	}
	file, err := parser.Parse(tokens, 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		doc.failAt(syntax.GetToken(), "%s; check the indentation, and put quotes around text that has \": \" in it or begins with a symbol", syntax.GetMessage())
		return doc.mistake
	} else if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	docs := slices.DeleteFunc(file.Docs, func(d *ast.DocumentNode) bool { return d.Body == nil || d.Body.Type() == ast.DirectiveType })
	if len(docs) == 0 { // what a failed download leaves must not pass everything
		return fmt.Errorf("%s is empty", name)
	}
	if len(docs) > 1 {
		doc.failAt(docs[1].Body.GetToken(), "a second document; remove the --- above it")
	}
	for _, node := range ast.Filter(ast.AnchorType, docs[0]) {
		anchor := node.(*ast.AnchorNode)
		doc.anchors[anchor.Name.GetToken().Value] = anchor.Value
	}
	read(doc.at(docs[0].Body))
	return doc.mistake
}

func tooDeep(tokens token.Tokens) *token.Token {
	brackets, dashes := 0, 0
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets--
		case token.SequenceEntryType:
			dashes++
		default:
			dashes = 0
		}
		if brackets+dashes > maxNesting {
			return t
		}
	}
	return nil
}

func (d *document) failAt(at *token.Token, format string, args ...any) {
	if d.mistake == nil {
		d.mistake = fmt.Errorf("%s:%d:%d: %s", d.name, at.Position.Line, at.Position.Column, fmt.Sprintf(format, args...))
	}
}

// at returns the value of node, looking through an anchor or alias.
func (d *document) at(node ast.Node) value {
	switch n := node.(type) {
	case *ast.AnchorNode:
		node = n.Value
	case *ast.AliasNode:
		target, ok := d.anchors[n.Value.GetToken().Value]
		if !ok {
			d.failAt(n.GetToken(), "YAML reads a leading * as a reference; put quotes around a pattern")
			break
		}
		node = target
	}
	return value{d, node}
}

func (v value) fail(format string, args ...any) {
	at := v.node.GetToken()
	if m, ok := v.node.(*ast.MappingNode); ok && len(m.Values) > 0 {
		at = m.Values[0].Key.GetToken()
	}
	v.doc.failAt(at, format, args...)
}

func (v value) isMapping() bool { return v.node.Type() == ast.MappingType }

// pairs calls read with each key and value of a mapping.
func (v value) pairs(read func(key, val value)) {
	mapping, ok := v.node.(*ast.MappingNode)
	if !ok {
		if v.node.Type() != ast.NullType {
			v.fail("expected keys with values, as in \"key: value\"")
		}
		return
	}
	for _, pair := range mapping.Values {
		read(value{v.doc, pair.Key}, v.doc.at(pair.Value))
	}
}

// fields reads a mapping that may have only the known keys.
func (v value) fields(known keys) {
	v.pairs(func(key, val value) {
		name := key.node.GetToken().Value
		if read, ok := known[name]; ok {
			read(val)
		} else {
			key.fail("unknown key %q; %s", name, suggest(name, sortedKeys(known)))
		}
	})
}

// listOf reads a list. One item may stand without brackets.
func listOf[T any](v value, read func(value) T) []T {
	var items []T
	switch n := v.node.(type) {
	case *ast.NullNode:
	case *ast.SequenceNode:
		for _, item := range n.Values {
			items = append(items, read(v.doc.at(item)))
		}
	default:
		items = append(items, read(v))
	}
	return items
}

// scalar returns a value as it is written, so that "true" is a command and 1.10 a version.
func (v value) scalar() string {
	switch n := v.node.(type) {
	case *ast.LiteralNode:
		return n.Value.Value
	case *ast.NullNode:
		v.fail("a value is missing; if it begins with #, put quotes around it")
	case *ast.MappingNode, *ast.SequenceNode, *ast.TagNode:
		v.fail("expected text; put quotes around it if it has \": \" in it or begins with a symbol")
	default:
		return uncurl(n.GetToken())
	}
	return ""
}

// uncurl takes off the quotes around a value that a word processor has curled, which YAML reads as part of it.
func uncurl(t *token.Token) string {
	for _, pair := range [][2]string{{"“", "”"}, {"‘", "’"}} {
		inner, opened := strings.CutPrefix(t.Value, pair[0])
		if inner, closed := strings.CutSuffix(inner, pair[1]); opened && closed && t.Type == token.StringType {
			return inner
		}
	}
	return t.Value
}

// text is a scalar that isn't blank.
func (v value) text() string {
	text := strings.TrimSpace(v.scalar())
	if text == "" {
		v.fail("this is empty; give it a value or remove it")
	}
	return text
}

func (v value) bool() bool { return oneOf(v, "true", "false") == "true" }

func (v value) count() int {
	n, err := strconv.Atoi(v.text())
	if err != nil || n < 0 {
		v.fail("expected a whole number, such as 2")
	}
	return n
}

// oneOf reads one of a set of words, in any case.
func oneOf[T ~string](v value, allowed ...T) T {
	word := v.text()
	var names []string
	for _, name := range allowed {
		if strings.EqualFold(word, string(name)) {
			return name
		}
		names = append(names, string(name))
	}
	v.fail("unknown value %q; %s", word, suggest(word, names))
	return ""
}

// suggest names the known word that was probably meant, or else all of them.
func suggest(word string, known []string) string {
	distance := func(name string) int {
		return smetrics.WagnerFischer(strings.ToLower(word), strings.ToLower(name), 1, 1, 1)
	}
	if len(known) == 0 {
		return "there is none to choose from"
	}
	nearest := slices.MinFunc(known, func(a, b string) int { return cmp.Compare(distance(a), distance(b)) })
	if distance(nearest) <= max(2, len(word)/3) {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "expected one of " + strings.Join(known, ", ")
}
