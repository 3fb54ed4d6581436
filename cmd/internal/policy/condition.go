package policy

import (
	"path/filepath"
	"slices"
	"strings"

	"verify/claims"
)

// readCondition reads a sentence, or a mapping whose one leading key says what kind of condition it is.
func (r *Rules) readCondition(v value) Condition {
	if !v.isMapping() {
		return Condition{Claim: claims.Claim{Kind: claims.Judge, Target: v.text()}, Sentence: true}
	}
	leads := []string{"run", "check", "judge", "approval", "file", "url", "package", "pr", "issue", "release", "ci", "tag", "branch"}
	var names []string
	v.pairs(func(key, _ value) { names = append(names, key.scalar()) })
	i := slices.IndexFunc(names, func(name string) bool { return slices.Contains(leads, name) })
	var c Condition
	switch {
	case i >= 0 && names[i] == "run":
		c.Command = &Check{Timeout: DefaultTimeout}
		v.fields(c.Command.commandKeys())
		c.Command.Name = c.Command.Run
		c.Claim = c.Command.Claim()
	case i >= 0:
		c.Claim.Kind = claims.Kind(names[i])
		v.fields(r.conditionKeys(&c))
		c.assumeState()
	case len(names) == 0 || strings.Contains(names[0], " "):
		v.fail("expected a condition; put quotes around a sentence that has \": \" in it")
	default:
		v.fail("unknown condition %q; %s", names[0], suggest(names[0], leads))
	}
	return c
}

// conditionKeys returns the keys that a condition of c's kind may have.
func (r *Rules) conditionKeys(c *Condition) keys {
	claim, expect := &c.Claim, &c.Claim.Expect
	state := func(allowed ...claims.State) func(value) {
		return func(v value) { expect.State = oneOf(v, allowed...) }
	}
	known := keys{string(claim.Kind): func(v value) { claim.Target = v.text() }, "external": func(v value) { c.External = v.bool() }}
	contains := func(v value) { expect.Contains = listOf(v, value.text) }
	switch claim.Kind {
	case claims.Check:
		return keys{"check": func(v value) { *claim = r.checkNamed(v).Claim() }}
	case claims.Judge, claims.Approval:
		delete(known, "external")
	case claims.File:
		delete(known, "external") // a commit's files never change
		known["file"] = func(v value) { claim.Target = v.localPath() }
		known["contains"], known["state"] = contains, state(claims.Deleted)
	case claims.URL:
		known["url"] = func(v value) {
			if claim.Target = v.text(); r.Site == "" || !strings.HasPrefix(claim.Target, "/") {
				claim.Target = v.address()
			}
		}
		known["contains"], known["status"] = contains, func(v value) { expect.Status = v.count() }
	case claims.Package:
		known["package"] = func(v value) { expect.Registry, claim.Target = v.packageVersion() }
	case claims.PR:
		known["pr"], known["state"] = func(v value) { claim.Target = v.number() }, state(claims.Open, claims.Merged, claims.Closed)
	case claims.Issue:
		known["issue"], known["state"] = func(v value) { claim.Target = v.number() }, state(claims.Open, claims.Closed)
	}
	return known
}

// assumeState fills in what one waits for: a pull request to be merged, an issue to be closed.
func (c *Condition) assumeState() {
	if c.External && c.Claim.Expect.State == "" {
		c.Claim.Expect.State = map[claims.Kind]claims.State{claims.PR: claims.Merged, claims.Issue: claims.Closed}[c.Claim.Kind]
	}
}

func (r *Rules) checkNamed(v value) Check {
	var names []string
	for _, c := range r.Checks {
		if c.Name == v.text() {
			return c
		}
		names = append(names, c.Name)
	}
	v.fail("the policy in force has no check %q; %s", v.text(), suggest(v.text(), names))
	return Check{}
}

func (v value) localPath() string {
	if !filepath.IsLocal(v.text()) {
		v.fail("expected a path inside the checkout, from its root")
	}
	return v.text()
}

// packageVersion reads "npm:@acme/core@2.1.0", or the same without its registry.
func (v value) packageVersion() (claims.Registry, string) {
	registries := []string{string(claims.NPM), string(claims.PyPI), string(claims.Crates), string(claims.Go)}
	registry, name, found := strings.Cut(v.text(), ":")
	if !found {
		registry, name = "", registry
	} else if !slices.Contains(registries, registry) {
		v.fail("unknown registry %q; %s", registry, suggest(registry, registries))
	}
	if at := strings.LastIndexByte(name, '@'); at <= 0 || at == len(name)-1 {
		v.fail("expected a name and a version, such as \"npm:@acme/core@2.1.0\"")
	}
	return claims.Registry(registry), name
}

// number reads "42", "#42" or "owner/repo#42".
func (v value) number() string {
	repo, number, found := strings.Cut(v.text(), "#")
	if !found {
		repo, number = "", repo
	}
	if number == "" || strings.Trim(number, "0123456789") != "" {
		v.fail("expected a number, such as 42 or \"owner/repo#42\"")
	}
	return repo + "#" + number
}
