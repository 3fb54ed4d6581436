//go:build bench && unix

package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// session writes a Claude Code transcript: turns that look around, then one that edits pkg0/file0.go and says [trueClaims].
func (r *rig) session(megabytes int, testsRan bool) string {
	var out bytes.Buffer
	random, rows, began := rand.New(rand.NewPCG(7, uint64(megabytes))), 0, time.Now().Add(-time.Hour)
	row := func(role, content, more string) {
		rows++
		fmt.Fprintf(&out, `{"parentUuid":"u%d","isSidechain":false,"message":{"id":"m%d","role":%q,"content":%s},"type":%[3]q,"uuid":"u%[2]d","timestamp":%[5]q%s,"cwd":%q,"sessionId":"bench"}`+"\n",
			rows-1, rows, role, content, began.Add(time.Duration(rows)*time.Millisecond).UTC().Format(time.RFC3339Nano), more, r.dir)
	}
	say := func(text string) { row("assistant", fmt.Sprintf(`[{"type":"text","text":%q}]`, text), "") }
	call := func(tool, input, output string) {
		id := fmt.Sprint("call", rows)
		row("assistant", fmt.Sprintf(`[{"type":"tool_use","id":%q,"name":%q,"input":%s}]`, id, tool, input), "")
		row("user", fmt.Sprintf(`[{"type":"tool_result","tool_use_id":%q,"content":%q}]`, id, output), fmt.Sprintf(`,"toolUseResult":{"stdout":%q}`, output))
	}
	looks := []string{"git log --oneline | head -%d", "sed -n '1,%dp' pkg0/file1.go", "rg -n -m %d 'const size' pkg0", "cd pkg0 && ls | tail -%d"}
	for out.Len() < megabytes*1e6 {
		row("user", `"Where is the size set?"`, "")
		for range 2 + random.IntN(12) {
			command := fmt.Sprintf(looks[random.IntN(len(looks))], random.IntN(500))
			call("Bash", fmt.Sprintf(`{"command":%q}`, command), strings.Repeat("pkg0/file1.go:3:\tconst size = len(\"price\") // in cents\n", 1+int(random.ExpFloat64()*40)))
		}
		say(noClaim)
	}
	row("user", `"Round once."`, "")
	call("Edit", fmt.Sprintf(`{"file_path":%q,"old_string":"= 1","new_string":"= 2"}`, filepath.Join(r.dir, "pkg0", "file0.go")), "The file has been updated.")
	if testsRan {
		call("Bash", `{"command":"gotestsum ./... 2>&1 | tail -3"}`, "✓  pkg0 (4ms)\n\nDONE 24 tests in 0.412s")
	}
	say(trueClaims)
	path := filepath.Join(r.home, "session.jsonl")
	if err := os.WriteFile(path, out.Bytes(), 0o600); err != nil {
		r.b.Fatal(err)
	}
	return path
}
