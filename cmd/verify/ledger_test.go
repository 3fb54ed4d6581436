package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"verify/cmd/internal/ledger"
)

func init() { scriptCommands["spool"] = spool }

// spool FILE drops each line of FILE, a record, into the default ledger's spool. One without a time is from just now.
func spool(ts *testscript.TestScript, _ bool, args []string) {
	state := filepath.Join(ts.Getenv("HOME"), "state")
	ts.Setenv("XDG_STATE_HOME", state)
	dir := filepath.Join(state, "verify", "spool", ledger.IDFor(filepath.Join(state, "verify", "ledger.db")))
	ts.Check(os.MkdirAll(dir, 0o700))
	for line := range strings.Lines(ts.ReadFile(args[0])) {
		r := ledger.Record{Time: time.Now()}
		ts.Check(json.Unmarshal([]byte(line), &r))
		data, err := json.Marshal(r)
		ts.Check(err)
		ts.Check(os.WriteFile(filepath.Join(dir, r.ID+".json"), data, 0o600))
	}
}
