//go:build unix

package checks

import (
	"context"
	"strings"
	"testing"

	"verify/claims"
	"verify/cmd/internal/policy"
	"verify/probes/finding"
)

func TestProves(t *testing.T) {
	const verified, failed, unknown = finding.Verified, finding.Failed, finding.Unknown
	for name, c := range map[string]struct {
		run                   claims.Run
		transcript            finding.Status
		ifPassing, ifBreaking finding.Status
	}{
		"all":                  {claims.Run{Passed: 24}, verified, verified, failed},
		"its name":             {claims.Run{Scope: []string{"unit"}}, unknown, verified, failed},
		"its tool":             {claims.Run{Tool: "jest"}, unknown, verified, failed},
		"a part":               {claims.Run{Scope: []string{"cart"}}, unknown, verified, unknown},
		"the new ones":         {claims.Run{Part: true}, verified, verified, verified},
		"a part seen to fail":  {claims.Run{Scope: []string{"e2e"}}, failed, failed, failed},
		"another tool":         {claims.Run{Tool: "pytest"}, unknown, unknown, unknown},
		"another command":      {claims.Run{Command: "make e2e"}, unknown, unknown, unknown},
		"some said to fail":    {claims.Run{Passed: 22, Total: 24}, verified, verified, verified},
		"failures owned up to": {claims.Run{Admitted: true}, unknown, unknown, unknown},
	} {
		for script, want := range map[string]finding.Status{"true jest": c.ifPassing, "false jest": c.ifBreaking} {
			p := &policy.Policy{}
			p.Checks = []policy.Check{{Name: "unit", Run: script, Proves: []claims.Kind{claims.Tests}, Timeout: policy.DefaultTimeout}}
			runner := Runner{Policy: p, Open: func(context.Context) (Folder, error) { return Folder{Dir: t.TempDir()}, nil }}
			probe := runner.Wrap(func(context.Context, claims.Claim) finding.Finding { return finding.Finding{Status: c.transcript} })
			if got := probe(t.Context(), claims.Claim{Kind: claims.Tests, Expect: claims.Expect{Run: c.run}}); got.Status != want {
				t.Errorf("%s, %s: got %+v, want %s", name, script, got, want)
			}
		}
	}
}

func TestTellingEnd(t *testing.T) {
	output := strings.Repeat("noise\n", 5000) + "--- FAIL: TestCart\r\n" + strings.Repeat("ok  \tshop/other\t0.1s\n", 1000) + "FAIL"
	if got := tellingEnd(output, true); !strings.HasPrefix(got, "noise\n") || !strings.HasSuffix(got, "--- FAIL: TestCart\nFAIL") || len(got) > evidenceSize {
		t.Errorf("got %d bytes, ending %q", len(got), got[len(got)-40:])
	}
}
