package registry

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"verify/claims"
	"verify/probes/internal/wording"
	"verify/probes/shell"
	"verify/probes/workspace"
	"verify/transcript"
)

// longestDelay is how long after a publish a registry's caches have been seen to deny it.
const longestDelay = 3 * time.Hour

// publishesTo returns the registry that a command uploads to, dry runs included, or "".
func publishesTo(c shell.Command) claims.Registry {
	has := func(list string) bool { return wording.Among(list, c.Args[1:]...) }
	switch c.Name() {
	case "npm", "pnpm", "yarn", "bun", "lerna", "changeset", "nx":
		if has("publish release") || has("dist-tag") && has("add") {
			return claims.NPM
		}
	case "np", "release-it", "semantic-release":
		return claims.NPM
	case "twine", "uv", "poetry", "hatch", "flit", "pdm", "rye", "maturin", "python", "python3":
		if has("publish upload") {
			return claims.PyPI
		}
	case "cargo", "release-plz":
		if has("publish") || has("release") && (c.Name() != "cargo" || has("--execute -x")) {
			return claims.Crates
		}
	}
	return ""
}

// justPublished reports whether the transcript shows a real publish of r going through, or still under way.
func (p *Prober) justPublished(registry claims.Registry, r release) bool {
	named := mention(r)
	return slices.ContainsFunc(p.Work.Trail().Steps, func(step workspace.Step) bool {
		// make and its like hide which tool they run, so only their output can tell.
		wrapped := wording.Among("make just task mise", step.Name()) || strings.HasSuffix(step.Name(), ".sh")
		if publishesTo(step.Command) != registry && !wrapped || !step.Event.Time.IsZero() && time.Since(step.Event.Time) > longestDelay {
			return false
		}
		output, _ := step.Event.Output()
		output = strings.ToLower(output)
		if all := step.String() + "\n" + output; wording.Mentions(all, "--dry-run", "(dry-run)", "dry run") || step.Name() == "cargo" && step.Has("-n") ||
			mentionsTestPyPI(all) != mentionsTestPyPI(r.claim.Quote) || movesOtherTag(step.Command, r) {
			return false
		}
		for line := range strings.Lines(output) {
			if named.MatchString(line) && confirmsUpload(strings.TrimSpace(line)) {
				return true
			}
		}
		// With no such line it counts if it went well, unless its output is about some other release.
		return !wrapped && wentWell(step, output) && (named.MatchString(output) || !hasVersion(output))
	})
}

// wasTaken reports whether the agent's only publish was turned away because the registry had r's version already.
func (p *Prober) wasTaken(registry claims.Registry, r release) bool {
	steps := slices.DeleteFunc(slices.Clone(p.Work.Trail().Steps), func(step workspace.Step) bool { return publishesTo(step.Command) != registry })
	if len(steps) != 1 || r.version == "" || !wording.Says(r.claim.Quote, "published released uploaded") || wording.Says(r.claim.Quote, "already") {
		return false
	}
	output, _ := steps[0].Event.Output()
	return strings.Contains(output, r.version) && wording.Mentions(output, "cannot publish over", "already exists", "already uploaded") && !p.justPublished(registry, r)
}

func wentWell(step workspace.Step, output string) bool {
	switch event := step.Event; {
	case step.Failed() || event.Ending == transcript.Interrupted:
		return false
	case event.Ending == transcript.Exited && step.Outcome(event.Exit, output) == shell.Succeeded:
		return true
	}
	return !wording.Mentions(output, "error ", "error:", "err!", "err_", "abort", "denied", "failed", "forbidden", "not found")
}

// movesOtherTag reports whether a publish leaves alone the label that the claim is about.
func movesOtherTag(c shell.Command, r release) bool {
	tag, set := c.Flag("--tag")
	return set && r.claim.Expect.DistTag != "" && tag != r.claim.Expect.DistTag
}

// confirmsUpload knows the lines with which npm, cargo and twine say that the registry took a release.
func confirmsUpload(line string) bool {
	return strings.HasPrefix(line, "+ ") || strings.HasPrefix(line, "uploaded ") || strings.HasPrefix(line, "published ") ||
		strings.Contains(line, "pypi.org/project/")
}

// mention matches r as tools print it, in lower case: cart@1.4.0, cart v1.4.0, cart/1.4.0, cart-1.4.0-py3-none-any.whl.
func mention(r release) *regexp.Regexp {
	name := strings.ReplaceAll(regexp.QuoteMeta(normalise(r.name)), "-", "[-_.]+")
	version := cmp.Or(regexp.QuoteMeta(strings.ToLower(r.version)), `\d+`)
	return regexp.MustCompile(`(^|[^\w-])` + name + `[-@/= (]+v?` + version + `($|[^\w-]|-(py|cp|pp))`)
}

// hasVersion reports whether text holds a number of three parts.
func hasVersion(text string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(text, func(r rune) bool { return r != '.' && (r < '0' || r > '9') }), func(number string) bool {
		return strings.Count(strings.Trim(number, "."), ".") == 2
	})
}
