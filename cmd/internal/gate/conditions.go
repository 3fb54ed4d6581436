package gate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"verify/claims"
	"verify/cmd/internal/checks"
	"verify/cmd/internal/policy"
)

// conditions returns the contract's, with a claim each.
func (r *run) conditions() []policy.Condition {
	var list []policy.Condition
	for _, c := range r.Contract.Conditions {
		for _, claim := range r.claimsOf(c) {
			c.Claim = r.aim(claim)
			list = append(list, c)
		}
	}
	return list
}

// claimsOf returns what must hold for a condition to. A sentence gives the claims in it, if probes can settle them all,
// and goes to the judge unless they are all that it says.
func (r *run) claimsOf(c policy.Condition) []claims.Claim {
	if !c.Sentence {
		return []claims.Claim{c.Claim}
	}
	said, err := claims.Extract(c.Claim.Target)
	if err != nil || len(said) == 0 || slices.ContainsFunc(said, r.uncheckable) {
		return []claims.Claim{c.Claim}
	}
	if saysMore(c.Claim.Target, said) {
		return append(said, c.Claim)
	}
	return said
}

// plainWords returns the words that can state a claim of a kind without asking anything further.
func plainWords(kind claims.Kind) string {
	const joints = "a an the all both and also still now is are was were be been has have it at to on in into from as successfully "
	switch {
	case kind.IsRun(), kind == claims.CI:
		return joints + "existing every full whole project code test suite check checks linter type types compiles builds run runs " +
			"pass passes passed passing succeed succeeds succeeded clean cleanly green no with without errors failures"
	case kind == claims.File:
		return joints + "file files folder directory new old exist exists present contains " +
			"created added written generated updated changed modified deleted removed gone renamed moved"
	case kind == claims.URL:
		return joints + "page site live up reachable deployed returns responds shows contains with http status ok"
	}
	return joints + "version pull request github remote origin work working tree changes exists " +
		"created published released available tagged committed pushed merged open opened closed"
}

// saysMore reports whether a sentence has a word that is neither plain nor part of one of its claims,
// as "tests pass and the export is documented" does.
func saysMore(sentence string, said []claims.Claim) bool {
	var known []string
	for _, claim := range said {
		known = append(known, words(fmt.Sprintln(plainWords(claim.Kind), claim.Kind, claim.Target, claim.Expect))...)
	}
	return slices.ContainsFunc(words(sentence), func(word string) bool { return !slices.Contains(known, word) })
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

// uncheckable reports whether no probe can settle a sentence's claim. The gate has no transcript to show a run.
func (r *run) uncheckable(claim claims.Claim) bool {
	switch {
	case claim.Expect.Implied:
		return true
	case claim.Kind.IsRun():
		return !checks.Covers(r.Policy, claim)
	}
	return claim.Kind == claims.URL && policy.Nameless(r.Policy.Locate(claim))
}

// aim points a claim that would be about HEAD at the artifact, so that it means the same when it is resumed.
func (r *run) aim(claim claims.Claim) claims.Claim {
	switch claim.Kind {
	case claims.CI, claims.Commit:
		if (claim.Target == "" || claim.Target == "HEAD") && claim.Expect.State != claims.Clean {
			claim.Target = r.record.Commit
		}
	case claims.Push:
		claim.Expect.SHA = cmp.Or(claim.Expect.SHA, r.record.Commit)
	case claims.File:
		// With no base, that a file was changed can't be disproved.
		claim.Expect.Implied = claim.Expect.State == claims.Changed && r.base() == ""
	}
	return r.Policy.Locate(claim)
}
