package audit

import (
	"fmt"
	"io"
	"strings"
	"sync"
)

const barWidth = 30

// A Bar draws on a terminal how many of the files' bytes have been replayed.
type Bar struct {
	w            io.Writer
	files        int
	size         int64
	mu           sync.Mutex
	filesDone    int
	sizeDone     int64
	visibleWidth int
}

// NewBar draws an empty bar.
func NewBar(w io.Writer, files []File) *Bar {
	b := &Bar{w: w, files: len(files)}
	for _, file := range files {
		b.size += file.Size
	}
	b.draw()
	return b
}

// Advance counts a file as done.
func (b *Bar) Advance(file File) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.filesDone++
	b.sizeDone += file.Size
	b.draw()
}

func (b *Bar) draw() {
	filled := int(barWidth * b.sizeDone / max(b.size, 1))
	count := fmt.Sprintf(" %d/%d files", b.filesDone, b.files)
	fmt.Fprint(b.w, "\r"+strings.Repeat("█", filled)+strings.Repeat("░", barWidth-filled)+count)
	b.visibleWidth = barWidth + len(count)
}

// Erase removes the bar, once no file is being replayed.
func (b *Bar) Erase() { fmt.Fprint(b.w, "\r"+strings.Repeat(" ", b.visibleWidth)+"\r") }
