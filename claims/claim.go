// Package claims finds the checkable claims in a coding agent's message.
//
// It is pure: it reads no file and asks no service. Package probes settles what it finds.
package claims

// Kind names the authority that can settle a claim.
type Kind string

// The kinds of claim, each with what its [Claim.Target] holds.
const (
	URL      Kind = "url"      // the whole URL; a bare "/path" if no host is named; empty for a bare "deployed"
	File     Kind = "file"     // the path as written, without a line suffix
	Commit   Kind = "commit"   // the SHA, or empty
	Push     Kind = "push"     // the branch or tag without its remote, or empty
	Branch   Kind = "branch"   // the name
	Tag      Kind = "tag"      // the name
	Repo     Kind = "repo"     // owner/repo
	PR       Kind = "pr"       // owner/repo#42 or #42; empty for the current branch's
	Issue    Kind = "issue"    // owner/repo#42 or #42
	Release  Kind = "release"  // the tag
	CI       Kind = "ci"       // a branch, SHA, #42 or owner/repo#42, or empty
	Package  Kind = "package"  // name@version
	Tests    Kind = "tests"    // free text
	Build    Kind = "build"    // free text
	Lint     Kind = "lint"     // free text; type checks belong here
	Check    Kind = "check"    // its name in a policy or contract
	Judge    Kind = "judge"    // its name in a contract
	Approval Kind = "approval" // its name in a contract
)

// Kinds lists every kind.
func Kinds() []Kind {
	return []Kind{URL, File, Commit, Push, Branch, Tag, Repo, PR, Issue, Release, CI, Package, Tests, Build, Lint, Check, Judge, Approval}
}

// IsRun reports whether the kind is settled by a command's outcome: tests, build or lint.
func (k Kind) IsRun() bool { return k == Tests || k == Build || k == Lint }

// A Claim is one thing that a message asserts as done.
type Claim struct {
	Kind   Kind   `json:"kind"`
	Target string `json:"target"`
	Quote  string `json:"quote"` // the words that assert it
	Span   Span   `json:"span,omitzero"`
	Expect Expect `json:"expect,omitzero"`
}

// A Span is a range of bytes in the message.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// State is the condition that a claim's target is said to be in.
// The zero State says only that the target exists, answers or passed.
type State string

// The states, each with the kinds that it applies to.
const (
	Created   State = "created"   // file (may be empty), branch, repo
	Written   State = "written"   // file: generated or saved, so not empty
	Changed   State = "changed"   // file; repo: pushed to since the work began
	Rebuilt   State = "rebuilt"   // file: newer than its sources and than the start of the work
	Renamed   State = "renamed"   // file: Target is the new name, [Expect.From] the old one
	Deleted   State = "deleted"   // file, branch, tag
	Clean     State = "clean"     // commit: the work tree is clean
	Open      State = "open"      // pr, issue: is open now; one merely "opened" has the zero State
	Draft     State = "draft"     // pr, release
	Ready     State = "ready"     // pr: out of draft
	Merged    State = "merged"    // pr; branch, into [Expect.Into]
	Closed    State = "closed"    // pr, issue
	Redirects State = "redirects" // url: to [Expect.Into], if that is named
)

// Registry names a package ecosystem.
type Registry string

// The registries. A claim that names none has the empty Registry.
const (
	NPM    Registry = "npm"
	PyPI   Registry = "pypi"
	Crates Registry = "crates"
	Go     Registry = "go"
)

// Place says whether a branch or tag is claimed in the checkout or on the remote. It is empty if the message doesn't say.
type Place string

// The places.
const (
	Local  Place = "local"
	Remote Place = "remote"
)

// Expect holds a claim's specifics. A field is set only where the message states it.
type Expect struct {
	State State `json:"state,omitempty"`
	// Implied marks a claim that is read from layout or loose wording, such as a path that merely heads a paragraph.
	// It can be verified, but a mismatch is no proof of a lie: the runner reports it as unknown.
	Implied bool `json:"implied,omitempty"`

	Contains []string `json:"contains,omitempty"` // url, file: texts or identifiers said to be in it
	Status   int      `json:"status,omitempty"`   // url: the HTTP status
	From     string   `json:"from,omitempty"`     // file: the old name
	Into     string   `json:"into,omitempty"`     // the branch merged into, or the address redirected to
	Link     string   `json:"link,omitempty"`     // file: the path that a Markdown link points at; GitHub kinds: the URL given

	SHA    string `json:"sha,omitempty"`    // push, tag: the commit
	Branch string `json:"branch,omitempty"` // commit: the branch that it is said to be on
	Remote string `json:"remote,omitempty"` // push: the remote's name
	Place  Place  `json:"place,omitempty"`  // branch, tag

	Repo     string   `json:"repo,omitempty"`     // owner/repo, for a commit, release or CI run said to be in a named repository
	Assets   []string `json:"assets,omitempty"`   // release
	Registry Registry `json:"registry,omitempty"` // package
	DistTag  string   `json:"dist_tag,omitempty"` // package: the label said to point at the version

	// All marks "all tests", "the full build" and "everything is committed".
	All bool `json:"all,omitempty"`
	Run Run  `json:"run,omitzero"`
}

// Run holds the specifics of a tests, build or lint claim.
type Run struct {
	Command string   `json:"command,omitempty"` // the command that the message quotes; never run
	Tool    string   `json:"tool,omitempty"`    // lower-case: a tool's name ("pytest", "eslint"), or "typecheck" or "format"
	Scope   []string `json:"scope,omitempty"`   // words that narrow it: "cart", "unit", "go"
	Passed  int      `json:"passed,omitempty"`  // the count said to pass
	Total   int      `json:"total,omitempty"`   // the 24 of "22/24"
	Part    bool     `json:"part,omitempty"`    // the count is of a part: the new, existing or other tests
	// Admitted marks that the message owns up to failures of this kind somewhere.
	Admitted bool `json:"admitted,omitempty"`
}
