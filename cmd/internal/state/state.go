// Package state locates what verify keeps between runs.
package state

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// Path returns a path in the user's state folder. It creates nothing.
func Path(elem ...string) (string, error) {
	base, err := base()
	if err != nil {
		return "", fmt.Errorf("no state folder: %w", err)
	}
	return filepath.Join(append([]string{base, "verify"}, elem...)...), nil
}

// Dir is [Path] for a folder, which it creates, private to the user.
func Dir(elem ...string) (string, error) {
	dir, err := Path(elem...)
	if err != nil {
		return "", err
	}
	return dir, os.MkdirAll(dir, 0o700)
}

func base() (string, error) {
	if dir := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	if runtime.GOOS == "windows" {
		return os.UserCacheDir() // %LocalAppData%
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "state"), err
}
