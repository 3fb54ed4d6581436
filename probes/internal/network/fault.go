package network

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"

	"verify/probes/finding"
)

// A Fault is why a request got no answer, in words that hold nothing that a server sent.
type Fault string

func (f Fault) Error() string { return string(f) }

// These faults are the server's: this machine's network was ruled out.
const (
	ErrNoHost  Fault = "no such host"
	ErrRefused Fault = "connection refused"
	ErrReset   Fault = "the server drops the connection"
)

// These faults prove nothing about the server.
const (
	ErrOffline   Fault = "no network"
	ErrRedirects Fault = "too many redirects"
	ErrTooLarge  Fault = "the answer is too large to read"

	errAddress     Fault = "not a web address"
	errCertificate Fault = "the server's certificate is not trusted here"
	errForbidden   Fault = "not fetched: a link-local or cloud metadata address"
	errInward      Fault = "not followed: a redirect from a public address to a private one"
	errMethod      Fault = "only GET and HEAD are sent"
	errPrivateName Fault = "the name doesn't resolve here, but may inside a private network"
	errProxy       Fault = "the proxy didn't get through"
	errResolver    Fault = "the name couldn't be looked up"
	errUnreachable Fault = "the server can't be reached from here"
)

// witness is a host that always exists. No sandbox has cause to let it through, as many do GitHub and the registries,
// so it stands for the internet at large.
const witness = "example.com"

// Doubt returns the unknown finding for a request that ended in err.
func Doubt(err error) finding.Finding {
	var fault Fault
	switch {
	case errors.Is(err, ErrOffline):
		return finding.NoNetwork()
	case errors.As(err, &fault):
		return finding.Unknownf("%s", fault)
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return finding.Unknownf("no answer in time").WithHint("allow longer with --timeout")
	}
	return finding.Unknownf("the answer couldn't be understood")
}

// Check returns nil if the internet's names resolve here, or a proxy answers for them. Otherwise it returns [ErrOffline].
func (c *Client) Check(ctx context.Context) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodHead, "https://"+witness, nil)
	if err != nil || c.Offline {
		return ErrOffline
	}
	c.once.Do(c.start)
	if !c.proxied(req) {
		_, err = c.resolve(ctx, witness)
	} else if resp, fault := c.transport.RoundTrip(req); fault == nil {
		resp.Body.Close()
	} else {
		err = fault
	}
	if err != nil {
		return ErrOffline
	}
	return nil
}

// explain decides whose fault err is.
func (c *Client) explain(req *http.Request, err error) error {
	ctx, host := req.Context(), req.URL.Hostname()
	var dns *net.DNSError
	switch {
	case errors.Is(err, errForbidden), errors.Is(err, errInward), errors.Is(err, errAddress):
		return err
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return errCertificate
	case ctx.Err() != nil:
		return ctx.Err()
	case c.proxied(req) && (errors.Is(err, errUnreachable) || errors.As(err, &dns)): // it is the proxy that can't be found
		return ErrOffline
	case c.proxied(req):
		return errProxy
	case errors.As(err, &dns):
		return c.explainLookup(ctx, host, dns)
	case IsLoopback(host) && errors.Is(err, errnoRefused):
		return ErrRefused
	case IsLoopback(host), !errors.Is(err, errUnreachable) && !errors.Is(err, ErrReset):
		return err
	case IsPrivate(host):
		return errUnreachable
	case c.Connect(ctx, witness+":443") != nil:
		return ErrOffline
	case errors.Is(err, errnoRefused) && req.URL.Port() == "": // firewalls commonly refuse other ports
		return ErrRefused
	}
	return err
}

// explainLookup never takes "not found" at its word: that is also what macOS and Windows say of every name when offline.
func (c *Client) explainLookup(ctx context.Context, host string, err *net.DNSError) error {
	switch {
	case c.Check(ctx) != nil:
		return ErrOffline
	case !err.IsNotFound:
		return errResolver
	case IsPrivate(host):
		return errPrivateName
	}
	return ErrNoHost
}

func dropped(err error) bool {
	return errors.Is(err, errnoReset) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}
