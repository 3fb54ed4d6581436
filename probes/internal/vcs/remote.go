package vcs

import (
	"cmp"
	"context"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"verify/probes/git"
)

// A listing is what a remote says that it has.
type listing struct {
	git.Remote
	refs map[string]string
}

// unanswered marks the error of a remote that gave no listing.
type unanswered struct{ error }

func (u unanswered) Unwrap() error { return u.error }

// ask returns the listings of the remotes. An error means that one didn't answer, so what the others lack proves nothing.
func (c checkout) ask(ctx context.Context) (listings []listing, err error) {
	for _, remote := range c.remotes {
		refs, askErr := c.listings.Get(remote.URL, func() (map[string]string, error) {
			if c.offline && !remote.IsLocal() {
				return nil, git.ErrOffline
			}
			ctx, cancel := early(ctx)
			defer cancel()
			return remote.Refs(ctx)
		})
		if askErr == nil {
			listings = append(listings, listing{remote, refs})
		} else if err == nil {
			err = unanswered{askErr}
		}
	}
	return listings, err
}

// early ends a wait for a remote before the deadline, leaving time to judge what can be judged without it.
func early(ctx context.Context) (context.Context, context.CancelFunc) {
	if deadline, ok := ctx.Deadline(); ok {
		return context.WithTimeout(ctx, time.Until(deadline)*9/10)
	}
	return context.WithCancel(ctx)
}

// only narrows the view to the remote with a name, if there is one.
func (c checkout) only(name string) checkout {
	if named := slices.DeleteFunc(slices.Clone(c.remotes), func(r git.Remote) bool { return r.Name != name }); len(named) > 0 {
		c.remotes = named
	}
	return c
}

// splitRemote takes a remote's name off the front of a branch's, as in origin/main. A bare remote leaves no branch.
// It puts back a prefix that the message dropped from the branch that is checked out, as in feat/ABC-12.
func (c checkout) splitRemote(name string) (remote, branch string) {
	name = strings.TrimPrefix(strings.TrimPrefix(name, heads), "refs/remotes/")
	if c.refs[heads+name] != "" {
		return "", name
	}
	for _, r := range c.remotes {
		if rest, ok := strings.CutPrefix(name+"/", r.Name+"/"); ok {
			return r.Name, strings.TrimSuffix(rest, "/")
		}
	}
	if strings.HasSuffix(c.head.Branch, "/"+name) {
		return "", c.head.Branch
	}
	return "", name
}

// trunks returns the names that the default branch may have, likeliest first.
func (c checkout) trunks() []string {
	return []string{cmp.Or(c.DefaultBranch("origin"), "main"), "main", "master", "develop", "trunk"}
}

// pick returns those of the refs that are branches with one of the names.
func pick(refs map[string]string, names ...string) map[string]string {
	picked := map[string]string{}
	for _, name := range names {
		if commit := refs[heads+name]; commit != "" {
			picked[heads+name] = commit
		}
	}
	return picked
}

// findOn is [find] for refs of a remote. What the local store lacks is fetched, but only if it must be.
func (c checkout) findOn(ctx context.Context, l listing, commit string, tips, heirs map[string]string) (found presence, err error) {
	if slices.Contains(branchTips(tips), commit) {
		return contained, nil
	}
	all := maps.Clone(tips)
	maps.Copy(all, heirs)
	lacking, err := c.lacking(ctx, all)
	if err != nil {
		return absent, err
	}
	if len(lacking) > 0 {
		known := maps.Clone(tips)
		maps.DeleteFunc(known, func(name, _ string) bool { return slices.Contains(lacking, name) })
		if found, _ = find(ctx, c.Repo, commit, branchTips(known), nil); found == contained {
			return found, nil
		}
	}
	err = c.withRefs(ctx, l, lacking, func(repo *git.Repo) (err error) {
		found, err = find(ctx, repo, commit, branchTips(tips), branchTips(heirs))
		return err
	})
	return found, err
}

// withRefs calls use with a repository that has the checkout's objects and those of the remote's named refs.
func (c checkout) withRefs(ctx context.Context, l listing, names []string, use func(*git.Repo) error) error {
	if len(names) == 0 {
		return use(c.Repo)
	}
	ctx, cancel := early(ctx)
	defer cancel()
	scratch, err := l.Borrow(ctx, c.Repo, names)
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch.Root)
	return use(scratch)
}

// lacking returns the names of the branches whose commits are not in the local store.
func (c checkout) lacking(ctx context.Context, refs map[string]string) ([]string, error) {
	have, err := revList(ctx, c.Repo, branchTips(refs), nil, "--no-walk", "--ignore-missing")
	known := map[string]bool{}
	for commit := range strings.FieldsSeq(have) {
		known[commit] = true
	}
	var names []string
	for name, commit := range refs {
		if strings.HasPrefix(name, heads) && !known[commit] {
			names = append(names, name)
		}
	}
	return names, err
}
