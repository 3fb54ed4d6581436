package process

import "strings"

// tailSize is how much of a command's output is kept.
const tailSize = 64 << 10

// A Tail is a writer that keeps only the end of what it is given, so endless output costs no memory.
type Tail struct{ data []byte }

func (t *Tail) Write(p []byte) (int, error) {
	t.data = append(t.data, p...)
	if len(t.data) > 2*tailSize {
		t.data = append(t.data[:0], t.data[len(t.data)-tailSize:]...)
	}
	return len(p), nil
}

// String returns the end of the output, without surrounding space.
func (t *Tail) String() string {
	return strings.TrimSpace(strings.ToValidUTF8(string(t.data[max(0, len(t.data)-tailSize):]), "\uFFFD"))
}
