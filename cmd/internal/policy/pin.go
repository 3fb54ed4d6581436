package policy

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"

	"verify/cmd/internal/state"
	"verify/cmd/internal/textfile"
	"verify/cmd/internal/tree"
	"verify/probes/git"
)

// A Pin is what a person trusted of one repository. It is kept outside the checkout, and worktrees share it.
type Pin struct {
	Files     map[string]string `json:"files"` // the text of the policy and of each contract, by path
	Protected tree.Files        `json:"protected"`
}

func pinName(repo *git.Repo) string { return digest([]byte(repo.Common)) + ".json" }

// ReadPin returns a repository's pin, which is empty if nothing has been trusted.
func ReadPin(repo *git.Repo) (*Pin, error) {
	pin := &Pin{}
	path, err := state.Path("pins", pinName(repo))
	if err != nil {
		return pin, nil //nolint:nilerr // with no home folder, nothing can have been pinned
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return pin, nil
	} else if err == nil {
		err = json.Unmarshal(data, pin)
	}
	if err != nil {
		return nil, fmt.Errorf("the pinned policy in %s can't be read; remove it and run `verify trust`: %w", path, err)
	}
	return pin, nil
}

// Save puts the pin in force.
func (pin *Pin) Save(repo *git.Repo) error {
	dir, err := state.Dir("pins")
	if err != nil {
		return err
	}
	data, err := json.Marshal(pin)
	if err != nil {
		return err
	}
	return textfile.Replace(filepath.Join(dir, pinName(repo)), data, 0o600)
}

// Enforce writes "mode: enforce" to the policy file, keeping all else in it, and pins the result.
// It refuses unless the file is the pinned one, since it would otherwise trust edits that nobody has seen.
func (p *Policy) Enforce() error {
	if p.Pin == nil || p.differs(FileName, p.Pin.Files[FileName]) {
		return fmt.Errorf("%s is not the pinned policy; run `verify trust` first", FileName)
	}
	path := filepath.Join(p.Root, FileName)
	saved, err := textfile.Read(path)
	if err != nil {
		return err
	}
	text := enforcing(p.Pin.Files[FileName])
	if rules, err := parse(FileName, text); err != nil || rules.Mode != Enforce || rules.hash() != p.Hash {
		return fmt.Errorf("the mode can't be changed in place; write \"mode: enforce\" in %s and run `verify trust`", FileName)
	}
	p.Mode, p.Pin.Files[FileName] = Enforce, text
	if strings.Contains(string(saved), "\r\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if err := textfile.Replace(path, []byte(text), 0o644); err != nil {
		return err
	}
	return p.Pin.Save(p.repo)
}

// enforcing replaces the value of the mode. A policy that names none enforces already.
func enforcing(text string) string {
	lines := strings.SplitAfter(text, "\n")
	for _, t := range lexer.Tokenize(text) {
		if strings.EqualFold(t.Value, string(Watch)) && t.PreviousType() == token.MappingValueType && t.Prev.Prev != nil && t.Prev.Prev.Value == "mode" {
			lines[t.Position.Line-1] = strings.Replace(lines[t.Position.Line-1], t.Value, string(Enforce), 1)
		}
	}
	return strings.Join(lines, "")
}
