package registry

import (
	"cmp"
	"context"
	"encoding/json"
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
		var crates []crate
		err := get(ctx, p.Net.HTTP(nil), "https://index.crates.io/"+indexPath(spelling), "text/plain", func(body io.Reader) error {
			for lines := json.NewDecoder(body); ; {
				var c crate
				if err := lines.Decode(&c); errors.Is(err, io.EOF) {
					return nil
				} else if err != nil || c.Vers == "" {
					return cmp.Or[error](err, errStrange)
				}
				crates = append(crates, c)
			}
		})
		switch i := slices.IndexFunc(crates, func(c crate) bool { return r.is(c.Vers) }); {
		case isAbsent(err):
		case i >= 0:
			return present("crates.io", crates[i].Yanked)
		case err != nil || len(crates) == 0:
			return doubt(cmp.Or[error](err, errStrange))
		default:
			return versionAbsent("crates.io", crates[len(crates)-1].Vers)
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
