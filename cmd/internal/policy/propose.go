package policy

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"verify/cmd/internal/tree"
	"verify/probes/git"
)

// Propose returns the pin that would trust the work tree as it is: its policy, its protected files, and its contracts.
// Those are the named ones, the ones in the old pin, and any YAML file with a done_condition.
// A mistake in the policy or in a named contract is an error; a contract that was merely found is left out with a warning.
func Propose(ctx context.Context, repo *git.Repo, old *Pin, contracts []string) (pin *Pin, warnings []error, err error) {
	var named []string
	for _, path := range contracts {
		name, inside := inRepo(repo, path)
		if !inside {
			return nil, nil, fmt.Errorf("%s is outside the checkout, where it needs no trust", path)
		}
		named = append(named, name)
	}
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

	for _, name := range named {
		if err := pin.addContract(repo, &rules, name); err != nil {
			return nil, nil, err
		}
	}
	for _, name := range findContracts(repo, files, old) {
		if err := pin.addContract(repo, &rules, name); err != nil {
			warnings = append(warnings, err)
		}
	}
	return pin, warnings, nil
}

func findContracts(repo *git.Repo, files tree.Files, old *Pin) []string {
	yamls := files.Matching(func(name string) bool { return path.Ext(name) == ".yaml" || path.Ext(name) == ".yml" })
	return slices.DeleteFunc(union(yamls, old.Files), func(name string) bool {
		text, err := readWorkFile(repo.Root, name)
		isContract := old.Files[name] != "" || strings.Contains("\n"+text, "\ndone_condition:")
		return name == FileName || err != nil || !isContract
	})
}

func (pin *Pin) addContract(repo *git.Repo, rules *Rules, name string) error {
	text, err := readWorkFile(repo.Root, name)
	if err == nil {
		_, err = rules.parseContract(name, text)
	}
	if err == nil {
		pin.Files[name] = text
	}
	return err
}

// union returns the keys that either map has, in order.
func union(a, b map[string]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(append(sortedKeys(a), sortedKeys(b)...))))
}

// Diff shows what trusting the pin would change. It is empty if nothing would.
func (pin *Pin) Diff(ctx context.Context, repo *git.Repo, old *Pin) string {
	var out strings.Builder
	show := func(name, before, after string) {
		out.Write(diff.Diff("pinned/"+name, []byte(before), name, []byte(after)))
	}
	for _, name := range union(old.Files, pin.Files) {
		show(name, old.Files[name], pin.Files[name])
	}
	for _, name := range pin.Protected.Changed(old.Protected) {
		switch {
		case pin.Protected[name] == "":
			fmt.Fprintf(&out, "protected file removed: %s\n", name)
			continue
		case len(old.Files) == 0: // at first there may be hundreds, and none is an agent's change to what was trusted
			fmt.Fprintf(&out, "protected: %s\n", name)
			continue
		}
		fmt.Fprintf(&out, "protected file changed: %s\n", name)
		// A version that was pinned but never staged is not in git, so all of the new one is shown.
		before, _ := repo.Output(ctx, git.Call{Args: []string{"cat-file", "blob", old.Protected.Object(name)}})
		if after, err := readWorkFile(repo.Root, name); err == nil && !strings.Contains(after, "\x00") {
			text, _ := decode(name, before)
			show(name, text, after)
		}
	}
	return out.String()
}
