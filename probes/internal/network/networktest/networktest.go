// Package networktest gives tests an internet of their own, on loopback.
package networktest

import (
	"context"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"verify/probes/internal/network"
)

// public is the address of every name. It is reserved for documentation, and never dialled.
const public = "203.0.113.7"

// New returns a client for which handler serves every host, over HTTP and HTTPS, except that
// names which begin with "absent." don't resolve. Loopback addresses are really dialled, and no others are.
func New(t testing.TB, handler http.Handler) *network.Client {
	plain, secure := httptest.NewServer(handler), httptest.NewUnstartedServer(handler)
	secure.EnableHTTP2, secure.Config.ErrorLog = true, log.New(io.Discard, "", 0)
	secure.StartTLS()
	for _, server := range []*httptest.Server{plain, secure} {
		t.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	}
	trust := secure.Client().Transport.(*http.Transport).TLSClientConfig.Clone()
	trust.ServerName = "example.com" // the one name in httptest's certificate
	return &network.Client{
		TLS:   trust,
		Proxy: func(*http.Request) (*url.URL, error) { return nil, nil },
		Lookup: func(_ context.Context, _, host string) ([]netip.Addr, error) {
			if strings.HasPrefix(host, "absent.") {
				return nil, &net.DNSError{Name: host, IsNotFound: true}
			}
			return []netip.Addr{netip.MustParseAddr(public)}, nil
		},
		Dial: func(ctx context.Context, kind, address string) (net.Conn, error) {
			switch {
			case address == public+":80":
				address = plain.Listener.Addr().String()
			case address == public+":443":
				address = secure.Listener.Addr().String()
			case !netip.MustParseAddrPort(address).Addr().IsLoopback():
				t.Errorf("dialled %s", address)
				return nil, net.ErrClosed
			}
			return new(net.Dialer).DialContext(ctx, kind, address)
		},
	}
}
