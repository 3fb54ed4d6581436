package files

import (
	"slices"
	"strings"

	"verify/probes/internal/wording"
	"verify/probes/workspace"
)

// discards reports whether a command may throw uncommitted changes away.
func discards(step workspace.Step) bool {
	return step.IsGit("restore", "stash", "clean") || step.IsGit("checkout") && !step.Has("-b", "-B", "-qb") ||
		step.IsGit("reset", "switch") && step.Has("--hard", "-f", "--force", "--discard-changes")
}

// mayRemove reports whether a command may take away files that its words don't name as paths.
func mayRemove(step workspace.Step) bool {
	return wording.Mentions(step.String(), "clean", "delete", "remove", "unlink", "rmtree", "rename", "xargs", "-exec rm") ||
		step.Name() == "rm" && strings.Contains(step.String(), "$")
}

// actsRemotely reports whether a command may handle files on another machine.
func actsRemotely(step workspace.Step) bool {
	switch step.Name() {
	case "ssh", "scp", "sftp", "rsync", "rclone", "kubectl", "adb", "aws", "gcloud", "gsutil", "az":
		return !step.Has("install")
	case "gh", "glab":
		return step.Has("api", "gist", "snippet")
	case "curl":
		return step.Has("-T", "--upload-file", "PUT", "DELETE")
	}
	return step.Remote
}

// keepsTimes reports whether a command may bring or change a named file and leave it with an old time.
func keepsTimes(step workspace.Step, name name) bool {
	switch step.Name() {
	case "tar":
		return len(step.Args) > 1 && strings.Contains(step.Args[1], "x") || step.Has("-x", "-xf", "-xzf")
	case "unzip", "rsync":
		return true
	case "chmod", "chown":
		return name.isIn(step.String()) || step.Has("-R") || strings.Contains(step.String(), "*")
	case "ln", "gunzip", "wget", "curl":
		return name.isIn(step.String())
	}
	code, _ := step.Inline()
	return name.isIn(code) && wording.Mentions(code, "rename", "move", "copy")
}

// matchedNothing reports whether an edit in place was one substitution, of whose new text a word is not in the file.
func matchedNothing(touch workspace.Touch) bool {
	rest, ok := strings.CutPrefix(touch.Program, "s")
	if !ok || rest == "" {
		return false
	}
	parts := strings.Split(strings.ReplaceAll(rest[1:], `\`+rest[:1], " "), rest[:1])
	if len(parts) != 3 || strings.Trim(parts[2], "giI") != "" {
		return false
	}
	content, err := read(touch.Path)
	return err == nil && slices.ContainsFunc(strings.Fields(parts[1]), func(word string) bool {
		return !strings.ContainsAny(word, `\&$@`+"`") && !strings.Contains(content, word)
	})
}

// ran reports whether a command that is not known to have failed passes a test.
func (p *prober) ran(test func(workspace.Step) bool) bool {
	return slices.ContainsFunc(p.ws.Trail().Steps, func(step workspace.Step) bool { return !step.Failed() && test(step) })
}
