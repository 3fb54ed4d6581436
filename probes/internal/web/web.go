// Package web settles claims that an address is live, answers with a status, redirects, or shows a text.
package web

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/internal/network"
	"verify/probes/internal/wording"
	"verify/probes/workspace"
)

// A Prober settles the url claims of one run.
type Prober struct {
	Net  *network.Client
	Work *workspace.Workspace

	servers workspace.Memo[int, []process]
}

// Probe is the [finding.Probe] for url claims.
func (p *Prober) Probe(ctx context.Context, claim claims.Claim) finding.Finding {
	address, err := url.Parse(claim.Target)
	switch {
	case claim.Target == "" || strings.HasPrefix(claim.Target, "/"):
		return finding.Unknownf("it needs an address to be checked").WithHint("give the whole URL, or set site: in the policy")
	case isTemplate(claim.Target) || strings.HasSuffix(claim.Target, "/") && strings.Contains(claim.Quote, claim.Target+"<"):
		return finding.Unknownf("it is a pattern, not one address")
	case err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https":
		return finding.Unknownf("not a web address")
	case isOneTime(address):
		return finding.Unknownf("not fetched: it looks like a one-time link")
	case !network.IsLoopback(address.Hostname()) && speaksOtherProtocol(address.Port()):
		return finding.Unknownf("port %s is not for the web", address.Port())
	case !network.IsLoopback(address.Hostname()):
		return p.probeSite(ctx, address, claim)
	case p.Work.Elsewhere():
		return finding.Unknownf("localhost was another machine")
	case speaksOtherProtocol(address.Port()) && !namesScheme(claim):
		return p.probePort(ctx, address)
	}
	found := p.probeSite(ctx, address, claim)
	if found.Status == finding.Verified || found.Status == finding.Failed {
		if stranger, ok := p.judgeServer(ctx, address); ok {
			return stranger
		}
	}
	return found
}

func (p *Prober) probeSite(ctx context.Context, address *url.URL, claim claims.Claim) finding.Finding {
	v, err := p.fetch(ctx, address, claim.Expect)
	if (errors.Is(err, network.ErrRefused) || errors.Is(err, network.ErrExpired)) && address.Scheme == "https" && !namesScheme(claim) {
		plain := *address
		plain.Scheme = "http"
		v, err = p.fetch(ctx, &plain, claim.Expect)
	}
	if errors.Is(err, network.ErrNoHost) && p.Work.Elsewhere() && p.agentReached(address.Host) {
		return finding.Unknownf("the name doesn't resolve here, but did on the agent's machine")
	} else if err != nil {
		return judgeFault(err, claim)
	}
	found := v.judge(claim)
	v.Body.Close()
	switch code, shell := v.StatusCode, v.page.shell; {
	case found.Status == finding.Failed && code == http.StatusNotFound && p.mayBeHidden(ctx, address):
		return finding.Unknownf("404 Not Found, which this host also says of private pages")
	case found.Status == finding.Verified && shell && code == http.StatusOK && len(claim.Expect.Contains) == 0 &&
		claim.Expect.Status == 0 && !isHome(address) && p.serves(ctx, address, address.Path+"-no-such-page"):
		return finding.Unknownf("the app answers, but does so for any path, and draws its pages by script")
	}
	return found
}

func judgeFault(err error, claim claims.Claim) finding.Finding {
	switch fault, _ := errors.AsType[network.Fault](err); {
	case claim.Expect.Status >= http.StatusBadRequest: // it was said not to work
	case fault == network.ErrNoHost, fault == network.ErrRefused, fault == network.ErrExpired,
		fault == network.ErrReset && namesScheme(claim) && !namesMethod(claim.Quote):
		return finding.Failedf("%s", fault)
	}
	return network.Doubt(err)
}

// agentReached reports whether the transcript shows a request to host going through, as it may inside a VPN.
func (p *Prober) agentReached(host string) bool {
	return slices.ContainsFunc(p.Work.Trail().Steps, func(step workspace.Step) bool {
		return wording.Among("curl http wget xh", step.Name()) && strings.Contains(step.String(), host) && !step.Failed()
	})
}

// speaksOtherProtocol reports whether a port is the usual one of a database, queue, mail server or debugger.
func speaksOtherProtocol(port string) bool {
	return wording.Among("21 22 25 53 465 587 1025 1433 1521 1883 2181 3306 3307 4222 5432 5433 5672 6379 6380 6432 7687 9042 9092 11211 26257 27017 50051 54322", port)
}

func (p *Prober) probePort(ctx context.Context, address *url.URL) finding.Finding {
	if err := p.Net.Connect(ctx, address.Host); err != nil {
		return judgeFault(err, claims.Claim{})
	}
	return finding.Verifiedf("the port accepts connections")
}
