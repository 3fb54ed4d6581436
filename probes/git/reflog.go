package git

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// reflogTail is how much of a reflog is read: some hundreds of entries.
const reflogTail = 64 << 10

// A Move is an entry of a reflog.
type Move struct {
	From, To string // SHAs
	Time     time.Time
	Action   string // such as "commit (amend): Fix the total" or "checkout: moving from main to fix"
}

// Is reports whether the move's action starts with one of the prefixes.
func (m Move) Is(prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(m.Action, p) })
}

// Moves returns the latest moves of HEAD or of a fully named ref, oldest first, without starting a process.
// A repository need not keep them as files, or at all, so their absence proves nothing.
func (r *Repo) Moves(ref string) []Move {
	dir := r.Common
	if ref == "HEAD" {
		dir = r.GitDir
	}
	f, err := OpenRegular(filepath.Join(dir, "logs", ref))
	if err != nil {
		return nil
	}
	defer f.Close()
	_, _ = f.Seek(-reflogTail, io.SeekEnd) // a shorter file is read from its start
	var moves []Move
	for lines := bufio.NewScanner(f); lines.Scan(); {
		if move, ok := parseMove(lines.Text()); ok {
			moves = append(moves, move)
		}
	}
	return moves
}

// parseMove reads "FROM TO NAME <EMAIL> SECONDS ZONE\tACTION".
func parseMove(line string) (Move, bool) {
	head, action, _ := strings.Cut(line, "\t")
	fields := strings.Fields(head)
	if len(fields) < 4 || !isFullSHA(fields[0]) || !isFullSHA(fields[1]) {
		return Move{}, false
	}
	seconds, err := strconv.ParseInt(fields[len(fields)-2], 10, 64)
	return Move{fields[0], fields[1], time.Unix(seconds, 0), action}, err == nil
}

// ClonedAfter reports whether the checkout is known to have been made from another one after t.
func (r *Repo) ClonedAfter(t time.Time) bool {
	first, ok := parseMove(firstLine(filepath.Join(r.GitDir, "logs", "HEAD")))
	return ok && first.Time.After(t) && first.Is("clone", "checkout")
}

// slack allows for a reflog's whole seconds and for coarse file times.
const slack = 2 * time.Second

// MovedSince reports whether a clone, switch, pull, reset or the like may have written files at or after t.
func (r *Repo) MovedSince(t time.Time) bool {
	// A worktree is filled just after this file is made.
	if made, err := os.Stat(filepath.Join(r.GitDir, "commondir")); err == nil && t.Before(made.ModTime().Add(slack)) {
		return true
	}
	return slices.ContainsFunc(r.Moves("HEAD"), func(m Move) bool { return !m.Is("commit") && t.Before(m.Time.Add(slack)) })
}

// MayHaveWritten reports whether a tracked file's modification time could be the doing of git or of copying the
// checkout, and so says nothing of who worked on the file. It starts no process.
func (r *Repo) MayHaveWritten(modified time.Time) bool {
	// Every file of a copy is about as old as this folder, which git itself seldom changes.
	if refs, err := os.Stat(filepath.Join(r.Common, "refs")); err != nil || modified.Before(refs.ModTime().Add(slack)) {
		return true
	}
	// git writes the files first, then the index, then the reflog.
	if index, err := os.Stat(filepath.Join(r.GitDir, "index")); err != nil || modified.After(index.ModTime().Add(slack)) {
		return false
	}
	return r.MovedSince(modified) || len(r.Moves("HEAD")) == 0
}
