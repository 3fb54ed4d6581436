package files

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/internal/wording"
)

// renamed settles whether the old name is gone, given a file that has the new one.
func (p *prober) renamed(ctx context.Context, claim claims.Claim, f file) finding.Finding {
	from := claim.Expect.From
	// "Moved a.js to lib/" claims lib/a.js.
	if base := filepath.Base(from); f.IsDir() && filepath.Ext(base) != "" && parseName(from).glob == "" && !holdsName(ctx, f.path, base) {
		return finding.Failedf("holds no %s", base)
	}
	// Names are matched whatever their case, so only the folder's own list can show a change of case.
	if old, now := filepath.Base(from), filepath.Base(claim.Target); old != now && strings.EqualFold(old, now) && lists(filepath.Dir(f.path), old) {
		return finding.Failedf("%s is still there", from)
	}
	old := p.gone(ctx, claims.Claim{Target: from, Quote: claim.Quote}, &f)
	switch {
	case old.Status == finding.Verified:
		return finding.Verifiedf("exists, and %s is gone", from)
	case old.Status == finding.Failed && !p.mayBePartial(ctx, claim):
		return finding.Failedf("exists, but %s", old.Reason)
	}
	return finding.Unknownf("exists, but %s", old.Reason)
}

// mayBePartial reports whether only some of what the old file or folder held may be said to have moved.
func (p *prober) mayBePartial(ctx context.Context, claim claims.Claim) bool {
	old := claims.Claim{Target: claim.Expect.From, Expect: claims.Expect{State: claims.Changed}}
	return !p.ws.Exact() && !wording.Mentions(claim.Quote, "renam") && p.present(ctx, old).Status == finding.Verified
}

func lists(dir, base string) bool {
	children, _ := os.ReadDir(dir) // what can't be listed isn't known to be there
	return slices.ContainsFunc(children, func(d os.DirEntry) bool { return d.Name() == base })
}

func holdsName(ctx context.Context, dir, base string) (found bool) {
	err := walk(ctx, []string{dir}, func(_ string, d os.DirEntry) bool {
		found = stem(fold(d.Name())) == stem(fold(base)) || stem(d.Name()) == "index"
		return !found
	})
	return found || err != nil
}
