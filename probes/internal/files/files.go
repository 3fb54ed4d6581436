// Package files settles claims that a file was created, changed, rebuilt, renamed or deleted, or holds a text.
package files

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/git"
	"verify/probes/internal/wording"
	"verify/probes/workspace"
)

// A prober keeps what one run has learned of the checkouts.
type prober struct {
	ws       *workspace.Workspace
	listing  workspace.Memo[struct{}, []entry]
	statuses workspace.Memo[question, []git.Change]
	commits  workspace.Memo[question, []string]
	asked    atomic.Int32 // how often the status of one path was wanted
}

// New returns the probe for file claims. It serves one run.
func New(ws *workspace.Workspace) finding.Probe { return (&prober{ws: ws}).probe }

func (p *prober) probe(ctx context.Context, claim claims.Claim) finding.Finding {
	if claim.Target == "" || len(claim.Target) > maxName || strings.ContainsRune(claim.Target, 0) {
		return finding.Unknownf("not a path")
	}
	names := expandBraces(claim.Target)
	if len(names) == 1 || len(p.near(claim)) > 0 {
		return p.settle(ctx, claim)
	}
	// Each of a{b,c} is claimed, but the texts may be shared out among them.
	claim.Expect.Contains, claim.Expect.From = nil, ""
	worst := finding.Verifiedf("all %d are as claimed", len(names))
	for _, claim.Target = range names {
		if found := p.settle(ctx, claim); rank(found) < rank(worst) {
			worst, worst.Reason = found, claim.Target+": "+found.Reason
		}
	}
	return worst
}

func (p *prober) settle(ctx context.Context, claim claims.Claim) finding.Finding {
	var found finding.Finding
	if claim.Expect.State == claims.Deleted {
		found = p.gone(ctx, claim, nil)
	} else {
		found = p.present(ctx, claim)
	}
	if found.Status == finding.Failed && !p.ws.Exact() {
		if doubt := p.doubt(ctx, claim); doubt != "" {
			return finding.Unknownf("%s, but %s", found.Reason, doubt)
		}
	}
	return found
}

// present judges the files that the name fits until one bears the claim out. The obvious places come first,
// since the others take a search.
func (p *prober) present(ctx context.Context, claim claims.Claim) finding.Finding {
	near := p.near(claim)
	best := p.bestOf(ctx, claim, near, finding.Finding{})
	if best.Status == finding.Verified {
		return best
	}
	all, err := p.search(ctx, claim)
	best = p.bestOf(ctx, claim, slices.DeleteFunc(all, func(path string) bool { return slices.Contains(near, path) }), best)
	switch {
	case best.Status == finding.Verified || best.Status == finding.Unknown:
		return best
	case err != nil:
		return finding.Unknownf("%v", err)
	case best.Status == finding.Failed:
		return best
	}
	return p.missing(ctx, claim)
}

func (p *prober) bestOf(ctx context.Context, claim claims.Claim, paths []string, best finding.Finding) finding.Finding {
	for _, path := range paths {
		if best.Status == finding.Verified || ctx.Err() != nil {
			break
		}
		if found := p.judge(ctx, claim, path); rank(found) > rank(best) {
			best = found
			if shown := p.show(path); shown != strings.Trim(claim.Target, "/") && path != claim.Target {
				best.Reason = shown + ": " + best.Reason
			}
		}
	}
	return best
}

// rank orders findings by how well they bear a claim out. No finding comes last.
func rank(f finding.Finding) int {
	return slices.Index([]finding.Status{finding.Failed, finding.Unknown, finding.Verified}, f.Status)
}

// judge settles the claim for one path that exists.
func (p *prober) judge(ctx context.Context, claim claims.Claim, path string) finding.Finding {
	f, err := p.stat(path)
	if err != nil {
		return finding.Unknownf("can't be read: %v", err)
	}
	found := finding.Verifiedf("exists")
	switch state := claim.Expect.State; {
	case !f.Mode().IsRegular() && !f.IsDir():
		return finding.Unknownf("is neither a file nor a folder")
	case (state == claims.Written || state == claims.Rebuilt) && f.lacksContent() && !wording.Mentions(claim.Quote, "empty", "blank", "placeholder"):
		return finding.Failedf("is empty")
	case state == claims.Renamed && claim.Expect.From != "":
		found = p.renamed(ctx, claim, f)
	case state == claims.Rebuilt:
		found = p.rebuilt(ctx, f)
	case state != "":
		found = p.changed(ctx, f, state)
	}
	if found.Status == finding.Failed || len(claim.Expect.Contains) == 0 {
		return found
	}
	holds := fileHolds(f, claim.Expect.Contains)
	if holds.Status == finding.Failed {
		holds = p.onOtherBranch(ctx, claim, path, holds)
	}
	if rank(holds) <= rank(found) {
		return holds
	}
	return found
}
