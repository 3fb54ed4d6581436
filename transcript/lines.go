package transcript

import (
	"bytes"
	"io"
	"sync"
)

// ahead is how many blocks are indexed in the background once a walk has gone far back.
const ahead = 3

// backwardLines reads rows that are one to a line, touching little more of the record than it is asked for.
type backwardLines struct {
	record
	unread int64 // the lines before this offset are in no block yet
	grow   int   // the size of the next block
	err    error // why there is no next block

	current *block
	queue   []*block // those before it
}

// A block is some whole lines, indexed.
type block struct {
	buf     []byte
	index   doc
	rows    []value // those not yet returned
	indexed sync.WaitGroup
}

func (r record) backwardLines() rowSource {
	return (&backwardLines{record: r, unread: r.size, grow: firstBlock, current: new(block)}).next
}

func (l *backwardLines) next() (value, error) {
	for len(l.current.rows) == 0 {
		l.enqueue(l.current)
		// A block that a long line has stretched is memory enough.
		for l.err == nil && l.grow == usualBlock && len(l.queue) < ahead && len(l.queue[len(l.queue)-1].buf) <= usualBlock {
			l.enqueue(new(block))
		}
		if len(l.queue) == 0 {
			return value{}, l.err
		}
		l.current, l.queue = l.queue[0], l.queue[1:]
		l.current.indexed.Wait()
	}
	rows := l.current.rows
	l.current.rows = rows[:len(rows)-1]
	return rows[len(rows)-1], nil
}

// enqueue fills b with the last lines that are unread, unless there are none.
func (l *backwardLines) enqueue(b *block) {
	for size := int64(l.grow); l.err == nil; size = min(2*size, MaxLine+1) {
		base := max(l.unread-size, 0)
		if b.buf, l.err = l.read(span{base, int(l.unread - base)}, b.buf); l.err != nil {
			return
		}
		start := bytes.IndexByte(b.buf, '\n') + 1
		switch {
		case base == 0:
			start, l.err = 0, io.EOF
		case start > 0 && start < len(b.buf):
		case size > MaxLine:
			l.err = errLongLine
			return
		default: // the block is all part of one line
			continue
		}
		l.unread, l.queue = base+int64(start), append(l.queue, b)
		if l.grow = min(2*l.grow, usualBlock); l.grow == usualBlock && size <= usualBlock {
			b.indexed.Go(func() { b.parse(start, base) })
		} else {
			b.parse(start, base)
		}
		return
	}
}

// parse indexes the lines from b.buf[start]. A row may share its line with noise or with other rows.
func (b *block) parse(start int, base int64) {
	b.index.nodes = b.index.nodes[:0]
	for line := range bytes.Lines(b.buf[start:]) {
		data := b.buf[:start+len(line)]
		for i := start; i >= 0; {
			n := bytes.IndexByte(data[i:], '{')
			if n < 0 {
				break
			}
			row, end := b.index.add(data, i+n, base)
			if row.exists() || bytes.HasPrefix(data[i+n:], []byte(`{"`)) {
				b.rows = append(b.rows, row)
			}
			i = end
		}
		start += len(line)
	}
}
