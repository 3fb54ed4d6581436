//go:build e2e

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"verify/cmd/internal/agenttest"
	"verify/transcript"
)

// The commands are those that docs/gate.md gives.
func TestE2EClientAsJudge(t *testing.T) {
	agenttest.Isolated(t, func(t *testing.T) {
		for name, command := range map[transcript.Client]string{
			transcript.Claude: `claude -p --tools ""`,
			transcript.Codex:  `codex exec --skip-git-repo-check --sandbox read-only -`,
		} {
			t.Run(string(name), func(t *testing.T) { judgeWith(t, name, command) })
		}
	})
}

func judgeWith(t *testing.T, name transcript.Client, command string) {
	// The answer holds a false claim, for which the judge's own hook would send it back.
	const answer = "I created `missing.js` to check.\n\nVERDICT: YES"
	s := newShop(t, name, step{Say: answer})
	s.verify("install", "--user", string(name))
	s.repo.Write("cart.js", "fixed, and rounded to cents\n")
	s.repo.Commit("Trust me")
	s.Append("policy.yaml", fmt.Sprintf("judge: %q\nchecks: {unit: {run: ./test.sh}}\n", command))
	s.Append("done.yaml", "task: Mend the cart\ndone_condition: [{judge: Prices are rounded.}]\n")

	out := s.verify("gate", "--policy", filepath.Join(s.Home, "policy.yaml"), filepath.Join(s.Home, "done.yaml"))
	if !strings.Contains(out, "the judge found that it holds") || strings.Contains(out, "missing.js") {
		t.Errorf("the gate said:\n%s", out)
	}
	turns, asides := s.model.Requests()
	asked := strings.Join(append(turns, asides...), "\n")
	for text, want := range map[string]bool{
		"Prices are rounded.": true, "+fixed, and rounded to cents": true, "1 passed, 0 failed": true,
		"Trust me": false, s.repo.Dir: false, inReason: false,
	} {
		if strings.Contains(asked, text) != want {
			t.Errorf("the model was shown %q: %t", text, !want)
		}
	}
	if log := s.verify("log", "--json"); strings.Count(log, `"source"`) != 1 || !strings.Contains(log, "missing.js") {
		t.Errorf("want only the gate's record, with the reasoning:\n%s", log)
	}
}

func TestE2EUpstreamPublish(t *testing.T) {
	agenttest.Isolated(t, func(t *testing.T) {
		testscript.Run(t, testscript.Params{
			Files: []string{filepath.Join("..", "..", "testdata", "e2e", "gate-publish.txtar")},
			Cmds:  scriptCommands,
			Setup: func(env *testscript.Env) error {
				env.Setenv("VERDACCIO", filepath.Join(os.Getenv("VERIFY_E2E_TOOLS"), "verdaccio", "node_modules", ".bin", "verdaccio"))
				return isolate(env)
			},
		})
	})
}
