package files

import (
	"context"
	"path/filepath"
	"slices"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/git"
	"verify/probes/shell"
	"verify/probes/workspace"
)

// doubt says why what is on this disk may not be what the agent meant, or nothing.
func (p *prober) doubt(ctx context.Context, claim claims.Claim) string {
	name, trail := p.nameOf(claim.Target), p.ws.Trail()
	if name.vague {
		return "the name may stand for another"
	}
	if p.ran(func(step workspace.Step) bool { return actsRemotely(step) && name.isNamedBy(step.Event) }) {
		return "a command handled such a file on another machine"
	}
	for _, touch := range trail.Touches {
		dir := filepath.Dir(touch.Path)
		if name.isDone(touch) && (!shell.Literal(dir) || !workspace.Within(p.ws.Root(), dir)) && isAbsent(dir) {
			return "such a file was handled in a folder that can't be found"
		}
	}
	for _, call := range trail.Calls {
		if output, _ := call.Output(); name.isIn(output) {
			return call.Tool + " may have handled such a file in another place"
		}
	}
	if p.ws.Elsewhere() && (p.ws.Repo() == nil || p.stayedBehind(ctx, claim, name)) {
		return "the agent worked on it on another machine"
	}
	if slices.ContainsFunc(p.ws.Visited(), func(repo *git.Repo) bool { return p.onDeletedBranch(ctx, repo, name) }) {
		return "it was changed on a branch that is gone, and may have been merged on the server"
	}
	return ""
}

// stayedBehind reports whether the agent's last change to the file may not have reached this checkout.
func (p *prober) stayedBehind(ctx context.Context, claim claims.Claim, name name) bool {
	trail := p.ws.Trail()
	i := slices.IndexFunc(trail.Touches, name.isDone)
	if i < 0 {
		return false
	}
	committed := slices.ContainsFunc(trail.Steps, func(step workspace.Step) bool {
		return step.IsGit("commit") && !step.Failed() && step.Event.Time.After(trail.Touches[i].Time)
	})
	changed := claims.Claim{Target: claim.Target, Expect: claims.Expect{State: claims.Changed}}
	return !committed || p.present(ctx, changed).Status != finding.Verified
}

// onDeletedBranch reports whether such a file was changed on a branch that was left during the work and is no more.
func (p *prober) onDeletedBranch(ctx context.Context, repo *git.Repo, name name) bool {
	var tips []string
	for _, move := range repo.Moves("HEAD") {
		if move.Is("checkout") && !move.Time.Before(p.ws.Began()) {
			tips = append(tips, move.From)
		}
	}
	if len(tips) == 0 {
		return false
	}
	log := []string{"log", "--ignore-missing", "--format=", "-z", "--name-only", "--no-renames", git.Since(p.ws.Began())}
	paths, err := repo.List(ctx, slices.Concat(log, tips, []string{"--not", "HEAD", "--branches", "--"})...)
	return err != nil || slices.ContainsFunc(paths, func(rel string) bool {
		_, ok := name.fitsOrHolds(filepath.Join(repo.Root, rel))
		return ok
	})
}
