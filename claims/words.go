package claims

import (
	"strings"
	"sync/atomic"
)

// words is a list of lower-case words with white space between. Being a constant, it costs nothing at start-up.
type words string

func (list words) has(w string) bool {
	if w == "" || len(list) > shortList && !list.sieve().admits(w) {
		return false
	}
	for from := 0; ; {
		i := strings.Index(string(list[from:]), w)
		if i < 0 {
			return false
		}
		start, end := from+i, from+i+len(w)
		if (start == 0 || list[start-1] <= ' ') && (end == len(list) || list[end] <= ' ') {
			return true
		}
		from = end
	}
}

// shortList is the length up to which a list is scanned sooner than sifted.
const shortList = 16

// A sieve has a bit set for each word of a list, and so turns away most other words without a scan.
type sieve struct {
	list words
	bits [16]uint64
}

var (
	sieves [1024]atomic.Pointer[sieve] // one for each list in use
	scans  atomic.Int32                // of whole lists, before any sieve was made
)

// isFresh reports whether the process has read only a few lines, so that keeping results would cost more than it saves.
func isFresh() bool {
	const fewScans = 5000
	return scans.Load() < fewScans
}

// sieve returns the list's sieve. It is nil in a fresh process, and if other lists have taken its places.
func (list words) sieve() *sieve {
	const places = 4
	if isFresh() {
		scans.Add(1)
		return nil
	}
	for i := range uint(places) {
		slot := &sieves[(sketch(string(list))+i)%uint(len(sieves))]
		s := slot.Load()
		if s == nil {
			s = &sieve{list: list}
			for w := range strings.FieldsSeq(string(list)) {
				s.bits[sketch(w)/64] |= 1 << (sketch(w) % 64)
			}
			slot.Store(s)
		}
		if s.list == list {
			return s
		}
	}
	return nil
}

func (s *sieve) admits(w string) bool {
	bit := sketch(w)
	return s == nil || s.bits[bit/64]&(1<<(bit%64)) != 0
}

// sketch hashes a text that is not empty to a number below 1024, in constant time.
func sketch(s string) uint {
	return (uint(len(s))*397 + uint(s[0])*101 + uint(s[len(s)/2])*29 + uint(s[len(s)-1])) % 1024
}

const (
	digits    = "0123456789"
	lowercase = "abcdefghijklmnopqrstuvwxyz"
	letters   = lowercase + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// only reports whether s is made of the given characters, and is not empty.
func only(s, chars string) bool { return s != "" && strings.Trim(s, chars) == "" }
