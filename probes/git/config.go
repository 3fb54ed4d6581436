package git

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
)

// A setting is one line of configuration: section.name.key=value, where the name may be empty.
type setting struct{ section, name, key, value string }

// config returns the settings in force, lowest precedence first. They are read once.
func (r *Repo) config(ctx context.Context) ([]setting, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.settings != nil {
		return r.settings, nil
	}
	items, err := r.List(ctx, "config", "-z", "--list")
	if err != nil {
		return nil, err
	}
	for _, item := range items {
		var s setting
		s.key, s.value, _ = strings.Cut(item, "\n")
		s.section, s.key, _ = strings.Cut(s.key, ".")
		if dot := strings.LastIndexByte(s.key, '.'); dot >= 0 {
			s.name, s.key = s.key[:dot], s.key[dot+1:]
		}
		r.settings = append(r.settings, s)
	}
	return r.settings, nil
}

// quiet returns the settings that keep git from running a configured program or writing in passing.
func quiet() []string {
	return []string{
		"core.fsmonitor=", // git before 2.35.2 takes "false" for a program's name
		"core.hooksPath=" + os.DevNull, "core.quotePath=false", "color.ui=false",
		"diff.autoRefreshIndex=false", "gc.auto=0", "maintenance.auto=false", "submodule.recurse=false", "rerere.enabled=false",
		"commit.gpgSign=false", "tag.gpgSign=false", "log.showSignature=false", "merge.verifySignatures=false",
		"format.pretty=medium", // a format can ask for a signature to be checked
	}
}

// disarm adds to [quiet] the settings for the programs that have names of the checkout's choosing.
func (r *Repo) disarm(ctx context.Context, subcommand string) ([]string, error) {
	overrides := quiet()
	switch subcommand {
	case "config", "remote", "rev-parse", "rev-list", "merge-base", "for-each-ref", "ls-tree", "cat-file", "diff-tree", "log":
		return overrides, nil // as they are used here, these read no file of the work tree and write nothing
	}
	settings, err := r.config(ctx)
	if err != nil {
		return nil, err
	}
	for _, s := range settings {
		for _, override := range neutral(s) {
			// -c splits at the first "=", so it can't reach such a name.
			if strings.Contains(s.name, "=") {
				return nil, fmt.Errorf("git's %s %q can't be switched off", s.section, s.name)
			}
			if override = s.section + "." + s.name + "." + override; !slices.Contains(overrides, override) {
				overrides = append(overrides, override)
			}
		}
	}
	return overrides, nil
}

// neutral returns the keys and values that stand in for a named program. The user's own filters go too, since
// Git LFS, for one, takes further commands from the checkout.
func neutral(s setting) []string {
	switch {
	case s.section == "filter":
		return []string{"clean=", "smudge=", "process=", "required=false"}
	case s.section == "merge" && s.key == "driver":
		return []string{"driver=git merge-file %A %O %B"}
	case s.section == "branch" && s.key == "mergeoptions":
		return []string{"mergeoptions="}
	case s.section == "hook" && s.name != "":
		return []string{"enabled=false"}
	}
	return nil
}

// safeFlags switch off what no setting can: diff drivers, and looking inside submodules, which have their own filters.
func safeFlags(subcommand string) []string {
	switch subcommand {
	case "diff", "diff-index", "diff-files", "diff-tree", "show", "log":
		return []string{"--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty", "--submodule=short"}
	case "status":
		return []string{"--ignore-submodules=dirty"}
	}
	return nil
}
