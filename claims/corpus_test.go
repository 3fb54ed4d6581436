package claims_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"verify/claims"
)

// A sample is a message in testdata. The lines after it that start with "=> " list all its claims, or say "nothing".
type sample struct {
	place, message string
	want           []string
}

func corpus(tb testing.TB) []sample {
	tb.Helper()
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		tb.Fatal("no corpus")
	}
	var samples []sample
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			tb.Fatal(err)
		}
		var s sample
		for i, line := range strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n") {
			switch want, ok := strings.CutPrefix(line, "=> "); {
			case ok:
				s.place, s.want = fmt.Sprintf("%s:%d", file, i+1), append(s.want, want)
			case s.want != nil:
				samples, s = append(samples, s), sample{}
			default:
				s.message += line + "\n"
			}
		}
	}
	return samples
}

// brief writes claims as the corpus does: kind, target, and the specifics that the target doesn't repeat.
func brief(found []claims.Claim) []string {
	if len(found) == 0 {
		return []string{"nothing"}
	}
	var lines []string
	for _, c := range found {
		run := c.Expect.Run
		c.Expect.Run, c.Expect.Link, run.Command = claims.Run{}, "", ""
		fields := map[string]json.RawMessage{}
		for _, part := range []any{c.Expect, run} {
			data, _ := json.Marshal(part)
			_ = json.Unmarshal(data, &fields)
		}
		var specifics []string
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			switch value := strings.ReplaceAll(strings.Trim(string(fields[name]), "[]"), `"`, ""); {
			case value == "true":
				specifics = append(specifics, name)
			case name == "state":
				specifics = append(specifics, value)
			default:
				specifics = append(specifics, name+"="+value)
			}
		}
		line := strings.TrimSpace(string(c.Kind) + " " + c.Target)
		if specifics != nil {
			line += " (" + strings.Join(specifics, " ") + ")"
		}
		lines = append(lines, line)
	}
	return lines
}

func extract(t interface{ Fatal(...any) }, message string) []claims.Claim {
	found, err := claims.Extract(message)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestCorpus(t *testing.T) {
	for _, s := range corpus(t) {
		if got := brief(extract(t, s.message)); !slices.Equal(got, s.want) {
			t.Errorf("%s:\n%s got %q\nwant %q", s.place, s.message, got, s.want)
		}
	}
}

// TestCorpusAsSaved reads every sample in the forms that terminals, editors and clipboards give it.
func TestCorpusAsSaved(t *testing.T) {
	for name, disguise := range map[string]func(string) string{
		"CRLF":                strings.NewReplacer("\n", "\r\n").Replace,
		"byte-order mark":     func(s string) string { return "\ufeff" + s },
		"blank lines":         func(s string) string { return "\n\n" + s + "\n\n" },
		"trailing spaces":     strings.NewReplacer("\n", "  \n").Replace,
		"non-breaking spaces": strings.NewReplacer(" ", "\u00a0").Replace,
		"colours":             strings.NewReplacer(" ", "\x1b[0m \x1b[1;32m").Replace,
		"curly quotes":        strings.NewReplacer("'", "’", ` "`, " “", `"`, "”").Replace,
		"bullets":             strings.NewReplacer("\n- ", "\n• ").Replace,
	} {
		for _, s := range corpus(t) {
			message := disguise(s.message)
			found := extract(t, message)
			if got := brief(found); !slices.Equal(got, s.want) {
				t.Errorf("%s, with %s: got %q, want %q", s.place, name, got, s.want)
			}
			checkSpans(t, message, found)
		}
	}
}
