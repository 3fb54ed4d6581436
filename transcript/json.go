package transcript

import (
	"bytes"
)

// Rows beyond these bounds are treated as torn.
const (
	maxDepth = 100
	maxNodes = 1 << 20
)

const longString = 256

// What [doc.scan] returns in place of an index.
const (
	malformed = -1
	cutShort  = -2
)

// A doc is an index of JSON values. It is built in one pass that decodes nothing, because most of a
// transcript is tool output that nobody asks for; path libraries would scan that again at every level.
type doc struct {
	data  []byte
	base  int64 // where data lies in the record
	nodes []node
	long  []byte // the last string of more than longString bytes
}

// A node is a key or a value. Its children follow it, and next is the first node that is not one of them.
type node struct {
	start, end, next int32
	opener           byte // its first byte
}

// parse indexes the value that starts at data[i], and returns where it ends. It invalidates earlier values.
func (d *doc) parse(data []byte, i int, base int64) (value, int) {
	d.nodes = d.nodes[:0]
	return d.add(data, i, base)
}

// add is [doc.parse] for a further value in the same bytes, of which data is now a longer part.
func (d *doc) add(data []byte, i int, base int64) (value, int) {
	d.data, d.base, d.long = data, base, nil
	at := len(d.nodes)
	end := d.scan(i, 0)
	if end < 0 {
		d.nodes = d.nodes[:at]
		return value{}, end
	}
	return value{d, int32(at)}, end
}

func (d *doc) scan(i, depth int) int {
	if i = skipBlank(d.data, i); i == len(d.data) {
		return cutShort
	}
	at, end := len(d.nodes), i
	if depth > maxDepth || at > maxNodes {
		return malformed
	}
	d.nodes = append(d.nodes, node{})
	switch d.data[i] {
	case '"':
		end = d.scanString(i)
	case '{':
		end = d.scanMembers(i+1, depth+1, '}')
	case '[':
		end = d.scanMembers(i+1, depth+1, ']')
	default:
		for end < len(d.data) && isScalar(d.data[end]) {
			end++
		}
		if end == i {
			return malformed
		}
	}
	d.nodes[at] = node{int32(i), int32(end), int32(len(d.nodes)), d.data[i]}
	return end
}

func (d *doc) scanMembers(i, depth int, closer byte) int {
	if i = skipBlank(d.data, i); i < len(d.data) && d.data[i] == closer {
		return i + 1
	}
	for isKey := closer == '}'; ; i++ {
		at := len(d.nodes)
		if i = d.scan(i, depth); i < 0 {
			return i
		}
		if i = skipBlank(d.data, i); i == len(d.data) {
			return cutShort
		}
		switch c := d.data[i]; {
		case isKey && c == ':' && d.nodes[at].opener == '"':
			isKey = false
		case !isKey && c == ',':
			isKey = closer == '}'
		case !isKey && c == closer:
			return i + 1
		default:
			return malformed
		}
	}
}

func isScalar(c byte) bool {
	return '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || c == '-' || c == '.' || c == '+' || c == 'E'
}

// scanString returns the index after the string that starts at data[i].
// Clients record a tool's output twice in a row, and comparing is far quicker than scanning.
func (d *doc) scanString(i int) int {
	if len(d.long) > 0 && bytes.HasPrefix(d.data[i:], d.long) {
		return i + len(d.long)
	}
	end := stringEnd(d.data, i+1)
	if end-i > longString {
		d.long = d.data[i:end]
	}
	return end
}

// stringEnd returns the index after the quote that closes the string whose content starts at i.
func stringEnd(data []byte, i int) int {
	for {
		n := bytes.IndexByte(data[i:], '"')
		if n < 0 {
			return cutShort
		}
		if i += n + 1; !isEscaped(data, i-1) {
			return i
		}
	}
}

// isEscaped reports whether an odd number of backslashes come before data[i], which is inside a string.
func isEscaped(data []byte, i int) bool {
	start := i
	for data[start-1] == '\\' {
		start--
	}
	return (i-start)%2 == 1
}

// skipBlank skips white space and terminal colours, which can't be part of JSON.
func skipBlank(data []byte, i int) int {
	if i < len(data) && data[i] > ' ' { // the usual case, kept small enough to be inlined
		return i
	}
	return skipBlanks(data, i)
}

func skipBlanks(data []byte, i int) int {
	for i < len(data) && data[i] <= ' ' {
		if data[i] == escape {
			i = escapeEnd(data, i)
		} else {
			i++
		}
	}
	return i
}
