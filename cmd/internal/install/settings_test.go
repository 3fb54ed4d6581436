package install

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// edit writes text to path, makes a change, and returns what the file then holds.
func edit(t failer, path, text string, plan func(string) (Change, error)) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatalf("%v", err)
	}
	change, err := plan(path)
	if err == nil {
		err = change.Apply()
	}
	if err != nil {
		t.Fatalf("%v\nin:\n%s", err, text)
	}
	after, _ := os.ReadFile(path) // it may be gone
	return string(after)
}

func adding(c Client, h Hook) func(string) (Change, error) {
	return func(path string) (Change, error) { return c.Add(path, h) }
}

func TestUninstallRestoresEveryByte(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.json")
	for name, text := range map[string]string{
		"one line":        `{"model":"opus"}`,
		"four spaces":     "{\n    \"z\": 1,\n    \"a\": [1,   2]\n}\n",
		"tabs and CRLF":   "{\r\n\t\"model\": \"opus\"\r\n}\r\n",
		"trailing commas": "{\n  \"a\": [1,],\n}\n",
		"comments":        "// top\n{\n  /* why */ \"a\": 1 // one\n  // last\n}\n// end",
		"other hooks":     `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}], "stop": [{"command": "x"}]}}`,
		"big numbers":     `{"n": 12345678901234567890, "s": "<\u00e9>&"}`,
		"repeated names":  `{"hooks": 1, "hooks": {"Other": []}}`,
	} {
		for _, c := range Clients() {
			t.Run(name+"/"+string(c.Name), func(t *testing.T) {
				text := text
				if !c.grouped {
					text = strings.Replace(text, "{", `{"version": 1,`, 1)
				}
				installed := edit(t, path, text, adding(c, Hook{}))
				if entry, err := c.Installed(path); entry == nil || entry.Custom || entry.Timeout != 10*time.Minute {
					t.Errorf("installed %+v, %v in:\n%s", entry, err, installed)
				}
				if json.Valid([]byte(text)) && !json.Valid([]byte(installed)) {
					t.Errorf("no longer plain JSON:\n%s", installed)
				}
				if crlf := strings.Count(installed, "\r\n"); crlf > 0 && crlf != strings.Count(installed, "\n") {
					t.Errorf("mixed line endings: %q", installed)
				}
				if again := edit(t, path, installed, adding(c, Hook{})); again != installed {
					t.Errorf("a second install gave:\n%s", again)
				}
				if after := edit(t, path, installed, c.Remove); after != text {
					t.Errorf("uninstall left %q, want %q", after, text)
				}
			})
		}
	}
}

func TestEncodings(t *testing.T) {
	path, claude := filepath.Join(t.TempDir(), "settings.json"), Clients()[0]
	const text = `{"language": "français"}`
	want := edit(t, path, text, adding(claude, Hook{}))
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{"\ufeff" + text, utf16} {
		if got := edit(t, path, saved, adding(claude, Hook{})); got != want {
			t.Errorf("from %q:\n%s", saved, got)
		}
	}
}

func TestReinstallUpdatesInPlace(t *testing.T) {
	path, gemini := filepath.Join(t.TempDir(), "settings.json"), Clients()[2]
	text := `{"hooks":{"AfterAgent":[{"hooks":[{"name":"mine","type":"command","command":"verify hook","timeout":30}]}]}}`
	text = edit(t, path, text, adding(gemini, Hook{Watch: true, Checks: time.Hour}))
	text = edit(t, path, text, adding(gemini, Hook{Watch: true}))
	entry, _ := gemini.Installed(path)
	if want := (Entry{Watch: true, Timeout: time.Hour + 30*time.Second}); *entry != want || strings.Count(text, "verify hook") != 1 || !strings.Contains(text, "mine") {
		t.Errorf("got %+v in %s", entry, text)
	}
}

func TestOwnCommandIsLeftAlone(t *testing.T) {
	path, gemini := filepath.Join(t.TempDir(), "settings.json"), Clients()[2]
	const text = `{"hooks":{"AfterAgent":[{"hooks":[{"command":"make fmt && \"$HOME/go/bin/verify\" hook"}]}]}}`
	for _, plan := range []func(string) (Change, error){adding(gemini, Hook{}), gemini.Remove} {
		if got := edit(t, path, text, plan); got != text {
			t.Errorf("got %s", got)
		}
	}
}

func TestBrokenSettingsAreRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.json")
	for text, want := range map[string]string{
		"{\n\"a\": }":                  "not valid JSON: line 2",
		"[]":                           "not an object",
		`{"hooks": []}`:                `"hooks" is not an object`,
		"{\"hooks\": {\n\"Stop\": 1}}": `line 2: "Stop" is not a list`,
		"{\"a\": \"\xe9\"}":            "not UTF-8",
		strings.Repeat("[", 1<<20):     "brackets",
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Clients()[0].Add(path, Hook{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

// However a file is laid out and wherever the hook stands in it, no setting and no comment is lost.
func TestAnyLayout(t *testing.T) {
	path, claude := filepath.Join(t.TempDir(), "settings.json"), Clients()[0]
	const theirs = `{ "command" : "say" }`
	shapes := [][2]string{
		{`{ "a" : 1 ~ }`, `{"a":1}`},
		{`{ "hooks" : { "Stop" : [ { "hooks" : [ ` + theirs + ` ~ ] } ~ ] ~ } ~ }`, ""},
		{`{ "hooks" : { "Stop" : [ { "hooks" : [ @ , ` + theirs + ` ~ ] } ] } }`, ""},
		{`{ "hooks" : { "Stop" : [ { "hooks" : [ ` + theirs + ` , @ ~ ] } ] } }`, ""},
	}
	rapid.Check(t, func(t *rapid.T) {
		shape := rapid.SampledFrom(shapes).Draw(t, "shape")
		var text string
		for token := range strings.FieldsSeq(shape[0]) {
			switch token {
			case "~":
				token = rapid.SampledFrom([]string{"", ","}).Draw(t, "comma")
			case "@":
				token = `{"command": "verify hook"}`
			}
			text += token + rapid.SampledFrom([]string{"", " ", "\n", "\r\n\t", "/* note */", " // note\n"}).Draw(t, "gap")
		}
		after := edit(t, path, edit(t, path, text, adding(claude, Hook{})), claude.Remove)
		got, err := hujson.Minimize([]byte(after))
		want := cmp.Or(shape[1], `{"hooks":{"Stop":[{"hooks":[{"command":"say"}]}]}}`)
		if err != nil || string(got) != want || strings.Count(after, "note") != strings.Count(text, "note") {
			t.Fatalf("%q became %q (%v)", text, after, err)
		}
	})
}
