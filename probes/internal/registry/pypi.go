package registry

import (
	"context"
	"io"
	"strings"
)

// askPyPI leaves the matching of versions to the server, which knows all of their spellings (PEP 440).
func (p *Prober) askPyPI(ctx context.Context, r release) answer {
	index, host := "PyPI", "pypi.org"
	if mentionsTestPyPI(r.claim.Quote) {
		index, host = "TestPyPI", "test.pypi.org"
	}
	var info struct {
		Version string
		Yanked  bool
	}
	read := func(body io.Reader) error {
		s := streamOf(body)
		return s.members(func(name string) error {
			switch name {
			case "info":
				return s.next(&info)
			case "releases":
				return s.members(func(string) error { return s.skip() })
			}
			return s.skip()
		})
	}
	ask := func(path string) error {
		err := get(ctx, p.Net.HTTP(nil), "https://"+host+"/pypi/"+normalise(r.name)+path+"/json", "application/json", read)
		if err == nil && info.Version == "" {
			return errStrange
		}
		return err
	}
	if r.version != "" {
		if err := ask("/" + r.version); err == nil {
			return present(index, info.Yanked)
		} else if !isAbsent(err) {
			return doubt(err)
		}
	}
	switch err := ask(""); {
	case isAbsent(err):
		return absent(index)
	case err != nil:
		return doubt(err)
	case r.is(info.Version) || spelling(r.version) == spelling(info.Version):
		return present(index, info.Yanked)
	}
	return versionAbsent(index, info.Version)
}

// spelling drops the commonest differences between ways to write one version: 1.2.0-rc.1 is 1.2rc1.
// It serves for a version so new that a cache still denies its own address.
func spelling(version string) string {
	numbers := version[:len(version)-len(strings.TrimLeft(version, "0123456789."))]
	suffix := strings.ReplaceAll(normalise(version[len(numbers):]), "-", "")
	numbers = strings.TrimSuffix(numbers, ".")
	return strings.TrimSuffix(strings.TrimSuffix(numbers, ".0"), ".0") + " " + suffix
}

func mentionsTestPyPI(text string) bool {
	return strings.Contains(strings.NewReplacer(" ", "", ".", "", "-", "").Replace(strings.ToLower(text)), "testpypi")
}

// normalise gives a name its canonical form on PyPI (PEP 503), which also serves to compare crates' names.
func normalise(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '-' || r == '_' || r == '.' }), "-")
}
