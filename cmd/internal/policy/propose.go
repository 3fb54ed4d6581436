package policy

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"verify/cmd/internal/tree"
	"verify/probes/git"
)

// Propose returns the pin that would trust the work tree as it is: its policy, its protected files, and its contracts.
// Those are the named ones, the ones in the old pin, and any YAML file with a done_condition.
// A mistake in the policy or in a named contract is an error; a contract that was merely found is left out with a warning.
func Propose(ctx context.Context, repo *git.Repo, old *Pin, named []string) (pin *Pin, warnings []error, err error) {
	pin = &Pin{Files: map[string]string{}}
	rules := defaults()
	if text, err := readWorkFile(repo.Root, FileName); err == nil {
		if rules, err = parse(FileName, text); err != nil {
			return nil, nil, err
		}
		pin.Files[FileName] = text
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	files, err := tree.Work(ctx, repo)
	if err != nil {
		return nil, nil, err
	}
	pin.Protected = files.Matching(rules.Protect.Match)

	yamls := files.Matching(func(name string) bool { return path.Ext(name) == ".yaml" || path.Ext(name) == ".yml" })
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(named, sortedKeys(old.Files), sortedKeys(yamls))))) {
		text, err := readWorkFile(repo.Root, name)
		required := slices.Contains(named, name)
		if name == FileName || !required && !strings.Contains("\n"+text, "\ndone_condition:") && (err != nil || old.Files[name] == "") {
			continue
		}
		if err == nil {
			_, err = rules.parseContract(name, text)
		}
		switch {
		case err == nil:
			pin.Files[name] = text
		case required:
			return nil, nil, err
		default:
			warnings = append(warnings, err)
		}
	}
	return pin, warnings, nil
}
