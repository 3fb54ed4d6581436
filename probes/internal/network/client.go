// Package network is the one way in which probes speak HTTP.
//
// The addresses come from an agent and the answers from strangers, so the client only reads, keeps away from
// addresses that hand out credentials, bounds what it takes in, and says whether a fault is the server's or this machine's.
package network

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"time"

	"verify/probes/workspace"
)

const (
	userAgent    = "verify (checks a coding agent's claims)"
	maxRedirects = 10
	retryPause   = 150 * time.Millisecond
)

// A Client serves one run, and remembers what names resolved to. Its zero value uses the system's network,
// and builds nothing before the first request.
type Client struct {
	Offline bool // answer everything with [ErrOffline]

	// These stand in for the system's resolver, dialer, proxy settings and root certificates.
	Lookup func(ctx context.Context, network, host string) ([]netip.Addr, error)
	Dial   func(ctx context.Context, network, address string) (net.Conn, error)
	Proxy  func(*http.Request) (*url.URL, error)
	TLS    *tls.Config

	once       sync.Once
	transport  *http.Transport
	loadRoots  func()
	large      chan struct{} // a slot for each large body that is open
	addresses  workspace.Memo[string, []netip.Addr]
	reached    workspace.Memo[string, struct{}]
	handshakes sync.Map // by host: a channel that is closed once the first request has its connection
}

// A Credential gives the Authorization header that belongs to an address, or "". It is asked anew at each redirect.
type Credential func(*url.URL) string

// HTTP returns a client that sends only GET and HEAD. credential may be nil.
// Its errors, and those of reading its bodies, suit [Doubt].
func (c *Client) HTTP(credential Credential) *http.Client {
	return &http.Client{
		Transport: signed{c, credential},
		CheckRedirect: func(_ *http.Request, via []*http.Request) error {
			if len(via) > maxRedirects {
				return errRedirects
			}
			return nil
		},
	}
}

// Get asks client for an uncached copy of what is at address.
func Get(ctx context.Context, client *http.Client, address, accept string) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, errAddress
	}
	req.Header = http.Header{"Accept": {accept}, "Cache-Control": {"no-cache"}, "Pragma": {"no-cache"}}
	return client.Do(req)
}

func (c *Client) start() {
	if c.Lookup == nil {
		c.Lookup = net.DefaultResolver.LookupNetIP
	}
	if c.Dial == nil {
		c.Dial = new(net.Dialer).DialContext
	}
	if c.Proxy == nil {
		c.Proxy = http.ProxyFromEnvironment
	}
	// The system's roots take as long to load as a handshake takes to need them, so the two go side by side.
	c.loadRoots = sync.OnceFunc(func() { go func() { _, _ = x509.SystemCertPool() }() })
	c.large = make(chan struct{}, maxLargeBodies)
	c.transport = &http.Transport{
		Proxy:                  c.Proxy,
		DialContext:            c.dial,
		TLSClientConfig:        c.TLS,
		ForceAttemptHTTP2:      true,
		IdleConnTimeout:        10 * time.Second,
		MaxResponseHeaderBytes: smallBody,
		HTTP2:                  &http.HTTP2Config{MaxReceiveBufferPerStream: smallBody},
	}
}

// signed is a transport that adds a credential to each request that it belongs to.
type signed struct {
	client     *Client
	credential Credential
}

func (s signed) RoundTrip(req *http.Request) (*http.Response, error) {
	c := s.client
	switch {
	case c.Offline:
		return nil, ErrOffline
	case req.Method != http.MethodGet && req.Method != http.MethodHead:
		return nil, errMethod
	case req.URL.Scheme != "https" && req.URL.Scheme != "http":
		return nil, errAddress
	}
	c.once.Do(c.start)
	if req.URL.Scheme == "https" {
		c.loadRoots()
	}
	if err := c.admit(req); err != nil {
		return nil, c.explain(req, err)
	}
	req = req.Clone(req.Context())
	req.Header.Set("User-Agent", userAgent)
	if s.credential != nil {
		if value := s.credential(req.URL); value != "" {
			req.Header.Set("Authorization", value)
		}
	}
	resp, err := c.confirmed(req)
	if err != nil {
		return nil, c.explain(req, err)
	}
	// Without a tunnel, the proxy's own errors look just like the site's.
	if req.URL.Scheme == "http" && resp.StatusCode >= http.StatusInternalServerError && c.proxied(req) {
		resp.Body.Close()
		return nil, c.explain(req, errProxy)
	}
	resp.Body = &body{ReadCloser: resp.Body, ctx: req.Context(), slots: c.large}
	return resp, nil
}

// confirmed sends req, and once more after a server error or a dropped connection, which often pass.
func (c *Client) confirmed(req *http.Request) (*http.Response, error) {
	resp, err := c.send(req)
	switch {
	case err == nil && resp.StatusCode >= http.StatusInternalServerError:
		resp.Body.Close()
	case !errors.Is(err, ErrReset):
		return resp, err
	}
	select {
	case <-time.After(retryPause):
		return c.send(req)
	case <-req.Context().Done():
		return nil, req.Context().Err()
	}
}

func (c *Client) proxied(req *http.Request) bool {
	proxy, err := c.Proxy(req)
	return proxy != nil || err != nil
}
