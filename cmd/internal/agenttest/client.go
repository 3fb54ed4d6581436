package agenttest

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"verify/transcript"
)

// timeLimit ends a client that loops: two of them never stop a hook that keeps blocking.
const timeLimit = 4 * time.Minute

const isolatedVariable = "VERIFY_E2E_ISOLATED"

// Isolated runs a top-level test's body in a new process that has a network of its own, with only loopback.
func Isolated(t *testing.T, body func(t *testing.T)) {
	if os.Getenv(isolatedVariable) != "" {
		body(t)
		return
	}
	if runtime.GOOS != "linux" {
		t.Skip("real clients run only in a Linux network namespace")
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "unshare", "--map-root-user", "--net", "sh", "-c", `ip link set lo up && exec "$@"`, "sh",
		self, "-test.v", "-test.run", "^"+t.Name()+"$"+subtests())
	cmd.Env = append(os.Environ(), isolatedVariable+"=1")
	out, err := cmd.CombinedOutput()
	t.Log(string(out))
	if err != nil {
		t.Fatal(err)
	}
}

// subtests returns the part of -run that selects subtests.
func subtests() string {
	pattern := flag.Lookup("test.run").Value.String()
	if i := strings.IndexByte(pattern, '/'); i >= 0 {
		return pattern[i:]
	}
	return ""
}

// A Client is a real agent client with a scratch home folder, set up to talk to a [Model].
type Client struct {
	Home    string
	Bin     string   // first on its PATH; holds the client under its usual name
	Env     []string // its whole environment
	Program string

	t        testing.TB
	headless []string // the arguments before a prompt
}

// NewClient sets up the copy of a client that .ci/install.d/clients.sh installed. It must be called within [Isolated].
func NewClient(t testing.TB, name transcript.Client, model *Model) *Client {
	if os.Getenv(isolatedVariable) == "" {
		t.Fatal("a real client may only run within agenttest.Isolated")
	}
	c := &Client{t: t, Home: t.TempDir(), Bin: t.TempDir()}
	c.Env = []string{"HOME=" + c.Home, "PATH=" + c.Bin + ":/usr/bin:/bin", "SHELL=/bin/bash"}
	var program string
	switch name {
	case transcript.Claude:
		program = "@anthropic-ai/claude-code-linux-*/claude"
		c.Env = append(c.Env, "ANTHROPIC_BASE_URL="+model.URL, "ANTHROPIC_API_KEY=made-up", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
		c.headless = []string{"--permission-mode", "acceptEdits", "--allowedTools", "Bash", "--output-format", "stream-json", "--verbose", "-p"}
	case transcript.Codex:
		program = "@openai/codex/bin/codex.js"
		c.Env = append(c.Env, "STANDIN_KEY=made-up")
		c.headless = []string{"exec", "--sandbox", "danger-full-access", "--json"}
		c.Append(".codex/config.toml", fmt.Sprintf(codexConfig, model.URL))
	case transcript.Gemini:
		program = "@google/gemini-cli/bundle/gemini.js"
		c.Env = append(c.Env, "GOOGLE_GEMINI_BASE_URL="+model.URL, "GEMINI_API_KEY=made-up", "GEMINI_CLI_TRUST_WORKSPACE=true")
		c.headless = []string{"-m", "gemini-2.5-pro", "--yolo", "-o", "stream-json", "-p"}
		c.Append(".gemini/settings.json", `{"security":{"auth":{"selectedType":"gemini-api-key"}},"privacy":{"usageStatisticsEnabled":false}}`)
	case transcript.Copilot:
		program = "@github/copilot-linux-*/copilot"
		c.Env = append(c.Env, "COPILOT_OFFLINE=true", "COPILOT_PROVIDER_BASE_URL="+model.URL+"/v1", "COPILOT_PROVIDER_API_KEY=made-up",
			"COPILOT_MODEL=gpt-4.1", "COPILOT_AUTO_UPDATE=false")
		c.headless = []string{"--allow-all-tools", "--trust-folder", "--output-format", "json", "-p"}
	default:
		t.Fatalf("%s can't be driven", name)
	}
	found, _ := filepath.Glob(filepath.Join(os.Getenv("VERIFY_E2E_TOOLS"), "clients", "node_modules", program))
	if len(found) == 0 {
		t.Fatalf("%s is not in $VERIFY_E2E_TOOLS; `make e2e` installs it", name)
	}
	c.Link("node", "node")
	c.Program = c.Link(string(name), found[0])
	return c
}

const codexConfig = `model = "gpt-5.5"
model_provider = "standin"
[model_providers.standin]
name = "standin"
base_url = "%s/v1"
wire_api = "responses"
env_key = "STANDIN_KEY"
`

// Link puts a program, given by its path or found on the test's PATH, on the client's PATH, and returns the link.
func (c *Client) Link(name, program string) string {
	c.t.Helper()
	path, err := exec.LookPath(program)
	c.check(err)
	link := filepath.Join(c.Bin, name)
	c.check(os.Symlink(path, link))
	return link
}

// Append adds text to a file in the client's home folder.
func (c *Client) Append(name, text string) {
	c.t.Helper()
	path := filepath.Join(c.Home, name)
	old, _ := os.ReadFile(path) // it may be new
	c.check(os.MkdirAll(filepath.Dir(path), 0o700))
	c.check(os.WriteFile(path, append(old, text...), 0o600))
}

// Run has the client work on a prompt in dir, headless, and returns all that it printed.
func (c *Client) Run(dir, prompt string) string {
	c.t.Helper()
	return c.Exec(dir, c.Program, slices.Concat(c.headless, []string{prompt})...)
}

// Exec runs any program in the client's environment, wants it to succeed, and returns all that it printed.
func (c *Client) Exec(dir, program string, args ...string) string {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), timeLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = dir, c.Env, 10*time.Second
	out, err := cmd.CombinedOutput()
	if err != nil {
		c.t.Fatalf("%s: %v\n%s", filepath.Base(program), err, out)
	}
	return string(out)
}

func (c *Client) check(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}
