package policy

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"verify/cmd/internal/state"
	"verify/cmd/internal/textfile"
	"verify/cmd/internal/tree"
	"verify/probes/git"
)

// A Pin is what a person trusted of one repository. It is kept outside the checkout, and worktrees share it.
type Pin struct {
	Files     map[string]string `json:"files"` // the text of the policy and of each contract, by path
	Protected tree.Files        `json:"protected"`
}

func pinName(repo *git.Repo) string { return digest([]byte(repo.Common)) + ".json" }

// ReadPin returns a repository's pin, which is empty if nothing has been trusted.
func ReadPin(repo *git.Repo) (*Pin, error) {
	pin := &Pin{}
	path, err := state.Path("pins", pinName(repo))
	if err != nil {
		return pin, nil //nolint:nilerr // with no home folder, nothing can have been pinned
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return pin, nil
	} else if err == nil {
		err = json.Unmarshal(data, pin)
	}
	if err != nil {
		return nil, fmt.Errorf("the pinned policy in %s can't be read; remove it and run `verify trust`: %w", path, err)
	}
	return pin, nil
}

// Save puts the pin in force.
func (pin *Pin) Save(repo *git.Repo) error {
	dir, err := state.Dir("pins")
	if err != nil {
		return err
	}
	data, err := json.Marshal(pin)
	if err != nil {
		return err
	}
	return textfile.Replace(filepath.Join(dir, pinName(repo)), data, 0o600)
}
