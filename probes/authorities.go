package probes

import (
	"verify/claims"
	"verify/probes/finding"
	"verify/probes/internal/files"
	"verify/probes/internal/github"
	"verify/probes/internal/network"
	"verify/probes/internal/registry"
	"verify/probes/internal/vcs"
	"verify/probes/internal/web"
	"verify/probes/workspace"
)

// authorities maps each kind to its probe. Nothing is opened, compiled or asked until a claim needs it.
func authorities(o Options) map[claims.Kind]finding.Probe {
	work := workspace.New(o.Options)
	net := &network.Client{Offline: o.Offline}
	hub := &github.Prober{Net: net, Work: work, Home: o.Repo}
	history := hub.Behind(vcs.New(work, o.Offline))
	ran := runsProbe(o.Session)
	return map[claims.Kind]finding.Probe{
		claims.URL:     (&web.Prober{Net: net, Work: work}).Probe,
		claims.File:    files.New(work),
		claims.Commit:  history,
		claims.Push:    history,
		claims.Branch:  history,
		claims.Tag:     history,
		claims.Repo:    hub.Repo,
		claims.PR:      hub.PR,
		claims.Issue:   hub.Issue,
		claims.Release: hub.Release,
		claims.CI:      hub.CI,
		claims.Package: (&registry.Prober{Net: net, Work: work, Allowed: o.Registries}).Probe,
		claims.Tests:   ran,
		claims.Build:   ran,
		claims.Lint:    ran,
	}
}
