//go:build unix

package github

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func fakeGH(t *testing.T, script string) {
	path := filepath.Join(t.TempDir(), "gh")
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GH_PATH", path)
}

func TestTokenFromKeyring(t *testing.T) {
	fakeGH(t, `echo "for $5"`)
	if token, source := Token(t.Context(), dotCom); token != "for github.com" || source != "gh's keyring" {
		t.Errorf("%q from %q", token, source)
	}
	if token, _ := Token(t.Context(), "github.evil.dev"); token != "" {
		t.Errorf("%q for a host that the user never named", token)
	}
}

func TestLockedKeyringIsGivenUp(t *testing.T) {
	fakeGH(t, "exec sleep 600")
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if token, _ := Token(ctx, dotCom); token != "" {
		t.Error(token)
	}
}

func TestWorkflowTokenStaysOnItsServer(t *testing.T) {
	t.Setenv("GITHUB_SERVER_URL", "https://code.acme.dev")
	t.Setenv("GITHUB_API_URL", "https://code.acme.dev/api/v3")
	t.Setenv("GITHUB_TOKEN", "ghs_a")
	for host, want := range map[string]string{DefaultHost(): "ghs_a", dotCom: ""} {
		if token, _ := Token(t.Context(), host); token != want {
			t.Errorf("%s: %q", host, token)
		}
	}
}
