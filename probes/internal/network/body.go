package network

import (
	"context"
	"io"
)

// Memory stays bounded however many answers come at once: any number may be small, but few may be large.
// The sizes are those after decompression.
const (
	smallBody      = 256 << 10
	maxBody        = 5 << 20
	maxLargeBodies = 2
)

// A body ends in [ErrTooLarge] past maxBody. Once it is large it holds a slot until it is closed,
// so a reader should be done with the bytes by then, and not open another body meanwhile.
type body struct {
	io.ReadCloser
	ctx     context.Context
	slots   chan struct{}
	read    int
	holding bool
}

func (b *body) Read(p []byte) (int, error) {
	if b.read > maxBody {
		return 0, ErrTooLarge
	}
	if b.read > smallBody && !b.holding {
		select {
		case b.slots <- struct{}{}:
			b.holding = true
		case <-b.ctx.Done():
			return 0, b.ctx.Err()
		}
	}
	n, err := b.ReadCloser.Read(p)
	b.read += n
	return n, err
}

func (b *body) Close() error {
	if b.holding {
		b.holding = false
		<-b.slots
	}
	return b.ReadCloser.Close()
}

// Discarded tells an answer's body that its reader keeps none of the bytes so far, which then don't count towards its limit.
func Discarded(answer io.Reader) {
	if b, ok := answer.(*body); ok {
		b.read = 0
	}
}
