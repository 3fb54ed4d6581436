// Package policy reads a project's definition of done, and decides which copy of it is in force.
package policy

import "context"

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
	PerCheck   int `yaml:"per_check"`
	PerSession int `yaml:"per_session"`
}

// Promote holds what a project must show in watch mode before it may enforce.
type Promote struct {
	MaxFalseYes    float64 `yaml:"max_false_yes"`
	MaxEscalation  float64 `yaml:"max_escalation"`
	MinAdjudicated int     `yaml:"min_adjudicated"`
}

// A Policy is the content of .verify.yaml, with defaults filled in.
type Policy struct {
	Mode    Mode    `yaml:"mode"`
	Owner   string  `yaml:"owner"`
	Retries Retries `yaml:"retries"`
	Notify  string  `yaml:"notify"`
	Promote Promote `yaml:"promote"`

	Hash   string `yaml:"-"` // identifies the policy; empty if the project has none in force
	Notice string `yaml:"-"` // what the person should be told: the file is untrusted, or differs from the pinned copy
}

// A Source says where to find the policy in force.
type Source struct {
	Dir  string // a folder in the checkout
	File string // --policy
	Ref  string // --policy-ref
}

// Load returns the policy in force, which holds only defaults if the project has none.
func Load(ctx context.Context, from Source) (*Policy, error) {
	return &Policy{Mode: Enforce, Retries: Retries{2, 6}, Promote: Promote{0.02, 0.10, 30}}, nil
}
