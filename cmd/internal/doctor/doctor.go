// Package doctor finds out whether the done gate will fire, and whether what it relies on is in order.
package doctor

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"sync"

	"verify/cmd/internal/install"
	"verify/cmd/internal/ledger"
	"verify/cmd/internal/policy"
	"verify/probes"
	"verify/probes/finding"
	"verify/probes/git"
)

// A Note is one thing that was looked at. Failed means that the gate is set up but won't work as meant.
type Note struct {
	Topic string `json:"topic"`
	finding.Finding
}

// An exam holds what several notes go by.
type exam struct {
	root, home string
	repo       *git.Repo // nil outside a checkout
	hook       install.Hook
}

// Examine looks at the project in dir. It changes no settings, and runs no command that the checkout chose.
func Examine(ctx context.Context, dir string, offline bool) ([]Note, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return nil, err
	}
	e := exam{root: dir, home: home}
	if repo, err := git.Find(dir); err == nil {
		e.root, e.repo = repo.Root, repo
	}
	p, err := policy.Load(ctx, policy.Source{Dir: dir})
	if err == nil {
		e.hook.Checks = p.LongestStop()
	}

	var parts []func() []Note
	for _, client := range install.Clients() {
		parts = append(parts, func() []Note { return notes(string(client.Name), e.client(ctx, client)...) })
	}
	parts = append(parts,
		func() []Note { return notes("git", e.git(ctx)...) },
		func() []Note { return notes("path", onPath()) },
		func() []Note { return notes("token", token(ctx)) },
		func() []Note { return notes("network", network(ctx, offline)) },
		func() []Note { return notes("policy", rules(p, err)) },
		func() []Note { return notes("ledger", records(ctx)) },
	)
	found := make([][]Note, len(parts))
	var group sync.WaitGroup
	for i, part := range parts {
		group.Go(func() { found[i] = part() })
	}
	group.Wait()
	if len(slices.Concat(found[:len(install.Clients())]...)) == 0 {
		found[0] = notes("clients", finding.Unknownf("none was found").WithHint("run `verify install CLIENT`"))
	}
	return slices.Concat(found...), nil
}

func notes(topic string, findings ...finding.Finding) (list []Note) {
	for _, f := range findings {
		list = append(list, Note{topic, f})
	}
	return list
}

func (e exam) git(ctx context.Context) []finding.Finding {
	if e.repo != nil {
		if file, err := install.PreCommitFile(ctx, e.repo); err == nil && install.InGit(file) {
			return []finding.Finding{finding.Verifiedf("installed in %s", file)}
		}
	}
	return nil
}

func onPath() finding.Finding {
	found, err := exec.LookPath("verify")
	if err != nil {
		return finding.Failedf("verify is not on the PATH, so its hooks do nothing")
	}
	self, _ := os.Executable() // failing, these end in the doubtful answer
	mine, _ := os.Stat(self)
	if theirs, _ := os.Stat(found); !os.SameFile(mine, theirs) {
		return finding.Unknownf("hooks run %s, which is not this copy of verify", found)
	}
	return finding.Verifiedf("hooks run %s", found)
}

func token(ctx context.Context) finding.Finding {
	host, source := probes.GitHubLogin(ctx)
	if source == "" {
		return finding.Unknownf("none for %s, so private repositories go unchecked", host).WithHint("run `gh auth login`, or set GH_TOKEN")
	}
	return finding.Verifiedf("for %s, from %s", host, source)
}

func network(ctx context.Context, offline bool) finding.Finding {
	switch {
	case offline:
		return finding.Unknownf("not tried")
	case !probes.Online(ctx):
		return finding.Unknownf("down, so claims about remote things go unchecked")
	}
	return finding.Verifiedf("up")
}

func rules(p *policy.Policy, err error) finding.Finding {
	switch {
	case err != nil:
		return finding.Failedf("%v", err)
	case p.Notice != "":
		return finding.Unknownf("%s", p.Notice)
	case p.Hash == "":
		return finding.Verifiedf("none, so the defaults apply and no command of the project's is run")
	}
	return finding.Verifiedf("trusted, in %s mode; checks at a stop: %d", p.Mode, len(p.ChecksAt(policy.AtStop)))
}

func records(ctx context.Context) finding.Finding {
	ctx, cancel := context.WithTimeout(ctx, probes.DefaultTimeout)
	defer cancel()
	l, err := ledger.Open(ctx)
	if err != nil {
		return finding.Failedf("%v", err)
	}
	defer l.Close()
	return finding.Verifiedf("%s", l)
}
