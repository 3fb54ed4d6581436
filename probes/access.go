package probes

import (
	"context"

	"verify/probes/internal/github"
	"verify/probes/internal/network"
)

// GitHubLogin returns the default GitHub host, and where the token for it comes from, such as "GITHUB_TOKEN" or
// "gh's keyring". source is empty if requests would be anonymous. It asks nothing of the network.
func GitHubLogin(ctx context.Context) (host, source string) {
	host = github.DefaultHost()
	_, source = github.Token(ctx, host)
	return host, source
}

// Online reports whether the internet can be reached, by the test that tells a missing host from a missing network:
// example.com resolves, or answers through the proxy. Give ctx a deadline.
func Online(ctx context.Context) bool { return new(network.Client).Check(ctx) == nil }
