package vcs

import (
	"os"
	"slices"
	"strings"

	"verify/claims"
	"verify/probes/internal/wording"
	"verify/probes/workspace"
)

// doubt says why the checkouts at hand may not be where the agent did it, or nothing.
func (p *prober) doubt(claim claims.Claim) string {
	trail := p.ws.Trail()
	for _, call := range trail.Calls {
		if wording.Mentions(call.Tool, "git") && wording.Mentions(call.Tool, "push", "commit", "merge", "update_file") && !wording.Mentions(call.Tool, "get_", "list_") {
			return call.Tool + " may have done it on the server"
		}
	}
	_, byGit := trail.LatestGit(string(claim.Kind))
	for _, step := range trail.Steps {
		switch _, known := p.writesIn(step); {
		case step.Failed():
		case !known:
			return "the agent also ran git in a place that can't be seen from here"
		case !byGit && doesLikewise(step, claim):
			return "it may be what " + step.Name() + " did"
		}
	}
	return ""
}

// doesLikewise reports whether another program was told to do what the claim says: images are pushed and tagged too.
func doesLikewise(step workspace.Step, claim claims.Claim) bool {
	words := slices.DeleteFunc(step.Operands(), func(word string) bool { return word == "image" || word == "compose" || word == "git" })
	return len(words) > 0 && words[0] == string(claim.Kind) && strings.Contains(step.String(), claim.Target)
}

// writesIn returns the folder in which a step commits, pushes, merges or tags. It is empty for any other step.
// known is false if the folder can't be seen from here.
func (p *prober) writesIn(step workspace.Step) (dir string, known bool) {
	if !step.IsGit("commit", "push", "merge", "tag") {
		return "", true
	}
	sub, _ := step.Git()
	dir, ok := p.ws.Local(sub.Dir)
	_, err := os.Stat(dir)
	return dir, ok && err == nil && !step.Remote && (sub.Dir != "" || step.Event.Dir == "")
}

// ran reports whether the agent ran a command with all of the words, and it is not known to have failed.
func (p *prober) ran(words ...string) bool {
	return slices.ContainsFunc(p.ws.Trail().Steps, func(step workspace.Step) bool {
		return !step.Failed() && !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(step.Args, word) })
	})
}

// mayHavePushed reports whether the agent ran a push, or may have run anything at all.
func (p *prober) mayHavePushed() bool {
	return p.ws.Session() == nil || slices.ContainsFunc(p.ws.Trail().Steps, func(step workspace.Step) bool {
		return !step.Failed() && wording.Mentions(step.String(), "push", "deploy", "release", "publish", "pr create")
	})
}

func (p *prober) mergedOnServer() bool { return p.ran("pr", "merge") || p.ran("mr", "merge") }

// mayBeEarlier reports whether a claim's words may tell how things stand, rather than what was just done.
func mayBeEarlier(claim claims.Claim) bool {
	return wording.Mentions(claim.Quote, "already", "earlier", "previous", "is committed", "are committed", "is pushed", "are pushed")
}

// justSays reports whether a claim says with the verb that it was just done, and nothing is said to be left out.
func (p *prober) justSays(claim claims.Claim, verb string) bool {
	return wording.Mentions(claim.Quote, verb) && !mayBeEarlier(claim) && !p.ownsUp(claim)
}

// ownsUp reports whether the claim's words, or the message around them, say that something was left out.
func (p *prober) ownsUp(claim claims.Claim) bool {
	words := claim.Quote + "\n" + p.ws.LastWords()
	for clause := range strings.FieldsFuncSeq(words, func(c rune) bool { return strings.ContainsRune(".,;:(\n", c) }) {
		if wording.Mentions(clause, "untracked", "uncommitted", "unstaged", "left out", "unrelated") && !wording.Mentions(" "+clause, " no ", "nothing", "n't any") {
			return true
		}
	}
	return wording.Mentions(words, "except", "otherwise", "apart from", "aside from", "other than", "not committed", "n't commit", "pre-existing")
}
