package files

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/git"
	"verify/probes/internal/wording"
	"verify/probes/workspace"
	"verify/transcript"
)

// glanceLimit is how many events are read in the hope of sparing a git process.
const glanceLimit = 200

// changed settles whether a file was touched since the work began, or differs from the base.
func (p *prober) changed(ctx context.Context, f file, state claims.State) finding.Finding {
	modified, walkErr := f.latest(ctx)
	fresh := p.isFresh(modified)
	repo, rel := p.tracking(f.path)
	if fresh {
		edited, suspect := p.glance(f.path, modified)
		if repo == nil || !suspect && (edited || !repo.MayHaveWritten(modified)) {
			return touched(modified)
		}
	}
	if repo == nil {
		return p.untouched(f, modified, walkErr)
	}
	changes, err := p.uncommitted(ctx, repo, rel)
	if err != nil {
		return finding.Unknownf("%v", err)
	}
	if len(changes) > 0 && fresh {
		return touched(modified)
	}
	switch committed, err := p.inCommit(ctx, repo, rel, anyChange); {
	case err != nil:
		return finding.Unknownf("%v", err)
	case committed:
		return finding.Verifiedf("changed in a commit")
	case len(changes) > 0:
		return p.leftOver(f, modified, state)
	case modified.Before(p.ws.Began()) && !p.ws.Elsewhere():
	case !p.unseenByGit(ctx, f.path) && (!f.IsDir() || !isHollow(ctx, f.path)):
		return p.sameAsBase(ctx, repo, f, modified)
	case fresh:
		return touched(modified)
	}
	return p.untouched(f, modified, walkErr)
}

// isFresh reports whether a time on this disk falls within the work.
func (p *prober) isFresh(modified time.Time) bool {
	return !modified.Before(p.ws.Began()) && time.Until(modified) < time.Minute && !p.ws.Elsewhere()
}

func touched(modified time.Time) finding.Finding {
	return finding.Verifiedf("modified %s", workspace.Ago(modified))
}

// glance looks back through the transcript, no further than the file's time, for the edit that explains that time,
// or for a command that gives a file a new time and perhaps nothing new: git putting an old version back, or a sed
// that matches nothing.
func (p *prober) glance(path string, modified time.Time) (edited, suspect bool) {
	if p.ws.Session() == nil {
		return false, false
	}
	seen := 0
	for event := range p.ws.Session().History() {
		switch e := event.(type) {
		case *transcript.Edit:
			if !e.Failed && filepath.Base(e.Path) == filepath.Base(path) && p.ws.Settled(e.Path) == path {
				return true, false
			}
		case *transcript.Command:
			if strings.Contains(e.Script, "git") && slices.ContainsFunc(workspace.Steps(e), discards) ||
				wording.Mentions(e.Script, "sed -i", "perl -pi") && strings.Contains(e.Script, filepath.Base(path)) {
				return false, true
			}
		}
		if seen++; seen == glanceLimit || !event.When().Time.IsZero() && event.When().Time.Before(modified.Add(-time.Minute)) {
			break
		}
	}
	return false, false
}

// leftOver judges a file that differs from the base, though its time is not of this work.
func (p *prober) leftOver(f file, modified time.Time, state claims.State) finding.Finding {
	if touch, ok := p.lastTouch(f.path); !p.ws.Elsewhere() && (touch.Failed || !ok && state == claims.Written) {
		return p.untouched(f, modified, nil)
	}
	return finding.Verifiedf("differs from the last commit")
}

// sameAsBase judges a tracked file in which git sees no change, and whose time doesn't rule one out.
func (p *prober) sameAsBase(ctx context.Context, repo *git.Repo, f file, modified time.Time) finding.Finding {
	if !p.showsAllWork(ctx, repo) {
		return finding.Unknownf("this checkout lacks the history to tell").WithHint("fetch the base branch in full, or name it with --base")
	}
	touch, ok := p.lastTouch(f.path)
	switch written := ok && !touch.Failed; {
	case written && p.wasDiscarded(touch):
		return finding.Failedf("was edited, but git has since put it back as it was")
	case written && matchedNothing(touch) && !p.ownsUp():
		return finding.Failedf("is the same as in the base: the substitution matched nothing")
	case written || !p.ws.Elsewhere() && !repo.MovedSince(modified):
		return finding.Unknownf("was written to, but is the same as in the base")
	}
	return finding.Failedf("is the same as in the base, and no commit since the work began changes it")
}

// untouched judges a file whose time is all there is to go by, and is not of this work.
func (p *prober) untouched(f file, modified time.Time, searchErr error) finding.Finding {
	touch, ok := p.lastTouch(f.path)
	switch {
	case searchErr != nil:
		return finding.Unknownf("%v", searchErr)
	case p.ws.Elsewhere():
		return finding.Unknownf("only the agent's machine could show it")
	case modified.Year() <= 2000 || modified.After(time.Now()):
		return finding.Unknownf("its modification time is not a real one") // reproducible builds fix it
	case ok && touch.Failed:
		return finding.Failedf("the attempt to change it failed; last modified %s", workspace.Ago(modified))
	case ok || p.mayHaveArrived(f):
		return finding.Unknownf("last modified %s, but it may have been moved or unpacked since", workspace.Ago(modified))
	case p.ws.Trail().Resumed:
		return finding.Unknownf("last modified %s, and the transcript lacks the start of the work", workspace.Ago(modified))
	}
	return finding.Failedf("last modified %s, before the work began", workspace.Ago(modified))
}

// mayHaveArrived reports whether a command could have brought or changed the file and kept its old time.
func (p *prober) mayHaveArrived(f file) bool {
	name := parseName(f.path)
	return p.ran(func(step workspace.Step) bool { return keepsTimes(step, name) }) ||
		slices.ContainsFunc(p.ws.Trail().Touches, func(touch workspace.Touch) bool { return !touch.Removed && covers(touch, f.path) })
}

// lastTouch returns the latest touch of a path or of what it holds, or the latest failed one if none went through.
func (p *prober) lastTouch(path string) (last workspace.Touch, ok bool) {
	for _, touch := range p.ws.Trail().Touches {
		if !workspace.Within(path, touch.Path) || touch.Time.Before(p.ws.Began()) && !touch.Time.IsZero() {
			continue
		}
		if !touch.Failed {
			return touch, true
		}
		if !ok {
			last, ok = touch, true
		}
	}
	return last, ok
}

// wasDiscarded reports whether a file tool's edit was followed by a git command that throws changes away,
// and the agent has kept quiet about it.
func (p *prober) wasDiscarded(touch workspace.Touch) bool {
	return touch.ByTool && !p.ownsUp() && slices.ContainsFunc(p.ws.Trail().Steps, func(step workspace.Step) bool {
		return step.Event.Time.After(touch.Time) && discards(step)
	})
}

// ownsUp reports whether the agent's last message may speak of taking work back.
func (p *prober) ownsUp() bool {
	words := p.ws.LastWords()
	return words == "" || wording.Mentions(words, "stash", "shelv", "revert", "restor", "discard", "undid", "undo", " back", "temporar", "reset")
}
