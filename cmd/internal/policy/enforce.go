package policy

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"

	"verify/cmd/internal/textfile"
)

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
		isMode := t.PreviousType() == token.MappingValueType && t.Prev.Prev != nil && t.Prev.Prev.Value == "mode"
		if isMode && strings.EqualFold(t.Value, string(Watch)) {
			lines[t.Position.Line-1] = strings.Replace(lines[t.Position.Line-1], t.Value, string(Enforce), 1)
		}
	}
	return strings.Join(lines, "")
}
