package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"regexp"

	"github.com/rogpeppe/go-internal/testscript"
)

func init() {
	scriptCommands["recordid"] = recordID
	scriptCommands["pulls"] = pulls
}

// recordid sets $ID to the record that the gate's last output names.
func recordID(ts *testscript.TestScript, _ bool, _ []string) {
	match := regexp.MustCompile(`(?:recorded as|verify approve|verify resume) (\w+)`).FindStringSubmatch(ts.ReadFile("stdout"))
	if match == nil {
		ts.Fatalf("no record is named")
	}
	ts.Setenv("ID", match[1])
}

// pulls DIR stands in for GitHub's API: every repository exists, and pull request N is the file DIR/N.
func pulls(ts *testscript.TestScript, _ bool, args []string) {
	dir := ts.MkAbs(args[0])
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := []byte(`{"full_name": "acme/core", "default_branch": "main"}`)
		if pull, err := os.ReadFile(filepath.Join(dir, path.Base(r.URL.Path))); err == nil {
			body = pull
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(body)
	}))
	ts.Defer(server.Close)
	ts.Setenv("GITHUB_API_URL", server.URL)
}
