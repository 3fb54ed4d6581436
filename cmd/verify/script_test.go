package main

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// scriptCommands holds what scripts can call beyond testscript's own commands.
// Another file of this package adds to it in an init function.
var scriptCommands = map[string]func(ts *testscript.TestScript, neg bool, args []string){
	"exits": exits,
	"repo":  repo,
	"serve": serve,
}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"verify": main})
}

func TestScripts(t *testing.T) { runScripts(t, filepath.Join("..", "..", "testdata", "script")) }

func runScripts(t *testing.T, dir string) {
	testscript.Run(t, testscript.Params{Dir: dir, Cmds: scriptCommands, Setup: isolate, RequireUniqueNames: true})
}

// isolate gives a script its own home folder, a git identity, and a dead proxy for all but loopback addresses.
func isolate(env *testscript.Env) error {
	home := filepath.Join(env.WorkDir, ".home")
	project, err := filepath.Abs(filepath.Join("..", ".."))
	for name, value := range map[string]string{
		"HOME": home, "USERPROFILE": home, "PROJECT": project,
		"GIT_CONFIG_NOSYSTEM": "1", "GIT_CEILING_DIRECTORIES": filepath.Dir(env.WorkDir),
		"HTTP_PROXY": "http://127.0.0.1:1", "HTTPS_PROXY": "http://127.0.0.1:1",
	} {
		env.Setenv(name, value)
	}
	const gitconfig = "[user]\nname = Dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n"
	return errors.Join(err, os.Mkdir(home, 0o700), os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(gitconfig), 0o600))
}

// exits CODE PROGRAM ARG… runs a program and wants that exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// repo DIR commits what DIR holds, as if years ago, pushes it to a new remote at DIR.git, and enters DIR.
func repo(ts *testscript.TestScript, _ bool, args []string) {
	dir := ts.MkAbs(args[0])
	ts.Check(os.MkdirAll(dir, 0o755))
	ts.Check(ts.Chdir(dir))
	ts.Check(ts.Exec("sh", "-ec", `
		export GIT_AUTHOR_DATE=2020-01-01T12:00:00Z GIT_COMMITTER_DATE=2020-01-01T12:00:00Z
		find . -type f -exec touch -t 202001011200 {} +
		git init -q . && git add -A && git commit -q --allow-empty -m Start
		git init -q --bare "$PWD.git" && git remote add origin "$PWD.git"
		git push -qu origin main && git remote set-head origin main`))
}

// serve DIR serves DIR's files on loopback until the script ends, at the address in $SITE.
func serve(ts *testscript.TestScript, _ bool, args []string) {
	server := httptest.NewServer(http.FileServer(http.Dir(ts.MkAbs(args[0]))))
	ts.Defer(server.Close)
	ts.Setenv("SITE", server.URL)
}
