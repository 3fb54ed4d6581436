package github

import (
	"cmp"
	"context"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/cli/go-gh/v2/pkg/auth"
)

const (
	dotCom = "github.com"

	// keyringTimeout leaves time to ask anonymously when a locked keyring keeps gh waiting.
	keyringTimeout = 2 * time.Second
)

// DefaultHost returns the host that is meant where neither a link nor a remote names one.
func DefaultHost() string {
	if os.Getenv("GH_HOST") == "" && os.Getenv("GITHUB_SERVER_URL") != "" {
		return serverHost()
	}
	host, _ := auth.DefaultHost()
	return auth.NormalizeHostname(host)
}

// serverHost returns the host that GITHUB_API_URL and GITHUB_TOKEN belong to.
func serverHost() string { return cmp.Or(hostOf(os.Getenv("GITHUB_SERVER_URL")), dotCom) }

func hostOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return auth.NormalizeHostname(u.Host)
}

// known reports whether the user, rather than a message or the checkout, has named host as a GitHub.
func known(host string) bool {
	return host == dotCom || servedByEnv(host) ||
		slices.ContainsFunc(auth.KnownHosts(), func(h string) bool { return auth.NormalizeHostname(h) == host })
}

func servedByEnv(host string) bool {
	api := os.Getenv("GITHUB_API_URL")
	return api != "" && (host == serverHost() || host == hostOf(api))
}

// recognise returns the GitHub that a remote's or link's host stands for, or "" if it seems to be another forge.
func recognise(host string) string {
	host = auth.NormalizeHostname(host)
	switch alias := strings.TrimPrefix(host, dotCom); {
	case host == "" || known(host) || auth.IsTenancy(host):
		return host
	case strings.HasPrefix(host, "github") && !strings.Contains(alias, "."): // an SSH alias, such as github.com-work
		return dotCom
	case strings.Contains(host, "github") || strings.HasPrefix(host, "ghe."):
		return host
	}
	return ""
}

func apiAddress(host string) string {
	switch {
	case servedByEnv(host):
		return strings.TrimSuffix(os.Getenv("GITHUB_API_URL"), "/") + "/"
	case auth.IsEnterprise(host):
		return "https://" + host + "/api/v3/"
	}
	return "https://api." + host + "/"
}

// Token returns the user's token for host, looked for in gh's order, and the name of its source.
// Both are empty if there is none, as for every host that the user has not named.
func Token(ctx context.Context, host string) (token, source string) {
	if !known(host) {
		return "", ""
	}
	token, source = auth.TokenFromEnvOrConfig(host)
	switch {
	case source == "GITHUB_TOKEN" && serverHost() != dotCom && host != serverHost(): // another server's workflow token
	case token != "" && source == "oauth_token":
		return token, "gh's hosts file"
	case token != "":
		return token, source
	case servedByEnv(host):
		for _, name := range []string{"GH_TOKEN", "GITHUB_TOKEN"} {
			if token := os.Getenv(name); token != "" {
				return token, name
			}
		}
	}
	return fromKeyring(ctx, host)
}

// fromKeyring asks gh, as [auth.TokenForHost] would, but with a deadline.
func fromKeyring(ctx context.Context, host string) (token, source string) {
	ctx, cancel := context.WithTimeout(ctx, keyringTimeout)
	defer cancel()
	gh := exec.CommandContext(ctx, cmp.Or(os.Getenv("GH_PATH"), "gh"), "auth", "token", "--secure-storage", "--hostname", host)
	gh.WaitDelay = 100 * time.Millisecond
	out, err := gh.Output()
	if token = strings.TrimSpace(string(out)); err != nil || token == "" {
		return "", ""
	}
	return token, "gh's keyring"
}
