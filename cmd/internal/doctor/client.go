package doctor

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"

	"verify/cmd/internal/install"
	"verify/probes/finding"
)

// client examines one client's hook. It finds nothing if there is no sign of the client.
func (e exam) client(ctx context.Context, c install.Client) (found []finding.Finding) {
	installed := false
	for _, file := range slices.Compact([]string{c.ProjectFile(e.root), c.UserFile(e.home)}) {
		switch entry, err := c.Installed(file); {
		case err != nil:
			found = append(found, finding.Failedf("%v", err))
		case entry != nil:
			found, installed = append(found, e.describe(c, file, entry), e.trust(ctx, c, file)), true
		}
	}
	switch {
	case installed:
		return append(found, play(ctx, c))
	case len(found) == 0 && e.isPresent(c):
		return append(found, finding.Unknownf("%s is here, but the hook is not installed", c.Title).WithHint(reinstall(c)))
	}
	return found
}

func reinstall(c install.Client) string { return fmt.Sprintf("run `verify install %s`", c.Name) }

func (e exam) isPresent(c install.Client) bool {
	_, noProgram := exec.LookPath(string(c.Name))
	_, noFolder := os.Stat(c.UserDir(e.home))
	return noProgram == nil || noFolder == nil
}

func (e exam) describe(c install.Client, file string, entry *install.Entry) finding.Finding {
	switch {
	case entry.Refused != "":
		return finding.Failedf("%s skips %s, as it has %s", c.Title, file, entry.Refused).WithHint("save it as plain JSON in UTF-8")
	case entry.Timeout > 0 && entry.Timeout < e.hook.Checks:
		return finding.Failedf("installed in %s, but given %s where checks may take %s", file, entry.Timeout, e.hook.Checks).WithHint(reinstall(c))
	case entry.Custom:
		return finding.Unknownf("installed in %s by a command of your own, which is not tried here", file)
	case entry.Watch:
		return finding.Verifiedf("installed in %s, in watch mode: it blocks nothing", file)
	}
	return finding.Verifiedf("installed in %s", file)
}
