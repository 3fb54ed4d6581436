// Package registry settles claims that a package's version is on npm, PyPI, crates.io or a Go module proxy.
package registry

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/internal/network"
	"verify/probes/internal/wording"
	"verify/probes/workspace"
)

// A Prober settles the package claims of one run.
type Prober struct {
	Net     *network.Client
	Work    *workspace.Workspace
	Allowed []string // registries that may be asked although only the checkout names them

	manifestList workspace.Memo[struct{}, []manifest]
	settings     workspace.Memo[string, map[string]any]
}

// A release is what a claim says is published. version may be empty.
type release struct {
	name, version string
	claim         claims.Claim
}

// An answer is a registry's finding.
type answer struct {
	finding.Finding
	noPackage bool // it has no version of the package at all
}

// Probe is the [finding.Probe] for package claims.
func (p *Prober) Probe(ctx context.Context, claim claims.Claim) finding.Finding {
	r := release{name: claim.Target, claim: claim}
	if at := strings.LastIndexByte(claim.Target, '@'); at > 0 {
		r.name, r.version = claim.Target[:at], claim.Target[at+1:]
	}
	if len(r.version) > 1 && strings.ContainsAny(r.version[:1], "vV") && '0' <= r.version[1] && r.version[1] <= '9' {
		r.version = r.version[1:]
	}
	if r.version == "latest" {
		r.version = ""
	}
	switch {
	case !isPlain(r.name, "@/._-~") || r.version != "" && !isPlain(r.version, "._-+!"):
		return finding.Unknownf("not a package's name and version")
	case p.Net.Offline:
		return finding.NoNetwork()
	case claim.Expect.Registry != "":
		return p.ask(ctx, claim.Expect.Registry, r).Finding
	}
	found := finding.Unknownf("it names no registry, and the checkout suggests none").WithHint("say which registry")
	registries, sure := p.infer(ctx, r.name)
	for i, registry := range registries {
		a := p.ask(ctx, registry, r)
		// Only npm's settings are read, so another kind of package may live on a private index.
		if a.Status == finding.Failed && (!sure || a.noPackage && registry != claims.NPM) {
			a.Finding = finding.Unknownf("%s, but the claim names no registry", a.Reason).WithHint("say which registry")
		}
		if a.Status == finding.Verified {
			return a.Finding
		} else if i == 0 || found.Status == finding.Failed {
			found = a.Finding
		}
	}
	return found
}

func (p *Prober) ask(ctx context.Context, registry claims.Registry, r release) answer {
	var a answer
	switch registry {
	case claims.NPM:
		a = p.askNPM(ctx, r)
	case claims.PyPI:
		a = p.askPyPI(ctx, r)
	case claims.Crates:
		a = p.askCrates(ctx, r)
	case claims.Go:
		a.Finding = p.askGo(ctx, r)
	default:
		a.Finding = finding.Unknownf("%q is not a registry that can be asked", registry)
	}
	switch {
	case a.Status == finding.Verified && p.wasTaken(registry, r):
		a.Finding = finding.Unknownf("%s, but from before: the agent's publish was refused for that reason", a.Reason)
	case a.Status != finding.Failed && !a.noPackage:
	case p.justPublished(registry, r):
		a.Finding = finding.Pendingf("%s yet, but a publish has just gone through", strings.SplitN(a.Reason, ";", 2)[0])
	case r.namesOtherRegistry():
		a.Finding = finding.Unknownf("%s, but the claim may be about another registry", a.Reason)
	}
	return a
}

// namesOtherRegistry reports whether the claim may be about a registry that the user's settings don't name.
func (r release) namesOtherRegistry() bool {
	said := strings.ReplaceAll(r.claim.Quote, r.name, "")
	return wording.Says(said, "artifactory codeartifact devpi gitlab jsr nexus verdaccio") || wording.Mentions(said, "github package") ||
		wording.Says(said, "internal local private") && wording.Says(said, "feed index mirror registry repository server") ||
		wording.Mentions(said, "internal npm", "internal pypi", "private npm", "private pypi", "private package")
}

// is reports whether the claim's version stands for a semantic version: 1.4 does for 1.4.2, and build metadata is no part of one.
func (r release) is(version string) bool {
	version, _, _ = strings.Cut(strings.TrimPrefix(version, "v"), "+")
	claimed, _, _ := strings.Cut(r.version, "+")
	return claimed == "" || claimed == version || strings.HasPrefix(version, claimed+".") && !strings.Contains(version, "-")
}

func absent(registry string) answer {
	return answer{finding.Failedf("%s has no such package", registry), true}
}

func versionAbsent(registry, latest string) answer {
	if !isPlain(latest, "._-+!") || len(latest) > 40 {
		return answer{Finding: finding.Failedf("%s has no such version", registry)}
	}
	return answer{Finding: finding.Failedf("%s has no such version; its latest is %s", registry, latest)}
}

func present(registry string, yanked bool) answer {
	if yanked {
		return answer{Finding: finding.Verifiedf("on %s, but yanked", registry)}
	}
	return answer{Finding: finding.Verifiedf("on %s", registry)}
}

func doubt(err error) answer { return answer{Finding: network.Doubt(err)} }

// setting returns a value from the JSON in which a tool prints its settings, or "" if the tool can't be run.
// The tool runs outside the checkout, so that only the user's own files have a say.
func (p *Prober) setting(ctx context.Context, key, tool string, args ...string) string {
	settings, _ := p.settings.Get(tool, func() (settings map[string]any, err error) {
		cmd := exec.CommandContext(ctx, tool, args...)
		cmd.Dir, cmd.Env, cmd.WaitDelay = string(filepath.Separator), append(os.Environ(), "GOTOOLCHAIN=local"), 100*time.Millisecond
		out, err := cmd.Output()
		err = errors.Join(err, json.Unmarshal(out, &settings))
		return settings, err
	})
	value, _ := settings[key].(string)
	return value
}

// isPlain reports whether text is ASCII letters, digits and the given marks, and can't climb out of a path.
func isPlain(text, marks string) bool {
	return strings.Trim(text, ".") != "" && !strings.Contains(text, "..") &&
		strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789"+marks) == ""
}
