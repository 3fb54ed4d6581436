package transcript

import (
	"bytes"
	"iter"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// A value is part of a [doc]. The zero value is a missing one, whose methods all return zero.
type value struct {
	doc *doc
	at  int32
}

func (v value) exists() bool { return v.doc != nil }

func (v value) raw() []byte {
	if v.doc == nil {
		return nil
	}
	n := v.doc.nodes[v.at]
	return v.doc.data[n.start:n.end]
}

func (v value) opens(c byte) bool { return v.doc != nil && v.doc.nodes[v.at].opener == c }

func (v value) span() span {
	if v.doc == nil {
		return span{}
	}
	return span{v.doc.base + int64(v.doc.nodes[v.at].start), len(v.raw())}
}

// get returns an object's member. A null counts as missing.
func (v value) get(key string) value {
	if !v.opens('{') {
		return value{}
	}
	nodes, size := v.doc.nodes, int32(len(key)+2)
	for i, end := v.at+1, nodes[v.at].next; i < end; i = nodes[i+1].next {
		if k := &nodes[i]; k.end-k.start == size && string(v.doc.data[k.start+1:k.end-1]) == key && nodes[i+1].opener != 'n' {
			return value{v.doc, i + 1}
		}
	}
	return value{}
}

// first returns the member under the first of the keys that has one.
func (v value) first(keys ...string) value {
	for _, key := range keys {
		if member := v.get(key); member.exists() {
			return member
		}
	}
	return value{}
}

// children returns an array's elements, or an object's keys and values in turn.
func (v value) children() []value {
	if v.doc == nil {
		return nil
	}
	list := make([]value, 0, 2)
	for i := v.at + 1; i < v.doc.nodes[v.at].next; i = v.doc.nodes[i].next {
		list = append(list, value{v.doc, i})
	}
	return list
}

// members yields an object's keys with their values.
func (v value) members() iter.Seq2[string, value] {
	return func(yield func(string, value) bool) {
		if !v.opens('{') {
			return
		}
		for list := v.children(); len(list) > 0 && yield(list[0].str(), list[1]); {
			list = list[2:]
		}
	}
}

// word returns a string's content still escaped and without copying it, to compare with plain ASCII.
func (v value) word() []byte {
	if !v.opens('"') {
		return nil
	}
	raw := v.raw()
	return raw[1 : len(raw)-1]
}

func (v value) is(word string) bool { return string(v.word()) == word }

// head returns the start of [value.word]: the part in which clients put a status.
func (v value) head() string {
	word := v.word()
	return string(word[:min(len(word), 200)])
}

// str returns a string's content, or a number's digits.
func (v value) str() string {
	if _, ok := v.number(); ok {
		return string(v.raw())
	}
	if word := v.word(); bytes.IndexByte(word, '\\') < 0 {
		return string(word)
	}
	return gjson.ParseBytes(v.raw()).Str
}

// text returns a message's content, which is a string or a list of parts with a text each.
func (v value) text() string {
	if !v.opens('[') {
		return v.str()
	}
	var parts []string
	for _, part := range v.children() {
		if text := part.get("text").str(); text != "" && !part.get("thought").isTrue() {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, "\n")
}

func (v value) isTrue() bool { return v.opens('t') }

func (v value) number() (int64, bool) {
	raw := v.raw()
	if len(raw) == 0 || raw[0] != '-' && (raw[0] < '0' || raw[0] > '9') {
		return 0, false
	}
	n, err := strconv.ParseInt(string(raw), 10, 64)
	return n, err == nil
}

// sum adds up the members under the keys.
func (v value) sum(keys ...string) (total int64) {
	for _, key := range keys {
		n, _ := v.get(key).number()
		total += n
	}
	return total
}

// time reads RFC 3339 text, or milliseconds since 1970.
func (v value) time() (t time.Time) {
	if ms, ok := v.number(); ok {
		return time.UnixMilli(ms).UTC()
	}
	if word := v.word(); len(word) > 0 {
		_ = t.UnmarshalText(word) // a bad time is no time
	}
	return t
}

// parseText indexes JSON that a client stored inside a string. Its spans mean nothing.
func parseText(text string) value {
	v, _ := new(doc).parse([]byte(text), 0, 0)
	return v
}
