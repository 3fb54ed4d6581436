package web

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"verify/probes/finding"
	"verify/probes/git"
	"verify/probes/workspace"
)

// A process is a local server.
type process struct {
	id, name string
	dir      string // its working folder
	args     string
}

// judgeServer reports on the process behind a localhost address if it runs in a checkout that the agent didn't work in,
// whose pages say nothing about the agent's work.
func (p *Prober) judgeServer(ctx context.Context, address *url.URL) (found finding.Finding, stranger bool) {
	port, _ := strconv.Atoi(cmp.Or(address.Port(), "80"))
	if p.Work.Repo() == nil {
		return found, false
	}
	servers, _ := p.servers.Get(port, func() ([]process, error) { return listeners(ctx, port), nil })
	for _, server := range servers {
		if server.dir == "" {
			return found, false
		}
		theirs := p.Work.RepoOf(server.dir)
		// A server may be started from anywhere, and be pointed at the checkout.
		if theirs == nil || theirs == p.Work.Repo() || slices.Contains(p.Work.Visited(), theirs) || p.isPointedHere(server, theirs) {
			return found, false
		}
		found = finding.Failedf("port %d is served by %s (pid %s) from another checkout, %s", port, server.name, server.id, theirs.Root)
		if !p.isStaleCopy(ctx, theirs) {
			found.Status = finding.Unknown
		}
	}
	return found, len(servers) > 0
}

func (p *Prober) isPointedHere(server process, theirs *git.Repo) bool {
	return slices.ContainsFunc(strings.FieldsFunc(server.args, func(r rune) bool { return r == 0 || r == ' ' || r == '=' }), func(arg string) bool {
		return workspace.Within(p.Work.Root(), arg) && p.Work.RepoOf(arg) != theirs
	})
}

// isStaleCopy reports whether theirs is a checkout of this same project that the agent can't have meant.
// Another project may be a service that this one needs, and only a transcript can rule out a worktree.
func (p *Prober) isStaleCopy(ctx context.Context, theirs *git.Repo) bool {
	if theirs.Common == p.Work.Repo().Common {
		return p.Work.Session() != nil
	}
	remotes, _ := p.Work.RemotesOf(ctx, theirs)
	return slices.ContainsFunc(remotes, func(their git.Remote) bool {
		return their.URL == p.Work.Root() || slices.ContainsFunc(p.Work.Remotes(ctx), func(our git.Remote) bool {
			return our.URL == their.URL || our.Repo != "" && strings.EqualFold(our.Repo, their.Repo)
		})
	})
}
