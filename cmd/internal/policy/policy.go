// Package policy reads a project's definition of done, and decides which copy of it is in force.
package policy

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"verify/claims"
)

// FileName is the policy's name in the root of a checkout.
const FileName = ".verify.yaml"

// ProtectName is the name under which a change to a protected path is reported, so no check may have it.
const ProtectName = "protect"

// DefaultTimeout bounds a check that sets no limit of its own.
const DefaultTimeout = 10 * time.Minute

// Mode says whether the hook may block.
type Mode string

// The modes.
const (
	Enforce Mode = "enforce"
	Watch   Mode = "watch"
)

// Stage is a moment at which checks run.
type Stage string

// The stages.
const (
	AtStop   Stage = "stop"
	AtCommit Stage = "commit"
	AtGate   Stage = "gate"
)

// Retries bounds how often the hook blocks.
type Retries struct {
	PerCheck   int
	PerSession int
}

// Promote holds what a project must show in watch mode before it may enforce.
type Promote struct {
	MaxFalseYes    float64
	MaxEscalation  float64
	MinAdjudicated int
}

// Globs are patterns for slash-separated paths from the root of the checkout.
type Globs []string

// Match reports whether a pattern matches path, or a folder that holds it.
func (g Globs) Match(path string) bool {
	return slices.ContainsFunc(g, func(pattern string) bool {
		return doublestar.MatchUnvalidated(pattern, path) || doublestar.MatchUnvalidated(pattern+"/**", path)
	})
}

// A Check is a command that must succeed.
type Check struct {
	Name    string
	Run     string
	Proves  []claims.Kind // the claims that it settles in place of the transcript
	When    Globs         // it applies only if a changed file matches; empty for always
	At      []Stage
	Offline bool
	Env     map[string]string
	Timeout time.Duration
}

// Claim returns the claim that the check passes.
func (c Check) Claim() claims.Claim {
	return claims.Claim{Kind: claims.Check, Target: c.Name}
}

// Rules are the content of a policy file, with defaults filled in.
type Rules struct {
	Mode       Mode
	Owner      string
	Setup      string // prepares a clean checkout for the checks
	Checks     []Check
	Protect    Globs
	Site       string
	Demand     []claims.Kind
	Registries []string
	Retries    Retries
	Judge      string
	Notify     string
	Promote    Promote
}

func defaults() Rules {
	return Rules{Mode: Enforce, Retries: Retries{2, 6}, Promote: Promote{0.02, 0.10, 30}}
}

// ChecksAt returns the checks of a stage.
func (r *Rules) ChecksAt(stage Stage) []Check {
	return slices.DeleteFunc(slices.Clone(r.Checks), func(c Check) bool { return !slices.Contains(c.At, stage) })
}

// LongestStop returns how long checks can hold up the end of a turn. They run at once, so it is the longest limit
// among those that run at a stop or prove a claim.
func (r *Rules) LongestStop() time.Duration {
	var longest time.Duration
	for _, c := range r.Checks {
		if len(c.Proves) > 0 || slices.Contains(c.At, AtStop) {
			longest = max(longest, c.Timeout)
		}
	}
	return longest
}

// Nameless reports whether a claim names too little to be looked for, as a bare "deployed" or "/blog is live" does.
func Nameless(claim claims.Claim) bool {
	return claim.Target == "" || claim.Kind == claims.URL && claim.Target[0] == '/'
}

// Locate completes a claim that names no host, such as "deployed" or "/blog is live", with the policy's site.
func (r *Rules) Locate(claim claims.Claim) claims.Claim {
	if r.Site == "" || claim.Kind != claims.URL {
		return claim
	}
	if claim.Target == "" {
		claim.Target = r.Site
	} else if claim.Target[0] == '/' {
		claim.Target = r.siteOf(claim.Target)
	}
	return claim
}

// siteOf puts path below the site, unless it already begins with the site's own path.
func (r *Rules) siteOf(path string) string {
	site := strings.TrimSuffix(r.Site, "/")
	if u, err := url.Parse(site); err == nil && strings.HasPrefix(path+"/", u.Path+"/") {
		site = strings.TrimSuffix(site, u.Path)
	}
	return site + path
}

// hash leaves out comments, layout and the mode, so that what was measured in watch mode still counts once promoted.
func (r Rules) hash() string {
	r.Mode = ""
	return digest(fmt.Appendf(nil, "%#v", r))
}

func digest(data []byte) string { return fmt.Sprintf("%.16x", sha256.Sum256(data)) }

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
