package registry

import (
	"cmp"
	"context"
	"io"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"verify/claims"
	"verify/probes/finding"
)

// A packument is what the registry's record of a package says about a release.
type packument struct {
	release
	recorded  string // the package's name
	distTags  map[string]string
	published bool // it has some version
	listed    bool // it has the release's
}

func (record *packument) read(body io.Reader) error {
	s := streamOf(body)
	return s.members(func(name string) error {
		switch name {
		case "name":
			return s.next(&record.recorded)
		case "dist-tags":
			return s.next(&record.distTags)
		case "versions":
			return s.members(func(version string) error {
				record.published, record.listed = true, record.listed || record.is(version)
				return s.skip()
			})
		}
		return s.skip()
	})
}

func (p *Prober) askNPM(ctx context.Context, r release) answer {
	user := userNpmrc()
	registry, trouble := p.npmRegistry(ctx, user, r.name)
	if registry == "" {
		return answer{Finding: trouble}
	}
	client := p.Net.HTTP(func(to *url.URL) string {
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
	record := packument{release: r}
	err := get(ctx, client, address, "application/vnd.npm.install-v1+json, application/json;q=0.8", record.read)
	if isAbsent(err) { // not every registry has the short form
		err = get(ctx, client, address, "application/json", record.read)
	}
	switch at, _ := url.Parse(address); {
	case isAbsent(err) && r.name[0] == '@' && user.credential(at) == "":
		return answer{finding.Unknownf("npm shows no such package; it may be private").WithHint("sign in with `npm login`"), true}
	case isAbsent(err):
		return absent("npm")
	case err != nil:
		return doubt(err)
	case record.recorded == "":
		return doubt(errStrange)
	}
	return record.judge()
}

func (record *packument) judge() answer {
	tag := record.claim.Expect.DistTag
	switch at, tagged := record.distTags[tag]; {
	case !record.published: // it was unpublished
		return absent("npm")
	case record.distTags[record.version] != "": // name@next
	case !record.listed:
		return versionAbsent("npm", record.distTags["latest"])
	case tag != "" && (!tagged || !record.is(at)):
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
