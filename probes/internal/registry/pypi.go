package registry

import (
	"context"
	"strings"
)

// askPyPI leaves the matching of versions to the server, which knows all of their spellings (PEP 440).
func (p *Prober) askPyPI(ctx context.Context, r release) answer {
	index, host := "PyPI", "pypi.org"
	if mentionsTestPyPI(r.claim.Quote) {
		index, host = "TestPyPI", "test.pypi.org"
	}
	var record struct {
		Info struct {
			Version string
			Yanked  bool
		}
	}
	ask := func(path string) error {
		err := get(ctx, p.Net.HTTP(nil), "https://"+host+"/pypi/"+normalise(r.name)+path+"/json", "application/json", into(&record))
		if err == nil && record.Info.Version == "" {
			return errStrange
		}
		return err
	}
	if r.version != "" {
		if err := ask("/" + r.version); err == nil {
			return present(index, record.Info.Yanked)
		} else if !isAbsent(err) {
			return doubt(err)
		}
	}
	switch err := ask(""); {
	case isAbsent(err):
		return absent(index)
	case err != nil:
		return doubt(err)
	case r.is(record.Info.Version) || spelling(r.version) == spelling(record.Info.Version):
		return present(index, record.Info.Yanked)
	}
	return versionAbsent(index, record.Info.Version)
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
