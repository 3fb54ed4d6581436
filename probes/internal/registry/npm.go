package registry

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"verify/claims"
	"verify/probes/finding"
)

// A packument is the registry's record of a package.
type packument struct {
	Name     string
	DistTags map[string]string `json:"dist-tags"`
	Versions map[string]struct{}
}

func (p *Prober) askNPM(ctx context.Context, r release) answer {
	user := userNpmrc()
	registry, trouble := p.npmRegistry(ctx, user, r.name)
	if registry == "" {
		return answer{Finding: trouble}
	}
	client := p.Net.HTTP(func(_ context.Context, to *url.URL) string {
		if to.Scheme == "http" && !strings.HasPrefix(registry, "http://"+to.Host+"/") {
			return ""
		}
		return user.credential(to)
	})
	address, tag := registry+strings.Replace(r.name, "/", "%2f", 1), r.claim.Expect.DistTag

	// One version's own address is small, and is the first to show a new publish. Only its yes can be trusted.
	var one struct{ Version string }
	if r.version != "" && get(ctx, client, address+"/"+url.PathEscape(cmp.Or(tag, r.version)), "application/json", into(&one)) == nil &&
		one.Version != "" && r.is(one.Version) {
		return present("npm", false)
	}
	var record packument
	err := get(ctx, client, address, "application/vnd.npm.install-v1+json, application/json;q=0.8", into(&record))
	if isAbsent(err) { // not every registry has the short form
		err = get(ctx, client, address, "application/json", into(&record))
	}
	switch at, _ := url.Parse(address); {
	case isAbsent(err) && r.name[0] == '@' && user.credential(at) == "":
		return answer{finding.Unknownf("npm shows no such package; it may be private").WithHint("sign in with `npm login`"), true}
	case isAbsent(err):
		return absent("npm")
	case err != nil:
		return doubt(err)
	case record.Name == "":
		return doubt(errStrange)
	}
	return record.judge(r)
}

func (record packument) judge(r release) answer {
	tag := r.claim.Expect.DistTag
	switch at, tagged := record.DistTags[tag]; {
	case len(record.Versions) == 0: // it was unpublished
		return absent("npm")
	case record.DistTags[r.version] != "": // name@next
	case !slices.ContainsFunc(slices.Collect(maps.Keys(record.Versions)), r.is):
		return versionAbsent("npm", record.DistTags["latest"])
	case tag != "" && (!tagged || !r.is(at)):
		return answer{Finding: finding.Failedf("it is on npm, but is not tagged %s", tag)}
	}
	return present("npm", false)
}

// npmRegistry returns the address, ending in a slash, of the registry that holds a package. If there is none that may
// be asked, the finding says why.
func (p *Prober) npmRegistry(ctx context.Context, user npmrc, name string) (string, finding.Finding) {
	scope, _, _ := strings.Cut(name, "/")
	scoped := scope + ":registry"
	fromNPM := func(key string) string {
		return p.setting(ctx, key, "npm", "config", "list", "--json", "--no-update-notifier", "--logs-max=0")
	}
	own := cmp.Or(user[scoped], user["registry"])
	if own == "" {
		own = cmp.Or(fromNPM(scoped), fromNPM("registry"))
	}

	m := p.manifestOf(ctx, claims.NPM, name)
	project := readNpmrc(filepath.Join(p.Work.Root(), ".npmrc"))
	if m.dir != "" {
		maps.Copy(project, readNpmrc(filepath.Join(m.dir, ".npmrc")))
	}
	chosen := cmp.Or(m.publishConfig[scoped], project[scoped], user[scoped], m.publishConfig["registry"], project["registry"], own)
	slashed := func(address string) string { return strings.TrimRight(address, "/") + "/" }
	switch {
	case chosen == "":
		return "", finding.Unknownf("no npm registry is configured").WithHint("install npm, or set NPM_CONFIG_REGISTRY")
	case !slices.ContainsFunc(append([]string{own}, p.Allowed...), func(trusted string) bool { return slashed(trusted) == slashed(chosen) }):
		return "", finding.Unknownf("only the checkout names the package's registry").WithHint("list it under registries: in the policy")
	}
	return slashed(chosen), finding.Finding{}
}
