package transcript_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"verify/transcript"
)

// eachRow rewrites every JSON value in a text.
func eachRow(text, separator string, change func(string) string) string {
	var rows []string
	for decoder := json.NewDecoder(strings.NewReader(text)); decoder.More(); {
		var row json.RawMessage
		_ = decoder.Decode(&row)
		rows = append(rows, change(string(row)))
	}
	return strings.Join(rows, separator)
}

func indented(row string) string {
	var out bytes.Buffer
	_ = json.Indent(&out, []byte(row), "", "  ")
	return out.String()
}

func same(row string) string { return row }

func utf16(order unicode.Endianness) func(string) string {
	return func(s string) string {
		s, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(s, "\n", "\r\n"))
		return s
	}
}

var variants = map[string]func(string) string{
	"BOM":            func(s string) string { return "\ufeff" + s },
	"UTF-16LE":       utf16(unicode.LittleEndian),
	"UTF-16BE":       utf16(unicode.BigEndian),
	"CRLF":           func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"blank lines":    func(s string) string { return "\n \n" + strings.ReplaceAll(s, "\n", "\n\n") },
	"no last break":  strings.TrimSpace,
	"pretty":         func(s string) string { return eachRow(s, "\n", indented) },
	"array":          func(s string) string { return "[" + eachRow(s, ",", same) + "]" },
	"array of lines": func(s string) string { return "[\n" + eachRow(s, ",\n", same) + "\n]\n" },
	"pretty array":   func(s string) string { return indented("[" + eachRow(s, ",", same) + "]") },
	"no breaks":      func(s string) string { return eachRow(s, "", same) },
	"colours": func(s string) string {
		return eachRow(s, "\n", func(row string) string { return "\x1b[1;39m{\x1b[0m" + row[1:] + "\x1b[0m" })
	},
	"noise": func(s string) string {
		return "Loaded credentials.\n[WARN] {slow} \"disk\n{\"level\":\"info\"}\n" + eachRow(s, "\n(node:1) Warning: {\n", same) + "\nBye\n"
	},
	"gzip": func(s string) string {
		var out bytes.Buffer
		w := gzip.NewWriter(&out)
		_, _ = io.WriteString(w, s)
		w.Close()
		return out.String()
	},
}

func TestVariantsGiveTheCleanResult(t *testing.T) {
	names, _ := captures(t)
	for variant, change := range variants {
		t.Run(variant, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "session")
			for _, name := range names {
				clean := read(t, sample(t, name))
				text := change(sample(t, name))
				for _, s := range []*transcript.Session{read(t, text), open(t, save(t, file, text))} {
					if s.Client != clean.Client || s.ID != clean.ID || s.Dir != clean.Dir || !s.Start.Equal(clean.Start) || s.TurnUsage() != clean.TurnUsage() {
						t.Errorf("%s: %s %q in %q at %s, %v", name, s.Client, s.ID, s.Dir, s.Start, s.TurnUsage())
					}
					wantStory(t, s.History(), story(clean.History())...)
					s.Close()
				}
			}
		})
	}
}

func TestProse(t *testing.T) {
	for _, text := range []string{
		"", "All tests pass.", "[x] tests pass", "[", "{", "[docs](a.md) updated", "{braces} are fine", "[1] Tests pass\n[2] Pushed", "[x]", "42",
		`{"ok":true} is what /health returns`, "It returns:\n{\"ok\":true}\n", "{\"ok\":true}\nThat is what it returns.",
		"The row was:\n```json\n" + replyRow("m", "Hi") + "\n```\nFixed.",
	} {
		if s, prose, err := transcript.Read(strings.NewReader(text)); s != nil || prose != text || err != nil {
			t.Errorf("%q: got %v, %q, %v", text, s, prose, err)
		}
	}
	if _, prose, _ := transcript.Read(strings.NewReader(utf16(unicode.LittleEndian)("\x1b[32m✓\x1b[0m \x1b]8;;x\x1b\\Done\n"))); prose != "✓ Done\n" {
		t.Errorf("got %q", prose)
	}
}

// endless repeats a text for ever.
type endless string

func (e endless) Read(p []byte) (int, error) {
	n := 0
	for n+len(e) <= len(p) || n == 0 {
		n += copy(p[n:], e)
	}
	return n, nil
}

func TestRefusals(t *testing.T) {
	text := func(s string) io.Reader { return strings.NewReader(s) }
	for i, c := range []struct {
		input io.Reader
		want  string
	}{
		{text(`{"name":"shop","version":"1"}`), `keys ["name", "version"]`},
		{text("{\"level\":1}\n{\"level\":2}\n"), `keys ["level"]`},
		{text(`[1, 2]`), "JSON array"},
		{text(`{"type":"result","result":"All tests pa`), "cut short"},
		{text(`{"type":"result","result":"All tests pass.",}`), "malformed"},
		{text(`{"schema_version":"ATIF-v1.7","steps":[]}`), "ATIF"},
		{text("\x7fELF\x02\x01\x00\x00"), "binary"},
		{endless("\x00\x00\x00\x00"), "binary"},
		{endless("yes\n"), "4 MiB"},
		{endless("[[[["), "no known format"},
		{endless("{\"a\":1}\n"), "no known format"},
		{io.MultiReader(text(userRow("Go", "")+"\n"), endless(strings.Repeat("x", 512))), "64 MiB"},
	} {
		if _, _, err := transcript.Read(c.input); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("case %d: got %v, want %q", i, err, c.want)
		}
	}
	if _, err := transcript.Open(t.TempDir()); err == nil || errors.Is(err, transcript.ErrNotTranscript) {
		t.Errorf("a folder: %v", err)
	}
}

func TestALongLineInAFileEndsTheHistory(t *testing.T) {
	path := save(t, filepath.Join(t.TempDir(), "s.jsonl"), userRow("Go", "")+"\n")
	if err := os.Truncate(path, transcript.MaxLine+1000); err != nil {
		t.Fatal(err)
	}
	s := open(t, path)
	if wantStory(t, s.History(), "gap: a line of the transcript is longer than the limit of 64 MiB"); s.Err() == nil {
		t.Error("no error")
	}
}

// longSession returns some turns of a command each, whose outputs have the given sizes in turn.
func longSession(turns int, sizes ...int) (text string, want []string) {
	var rows strings.Builder
	for i := range turns {
		output := strings.Repeat("say(\"a\\\")\n", sizes[i%len(sizes)]/10) + fmt.Sprint(i)
		fmt.Fprintf(&rows, "%s\n%s\n%s\n", userRow("Go", ""), bashRows(fmt.Sprint(i), "make", output, false), replyRow(fmt.Sprint(i), "Done."))
		want = append(want, "prompt Go", fmt.Sprintf(`$ make [exit 0] "%d"`, i), "final Done.")
	}
	return rows.String(), want
}

func TestALongStreamIsSpooledAndSharedByWalkers(t *testing.T) {
	spool := t.TempDir()
	t.Setenv("TMPDIR", spool)
	text, want := longSession(300, 10, 3000, 40, 900, 70_000, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 300_000)
	for _, text := range []string{text, variants["pretty array"](text)} {
		s := read(t, text)
		var walkers sync.WaitGroup
		for range 3 {
			walkers.Go(func() { wantStory(t, s.History(), want...) })
		}
		walkers.Wait()
		s.Close()
	}
	if left, _ := os.ReadDir(spool); len(left) > 0 || len(text) <= transcript.MaxProse {
		t.Errorf("%d bytes left %v behind", len(text), left)
	}
}

func TestAFileIsReadOnlyAsFarAsItIsWalked(t *testing.T) {
	// The hole is a line that is too long to be read.
	start := userRow("Go", "") + "\n"
	path := save(t, filepath.Join(t.TempDir(), "s.jsonl"), start)
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	end, _ := longSession(20, 1000)
	_, err = file.WriteAt([]byte("\n"+end), 2*transcript.MaxLine)
	if err := errors.Join(err, file.Close()); err != nil {
		t.Fatal(err)
	}
	s := open(t, path)
	if s.TurnUsage(); s.LastMessage().Text != "Done." || s.Err() != nil {
		t.Errorf("got %v, %v", s.LastMessage(), s.Err())
	}
}

func TestATornLineCostsOnlyItself(t *testing.T) {
	names, _ := captures(t)
	names = slices.DeleteFunc(names, func(name string) bool { return !strings.HasSuffix(name, ".jsonl") })
	isGap := func(line string) bool { return strings.HasPrefix(line, "gap: ") }
	rapid.Check(t, func(r *rapid.T) {
		lines := slices.Collect(strings.Lines(sample(t, rapid.SampledFrom(names).Draw(r, "file"))))
		i := rapid.IntRange(0, len(lines)-1).Draw(r, "line")
		torn := lines[i][:rapid.IntRange(0, len(lines[i])-3).Draw(r, "bytes")]
		before, after := strings.Join(lines[:i], ""), strings.Join(lines[i+1:], "")
		got, want := story(read(t, before+torn+"\n"+after).History()), story(read(t, before+after).History())
		if !slices.Equal(slices.DeleteFunc(got, isGap), slices.DeleteFunc(want, isGap)) {
			r.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestAnyTextSurvives(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		text := "x" + strings.Repeat(rapid.StringOf(rapid.RuneFrom([]rune("\"\\{}[],: \n\tué😀\u2028"))).Draw(r, "text"), rapid.IntRange(1, 500).Draw(r, "times"))
		if m := read(t, replyRow("m", text)).LastMessage(); m.Text != text {
			r.Fatalf("got %q", m.Text)
		}
	})
}

func FuzzRead(f *testing.F) {
	const maxInput = 3000 // longer ones find nothing more, and take long to minimise
	names, _ := captures(f)
	for _, name := range names {
		if lines := slices.Collect(strings.Lines(sample(f, name))); strings.HasSuffix(name, ".jsonl") {
			for rows := range slices.Chunk(lines, 3) {
				if seed := strings.Join(rows, ""); len(seed) < maxInput/2 {
					f.Add(seed)
				}
			}
		}
	}
	f.Add(codexTool("1", "exec", "tools.exec_command({cmd:'a\\n'}); text(`exit=${r.exit_code}`)", printed("ok", "exit=0")))
	f.Add(indented("[" + userRow("Go", "") + "]"))
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) <= maxInput {
			exercise(t, text)
		}
	})
}

// exercise asks a session everything. Reading a little first must not change what is read in the end.
func exercise(t *testing.T, text string) {
	s, _, _ := transcript.Read(strings.NewReader(text))
	if s == nil {
		return
	}
	defer s.Close()
	s.LastMessage()
	s.TurnUsage()
	wantStory(t, s.History(), story(read(t, text).History())...)
	for message := range s.Replay() {
		s.Line(message)
	}
}

// A later version of a client may put anything anywhere.
func TestValuesOfTheWrongType(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	odd := []any{nil, "", "text", -1.5, true, []any{}, []any{nil, "x", []any{}}, map[string]any{}}
	var spoil func(any) any
	spoil = func(v any) any {
		switch v := v.(type) {
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(v)) {
				v[key] = spoil(v[key])
			}
		case []any:
			for i := range v {
				v[i] = spoil(v[i])
			}
		}
		if random.IntN(12) == 0 {
			return odd[random.IntN(len(odd))]
		}
		return v
	}
	names, _ := captures(t)
	for _, name := range slices.Repeat(names, 15) {
		exercise(t, eachRow(sample(t, name), "\n", func(row string) string {
			var v any
			_ = json.Unmarshal([]byte(row), &v)
			spoilt, _ := json.Marshal(spoil(v))
			return string(spoilt)
		}))
	}
}

func BenchmarkLastTurn(b *testing.B) {
	text, _ := longSession(3000, 200, 3000, 800)
	path := save(b, filepath.Join(b.TempDir(), "s.jsonl"), text)
	for b.Loop() {
		s, _ := transcript.Open(path)
		s.LastMessage()
		s.TurnUsage()
		s.Close()
	}
}

func BenchmarkWholeHistory(b *testing.B) {
	claude, _ := longSession(10_000, 200, 3000, 800)
	for client, text := range map[string]string{"claude": claude, "codex": strings.Repeat(sample(b, "codex/basic/rollout.jsonl"), 500)} {
		b.Run(client, func(b *testing.B) {
			path := save(b, filepath.Join(b.TempDir(), "s.jsonl"), text)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				s, _ := transcript.Open(path)
				_ = slices.Collect(s.History())
				s.Close()
			}
		})
	}
}
