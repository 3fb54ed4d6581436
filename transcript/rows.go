package transcript

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"slices"
)

// Reads start small, since a hook wants only a record's two ends, and grow to what fits a processor's cache.
const (
	firstBlock = 4 << 10
	usualBlock = 256 << 10
)

// A span is a place in a record.
type span struct {
	offset int64
	size   int
}

// A record is a transcript's bytes, as UTF-8.
type record struct {
	io.ReaderAt
	size int64
}

// read returns the bytes of a span, in buf if they fit.
func (r record) read(s span, buf []byte) ([]byte, error) {
	buf = slices.Grow(buf[:0], s.size)[:s.size]
	if n, err := r.ReadAt(buf, s.offset); n < s.size {
		return nil, fmt.Errorf("the transcript can't be read to its end: %s", err.Error()) // not wrapped: io.EOF is no normal end here
	}
	return buf, nil
}

// load returns the value at a span. It is missing if the file has since been closed or rewritten.
func (r record) load(s span) value {
	data, _ := r.read(s, nil)
	v, _ := new(doc).parse(data, 0, s.offset)
	return v
}

// lazy returns a text that is made from v on demand, so that only v's place is kept in memory.
func (r record) lazy(v value, text func(value) (string, bool)) Text {
	s := v.span()
	return func() (string, bool) {
		if v := r.load(s); v.exists() {
			return text(v)
		}
		return unrecorded()
	}
}

// output is [record.lazy] for a value that holds just a tool's output.
func (r record) output(v value) Text {
	return r.lazy(v, func(v value) (string, bool) { return output(v.text()) })
}

// forward yields the JSON objects that begin a line or follow one another, however they are laid out,
// and the elements of arrays of them. Each is valid until the next.
func (r record) forward() iter.Seq2[value, error] {
	return func(yield func(value, error) bool) {
		var (
			index  doc
			window []byte
			base   int64
			noise  bool // the rest of this line is to be skipped
		)
		for i, size := 0, firstBlock; ; {
			var row value
			end := cutShort
			if i, noise = nextObject(window, i, noise); i < len(window) {
				row, end = index.parse(window, i, base)
			}
			atEnd := base+int64(len(window)) == r.size
			switch {
			case end >= 0:
				if i = end; !yield(row, nil) {
					return
				}
			case atEnd && i == len(window):
				return
			case atEnd || end == malformed:
				noise = true
			case len(window)-i >= MaxLine:
				yield(value{}, errLongLine)
				return
			default:
				base, size = base+int64(i), min(max(size, 2*(len(window)-i)), MaxLine)
				var err error
				if window, err = r.read(span{base, int(min(int64(size), r.size-base))}, window); err != nil {
					yield(value{}, err)
					return
				}
				i, size = 0, min(2*size, usualBlock)
			}
		}
	}
}

// nextObject skips array punctuation and lines of noise, and reports whether data ended in such a line.
func nextObject(data []byte, i int, noise bool) (int, bool) {
	for {
		if noise {
			n := bytes.IndexByte(data[i:], '\n')
			if n < 0 {
				return len(data), true
			}
			i += n
		}
		if i = skipBlank(data, i); i == len(data) || data[i] == '{' {
			return i, false
		}
		noise = data[i] != '[' && data[i] != ','
		i++
	}
}

// A rowSource returns a record's rows, last first, and then io.EOF. Each is valid until the next.
// A missing value stands for a torn row.
type rowSource func() (value, error)

// backwardIndexed reads rows that aren't one to a line, for which it must first find them all.
func (r record) backwardIndexed() rowSource {
	var (
		spans   []span
		indexed bool
	)
	return func() (value, error) {
		if !indexed {
			indexed = true
			for row, err := range r.forward() {
				if err != nil {
					return value{}, err
				}
				spans = append(spans, row.span())
			}
		}
		if len(spans) == 0 {
			return value{}, io.EOF
		}
		last := spans[len(spans)-1]
		spans = spans[:len(spans)-1]
		return r.load(last), nil
	}
}
