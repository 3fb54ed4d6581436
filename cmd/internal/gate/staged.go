package gate

import (
	"context"
	"strings"

	"verify/cmd/internal/policy"
	"verify/probes"
	"verify/probes/git"
)

// Staged runs the policy's commit checks on what an index holds. index is empty for the checkout's own.
// Nothing is recorded, since there is no commit yet for a record to be about.
func (g Gate) Staged(ctx context.Context, index string) (probes.Report, error) {
	if g.Policy.Hash == "" {
		return probes.Fold(nil), nil
	}
	repo, err := git.Find(g.Options.Dir)
	if err != nil {
		return probes.Report{}, err
	}
	s := &subject{source: repo}
	defer s.close(g.Warn)
	if err := s.surveyIndex(ctx, g.Policy, index); err != nil {
		return probes.Report{}, err
	}
	runner := s.runner(g.Policy)
	defer runner.Remember()
	if due := s.due(); len(due) > 0 {
		return probes.Run(ctx, due, runner.Probe), nil
	}
	return probes.Fold(noCheckApplies()), nil
}

// surveyIndex outlines the files in an index.
func (s *subject) surveyIndex(ctx context.Context, p *policy.Policy, index string) error {
	head, err := s.source.Head(ctx)
	if err != nil {
		return err
	}
	call := git.Call{Args: []string{"write-tree"}}
	if index != "" {
		call.Env = []string{"GIT_INDEX_FILE=" + index}
	}
	written, err := s.source.Output(ctx, call)
	if err != nil {
		return err
	}
	s.commit, s.Tree = head.Commit, strings.TrimSpace(string(written))
	return s.list(ctx, p, policy.AtCommit, head.Commit, true)
}
