package workspace

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"verify/probes/git"
	"verify/probes/shell"
	"verify/transcript"
)

// A Trail is what the transcript shows the agent doing. Its lists are newest first, and empty without a transcript.
type Trail struct {
	Touches []Touch
	Steps   []Step
	Calls   []*transcript.Call
	Dirs    []string  // the folders on this machine that the agent was in
	Turn    time.Time // when the latest turn began
	Request string    // the prompt that began it
	Resumed bool      // the work began before the record does

	repos []*git.Repo
}

// A Touch is a change to a file or folder, by a file tool or by a command's own words.
type Touch struct {
	Path    string // on this machine if it can be mapped; a command's may hold wildcards
	Time    time.Time
	Program string // of an edit in place, such as sed's
	Removed bool   // deleted or moved away
	ByTool  bool   // a file tool reported on it; a command may have been skipped
	Failed  bool
}

// A Step is one simple command.
type Step struct {
	shell.Command
	Event *transcript.Command // the script that holds it
}

// Failed reports whether the step is known to have failed, or to be part of a script that may have failed at it.
func (s Step) Failed() bool {
	if s.Event.Ending != transcript.Exited {
		return s.Event.Ending == transcript.Refused
	}
	outcome := s.Outcome(s.Event.Exit, "")
	return outcome == shell.Failed || outcome == shell.Suspect
}

// IsGit reports whether the step is git with one of the subcommands.
func (s Step) IsGit(subcommands ...string) bool {
	sub, ok := s.Git()
	return ok && slices.Contains(subcommands, sub.Args[0])
}

// LatestGit returns the latest step that is git with one of the subcommands.
func (t *Trail) LatestGit(subcommands ...string) (Step, bool) {
	if i := slices.IndexFunc(t.Steps, func(s Step) bool { return s.IsGit(subcommands...) }); i >= 0 {
		return t.Steps[i], true
	}
	return Step{}, false
}

// Steps returns a script's simple commands, last first. One that can't be parsed has none.
func Steps(event *transcript.Command) []Step {
	commands, _ := shell.Parse(event.Script, strings.ReplaceAll(event.Dir, `\`, "/"))
	var steps []Step
	for _, command := range slices.Backward(commands) {
		steps = append(steps, Step{command, event})
	}
	return steps
}

// Trail reads the whole transcript, once.
func (w *Workspace) Trail() *Trail { return w.trail() }

func (w *Workspace) readTrail() *Trail {
	t := &Trail{}
	if w.opts.Session == nil {
		return t
	}
	for event := range w.opts.Session.History() {
		t.add(event)
	}
	t.Resumed = t.Resumed && w.opts.Since.IsZero() && !w.opts.Session.Start.IsZero()
	dirs := unique(append(t.Dirs, w.opts.Session.Dir))
	t.Dirs = nil
	for _, dir := range dirs {
		if local, ok := w.Local(dir); ok && dir != "" && isDir(local) {
			t.Dirs = append(t.Dirs, w.folder(local))
		}
	}
	dirs = slices.Clone(t.Dirs)
	for i, touch := range t.Touches {
		if local, ok := w.Local(touch.Path); ok {
			t.Touches[i].Path, dirs = local, append(dirs, filepath.Dir(local))
		}
	}
	home, _ := w.Local("~")
	for _, dir := range unique(dirs) {
		// Clients keep their notes in the home folder, and a repository of dot files there would take in everything.
		if repo := w.RepoOf(dir); repo != nil && repo.Root != home {
			t.repos = append(t.repos, repo)
		}
	}
	return t
}

func (t *Trail) add(event transcript.Event) {
	stamp := event.When()
	t.Dirs = append(t.Dirs, stamp.Dir)
	switch e := event.(type) {
	case *transcript.Prompt:
		t.Turn, t.Request = cmp.Or(t.Turn, stamp.Time), cmp.Or(t.Request, e.Text)
	case *transcript.Gap:
		t.Resumed = true
	case *transcript.Call:
		t.Calls = append(t.Calls, e)
	case *transcript.Edit:
		touch := Touch{Path: e.Path, Time: e.Time, Removed: e.Op == transcript.Delete, ByTool: true, Failed: e.Failed}
		t.Touches, t.Resumed = append(t.Touches, touch), false
		if e.From != "" {
			touch.Path, touch.Removed = e.From, true
			t.Touches = append(t.Touches, touch)
		}
	case *transcript.Command:
		t.Resumed = false
		for _, step := range Steps(e) {
			t.addStep(step)
		}
	}
}

func (t *Trail) addStep(step Step) {
	t.Steps = append(t.Steps, step)
	if step.Remote {
		return
	}
	t.Dirs = append(t.Dirs, step.Dir)
	if sub, ok := step.Git(); ok {
		t.Dirs = append(t.Dirs, sub.Dir)
	}
	for _, write := range step.Writes() {
		touch := Touch{Path: write.Path, Time: step.Event.Time, Removed: write.Op == shell.Remove, Failed: step.Failed()}
		if write.Op == shell.Modify {
			touch.Program = write.Text
		}
		if write.Path != "" && write.Op != shell.Restore {
			t.Touches = append(t.Touches, touch)
		}
	}
}
