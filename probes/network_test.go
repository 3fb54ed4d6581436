package probes

import (
	"context"
	"errors"
	"flag"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"syscall"
	"testing"

	"pgregory.net/rapid"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/git/gittest"
	"verify/probes/internal/github"
	"verify/probes/internal/network"
	"verify/probes/internal/registry"
	"verify/probes/internal/web"
	"verify/probes/workspace"
)

// deadNetwork draws one of the ways in which a machine is cut off. It opens no socket.
func deadNetwork(t *rapid.T) *network.Client {
	lookupErr := rapid.SampledFrom([]error{
		nil, &net.DNSError{IsNotFound: true}, &net.DNSError{IsTemporary: true}, &net.DNSError{IsTimeout: true}, &net.DNSError{},
	}).Draw(t, "lookup")
	dialErr := rapid.SampledFrom([]error{
		syscall.ECONNREFUSED, syscall.ECONNRESET, syscall.ENETUNREACH, syscall.EPERM, context.DeadlineExceeded, errors.New("other"),
	}).Draw(t, "dial")
	proxy := rapid.SampledFrom([]*url.URL{nil, {Scheme: "http", Host: "proxy.dev:3128"}}).Draw(t, "proxy")
	return &network.Client{
		Offline: rapid.IntRange(0, 9).Draw(t, "switched off") == 9,
		Proxy:   func(*http.Request) (*url.URL, error) { return proxy, nil },
		Dial:    func(context.Context, string, string) (net.Conn, error) { return nil, dialErr },
		Lookup: func(context.Context, string, string) ([]netip.Addr, error) {
			return []netip.Addr{netip.MustParseAddr("203.0.113.7")}, lookupErr
		},
	}
}

func TestADeadNetworkSettlesNothing(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("package.json", `{"name":"cart"}`)
	repo.Commit("Start")
	repo.Git("remote", "add", "origin", "https://github.com/acme/shop")
	for name, value := range map[string]string{
		"GH_TOKEN": "ghp_a", "GH_CONFIG_DIR": t.TempDir(), "GH_PATH": repo.Path("no-gh"), "GOPROXY": "https://go.dev", "GOPRIVATE": "none", "GONOPROXY": "none",
		"NPM_CONFIG_REGISTRY": "https://npm.dev", "NPM_CONFIG_USERCONFIG": repo.Path("no-npmrc"),
	} {
		t.Setenv(name, value)
	}
	work := workspace.New(workspace.Options{Dir: repo.Dir})
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		dead := deadNetwork(t)
		hub := &github.Prober{Net: dead, Work: work}
		for _, kind := range []struct {
			probe   finding.Probe
			targets string
		}{
			{(&web.Prober{Net: dead, Work: work}).Probe, `https?://([a-z]{1,8}\.(com|dev|lan)|198\.51\.100\.1)(:8080)?(/[a-z]{0,5})?`},
			{(&registry.Prober{Net: dead, Work: work}).Probe, `(cart|@q/cart|acme\.dev/kit)@[0-2]\.[0-9]\.0`},
			{hub.Repo, `acme/[a-z]{1,5}`}, {hub.PR, `(acme/ui)?(#[1-9])?`}, {hub.Issue, `#[1-9]`}, {hub.Release, `v?[0-9]\.0`}, {hub.CI, `|main|#[1-9]`},
		} {
			claim := claims.Claim{Target: rapid.StringMatching(kind.targets).Draw(t, "target"), Expect: claims.Expect{
				State:    rapid.SampledFrom([]claims.State{"", claims.Changed, claims.Merged, claims.Draft, claims.Redirects}).Draw(t, "state"),
				Registry: rapid.SampledFrom([]claims.Registry{"", claims.NPM, claims.PyPI, claims.Crates, claims.Go}).Draw(t, "registry"),
			}}
			if got := kind.probe(t.Context(), claim); got.Status != finding.Unknown {
				t.Fatalf("%+v: %+v", claim, got)
			}
		}
	})
}
