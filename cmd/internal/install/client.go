// Package install wires verify into an agent client's settings or git's hooks, and takes it out again.
package install

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"verify/transcript"
)

// A Client says where a coding agent keeps its hooks, and how it wants them written.
type Client struct {
	Name   transcript.Client
	Title  string
	Events []string // the first is the end of the main agent's turn

	trust       string
	projectFile string
	userDir     func(home string) string
	userFile    string
	// grouped settings nest each handler in a {"hooks": […]} group. The others list handlers directly, and carry a version.
	grouped    bool
	timeoutKey string
	timeUnit   time.Duration
	// What the real client was seen to put up with. Cursor, which wasn't, has the benefit of the doubt.
	readsMark, readsComments bool
}

// Clients returns the clients that have a hook for the end of a turn.
func Clients() []Client {
	return []Client{{
		Name: transcript.Claude, Title: "Claude Code", Events: []string{"Stop", "SubagentStop", taskCompleted},
		trust:       "start Claude Code in the project's top folder, not below it, and trust the folder when it asks",
		projectFile: ".claude/settings.json", userDir: envOr("CLAUDE_CONFIG_DIR", ".claude"), userFile: "settings.json",
		grouped: true, timeoutKey: "timeout", timeUnit: time.Second, readsMark: true,
	}, {
		Name: transcript.Codex, Title: "Codex", Events: []string{"Stop", "SubagentStop"},
		trust:       "start `codex` here, and trust the folder and then the hooks when it asks; until then it skips them silently",
		projectFile: ".codex/hooks.json", userDir: envOr("CODEX_HOME", ".codex"), userFile: "hooks.json",
		grouped: true, timeoutKey: "timeout", timeUnit: time.Second,
	}, {
		Name: transcript.Gemini, Title: "Gemini CLI", Events: []string{"AfterAgent"},
		trust:       "trust the folder when Gemini CLI asks, or set GEMINI_CLI_TRUST_WORKSPACE=true; --skip-trust skips the hook",
		projectFile: ".gemini/settings.json", userFile: "settings.json",
		userDir: func(home string) string { return filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), home), ".gemini") },
		grouped: true, timeoutKey: "timeout", timeUnit: time.Millisecond, readsComments: true,
	}, {
		Name: transcript.Copilot, Title: "Copilot CLI", Events: []string{"agentStop", "subagentStop"},
		trust:       "trust the folder when Copilot CLI asks, or pass --trust-folder; until then it skips the hook silently",
		projectFile: ".github/hooks/verify.json", userDir: envOr("COPILOT_HOME", ".copilot"), userFile: "hooks/verify.json",
		timeoutKey: "timeoutSec", timeUnit: time.Second,
	}, {
		Name: transcript.Cursor, Title: "Cursor", Events: []string{"stop"},
		trust:       "open the project in Cursor as a trusted workspace",
		projectFile: ".cursor/hooks.json", userFile: "hooks.json",
		userDir:    func(home string) string { return filepath.Join(home, ".cursor") },
		timeoutKey: "timeout", timeUnit: time.Second, readsMark: true, readsComments: true,
	}}
}

const taskCompleted = "TaskCompleted"

func envOr(variable, folder string) func(string) string {
	return func(home string) string { return cmp.Or(os.Getenv(variable), filepath.Join(home, folder)) }
}

// ProjectFile returns the settings file that a project shares with its team.
func (c Client) ProjectFile(root string) string { return filepath.Join(root, c.projectFile) }

// UserDir returns the client's folder for the user whose home is given.
func (c Client) UserDir(home string) string { return c.userDir(home) }

// UserFile returns the settings file that applies to all of a user's projects.
func (c Client) UserFile(home string) string { return filepath.Join(c.userDir(home), c.userFile) }

// refuses says what in a settings file keeps the client from reading it, and so from running its hooks, if anything does.
func (c Client) refuses(file Change) string {
	switch {
	case file.marked && !c.readsMark:
		return "a byte-order mark"
	case !json.Valid([]byte(file.new)) && !c.readsComments:
		return "comments or trailing commas"
	}
	return ""
}

// TrustStep says what the person must do before the client runs the hook in a project's file or the user's.
// It is empty if they need do nothing.
func (c Client) TrustStep(forUser bool) string {
	if forUser && c.Name != transcript.Codex {
		return ""
	}
	return c.trust
}

// A Hook is what gets installed.
type Hook struct {
	Watch  bool
	Checks time.Duration // how long the policy's stop checks may take
}

// Timeout returns the time that a client must allow the hook. It has a generous floor, since the hook keeps
// its own deadlines, and Codex distrusts an entry whose timeout has changed.
func (h Hook) Timeout() time.Duration { return max(10*time.Minute, h.Checks+30*time.Second) }

func (h Hook) call() string {
	if h.Watch {
		return "verify hook --watch"
	}
	return "verify hook"
}

// posix and powerShell run a call only where verify is installed.
func posix(call string) string { return "if command -v verify >/dev/null 2>&1; then " + call + "; fi" }

func powerShell(call string) string {
	return "if (Get-Command verify -ErrorAction Ignore) { " + call + " }; exit 0"
}

// Command returns the command line for an event, and whether it is PowerShell's rather than sh's.
// It hides the exit status, which a crash would turn into an endless block, except where the status is the reply.
func (c Client) Command(event string, h Hook) (line string, isPowerShell bool) {
	switch {
	case runtime.GOOS == "windows" && c.Name != transcript.Claude: // Claude Code brings Git Bash
		return powerShell(h.call()), true
	case event == taskCompleted || c.Name == transcript.Copilot:
		return posix(h.call()), false
	}
	return posix(h.call() + " || true"), false
}

// isOurs reports whether a command is one that install may rewrite and uninstall remove.
func isOurs(command string) bool {
	return slices.ContainsFunc([]Hook{{}, {Watch: true}}, func(h Hook) bool {
		call := h.call()
		return slices.Contains([]string{call, posix(call), posix(call + " || true"), powerShell(call)}, command)
	})
}

// handler returns the entry for an event.
func (c Client) handler(event string, h Hook) object {
	timeout := member{c.timeoutKey, int64(h.Timeout() / c.timeUnit)}
	command, _ := c.Command(event, h)
	switch c.Name {
	case transcript.Copilot:
		return object{{"type", "command"}, {"bash", posix(h.call())}, {"powershell", powerShell(h.call())}, timeout}
	case transcript.Cursor:
		return object{{"command", command}, timeout}
	}
	return object{{"type", "command"}, {"command", command}, timeout}
}
