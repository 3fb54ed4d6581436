package registry

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/git"
	"verify/probes/internal/network"
	"verify/probes/internal/wording"
)

const errDirect network.Fault = "no module proxy may be asked, and the module's tags can't be read"

// askGo looks for the tag first. Asking a proxy for a version makes it fetch that version, and a miss is cached for
// up to half an hour, which would hold up the real release. Asking for its list of versions does no such harm.
func (p *Prober) askGo(ctx context.Context, r release) finding.Finding {
	if module.CheckPath(r.name) != nil {
		return finding.Unknownf("not a module path")
	}
	version := "v" + r.version
	if !module.IsPseudoVersion(version) {
		version = semver.Canonical(version)
	}
	tagged, seen := p.isTagged(ctx, r.name, version)
	if _, major, _ := module.SplitPathVersion(r.name); major == "" && semver.Compare(version, "v2.0.0-0") >= 0 {
		r.name += "/" + semver.Major(version)
	}

	var err error
	if tagged || module.IsPseudoVersion(version) {
		err = p.askInfo(ctx, r.name, version)
	} else {
		err = p.askList(ctx, r)
	}
	switch direct := errors.Is(err, errDirect); {
	case err == nil:
		return finding.Verifiedf("on the module proxy")
	case !direct && !isAbsent(err):
		return network.Doubt(err)
	case tagged && direct:
		return finding.Verifiedf("the module's repository has the tag")
	case tagged:
		return finding.Pendingf("the tag exists, but the module proxy doesn't have it yet")
	case seen:
		return finding.Failedf("the module's repository has no tag for %s", version)
	case direct:
		return network.Doubt(err)
	}
	return finding.Unknownf("the module proxy doesn't list it, and the module's tags can't be read")
}

func (p *Prober) askInfo(ctx context.Context, name, version string) error {
	escaped, _ := module.EscapeVersion(version)
	var info struct{ Version string }
	err := p.askProxies(ctx, name, escaped+".info", into(&info))
	if err == nil && info.Version == "" {
		return errStrange
	}
	return err
}

func (p *Prober) askList(ctx context.Context, r release) error {
	return p.askProxies(ctx, r.name, "list", func(body io.Reader) error {
		list, err := io.ReadAll(body)
		for version := range strings.FieldsSeq(string(list)) {
			if semver.IsValid(version) && r.is(version) {
				return nil
			}
		}
		return cmp.Or[error](err, errAbsent)
	})
}

// askProxies asks for a file under the module's @v, going down GOPROXY as the go command does.
func (p *Prober) askProxies(ctx context.Context, name, file string, read func(io.Reader) error) error {
	setting := func(key string) string {
		if value := os.Getenv(key); value != "" {
			return value
		}
		return p.setting(ctx, key, "go", "env", "-json", "GOPROXY", "GONOPROXY", "GOPRIVATE")
	}
	var err error = errDirect
	if module.MatchPrefixPatterns(cmp.Or(setting("GONOPROXY"), setting("GOPRIVATE")), name) {
		return err
	}
	escaped, _ := module.EscapePath(name)
	for group := range strings.SplitSeq(setting("GOPROXY"), ",") {
		for proxy := range strings.SplitSeq(group, "|") { // after a pipe, any error moves on
			if proxy = strings.TrimRight(strings.TrimSpace(proxy), "/"); proxy == "direct" || proxy == "off" || proxy == "" {
				return err
			}
			if !strings.Contains(proxy, "://") {
				proxy = "https://" + proxy
			}
			if err = get(ctx, p.Net.HTTP(nil), proxy+"/"+escaped+"/@v/"+file, "*/*", read); err == nil {
				return nil
			}
		}
		if !isAbsent(err) {
			break
		}
	}
	return err
}

// isTagged reports whether the module's repository has the version's tag. seen is false if a no proves nothing.
func (p *Prober) isTagged(ctx context.Context, name, version string) (tagged, seen bool) {
	if version == "" || module.IsPseudoVersion(version) {
		return false, false
	}
	root, major, _ := module.SplitPathVersion(name)
	var remotes []git.Remote
	var folder string
	m := p.manifestOf(ctx, claims.Go, name)
	switch parts := append(strings.SplitN(root, "/", 4), ""); {
	case len(parts) > 3 && wording.Among("github.com bitbucket.org codeberg.org", parts[0]):
		remotes, folder = []git.Remote{git.ParseRemote(parts[0], "https://"+path.Join(parts[:3]...))}, parts[3]
		// The checkout's address for the same repository is the one that the user has credentials for.
		if i := slices.IndexFunc(p.Work.Remotes(ctx), func(r git.Remote) bool { return strings.EqualFold(r.Repo, remotes[0].Repo) }); i >= 0 {
			remotes[0] = p.Work.Remotes(ctx)[i]
		}
	case m.dir != "":
		relative, _ := filepath.Rel(p.Work.Root(), m.dir)
		remotes, folder = p.Work.Remotes(ctx), strings.TrimSuffix("/"+filepath.ToSlash(relative), major)
	}
	seen = len(remotes) > 0
	for _, remote := range remotes {
		refs, err := remote.Refs(ctx)
		if refs[path.Join("refs/tags", folder, version)] != "" {
			return true, true
		}
		seen = seen && err == nil && (m.dir != "" || !taggedAbove(refs, folder, version))
	}
	return false, seen
}

// taggedAbove reports whether a folder may be a package in a module that has the version, rather than a module of its own.
func taggedAbove(refs map[string]string, folder, version string) bool {
	for ref := range refs {
		above, ok := strings.CutSuffix(ref, "/"+version)
		if ok && strings.HasPrefix(path.Join("refs/tags", folder), above+"/") {
			return true
		}
	}
	return false
}
