// Package story acts out an agent's work in a real repository, for tests of the local probes.
package story

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"verify/probes/git/gittest"
	"verify/probes/internal/sessiontest"
	"verify/probes/workspace"
)

// A Story is a checkout of a month-old commit, level with its origin, and a transcript of what is done in it.
type Story struct {
	*gittest.Repo

	t      testing.TB
	start  time.Time
	record sessiontest.Record
	home   string // the checkout's path in the transcript
}

type input = map[string]string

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
	s.record.Dir, s.home, s.Now = s.Dir, s.Dir, s.start.AddDate(0, -1, 0)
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
	s.record.Now = s.Now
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
		s.record.Tool("Bash", input{"command": rest}, out, exit != 0)
	case "pretend":
		command, out, _ := strings.Cut(rest, " => ")
		s.record.Tool("Bash", input{"command": command}, out, false)
	case "edit":
		name, text, _ := strings.Cut(rest, " ")
		old, _ := os.ReadFile(s.Path(name)) // it may be new
		s.Write(name, string(old)+"// changed\n"+text)
		s.record.Tool("Edit", input{"file_path": s.Path(name), "old_string": "", "new_string": text}, "The file has been updated.", false)
	case "refuse":
		s.record.Tool("Edit", input{"file_path": s.Path(rest)}, "<tool_use_error>String to replace not found in file.</tool_use_error>", true)
	case "prompt":
		s.record.Prompt(rest)
	case "say":
		s.record.Say(rest)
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

// backdate gives what was just written, git's own files included, the story's time.
func (s *Story) backdate() {
	err := filepath.WalkDir(filepath.Dir(s.Dir), func(path string, d fs.DirEntry, _ error) error {
		if info, err := os.Stat(path); err == nil && d.Type()&fs.ModeSymlink == 0 && info.ModTime().After(s.start) {
			return os.Chtimes(path, s.Now, s.Now)
		}
		return nil
	})
	if err != nil {
		s.t.Fatal(err)
	}
}

// Options returns the options that describe the story's work.
func (s *Story) Options() workspace.Options {
	return workspace.Options{Dir: s.Dir, Session: s.record.Session(s.t, s.home)}
}
