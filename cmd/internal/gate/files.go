package gate

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"verify/claims"
	"verify/cmd/internal/checks"
	"verify/cmd/internal/textfile"
	"verify/probes/finding"
	"verify/probes/workspace"
)

// strictFiles holds a contract to more than next holds an agent's prose to: a file must be the checkout's own,
// and the text under "contains" must be in it to the letter.
func strictFiles(folder checks.Folder, next finding.Probe) finding.Probe {
	return func(ctx context.Context, claim claims.Claim) finding.Finding {
		path := workspace.Real(filepath.Join(folder.Dir, claim.Target))
		if !workspace.Within(folder.Dir, path) {
			return finding.Unknownf("it leads out of the clean checkout")
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && claim.Quote == "" && len(claim.Expect.Contains) > 0 {
			return folder.Excuse(containing(path, claim.Expect.Contains))
		}
		return folder.Excuse(next(ctx, claim))
	}
}

func containing(path string, texts []string) finding.Finding {
	data, err := textfile.Read(path)
	if err != nil {
		return finding.Unknownf("%v", err)
	}
	content := strings.ReplaceAll(string(data), "\r\n", "\n")
	for _, text := range texts {
		if !strings.Contains(content, text) {
			return finding.Failedf("has no %q", text)
		}
	}
	return finding.Verifiedf("has %q", strings.Join(texts, ", "))
}
