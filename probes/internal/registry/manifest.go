package registry

import (
	"context"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/mod/modfile"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"verify/claims"
)

// A manifest is a file in the checkout that declares a package.
type manifest struct {
	registry      claims.Registry
	name, dir     string
	publishConfig map[string]string // npm's
}

const (
	maxManifests = 2000
	maxFile      = 1 << 20
)

func registryOfFile(name string) claims.Registry {
	switch path.Base(name) {
	case "package.json":
		return claims.NPM
	case "pyproject.toml", "setup.cfg", "setup.py":
		return claims.PyPI
	case "Cargo.toml":
		return claims.Crates
	case "go.mod":
		return claims.Go
	}
	return ""
}

func (p *Prober) manifests(ctx context.Context) []manifest {
	list, _ := p.manifestList.Get(struct{}{}, func() (list []manifest, err error) {
		files := []string{"package.json", "pyproject.toml", "setup.cfg", "setup.py", "Cargo.toml", "go.mod"}
		if checkout := p.Work.Repo(); checkout != nil {
			files, err = checkout.List(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
		}
		for _, file := range files {
			if registry := registryOfFile(file); registry != "" && len(list) < maxManifests && !strings.Contains(file, "node_modules/") {
				file = filepath.Join(p.Work.Root(), file)
				if text := readText(file); text != "" {
					list = append(list, parseManifest(registry, filepath.Dir(file), text))
				}
			}
		}
		return list, err
	})
	return list
}

func parseManifest(registry claims.Registry, dir, text string) manifest {
	m := manifest{registry: registry, dir: dir, publishConfig: map[string]string{}}
	switch registry {
	case claims.NPM:
		m.name = gjson.Get(text, "name").Str
		for key, value := range gjson.Get(text, "publishConfig").Map() {
			m.publishConfig[key] = value.Str
		}
	case claims.Go:
		m.name = modfile.ModulePath([]byte(text))
	default: // TOML, INI and setup.py all have a line of the form name = value, and the first is the package's
		for line := range strings.Lines(text) {
			if key, value, _ := strings.Cut(line, "="); strings.TrimSpace(key) == "name" {
				m.name = strings.Trim(append(strings.Fields(value), "")[0], `"',`)
				break
			}
		}
	}
	return m
}

func (m manifest) declares(name string) bool {
	return m.name == name || (m.registry == claims.PyPI || m.registry == claims.Crates) && normalise(m.name) == normalise(name)
}

// manifestOf returns the manifest that declares a package, or an empty one.
func (p *Prober) manifestOf(ctx context.Context, registry claims.Registry, name string) manifest {
	for _, m := range p.manifests(ctx) {
		if m.registry == registry && m.declares(name) {
			return m
		}
	}
	return manifest{}
}

// infer lists the registries that a package may be in. sure is false if they are a guess.
func (p *Prober) infer(ctx context.Context, name string) (registries []claims.Registry, sure bool) {
	if name[0] == '@' {
		return []claims.Registry{claims.NPM}, true
	}
	var declared, present, used []claims.Registry
	for _, m := range p.manifests(ctx) {
		if present = append(present, m.registry); m.declares(name) {
			declared = append(declared, m.registry)
		}
	}
	if strings.Contains(name, "/") { // or a container image
		return []claims.Registry{claims.Go}, len(declared) > 0 || strings.HasPrefix(name, "github.com/")
	}
	for _, step := range p.Work.Trail().Steps {
		if registry := publishesTo(step.Command); registry != "" {
			used = append(used, registry)
		}
	}
	registries, sure = slices.Concat(declared, used), true
	if len(registries) == 0 {
		registries, sure = slices.DeleteFunc(present, func(r claims.Registry) bool { return r == claims.Go }), false
	}
	slices.Sort(registries)
	return slices.Compact(registries), sure
}

// readText returns the start of a regular file, or "".
func readText(name string) string {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	text, _ := io.ReadAll(transform.NewReader(io.LimitReader(file, maxFile), unicode.BOMOverride(transform.Nop)))
	return string(text)
}
