package textfile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestDecode(t *testing.T) {
	for _, saved := range []string{"é:", "\xef\xbb\xbfé:", "\xff\xfe\xe9\x00:\x00", "\xfe\xff\x00\xe9\x00:"} {
		if got, err := Decode([]byte(saved)); err != nil || string(got) != "é:" {
			t.Errorf("%q: got %q, %v", saved, got, err)
		}
	}
}

func TestReplaceKeepsLinkAndPermissions(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	if err := os.WriteFile(target, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	if err := Replace(link, []byte("new"), 0o644); err != nil {
		t.Fatal(err)
	}
	got, _ := Read(target)
	info, _ := os.Stat(target)
	entries, _ := os.ReadDir(dir)
	if string(got) != "new" || info.Mode().Perm() != 0o600 || len(entries) != 2 {
		t.Errorf("got %q, mode %v, %d files", got, info.Mode(), len(entries))
	}
}
