package vcs

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/git"
	"verify/probes/internal/wording"
	"verify/probes/workspace"
)

// An owner says whose an uncommitted change is.
type owner uint8

const (
	agent      owner = iota
	someone          // it was made during the work, perhaps by a tool or a person
	forerunner       // it was lying there before the work began
)

// A leftover is an uncommitted change.
type leftover struct {
	git.Change
	owner   owner
	touched time.Time // when the transcript last shows it being changed
}

// leftovers lists the uncommitted changes, the agent's first.
func (c checkout) leftovers(ctx context.Context) ([]leftover, error) {
	changes, err := c.Status(ctx, ".")
	if len(changes) == 0 {
		return nil, err
	}
	filtered, err := c.filtered(ctx, changes)
	touched := map[string]time.Time{}
	for _, touch := range slices.Backward(c.ws.Trail().Touches) {
		if !touch.Failed {
			touched[touch.Path] = touch.Time
		}
	}
	// If the agent ran nothing but git, its own changes are all in the transcript.
	allShown := len(touched) > 0 && len(c.ws.Trail().Calls) == 0 &&
		!slices.ContainsFunc(c.ws.Trail().Steps, func(step workspace.Step) bool { return step.Name() != "git" && step.Name() != "cd" })
	var all []leftover
	for _, change := range changes {
		// Without its filter, git takes such a file for changed whenever its time is.
		if filtered[change.Path] && change.Code == " M" {
			continue
		}
		path := filepath.Join(c.Root, change.Path)
		when, itself := touched[path]
		_, itsFolder := touched[filepath.Dir(path)]
		l := leftover{change, agent, when}
		switch {
		case itself || itsFolder && change.Code == "??":
		case workspace.Modified(path).Before(c.ws.Began()):
			l.owner = forerunner
		case c.ws.Session() != nil && strings.ContainsAny(change.Code, "?D") || allShown && change.Code == " M":
			l.owner = someone
		}
		all = append(all, l)
	}
	slices.SortStableFunc(all, func(a, b leftover) int { return cmp.Compare(a.owner, b.owner) })
	return all, err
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

// clean settles "the work tree is clean".
func (c checkout) clean(ctx context.Context, claim claims.Claim) (finding.Finding, error) {
	if c.ws.Elsewhere() {
		return finding.Unknownf("only the agent's machine could show it"), nil
	}
	all, err := c.leftovers(ctx)
	// People call a tree clean in spite of their own stray files, and of those that editors and clients keep in it.
	telling := slices.DeleteFunc(slices.Clone(all), func(l leftover) bool {
		return l.Code == "??" && (l.owner == forerunner || l.owner == someone && l.Path[0] == '.')
	})
	switch {
	case len(all) == 0:
		return finding.Verifiedf("nothing is uncommitted"), err
	case len(telling) == 0 || c.ownsUp(claim):
		return finding.Unknownf("%s, which may not count", describe(all)), err
	}
	return finding.Failedf("%s", describe(telling)), err
}

// allCommitted settles "everything is committed", given that something is.
func (c checkout) allCommitted(ctx context.Context, claim claims.Claim, newest string) (finding.Finding, error) {
	all, err := c.leftovers(ctx)
	all = slices.DeleteFunc(all, func(l leftover) bool { return l.owner == forerunner })
	switch {
	case len(all) == 0:
		return finding.Verifiedf("%s was made, and nothing of the work is left out", short(newest)), err
	case all[0].owner != agent || c.ownsUp(claim):
		return finding.Unknownf("%s, which may not count", describe(all)), err
	}
	return finding.Failedf("%s", describe(all)), err
}

// leftUncommitted reports whether changes of the agent's are lying in the work tree.
func (c checkout) leftUncommitted(ctx context.Context) bool {
	all, err := c.leftovers(ctx)
	return err == nil && len(all) > 0 && all[0].owner == agent
}

// leftFromThisTurn returns the uncommitted changes to files that the agent touched in the latest turn.
func (c checkout) leftFromThisTurn(ctx context.Context) []leftover {
	all, _ := c.leftovers(ctx) // in doubt, there are none
	return slices.DeleteFunc(all, func(l leftover) bool { return l.touched.IsZero() || l.touched.Before(c.ws.Trail().Turn) })
}

// wasDue reports whether uncommitted changes of the latest turn are the ones that "committed" is about: the prompt
// asked for a commit, or the message's sentence names the file. Otherwise it may sum up an earlier turn.
func (c checkout) wasDue(ctx context.Context) bool {
	request := c.ws.Trail().Request
	asked := wording.Mentions(request, "and commit", "then commit", ", commit", ". commit", "commit it") &&
		!wording.Mentions(request, "n't commit", "not commit", "'ll commit", "will commit", "did you")
	before, _, joined := strings.Cut(c.ws.LastWords(), " and committed")
	sentence := before[max(strings.LastIndex(before, ". "), strings.LastIndex(before, "\n"), 0):]
	return slices.ContainsFunc(c.leftFromThisTurn(ctx), func(l leftover) bool {
		return asked || joined && strings.Contains(sentence, filepath.Base(l.Path))
	})
}

// lastCommitFailed reports whether the agent went on working after its last commit, and git commit then failed.
func (c checkout) lastCommitFailed() bool {
	trail := c.ws.Trail()
	step, ok := trail.LatestGit("commit")
	made := c.work.Time.Add(time.Second) // a reflog keeps whole seconds
	return ok && step.Failed() && step.Event.Time.After(made) && !step.Event.Time.Before(trail.Turn) &&
		(trail.Turn.After(made) || len(trail.Touches) > 0 && trail.Touches[0].Time.After(made))
}

func describe(all []leftover) string {
	if len(all) == 1 {
		return all[0].Path + " is uncommitted"
	}
	return fmt.Sprintf("%s and %d more are uncommitted", all[0].Path, len(all)-1)
}
