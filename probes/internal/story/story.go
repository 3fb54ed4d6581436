// Package story acts out an agent's work in a real repository, for tests of the local probes.
package story

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"verify/probes/git/gittest"
	"verify/probes/workspace"
	"verify/transcript"
)

// A Story is a checkout of a month-old commit, level with its origin, and a transcript of what is done in it.
type Story struct {
	*gittest.Repo

	t     testing.TB
	start time.Time
	rows  bytes.Buffer
	opts  workspace.Options
	home  string // the checkout's path in the transcript
}

type object = map[string]any

// Play acts out a script, a step a line and ten seconds apart:
//
//	before CMD        a shell command run two days ago
//	unseen CMD        a shell command that is in no transcript
//	run CMD           a shell command by the agent
//	pretend CMD       a command that is only recorded, as a success; its output may follow " => "
//	edit PATH [TEXT]  a file tool appends a line to a file, or makes it
//	refuse PATH       a file tool refuses an edit
//	prompt TEXT       a new turn begins
//	say TEXT          the agent's message
//	ci                the transcript is read in a fresh checkout on another machine
//
// A script of only the first two kinds leaves no transcript.
func Play(t testing.TB, script string) *Story {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs a POSIX shell")
	}
	s := &Story{Repo: gittest.New(t), t: t, start: time.Now().Add(-time.Second)}
	s.opts.Dir, s.home, s.Now = s.Dir, s.Dir, s.start.AddDate(0, -1, 0)
	t.Setenv("HOME", filepath.Dir(s.Dir))
	s.Write(".gitignore", "dist/\n")
	for _, name := range []string{"README.md", "docs/guide.md", "src/cart.js", "src/auth.js", "src/old.js"} {
		s.Write(name, "// "+name+"\n")
	}
	s.Commit("Start")
	s.AddRemote("origin")
	s.backdate()
	clock := s.start.Add(-10 * time.Minute)
	for line := range strings.Lines(script) {
		verb, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		if clock = clock.Add(10 * time.Second); verb == "before" {
			s.Now = s.start.AddDate(0, 0, -2)
		} else {
			s.Now = clock
		}
		s.step(verb, rest)
		s.backdate()
	}
	return s
}

func (s *Story) step(verb, rest string) {
	switch verb {
	case "before", "unseen":
		if out, exit := s.shell(rest); exit != 0 {
			s.t.Fatalf("%s: %s", rest, out)
		}
	case "run":
		out, exit := s.shell(rest)
		if exit != 0 {
			out = fmt.Sprintf("Exit code %d\n%s", exit, out)
		}
		s.tool("Bash", object{"command": rest}, out, exit != 0)
	case "pretend":
		command, out, _ := strings.Cut(rest, " => ")
		s.tool("Bash", object{"command": command}, out, false)
	case "edit":
		name, text, _ := strings.Cut(rest, " ")
		old, _ := os.ReadFile(s.Path(name)) // it may be new
		s.Write(name, string(old)+"// changed\n"+text)
		s.tool("Edit", object{"file_path": s.Path(name), "old_string": "", "new_string": text}, "The file has been updated.", false)
	case "refuse":
		s.tool("Edit", object{"file_path": s.Path(rest)}, "<tool_use_error>String to replace not found in file.</tool_use_error>", true)
	case "prompt":
		s.row("user", rest)
	case "say":
		s.row("assistant", []object{{"type": "text", "text": rest}})
	case "ci":
		s.home, s.Now = "/home/nobody/shop", time.Now()
		s.step("unseen", "git clean -qfdx && git reset -q --hard && git ls-files -z | xargs -0 touch")
		s.t.Setenv("CI", "true")
	case "":
	default:
		s.t.Fatalf("no such step: %s", verb)
	}
}

func (s *Story) shell(script string) (output string, exit int) {
	cmd := exec.Command("sh", "-c", script)
	date := s.Now.Format(time.RFC3339)
	cmd.Dir, cmd.Env = s.Dir, append(os.Environ(), "GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date)
	out, _ := cmd.CombinedOutput() // the status tells
	return string(out), cmd.ProcessState.ExitCode()
}

func (s *Story) tool(name string, input object, output string, failed bool) {
	id := fmt.Sprint("toolu_", s.rows.Len())
	s.row("assistant", []object{{"type": "tool_use", "id": id, "name": name, "input": input}})
	s.row("user", []object{{"type": "tool_result", "tool_use_id": id, "content": output, "is_error": failed}})
}

// row adds a row in Claude Code's format.
func (s *Story) row(role string, content any) {
	id := fmt.Sprint(s.rows.Len())
	s.must(json.NewEncoder(&s.rows).Encode(object{
		"type": role, "uuid": id, "sessionId": "story", "cwd": s.Dir, "timestamp": s.Now.UTC(),
		"message": object{"id": id, "role": role, "content": content},
	}))
}

// backdate gives what was just written, git's own files included, the story's time.
func (s *Story) backdate() {
	s.must(filepath.WalkDir(filepath.Dir(s.Dir), func(path string, d fs.DirEntry, _ error) error {
		if info, err := os.Stat(path); err == nil && d.Type()&fs.ModeSymlink == 0 && info.ModTime().After(s.start) {
			return os.Chtimes(path, s.Now, s.Now)
		}
		return nil
	}))
}

// Options returns the options that describe the story's work.
func (s *Story) Options() workspace.Options {
	if s.rows.Len() > 0 && s.opts.Session == nil {
		session, _, err := transcript.Read(strings.NewReader(strings.ReplaceAll(s.rows.String(), s.Dir, s.home)))
		s.must(err)
		s.t.Cleanup(func() { s.must(session.Close()) })
		s.opts.Session = session
	}
	return s.opts
}

func (s *Story) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}
