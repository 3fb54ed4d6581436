package network

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"

	"verify/probes/internal/wording"
)

// admit refuses a request for a forbidden address, and a redirect from the internet into a private network.
func (c *Client) admit(req *http.Request) error {
	addrs, err := c.destination(req)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(addrs, forbidden) {
		return errForbidden
	}
	if req.Response == nil {
		return nil
	}
	source := req.Response.Request
	sourceAddrs, err := c.destination(source)
	if err != nil {
		return err
	}
	byName := !IsPrivate(source.URL.Hostname()) && IsPrivate(req.URL.Hostname())
	byAddress := !allPrivate(sourceAddrs) && slices.ContainsFunc(addrs, private)
	if byName || byAddress {
		return errInward
	}
	return nil
}

// destination gives the addresses that req may reach. There are none for a name that a proxy will resolve.
func (c *Client) destination(req *http.Request) ([]netip.Addr, error) {
	name, err := idna.Lookup.ToASCII(req.URL.Hostname()) // as the transport will spell it
	if err != nil {
		name = req.URL.Hostname()
	}
	host := canonical(name)
	if _, err := netip.ParseAddr(host); err != nil {
		// Some resolvers and proxies read 2852039166 and 0xa9.0xfe.0xa9.0xfe as addresses.
		if top := topLevel(host); top == "" || top[0] >= '0' && top[0] <= '9' {
			return nil, errAddress
		}
		if slices.Contains([]string{"metadata", "metadata.google.internal", "metadata.goog", "instance-data", "instance-data.ec2.internal"}, host) {
			return nil, errForbidden
		}
		if c.proxied(req) {
			return nil, nil
		}
	}
	return c.resolve(req.Context(), name)
}

// forbidden reports whether addr is link-local, or is where a cloud hands out a machine's credentials.
func forbidden(addr netip.Addr) bool {
	switch addr = plain(addr); addr.String() {
	case "100.100.100.200", "168.63.129.16", "192.0.0.192", "fd00:ec2::254", "fd00:ec2::23", "fd20:ce::254", "fd00:c1::a9fe:a9fe":
		return true
	}
	return addr.IsLinkLocalUnicast() || addr.IsMulticast()
}

func private(addr netip.Addr) bool {
	addr = plain(addr)
	return !addr.IsGlobalUnicast() || addr.IsPrivate() || netip.MustParsePrefix("100.64.0.0/10").Contains(addr)
}

func allPrivate(addrs []netip.Addr) bool {
	return len(addrs) > 0 && !slices.ContainsFunc(addrs, func(addr netip.Addr) bool { return !private(addr) })
}

// plain strips a zone, and unwraps an IPv4 address that is written as IPv6, mapped or for NAT64.
func plain(addr netip.Addr) netip.Addr {
	addr = addr.WithZone("").Unmap()
	if netip.MustParsePrefix("64:ff9b::/96").Contains(addr) {
		return netip.AddrFrom4([4]byte(addr.AsSlice()[12:]))
	}
	return addr
}

// IsLoopback reports whether host, as written, means this machine.
func IsLoopback(host string) bool {
	if addr, err := netip.ParseAddr(host); err == nil {
		return addr.Unmap().IsLoopback() || addr.IsUnspecified()
	}
	return topLevel(canonical(host)) == "localhost"
}

// IsPrivate reports whether host, as written, may be known only inside a private network or VPN.
func IsPrivate(host string) bool {
	if addr, err := netip.ParseAddr(host); err == nil {
		return private(addr)
	}
	host = canonical(host)
	top := topLevel(host)
	_, delegated := publicsuffix.PublicSuffix("a." + top)
	if top == host || top == "arpa" || !delegated && top != "example" && top != "invalid" || strings.HasSuffix(host, ".ts.net") {
		return true
	}
	return wording.Says(host, "corp int internal intra intranet lan local priv private privatelink svc vpc vpn")
}

func canonical(host string) string { return strings.ToLower(strings.TrimSuffix(host, ".")) }

func topLevel(host string) string { return host[strings.LastIndexByte(host, '.')+1:] }
