package policy

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"verify/claims"
	"verify/probes"
	"verify/probes/git"
	"verify/probes/workspace"
)

// A Contract says what done means for one task.
type Contract struct {
	Task             string
	Artifact         string // a revision; empty for HEAD
	HighRisk         bool
	Rollback         string
	Conditions       []Condition
	RequiredEvidence []string
	Allowed          []probes.Verdict // empty for all

	Path, Text, Hash string
	Notice           string // what the person should be told: the file differs from the copy in force
}

// A Condition is one thing that must hold.
type Condition struct {
	Claim    claims.Claim
	Command  *Check // for a run condition
	Sentence bool   // the claim is the judge's only if its words hold no claim that a probe can settle
	External bool   // it hangs on someone else, so not being true yet is no failure
}

// Allows reports whether the contract lets the gate reach a verdict.
func (c *Contract) Allows(v probes.Verdict) bool {
	return len(c.Allowed) == 0 || slices.Contains(c.Allowed, v)
}

// Contract reads the contract at path. One inside the repository is read as the policy is,
// as of --policy-ref or else from the pin, since the agent can write it. Beside a policy that the caller named,
// one that isn't pinned is read from the base branch, which base names unless it is empty.
func (p *Policy) Contract(ctx context.Context, path, base string) (*Contract, error) {
	name, inside := inRepo(p.repo, path)
	if !inside {
		text, err := readText(path)
		if err != nil {
			return nil, err
		}
		return p.parseContract(path, text)
	}
	text, err := p.trusted(ctx, name, base)
	if err != nil {
		return nil, err
	}
	c, err := p.parseContract(name, text)
	if p.differs(name, text) {
		c.Notice = name + " differs from the trusted copy, which stays in force"
	}
	return c, err
}

func (p *Policy) trusted(ctx context.Context, name, base string) (string, error) {
	if p.Ref != "" {
		text, err := p.committed(ctx, p.Ref, name)
		if errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("--policy-ref has no %s; merge the contract first, or keep it outside the checkout", name)
		}
		return text, err
	}
	pin, err := ReadPin(p.repo)
	if err != nil {
		return "", err
	}
	if text, ok := pin.Files[name]; ok {
		return text, nil
	}
	if p.named {
		if tip, _ := workspace.BaseTip(ctx, p.repo, base); tip != "" { // without one, it isn't trusted
			if text, err := p.committed(ctx, tip, name); !errors.Is(err, fs.ErrNotExist) {
				return text, err
			}
		}
	}
	if _, err := readWorkFile(p.Root, name); err != nil {
		return "", err
	}
	return "", fmt.Errorf("%s is in the checkout and not trusted; read it and run `verify trust %[1]s`", name)
}

// inRepo returns a file's path from the root of whichever of the repository's worktrees holds it, if one does.
// A link counts by where it is and then by where it leads: the agent can write either.
func inRepo(repo *git.Repo, path string) (name string, inside bool) {
	path, err := filepath.Abs(path)
	if repo == nil || err != nil {
		return "", false
	}
	target, _ := filepath.EvalSymlinks(path) // empty if it is missing
	for _, path := range []string{path, target} {
		// From the top down, so that a link or a nested repository on the way changes nothing.
		for end := range len(path) {
			if path[end] != filepath.Separator || end == 0 {
				continue
			}
			if found, err := git.Find(path[:end]); err == nil && found.Common == repo.Common {
				dir, _ := filepath.EvalSymlinks(path[:end]) // Find just did
				name, err := filepath.Rel(found.Root, filepath.Join(dir, path[end:]))
				return filepath.ToSlash(name), err == nil
			}
		}
	}
	return "", false
}

func (r *Rules) parseContract(name, text string) (*Contract, error) {
	c := &Contract{Path: name, Text: text, Hash: digest([]byte(text))}
	err := readYAML(name, text, func(top value) {
		var verdicts value
		top.fields(keys{
			"task":              func(v value) { c.Task = v.text() },
			"artifact":          func(v value) { c.Artifact = v.revision() },
			"risk":              func(v value) { c.HighRisk = oneOf(v, "low", "normal", "medium", "high") == "high" },
			"rollback":          func(v value) { c.Rollback = v.text() },
			"done_condition":    func(v value) { c.Conditions = listOf(v, r.readCondition) },
			"required_evidence": func(v value) { c.RequiredEvidence = listOf(v, value.text) },
			"allowed_verdicts": func(v value) {
				verdicts = v
				c.Allowed = listOf(v, func(v value) probes.Verdict { return oneOf(v, probes.Yes, probes.No, probes.Maybe, probes.Iff) })
			},
		})
		if !c.Allows(probes.Yes) || !c.Allows(probes.No) {
			verdicts.fail("a gate needs both YES and NO; add them")
		} else if c.HighRisk && !c.Allows(probes.Maybe) {
			verdicts.fail("high-risk work waits for its owner as MAYBE; add that")
		}
	})
	if err == nil && len(c.Conditions) == 0 {
		err = fmt.Errorf("%s:1:1: the contract has no conditions; list them under done_condition", name)
	}
	return c, err
}

// revision reads "8f31a2", or the same after a word that says what it is.
func (v value) revision() string {
	words := strings.Fields(v.text())
	if len(words) == 2 && slices.Contains([]string{"commit", "branch", "tag"}, strings.ToLower(words[0])) {
		return words[1]
	} else if len(words) > 1 {
		v.fail("expected a commit, branch or tag, such as \"commit 8f31a2\"")
	}
	return strings.Join(words, "")
}
