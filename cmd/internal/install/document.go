package install

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// An object is a JSON object whose members keep their order.
type object []member

// A member's value is a string of ASCII, an int64, an object, or a []object.
type member struct {
	name  string
	value any
}

// A document is JSON with comments and trailing commas, edited by splicing so that all other bytes stay as they are.
// Each edit parses it anew, which makes the nodes found before it stale.
type document struct {
	text    string
	root    *hujson.Value
	newline string
	indent  string // one level
}

// maxBrackets bounds the parser's recursion.
const maxBrackets = 50_000

func parseDocument(text string) (*document, error) {
	d := &document{newline: "\n", indent: "  "}
	if strings.Contains(text, "\r\n") {
		d.newline = "\r\n"
	}
	if strings.TrimSpace(text) == "" {
		text = "{}" + d.newline
	}
	if strings.Count(text, "{")+strings.Count(text, "[") > maxBrackets {
		return nil, fmt.Errorf("more than %d opening brackets", maxBrackets)
	}
	if err := d.load(text); err != nil {
		return nil, err
	}
	if d.root.Value.Kind() != '{' {
		return nil, fmt.Errorf("line %d: the settings are not an object", d.line(d.root))
	}
	if members := children(d.root); len(members) > 0 {
		d.indent = cmp.Or(d.margin(members[0].start), d.indent)
	}
	return d, nil
}

func (d *document) load(text string) error {
	// The parser wants a line comment to end in a line break, even at the end of the file.
	root, err := hujson.Parse([]byte(text + "\n"))
	if err != nil {
		return fmt.Errorf("not valid JSON: %s", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	d.text, d.root = text, &root
	return nil
}

func (d *document) line(v *hujson.Value) int { return 1 + strings.Count(d.text[:v.StartOffset], "\n") }

// margin returns the indentation of the line that holds an offset.
func (d *document) margin(offset int) string {
	line := d.text[strings.LastIndexByte(d.text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// A child is an object's member or an array's element.
type child struct {
	start int // of its name, if it has one
	name  string
	*hujson.Value
}

func children(v *hujson.Value) (list []child) {
	if v == nil {
		return nil
	}
	switch c := v.Value.(type) {
	case *hujson.Object:
		for i, m := range c.Members {
			list = append(list, child{m.Name.StartOffset, literal(&m.Name).String(), &c.Members[i].Value})
		}
	case *hujson.Array:
		for i, e := range c.Elements {
			list = append(list, child{e.StartOffset, "", &c.Elements[i]})
		}
	}
	return list
}

// find returns the value at a path of member names, or nil. Of two members with one name the last counts, as it does for the clients.
func find(v *hujson.Value, path ...string) *hujson.Value {
	for _, name := range path {
		members := children(v)
		v = nil
		for _, m := range members {
			if m.name == name {
				v = m.Value
			}
		}
	}
	return v
}

// literal returns nil unless v is a string, a number, a boolean or null.
func literal(v *hujson.Value) hujson.Literal {
	if v == nil {
		return nil
	}
	l, _ := v.Value.(hujson.Literal)
	return l
}

// format writes a member, or an element if it has no name, for a line that begins with margin.
func (d *document) format(m member, margin string) string {
	var items []member
	brackets, label := "{}", ""
	if m.name != "" {
		label = strconv.Quote(m.name) + ": "
	}
	switch v := m.value.(type) {
	case object:
		items = v
	case []object:
		brackets = "[]"
		for _, element := range v {
			items = append(items, member{value: element})
		}
	default:
		return fmt.Sprintf("%s%#v", label, v)
	}
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = d.newline + margin + d.indent + d.format(item, margin+d.indent)
	}
	return label + brackets[:1] + strings.Join(lines, ",") + d.newline + margin + brackets[1:]
}

const space = " \t\r\n"

// add puts a member or element last in parent.
func (d *document) add(parent *hujson.Value, m member) error {
	outer := d.margin(parent.StartOffset)
	head := strings.TrimRight(d.text[:parent.EndOffset-1], space)
	item, tail := d.newline+outer+d.indent+d.format(m, outer+d.indent), d.text[len(head):]
	siblings := children(parent)
	if len(siblings) == 0 {
		return d.load(head + item + d.newline + outer + d.text[parent.EndOffset-1:])
	}
	last := siblings[len(siblings)-1]
	if d.commaAfter(last) >= 0 {
		return d.load(head + item + "," + tail)
	}
	return d.load(head[:last.EndOffset] + "," + head[last.EndOffset:] + item + tail)
}

// set gives an object's member a value, adding it if need be.
func (d *document) set(parent *hujson.Value, m member) error {
	old := find(parent, m.name)
	if old == nil {
		return d.add(parent, m)
	}
	return d.load(d.text[:old.StartOffset] + d.format(member{value: m.value}, d.margin(old.StartOffset)) + d.text[old.EndOffset:])
}

// remove takes v out of parent with one comma, and leaves the comments around it.
func (d *document) remove(parent, v *hujson.Value) error {
	siblings := children(parent)
	i := slices.IndexFunc(siblings, func(c child) bool { return c.Value == v })
	head, tail := d.text[:siblings[i].start], d.text[v.EndOffset:]
	if comma := d.commaAfter(siblings[i]); comma >= 0 {
		tail = d.text[v.EndOffset:comma] + d.text[comma+1:]
	} else if i > 0 {
		comma = d.commaAfter(siblings[i-1])
		head = head[:comma] + head[comma+1:]
	}
	// The line break before it goes too, unless that would pull the rest of its line into a comment.
	trimmed := strings.TrimRight(head, space)
	rest, _, _ := strings.Cut(tail, "\n")
	if strings.Trim(rest, space) == "" || !strings.Contains(trimmed[strings.LastIndexByte(trimmed, '\n')+1:], "//") {
		head = trimmed
	}
	return d.load(head + tail)
}

// commaAfter returns the offset of the comma that follows c, or -1.
func (d *document) commaAfter(c child) int {
	if at := c.EndOffset + len(c.AfterExtra); d.text[at] == ',' {
		return at
	}
	return -1
}
