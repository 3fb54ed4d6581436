package registry

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
)

// A crate is one line of the sparse index, which unlike the API has no rate limit.
type crate struct {
	Vers   string
	Yanked bool
}

func (p *Prober) askCrates(ctx context.Context, r release) answer {
	// crates.io takes - and _ for the same, but its index has only the spelling that was published.
	name := strings.ToLower(r.name)
	for _, spelling := range slices.Compact([]string{strings.ReplaceAll(name, "_", "-"), name, strings.ReplaceAll(name, "-", "_")}) {
		var last crate // the release, or else the newest
		err := get(ctx, p.Net.HTTP(nil), "https://index.crates.io/"+indexPath(spelling), "text/plain", func(body io.Reader) error {
			for lines := streamOf(body); ; {
				if err := lines.next(&last); err != nil || r.is(last.Vers) {
					return err
				}
			}
		})
		switch {
		case isAbsent(err):
		case err != nil && !errors.Is(err, io.EOF), last.Vers == "":
			return doubt(cmp.Or[error](err, errStrange))
		case r.is(last.Vers):
			return present("crates.io", last.Yanked)
		default:
			return versionAbsent("crates.io", last.Vers)
		}
	}
	return absent("crates.io")
}

func indexPath(name string) string {
	switch len(name) {
	case 1, 2:
		return strconv.Itoa(len(name)) + "/" + name
	case 3:
		return "3/" + name[:1] + "/" + name
	}
	return name[:2] + "/" + name[2:4] + "/" + name
}
