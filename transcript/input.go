package transcript

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits on input, in bytes.
const (
	MaxProse  = 4 << 20  // text that is no transcript, and whatever comes before a transcript's first row
	MaxLine   = 64 << 20 // one row, or a transcript that is a single JSON object
	MaxStream = 1 << 30  // a transcript that is piped, compressed or not plain UTF-8; other files have no limit
)

// ErrNotTranscript is wrapped by the error for input that could be read, but is in no client's format.
var ErrNotTranscript = errors.New("not a transcript")

var (
	errLongLine   = errors.New("a line of the transcript is longer than the limit of 64 MiB")
	errLongStream = errors.New("the transcript is longer than the limit of 1 GiB for a stream; name a plain file instead")
)

// Open reads the transcript in a file, recognising its format from the content. The file may be gzipped.
func Open(path string) (*Session, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	s := openInPlace(file)
	if s == nil {
		defer file.Close()
		if s, _, err = Read(file); s == nil {
			if err == nil {
				err = fmt.Errorf("%w: it is empty or plain text", ErrNotTranscript)
			}
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	s.main.path = path
	return s, nil
}

// openInPlace returns nil unless file is a transcript that can be read where it lies.
func openInPlace(file *os.File) *Session {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	var first [1]byte
	if _, _ = file.ReadAt(first[:], 0); first[0] != '{' && first[0] != '[' {
		return nil
	}
	s := recognise(record{file, info.Size()})
	if s != nil {
		s.release = file.Close
	}
	return s
}

// Read reads a stream that holds either a transcript or prose. For prose, it returns the text and no session.
// JSON in no known format is an error that says what it looks like.
func Read(r io.Reader) (s *Session, prose string, err error) {
	if r, err = decoded(r); err != nil {
		return nil, "", err
	}
	head, err := io.ReadAll(io.LimitReader(r, MaxProse+1))
	if err != nil {
		return nil, "", err
	}
	s = recognise(record{bytes.NewReader(head), int64(len(head))})
	if len(head) > MaxProse && (s != nil || isOpenJSON(head)) {
		if s, err = spool(io.MultiReader(bytes.NewReader(head), r)); err != nil {
			return nil, "", err
		}
	}
	if s != nil {
		return s, "", nil
	}
	prose = plain(string(head))
	if what := notProse(prose, len(head) > MaxProse); what != "" {
		return nil, "", fmt.Errorf("%w: it is %s", ErrNotTranscript, what)
	}
	return nil, prose, nil
}

// decoded undoes gzip, and the encoding that a byte-order mark names.
func decoded(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(r)
	r = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		var err error
		if r, err = gzip.NewReader(buffered); err != nil {
			return nil, err
		}
	}
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop)), nil
}

// spool copies a long stream to a private file, so that it can be read backwards in little memory.
// It returns no session if the stream is in no known format.
func spool(r io.Reader) (s *Session, err error) {
	file, err := os.CreateTemp("", "verify-transcript-")
	if err != nil {
		return nil, err
	}
	release := file.Close
	if os.Remove(file.Name()) != nil { // Windows keeps the name of an open file
		release = func() error { return errors.Join(file.Close(), os.Remove(file.Name())) }
	}
	size, err := io.Copy(&limiter{to: file}, r)
	if err == nil {
		s = recognise(record{file, size})
	}
	if s == nil {
		return nil, errors.Join(err, release())
	}
	s.release = release
	return s, nil
}

// A limiter fails once what is written through it passes [MaxLine] or [MaxStream].
type limiter struct {
	to          io.Writer
	line, total int
}

func (l *limiter) Write(p []byte) (int, error) {
	l.line += len(p)
	if i := bytes.LastIndexByte(p, '\n'); i >= 0 {
		l.line = len(p) - i
	}
	switch l.total += len(p); {
	case l.line > MaxLine:
		return 0, errLongLine
	case l.total > MaxStream:
		return 0, errLongStream
	}
	return l.to.Write(p)
}
