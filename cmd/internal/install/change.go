package install

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/diff"

	"verify/cmd/internal/textfile"
)

// maxFileSize is far above any real settings file or hook script.
const maxFileSize = 4 << 20

// A Change is an edit to one file, not yet made.
type Change struct {
	Path     string
	old, new string
	perm     fs.FileMode // for a new file
	useless  bool        // nothing of the user's is left in it
	marked   bool        // it has a byte-order mark
}

// open returns the change that leaves a file, which need not exist, as it is.
func open(path string, perm fs.FileMode) (Change, error) {
	change := Change{Path: path, perm: perm}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return change, nil
	case err != nil:
		return change, err
	case !info.Mode().IsRegular() || info.Size() > maxFileSize:
		return change, fmt.Errorf("%s is not a regular file of at most %d MB", path, maxFileSize>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return change, err
	}
	text, err := textfile.Decode(data)
	if err != nil || !utf8.Valid(text) {
		return change, fmt.Errorf("%s is not UTF-8 or UTF-16 text", path)
	}
	change.old, change.new, change.marked = string(text), string(text), !bytes.Equal(text, data)
	return change, nil
}

// Needed reports whether the change alters anything.
func (c Change) Needed() bool { return c.old != c.new || c.marked }

// Diff returns the change as the hunks of a unified diff.
func (c Change) Diff() string {
	if c.useless {
		c.new = ""
	}
	text := string(diff.Diff("old", []byte(c.old), "new", []byte(c.new)))
	text = text[max(0, strings.Index(text, "@@")):]
	if c.marked && !c.useless {
		text += "It is now plain UTF-8: with a byte-order mark, most clients can't read it.\n"
	}
	return text
}

// Apply makes the change atomically. The file becomes plain UTF-8, the one encoding that every client reads.
func (c Change) Apply() error {
	if !c.Needed() {
		return nil
	}
	if info, err := os.Lstat(c.Path); c.useless && err == nil && info.Mode().IsRegular() {
		return os.Remove(c.Path)
	}
	if err := os.MkdirAll(filepath.Dir(c.Path), 0o755); err != nil {
		return err
	}
	return textfile.Replace(c.Path, []byte(c.new), c.perm)
}
