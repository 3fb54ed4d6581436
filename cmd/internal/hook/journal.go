package hook

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"verify/cmd/internal/state"
)

// keepFor is how long a session's journal outlives its last stop.
const keepFor = 30 * 24 * time.Hour

// A journal is the file that lists a session's stops, a line for each run of the hook.
//
// It needs no lock. Each run appends its line in one write, and then decides from the lines up to its own,
// so runs that race agree on their order, and one that is killed leaves nothing to clean up.
type journal struct{ name string }

func journalOf(p payload) journal { return journal{digest(p.session)} }

// digest returns a short word that stands for parts, and is safe as a field or a file's name.
func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:10])
}

// An entry is one run of the hook. Its texts are digests.
type entry struct {
	run       string // unique
	stop      string // shared by runs for the same stop
	prompt    string // empty if unknown
	continued bool
	message   string   // the payload's
	size      int      // that message's length
	failing   []string // what it would block for
}

// The line starts with a line break and ends in a stop, so that one torn by a full disk spoils no other and counts for nothing.
func (e entry) String() string {
	return fmt.Sprintf("\n%s\t%s\t%s\t%t\t%s\t%d\t%s\t.", e.run, e.stop, e.prompt, e.continued, e.message, e.size, strings.Join(e.failing, " "))
}

func parseEntry(line string) (entry, bool) {
	f := strings.Split(line, "\t")
	if len(f) != 8 || f[7] != "." {
		return entry{}, false
	}
	size, err := strconv.Atoi(f[5])
	return entry{f[0], f[1], f[2], f[3] == "true", f[4], size, strings.Fields(f[6])}, err == nil && size >= 0
}

// add appends an entry, and returns the entries up to and including it. Without a stop, it is a stop of its own.
func (j journal) add(e entry) ([]entry, error) {
	e.run = strconv.FormatUint(rand.Uint64(), 36)
	if e.stop == "" {
		e.stop = e.run
	}
	f, err := j.open("", os.O_APPEND)
	if err != nil {
		return nil, err
	}
	_, err = f.WriteString(e.String())
	if err := errors.Join(err, f.Close()); err != nil {
		return nil, err
	}
	entries := j.read()
	for i, other := range entries {
		if other.run == e.run {
			if i == 0 && j.name[0] == '0' { // as one session in sixteen begins
				sweep(filepath.Dir(f.Name()))
			}
			return entries[:i+1], nil
		}
	}
	return nil, fmt.Errorf("%s doesn't keep what is written to it", f.Name())
}

// read returns the entries that can be read.
func (j journal) read() (entries []entry) {
	path, err := state.Path("sessions", j.name)
	if err != nil {
		return nil
	}
	text, _ := os.ReadFile(path)
	for line := range strings.SplitSeq(string(text), "\n") {
		if e, ok := parseEntry(line); ok {
			entries = append(entries, e)
		}
	}
	return entries
}

// isNew reports whether the session has yet to hear of a topic, which it now has. In doubt it is.
func (j journal) isNew(topic ...string) bool {
	f, err := j.open("."+digest(topic...), os.O_EXCL)
	if err == nil {
		f.Close()
	}
	return !errors.Is(err, fs.ErrExist)
}

func (j journal) open(suffix string, flag int) (*os.File, error) {
	dir, err := state.Dir("sessions")
	if err != nil {
		return nil, err
	}
	return os.OpenFile(filepath.Join(dir, j.name+suffix), os.O_WRONLY|os.O_CREATE|flag, 0o600)
}

// sweep removes what old sessions left. What it can't remove waits for the next time.
func sweep(dir string) {
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if info, err := file.Info(); err == nil && time.Since(info.ModTime()) > keepFor {
			os.Remove(filepath.Join(dir, file.Name()))
		}
	}
}
