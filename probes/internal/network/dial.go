package network

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// headStart is how long one of a host's addresses is tried before the next joins it (RFC 8305).
const headStart = 250 * time.Millisecond

// Connect reports whether a port accepts connections. It sends nothing.
func (c *Client) Connect(ctx context.Context, hostPort string) error {
	if c.Offline {
		return ErrOffline
	}
	c.once.Do(c.start)
	conn, err := c.dial(ctx, "tcp", hostPort)
	if err == nil {
		return conn.Close()
	}
	if host, _, _ := net.SplitHostPort(hostPort); IsLoopback(host) && errors.Is(err, errnoRefused) {
		return ErrRefused
	}
	return err
}

// send makes one attempt. Requests wait for the first handshake with their host, as HTTP/2 lets them all share it.
func (c *Client) send(req *http.Request) (*http.Response, error) {
	ready := func() {}
	if req.URL.Scheme == "https" {
		mine := make(chan struct{})
		if first, follows := c.handshakes.LoadOrStore(req.URL.Host, mine); follows {
			select {
			case <-first.(chan struct{}):
			case <-req.Context().Done():
			}
		}
		ready = sync.OnceFunc(func() { close(mine) })
		defer ready()
	}
	var connected atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true); ready() }}
	resp, err := c.transport.RoundTrip(req.WithContext(httptrace.WithClientTrace(req.Context(), trace)))
	// A drop during the handshake is left out: that is how firewalls turn a name away.
	if connected.Load() && dropped(err) {
		return nil, ErrReset
	}
	return resp, err
}

// resolve gives the same addresses throughout a run, so that those which were vetted are those which are dialled.
func (c *Client) resolve(ctx context.Context, host string) ([]netip.Addr, error) {
	if addr, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{addr}, nil
	}
	if IsLoopback(host) {
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}, nil
	}
	return c.addresses.Get(strings.ToLower(host), func() ([]netip.Addr, error) { return c.Lookup(ctx, "ip", host) })
}

func (c *Client) dial(ctx context.Context, network, hostPort string) (net.Conn, error) {
	host, port, err := net.SplitHostPort(hostPort)
	if err != nil {
		return nil, err
	}
	addrs, err := c.resolve(ctx, host)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(addrs, forbidden) {
		return nil, errForbidden
	}
	return race(ctx, addrs, func(ctx context.Context, addr netip.Addr) (net.Conn, error) {
		return c.Dial(ctx, network, net.JoinHostPort(addr.Unmap().String(), port))
	})
}

// race returns the first connection to any of addrs, or all of their errors.
func race(ctx context.Context, addrs []netip.Addr, dial func(context.Context, netip.Addr) (net.Conn, error)) (net.Conn, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	won, lost := make(chan net.Conn), make(chan error, len(addrs))
	try := func(addr netip.Addr) {
		conn, err := dial(ctx, addr)
		if err != nil {
			lost <- err
			return
		}
		select {
		case won <- conn:
		case <-ctx.Done():
			conn.Close()
		}
	}
	errs := []error{errUnreachable}
	for next := 0; len(errs) <= len(addrs); next++ {
		if next < len(addrs) {
			go try(addrs[next])
		}
		select {
		case conn := <-won:
			return conn, nil
		case err := <-lost:
			errs = append(errs, err)
		case <-time.After(headStart):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return nil, errors.Join(errs...)
}
