package checks

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"verify/cmd/internal/policy"
	"verify/cmd/internal/process"
	"verify/cmd/internal/secret"
	"verify/cmd/internal/tree"
	"verify/probes/finding"
)

// A Folder holds the files that checks run on.
type Folder struct {
	Dir       string
	Environ   []string    // the caller's environment, of which a check gets a part
	Unchanged func() bool // reports whether the files are still as they were
	Lacks     string      // a part of the project that isn't there, if any
}

// Excuse makes a failure unknown if it may be due to what the folder lacks.
func (f Folder) Excuse(found finding.Finding) finding.Finding {
	if f.Lacks == "" {
		return found
	}
	return Doubt(found, "the checkout lacks "+f.Lacks)
}

// Doubt makes a failure unknown, for a reason why it proves nothing. It leaves any other finding as it is.
func Doubt(found finding.Finding, why string) finding.Finding {
	if found.Status == finding.Failed {
		found.Status, found.Reason = finding.Unknown, found.Reason+", but "+why
	}
	return found
}

// Run runs a check in the folder. Only the command's own failure fails it.
func (f Folder) Run(ctx context.Context, c policy.Check) finding.Finding {
	temp, err := os.MkdirTemp("", "verify-")
	if err != nil {
		return NotRun(err)
	}
	defer tree.RemoveAll(temp) //nolint:errcheck // a leftover changes no finding
	var output process.Tail
	began := time.Now()
	err = process.Command{
		Script: c.Run, Dir: f.Dir, Env: environment(f.Environ, c.Env, temp), Timeout: c.Timeout, Offline: c.Offline,
		Stdout: &output, Stderr: &output,
	}.Run(ctx)

	var found finding.Finding
	switch exit, exited := errors.AsType[process.ExitError](err); {
	case err == nil:
		found = finding.Verifiedf("passed in %s", time.Since(began).Round(10*time.Millisecond))
	case exit.NotStarted(), exited && strings.Contains(output.String()+"\n", "] Error 127\n"): // as make passes that on
		found = finding.Unknownf("a program could not be started (%v)", exit).WithHint("install it, or give the policy a setup command that does")
	case exit.Killed():
		found = finding.Unknownf("it was killed (%v)", exit)
	case exited:
		found = finding.Failedf("%v", exit)
	default:
		found = finding.Unknownf("%v", err)
	}
	if c.Offline {
		found.Reason += ", offline " + process.Isolation()
	}
	found.Evidence = finding.Evidence{Command: c.Run, Time: began, Output: tellingEnd(secret.Redact(output.String()), err != nil)}
	return found
}

// A SetupError is the finding of a setup command that didn't pass.
type SetupError finding.Finding

func (e SetupError) Error() string { return "setup: " + e.Reason }

// NotRun is the finding for a check that had nowhere to run.
func NotRun(err error) finding.Finding {
	found := finding.Unknownf("not run: %v", err)
	if setup, ok := errors.AsType[SetupError](err); ok {
		found.Evidence = setup.Evidence
	}
	return found
}

// evidenceSize bounds the output that a finding carries.
const evidenceSize = 8 << 10

// tellingEnd returns the last whole lines of output. Of a failure it leaves out the lines that report a pass,
// since runners go on listing those long after the one that matters.
func tellingEnd(output string, failed bool) string {
	lines := strings.Split(strings.ReplaceAll(output, "\r\n", "\n"), "\n")
	if kept := slices.DeleteFunc(slices.Clone(lines), reportsPass); failed && len(kept) > 0 {
		lines = kept
	}
	text := strings.Join(lines, "\n")
	if len(text) <= evidenceSize {
		return text
	}
	text = text[len(text)-evidenceSize:]
	return strings.ToValidUTF8(text[strings.IndexByte(text, '\n')+1:], "")
}

func reportsPass(line string) bool {
	line = strings.TrimSpace(line)
	starts := []string{"ok ", "ok\t", "?   \t", "PASS ", "--- PASS", "=== RUN", "✓", "✔"}
	return strings.HasSuffix(line, "... ok") || slices.ContainsFunc(starts, func(s string) bool { return strings.HasPrefix(line, s) })
}
