package claims

import "strings"

// words is a list of lower-case words with white space between. Being a constant, it costs nothing at start-up.
type words string

func (list words) has(w string) bool {
	if w == "" {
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

const (
	digits    = "0123456789"
	lowercase = "abcdefghijklmnopqrstuvwxyz"
	letters   = lowercase + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// only reports whether s is made of the given characters, and is not empty.
func only(s, chars string) bool { return s != "" && strings.Trim(s, chars) == "" }
