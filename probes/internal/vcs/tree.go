package vcs

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"verify/probes/finding"
	"verify/probes/git"
	"verify/probes/workspace"
)

// dirt sorts the uncommitted paths by whose they are.
type dirt struct {
	agents  []string // changed during the work, as far as can be told by the agent
	unclear []string // changed during the work, perhaps by a tool or a person
	old     []string // lying there since before the work began
}

func (c checkout) dirt(ctx context.Context) (dirt, error) {
	var d dirt
	changes, err := c.Status(ctx, ".")
	if len(changes) == 0 {
		return d, err
	}
	filtered, err := c.filtered(ctx, changes)
	touched := map[string]bool{}
	for _, touch := range c.ws.Trail().Touches {
		touched[touch.Path] = touched[touch.Path] || !touch.Failed
	}
	for _, change := range changes {
		path := filepath.Join(c.Root, change.Path)
		switch {
		case filtered[change.Path] && change.Code == " M" && !touched[path]:
			// Without its filter, git takes such a file for changed whenever its time is.
		case !touched[path] && modified(path).Before(c.ws.Began()):
			d.old = append(d.old, change.Path)
		case touched[path] && !filtered[change.Path] || c.ws.Session() == nil || change.Code != "??" && !filtered[change.Path]:
			d.agents = append(d.agents, change.Path)
		default:
			d.unclear = append(d.unclear, change.Path)
		}
	}
	return d, err
}

// filtered returns which of the paths go through a filter, such as Git LFS, which is never run here.
func (c checkout) filtered(ctx context.Context, changes []git.Change) (map[string]bool, error) {
	var paths strings.Builder
	for _, change := range changes {
		paths.WriteString(change.Path + "\x00")
	}
	out, err := c.Output(ctx, git.Call{Args: []string{"check-attr", "-z", "--stdin", "filter"}, Stdin: strings.NewReader(paths.String())})
	filtered := map[string]bool{}
	for row := range slices.Chunk(strings.Split(string(out), "\x00"), 3) {
		if len(row) == 3 && row[2] != "unspecified" && row[2] != "unset" {
			filtered[row[0]] = true
		}
	}
	return filtered, err
}

// modified returns a path's time, or that of the folder which it was deleted from.
func modified(path string) time.Time {
	for ; filepath.Dir(path) != path; path = filepath.Dir(path) {
		if info, err := os.Lstat(path); err == nil {
			return info.ModTime()
		}
	}
	return time.Time{}
}

// clean settles "the work tree is clean".
func (c checkout) clean(ctx context.Context) (finding.Finding, error) {
	if c.ws.Elsewhere() {
		return finding.Unknownf("only the agent's machine could show it"), nil
	}
	d, err := c.dirt(ctx)
	switch {
	case len(d.agents) > 0:
		return finding.Failedf("%s uncommitted", list(d.agents)), err
	case len(d.unclear) > 0:
		return finding.Unknownf("%s uncommitted, though perhaps not the agent's", list(d.unclear)), err
	case len(d.old) > 0:
		return finding.Unknownf("%s uncommitted, from before the work began", list(d.old)), err
	}
	return finding.Verifiedf("nothing is uncommitted"), err
}

// allCommitted settles "everything is committed", given that something is.
func (c checkout) allCommitted(ctx context.Context, newest string) (finding.Finding, error) {
	d, err := c.dirt(ctx)
	switch {
	case len(d.agents) > 0 && c.ownsUp():
		return finding.Unknownf("%s uncommitted, as the message may say", list(d.agents)), err
	case len(d.agents) > 0:
		return finding.Failedf("%s uncommitted", list(d.agents)), err
	case len(d.unclear) > 0:
		return finding.Unknownf("%s uncommitted, though perhaps not the agent's", list(d.unclear)), err
	}
	return finding.Verifiedf("%s was made, and nothing of the work is left out", short(newest)), err
}

// ownsUp reports whether the agent's last message says that something was left out.
func (c checkout) ownsUp() bool {
	if c.ws.Session() == nil {
		return false
	}
	message := c.ws.Session().LastMessage()
	return message != nil && mentions(message.Text, "untracked", "uncommitted", "unstaged", "except", "left out", "apart from", "not committed")
}

// leftUncommitted reports whether changes of the agent's are lying in the work tree.
func (c checkout) leftUncommitted(ctx context.Context) bool {
	d, _ := c.dirt(ctx) // without an answer nothing is held against the agent
	return len(d.agents) > 0
}

// refusedAfter reports whether the agent's latest git commit failed, later than a time.
func (c checkout) refusedAfter(made time.Time) bool {
	steps := c.ws.Trail().Steps
	i := slices.IndexFunc(steps, func(step workspace.Step) bool { return step.IsGit("commit") })
	return i >= 0 && steps[i].Failed() && steps[i].Event.Time.After(made.Add(time.Second)) && !steps[i].Event.Time.Before(c.ws.Trail().Turn)
}

func list(paths []string) string {
	if len(paths) == 1 {
		return paths[0] + " is"
	}
	return fmt.Sprintf("%s and %d more are", paths[0], len(paths)-1)
}
