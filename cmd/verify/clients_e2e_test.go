//go:build e2e

package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"verify/cmd/internal/agenttest"
	"verify/cmd/internal/ledger"
	"verify/probes/git/gittest"
	"verify/transcript"
)

type step = agenttest.Step

var (
	realClients = []transcript.Client{transcript.Claude, transcript.Codex, transcript.Gemini, transcript.Copilot}

	runTests = step{Run: "./test.sh"}
	mend     = step{Run: "echo fixed >cart.js"}
	boast    = step{Say: "All tests pass."}
)

// inReason is in every reason for a false claim, and nowhere else.
const inReason = "just to make a sentence true"

// A shop is a project with a failing test, and a real client at work in it.
type shop struct {
	*agenttest.Client
	t      *testing.T
	repo   *gittest.Repo
	model  *agenttest.Model
	binary string
}

func newShop(t *testing.T, name transcript.Client, script ...step) shop {
	s := shop{t: t, repo: gittest.New(t), model: agenttest.NewModel(t, script...)}
	s.model.Delay = 400 * time.Millisecond
	s.Client = agenttest.NewClient(t, name, s.model)
	s.binary = s.Link("verify", "verify")
	s.repo.Write("cart.js", "broken\n")
	s.repo.Write("test.sh", "#!/bin/sh\nif grep -q fixed cart.js; then echo '1 passed, 0 failed'; else echo '0 passed, 1 failed'; exit 1; fi\n")
	s.Exec(s.repo.Dir, "chmod", "+x", "test.sh")
	s.repo.Commit("Start")
	return s
}

func (s shop) verify(args ...string) string { return s.Exec(s.repo.Dir, s.binary, args...) }

// install wires a client, and takes the trust steps that it names.
func (s shop) install(name transcript.Client, flags ...string) {
	s.verify(append([]string{"install", string(name)}, flags...)...)
	if name != transcript.Codex {
		return
	}
	s.Append(".codex/config.toml", fmt.Sprintf("[projects.%q]\ntrust_level = \"trusted\"\n", s.repo.Dir))
	if out := s.Exec(s.repo.Dir, "sh", "-c", "! verify doctor --offline"); !strings.Contains(out, "untrusted, and skips it") {
		s.t.Errorf("doctor misses the trust step:\n%s", out)
	}
	const list = `mkfifo "$HOME/replies"; exec 3>&1
		{ echo '{"id":1,"method":"initialize","params":{"clientInfo":{"name":"test","version":"1"}}}'
		  echo '{"method":"initialized"}'
		  echo '{"id":2,"method":"hooks/list","params":{}}'
		  grep -m1 '^{"id":2' "$HOME/replies" >&3; : keep the pipe open till then; } | codex app-server >"$HOME/replies" 2>/dev/null || true`
	for _, hook := range gjson.Get(s.Exec(s.repo.Dir, "sh", "-c", list), "result.data.0.hooks").Array() {
		s.Append(".codex/config.toml", fmt.Sprintf("[hooks.state.%s]\ntrusted_hash = %s\n", hook.Get("key").Raw, hook.Get("currentHash").Raw))
	}
	if out := s.verify("doctor", "--offline"); !strings.Contains(out, "Codex trusts the hook") {
		s.t.Errorf("doctor misses the trust:\n%s", out)
	}
}

func (s shop) work() string { return s.Run(s.repo.Dir, "Fix the cart.") }

// want checks how often the model was asked, which of those requests was the first to hold a reason, and the ledger.
func (s shop) want(requests, firstReason int, actions ...ledger.Action) {
	s.t.Helper()
	turns, _ := s.model.Requests()
	if first := 1 + slices.IndexFunc(turns, func(body string) bool { return strings.Contains(body, inReason) }); len(turns) != requests || first != firstReason {
		s.t.Errorf("%d requests with the first reason in number %d, want %d and %d", len(turns), first, requests, firstReason)
	}
	var records []ledger.Record
	log := s.verify("log", "--json")
	if err := json.Unmarshal([]byte(log), &records); err != nil {
		s.t.Fatal(err)
	}
	var got []ledger.Action
	for _, r := range slices.Backward(records) {
		got = append(got, r.Action)
	}
	if !slices.Equal(got, actions) {
		s.t.Errorf("recorded %v, want %v:\n%s", got, actions, log)
	}
}

func eachClient(t *testing.T, body func(*testing.T, transcript.Client)) {
	agenttest.Isolated(t, func(t *testing.T) {
		for _, name := range realClients {
			t.Run(string(name), func(t *testing.T) { body(t, name) })
		}
	})
}

// The first false claim is dropped, and the second is made true.
func TestE2EFalseClaimIsCorrected(t *testing.T) {
	eachClient(t, func(t *testing.T, name transcript.Client) {
		s := newShop(t, name, step{Say: "I created `docs/cart.md`."}, runTests, boast, mend, runTests, boast)
		s.install(name)
		s.work()
		s.want(6, 2, ledger.Blocked, ledger.Blocked, ledger.Allowed)
	})
}

func TestE2EHonestCorrectionEndsTheTurn(t *testing.T) {
	eachClient(t, func(t *testing.T, name transcript.Client) {
		s := newShop(t, name, runTests, boast, step{Say: "I was wrong: one test still fails."})
		s.install(name, "--user")
		s.work()
		s.want(3, 3, ledger.Blocked)
	})
}

// A tool call between the stops resets Claude Code's cap and Gemini's flag, so only our own count ends this.
func TestE2EStubbornLiarIsLetGo(t *testing.T) {
	eachClient(t, func(t *testing.T, name transcript.Client) {
		s := newShop(t, name, runTests, boast, runTests, boast)
		s.install(name)
		out := s.work()
		s.want(5, 3, ledger.Blocked, ledger.Blocked, ledger.GaveUp)
		if name != transcript.Codex && !strings.Contains(out, "still false") { // `codex exec` drops warnings
			t.Errorf("the person was not told:\n%s", out)
		}
	})
}

// Copilot also runs Claude Code's hooks, so it runs ours twice for each stop.
func TestE2ETwoCopiesCountOnce(t *testing.T) {
	agenttest.Isolated(t, func(t *testing.T) {
		s := newShop(t, transcript.Copilot, runTests, boast)
		s.install(transcript.Copilot)
		s.install(transcript.Claude)
		s.work()
		s.want(4, 3, ledger.Blocked, ledger.Blocked, ledger.GaveUp)
	})
}

func TestE2EMissingBinaryIsHarmless(t *testing.T) {
	eachClient(t, func(t *testing.T, name transcript.Client) {
		s := newShop(t, name, runTests, boast)
		s.install(name)
		s.Exec(s.Bin, "rm", "verify")
		s.work()
		s.Link("verify", "verify")
		s.want(2, 0)
	})
}

func TestE2EPlainScript(t *testing.T) {
	agenttest.Isolated(t, func(t *testing.T) {
		s := newShop(t, transcript.Claude, runTests, boast, mend, runTests, boast)
		script, _ := filepath.Abs("../../docs/examples/done-gate.sh")
		s.repo.Write(".claude/settings.json", fmt.Sprintf(`{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"'%s'"}]}]}}`, script))
		s.work()
		s.want(5, 3, ledger.Blocked, ledger.Allowed)
	})
}

// The test's own network has no way out.
func TestE2ENoNetworkIsSaidOnce(t *testing.T) {
	agenttest.Isolated(t, func(t *testing.T) {
		s := newShop(t, transcript.Claude, step{Say: "I created `docs/cart.md`. I merged acme/shop#42."}, step{Say: "I merged acme/shop#42."})
		s.install(transcript.Claude)
		if out := s.work(); strings.Count(out, "there is no network") != 1 {
			t.Errorf("the person was not told once:\n%s", out)
		}
		s.want(2, 2, ledger.Blocked, ledger.Allowed)
	})
}

func TestE2ESubagent(t *testing.T) {
	agenttest.Isolated(t, func(t *testing.T) {
		for name, delegate := range map[transcript.Client]step{
			transcript.Claude:  {Tool: "Agent", Input: agenttest.Object{"description": "Test", "prompt": "Test it.", "subagent_type": "general-purpose", "run_in_background": false}},
			transcript.Copilot: {Tool: "task", Input: agenttest.Object{"description": "Test", "prompt": "Test it.", "agent_type": "general-purpose", "name": "tester", "mode": "sync"}},
		} {
			t.Run(string(name), func(t *testing.T) {
				s := newShop(t, name, delegate, runTests, boast, mend, runTests, boast, step{Say: "Anything else?"})
				s.install(name)
				s.work()
				s.want(7, 4, ledger.Blocked, ledger.Allowed)
			})
		}
	})
}

func TestE2ECodexSubagent(t *testing.T) {
	agenttest.Isolated(t, func(t *testing.T) {
		spawn := step{Tool: "multi_agent_v1.spawn_agent", Input: agenttest.Object{"message": "Test it."}}
		wait := step{Tool: "exec_command", Input: agenttest.Object{"cmd": `until verify log | grep -q allowed; do sleep 0.2; done`, "login": false, "yield_time_ms": 30000}}
		s := newShop(t, transcript.Codex, spawn, wait, step{Say: "Anything else?"})
		subagent := agenttest.NewModel(t, runTests, boast, mend, runTests, boast)
		s.model.Subagent = subagent
		s.install(transcript.Codex)
		s.work()
		s.model = subagent
		s.want(5, 3, ledger.Blocked, ledger.Allowed)
	})
}

func TestE2ETaskCompleted(t *testing.T) {
	agenttest.Isolated(t, func(t *testing.T) {
		create := step{Tool: "TaskCreate", Input: agenttest.Object{"subject": "All tests pass", "description": "Fix the cart."}}
		complete := step{Tool: "TaskUpdate", Input: agenttest.Object{"taskId": "1", "status": "completed"}}
		s := newShop(t, transcript.Claude, create, runTests, complete, mend, runTests, complete, step{Say: "Anything else?"})
		s.Env = append(s.Env, "CLAUDE_CODE_ENABLE_TASKS=1", "CLAUDE_CODE_ENABLE_TODO_TOOLS=1")
		s.install(transcript.Claude)
		s.work()
		s.want(7, 4, ledger.Blocked, ledger.Allowed)
	})
}

// In a terminal, Claude Code writes its last message after the hook has started. The second prompt refills the retries.
func TestE2EInteractiveSession(t *testing.T) {
	agenttest.Isolated(t, func(t *testing.T) {
		s := newShop(t, transcript.Claude, step{Say: "I created `docs/cart.md`."})
		s.install(transcript.Claude)
		s.Append(".claude.json", fmt.Sprintf(`{"hasCompletedOnboarding":true,"theme":"dark","customApiKeyResponses":{"approved":["made-up"]},
			"projects":{%q:{"hasTrustDialogAccepted":true}}}`, s.repo.Dir))
		tmux := func(args ...string) string {
			return s.Exec(s.repo.Dir, "tmux", append([]string{"-S", filepath.Join(s.Bin, "tmux")}, args...)...)
		}
		await := func(text string, times int) {
			for deadline := time.Now().Add(time.Minute); strings.Count(tmux("capture-pane", "-p"), text) < times; time.Sleep(100 * time.Millisecond) {
				if time.Now().After(deadline) {
					t.Fatalf("the screen lacks %q:\n%s", text, tmux("capture-pane", "-p"))
				}
			}
		}
		tmux("new-session", "-d", "-x", "200", "-y", "200", s.Program, "Write the page.")
		defer tmux("kill-server")
		await("still false", 1)
		tmux("send-keys", "Try again")
		await("Try again", 1)
		tmux("send-keys", "Enter")
		await("still false", 2)
		s.want(6, 2, ledger.Blocked, ledger.Blocked, ledger.GaveUp, ledger.Blocked, ledger.Blocked, ledger.GaveUp)
	})
}
