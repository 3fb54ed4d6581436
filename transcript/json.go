package transcript

import "bytes"

// Rows beyond these bounds are treated as torn.
const (
	maxDepth = 256
	maxNodes = 4 << 20
)

// What [doc.scan] returns in place of an index.
const (
	malformed = -1
	cutShort  = -2
)

// A doc is an index of one JSON value. It is built in one pass that decodes nothing, because most of a
// transcript is tool output that nobody asks for; path libraries would scan that again at every level.
type doc struct {
	data  []byte
	base  int64 // where data lies in the record
	nodes []node
}

// A node is a key or a value. Its children follow it, and next is the first node that is not one of them.
type node struct{ start, end, next int32 }

// parse indexes the value that starts at data[i], and returns where it ends. It invalidates earlier values.
func (d *doc) parse(data []byte, i int, base int64) (value, int) {
	d.data, d.base, d.nodes = data, base, d.nodes[:0]
	end := d.scan(i, 0)
	if end < 0 {
		return value{}, end
	}
	return value{doc: d}, end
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
		end = stringEnd(d.data, i+1)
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
	d.nodes[at] = node{int32(i), int32(end), int32(len(d.nodes))}
	return end
}

func (d *doc) scanMembers(i, depth int, closer byte) int {
	if i = skipBlank(d.data, i); i < len(d.data) && d.data[i] == closer {
		return i + 1
	}
	for isKey := closer == '}'; ; i++ {
		if i = d.scan(i, depth); i < 0 {
			return i
		}
		if i = skipBlank(d.data, i); i == len(d.data) {
			return cutShort
		}
		switch c := d.data[i]; {
		case isKey && c == ':':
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

// stringEnd returns the index after the quote that closes the string whose content starts at i.
func stringEnd(data []byte, i int) int {
	for {
		n := bytes.IndexByte(data[i:], '"')
		if n < 0 {
			return cutShort
		}
		i += n + 1
		slashes := 0
		for data[i-2-slashes] == '\\' {
			slashes++
		}
		if slashes%2 == 0 {
			return i
		}
	}
}

// skipBlank skips white space and terminal colours, which can't be part of JSON.
func skipBlank(data []byte, i int) int {
	for i < len(data) && data[i] <= ' ' {
		if data[i] == escape {
			i = escapeEnd(data, i)
		} else {
			i++
		}
	}
	return i
}
