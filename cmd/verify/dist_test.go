//go:build e2e

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// TestE2EInstall installs verify in both documented ways from a copy of the project, and runs the main job somewhere else.
func TestE2EInstall(t *testing.T) {
	dir := t.TempDir()
	cmd := exec.Command("sh", "-ec", `
		git clone -q "$PROJECT" clone && cd clone
		GOBIN="$WORK/installed" go install ./cmd/verify
		make dist TOOLS="$VERIFY_E2E_TOOLS" >&2
		mkdir "$WORK/unpacked" && tar -xzf dist/verify_*_"$PLATFORM".tar.gz -C "$WORK/unpacked"
		mkdir "$WORK/elsewhere" && cd "$WORK/elsewhere" && echo hello >notes.md
		for verify in "$WORK/installed/verify" "$WORK/unpacked/verify"; do
			HOME=$WORK "$verify" "Created notes.md"
			HOME=$WORK "$verify" "Created plan.md" || echo "exit $?"
		done`)
	project, _ := filepath.Abs(filepath.Join("..", ".."))
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "PROJECT="+project, "WORK="+dir, "PLATFORM="+runtime.GOOS+"_"+runtime.GOARCH)
	out, err := cmd.CombinedOutput()
	if err != nil || strings.Count(string(out), "✓ file") != 2 || strings.Count(string(out), "exit 1\n") != 2 {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, archive := range []string{"linux_%s.tar.gz", "darwin_%s.tar.gz", "windows_%s.zip"} {
		for _, arch := range []string{"amd64", "arm64"} {
			name := "verify_*_" + strings.Replace(archive, "%s", arch, 1)
			if found, _ := filepath.Glob(filepath.Join(dir, "clone", "dist", name)); len(found) != 1 {
				t.Errorf("no archive %s", name)
			}
		}
	}
}
