package doctor

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"

	"verify/cmd/internal/install"
	"verify/cmd/internal/textfile"
	"verify/probes/finding"
	"verify/transcript"
)

// trust says whether the client will run the hook in a file, going by its own settings.
func (e exam) trust(ctx context.Context, c install.Client, file string) finding.Finding {
	if off := e.switchedOff(c); off != "" {
		return finding.Failedf("hooks are switched off in %s", off)
	}
	step := c.TrustStep(file == c.UserFile(e.home))
	if step == "" {
		return finding.Verifiedf("a user's hook needs no trust")
	}
	found := finding.Unknownf("whether the folder is trusted can't be told")
	switch c.Name {
	case transcript.Codex:
		found = codexTrust(ctx, e.root, file)
	case transcript.Claude:
		found = folderTrust(e.claudeTrusts(), finding.Unknownf("the folder is not trusted yet, so only headless sessions run the hook"))
	case transcript.Gemini:
		found = folderTrust(e.geminiTrusts(c), finding.Unknownf("the folder is not among Gemini's trusted ones"))
	case transcript.Copilot:
		found = folderTrust(e.copilotTrusts(c), finding.Unknownf("the folder is not among Copilot's trusted ones"))
	}
	if found.Status != finding.Verified {
		found.Hint = step
	}
	return found
}

// folderTrust never fails, since a flag at the client's start can grant what its settings don't.
func folderTrust(trusted bool, otherwise finding.Finding) finding.Finding {
	if trusted {
		return finding.Verifiedf("the folder is trusted")
	}
	return otherwise
}

// switchedOff returns the settings file that disables the hook, if the most specific one to speak of it does.
func (e exam) switchedOff(c install.Client) string {
	project := c.ProjectFile(e.root)
	files, key, off := []string{project, c.UserFile(e.home)}, "disableAllHooks", true
	switch c.Name {
	case transcript.Claude:
		files = slices.Insert(files, 0, filepath.Join(filepath.Dir(project), "settings.local.json"))
	case transcript.Gemini:
		key, off = "hooksConfig.enabled", false
	}
	for _, file := range files {
		if value := settings(file).Get(key); value.IsBool() {
			if value.Bool() == off {
				return file
			}
			break
		}
	}
	return ""
}

func (e exam) claudeTrusts() bool {
	file := filepath.Join(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), e.home), ".claude.json")
	for dir, project := range settings(file).Get("projects").Map() {
		if project.Get("hasTrustDialogAccepted").Bool() && e.isWithin(dir) {
			return true
		}
	}
	return false
}

// geminiTrusts goes by the rule with the longest path.
func (e exam) geminiTrusts(c install.Client) bool {
	longest, trusted := 0, false
	for path, rule := range settings(filepath.Join(c.UserDir(e.home), "trustedFolders.json")).Map() {
		dir := path
		if rule.Str == "TRUST_PARENT" {
			dir = filepath.Dir(path)
		}
		if e.isWithin(dir) && len(path) > longest {
			longest, trusted = len(path), rule.Str != "DO_NOT_TRUST"
		}
	}
	return trusted || os.Getenv("GEMINI_CLI_TRUST_WORKSPACE") == "true"
}

func (e exam) copilotTrusts(c install.Client) bool {
	folders := settings(filepath.Join(c.UserDir(e.home), "config.json")).Get("trustedFolders").Array()
	return os.Getenv("COPILOT_ALLOW_ALL") == "true" || slices.ContainsFunc(folders, func(dir gjson.Result) bool { return e.isWithin(dir.Str) })
}

// isWithin reports whether the project is dir or lies below it.
func (e exam) isWithin(dir string) bool {
	rel, err := filepath.Rel(dir, e.root)
	return err == nil && filepath.IsLocal(rel)
}

// settings returns a client's JSON file, or nothing if it can't be read.
func settings(file string) gjson.Result {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return gjson.Result{}
	}
	text, _ := textfile.Read(file)
	text, _ = hujson.Standardize(append(text, '\n'))
	return gjson.ParseBytes(text)
}
