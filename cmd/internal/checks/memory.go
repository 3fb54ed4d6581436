package checks

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"verify/cmd/internal/secret"
	"verify/cmd/internal/state"
)

// keptFor is how long something is remembered.
const keptFor = 30 * 24 * time.Hour

// A Memo names a value that is kept between runs. Losing one costs only time, so it never gives an error.
type Memo[T any] string

// MemoOf returns the memo for a value that depends on these things and no others.
func MemoOf[T any](things ...string) Memo[T] {
	return Memo[T](fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(things, "\x00")))))
}

// Recall returns the value, if it is remembered.
func (m Memo[T]) Recall() (value T, ok bool) {
	path, err := state.Path("remembered", string(m))
	if err != nil {
		return value, false
	}
	data, err := os.ReadFile(path)
	return value, err == nil && json.Unmarshal(data, &value) == nil // a torn file is no JSON
}

// Keep remembers the value without its secrets, and forgets what is old.
func (m Memo[T]) Keep(value T) {
	dir, err := state.Dir("remembered")
	if err != nil {
		return
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		// Names are evenly spread, so looking at those that begin like this one covers all in time.
		if entry.Name()[0] != m[0] {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keptFor {
			os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	if data, err := json.Marshal(value); err == nil {
		_ = os.WriteFile(filepath.Join(dir, string(m)), secret.RedactJSON(data), 0o600)
	}
}
