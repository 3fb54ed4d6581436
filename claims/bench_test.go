package claims_test

import (
	"strings"
	"testing"

	"verify/claims"
)

const report = `## Summary

The basket now rounds once, at the end, so totals no longer drift by a cent.

**Files changed:**
- ` + "`src/basket.js`" + ` — rounds in ` + "`total()`" + ` instead of per line
- ` + "`test/basket.test.js`" + ` — three new cases for half cents

| Check | Result |
| --- | --- |
| Tests | ✅ 41 passed |
| Lint | ✅ clean |

Committed as 4be91c7 and pushed to fix/rounding. Once CI is green, I can open a PR if you like.

`

func BenchmarkExtract(b *testing.B) {
	fill := func(unit string) string { return strings.Repeat(unit, claims.MaxBytes/len(unit)) }
	for _, bench := range []struct{ name, message string }{
		{"line", "I updated `src/cart.js`. All 24 tests pass."},
		{"report", report},
		{"largest/reports", fill(report)},
		{"largest/paths", "Updated " + fill("a.js, b.js, and ")[10:]},
		{"largest/pushes", fill("pushed a/b ")},
		{"largest/merges", "Merged " + fill("a/b ")[10:]},
		{"largest/tests", fill("tests lint ✓ ")},
		{"largest/passes", fill("pass, ")},
		{"largest/labels", fill("a.js: ")},
		{"largest/tickets", fill("merged #1 #2 #3 #4 ")},
		{"largest/hosts", fill("live on a.dev /a /b /c ")},
		{"largest/urls", fill("https://github.com/a/b/pull/1 ")},
		{"largest/brackets", fill("[(")},
		{"largest/marks", fill("`\"<~~'")},
		{"largest/items", fill("- a\n")},
		{"largest/rows", "a|b\n-|-\n" + fill("a|b\n")[10:]},
		{"largest/wrapped", fill("the\n")},
	} {
		b.Run(bench.name, func(b *testing.B) {
			b.SetBytes(int64(len(bench.message)))
			for b.Loop() {
				_, _ = claims.Extract(bench.message) // how soon a limit is met counts too
			}
		})
	}
}
