package network

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"net/http"
	"time"

	"verify/probes/finding"
)

// A Fault is why a request got no answer, in words that hold nothing that a server sent.
type Fault string

func (f Fault) Error() string { return string(f) }

// These faults are the server's: this machine's network was ruled out.
const (
	ErrExpired Fault = "the server's certificate has expired"
	ErrNoHost  Fault = "no such host"
	ErrRefused Fault = "connection refused"
	ErrReset   Fault = "the server drops the connection"
)

// These faults prove nothing about the server.
const (
	ErrOffline  Fault = "no network"
	ErrTooLarge Fault = "the answer is too large to read"

	errAddress     Fault = "not a web address"
	errCertificate Fault = "the server's certificate is not trusted here"
	errForbidden   Fault = "not fetched: a link-local or cloud metadata address"
	errInward      Fault = "not followed: a redirect from a public address to a private one"
	errMethod      Fault = "only GET and HEAD are sent"
	errOtherName   Fault = "the server's certificate is for another name, or not issued yet"
	errPrivateName Fault = "the name doesn't resolve here, but may inside a private network"
	errProxy       Fault = "the proxy didn't get through"
	errRedirects   Fault = "too many redirects"
	errResolver    Fault = "the name couldn't be looked up"
	errUnreachable Fault = "the server can't be reached from here"
)

// witness is a host that always exists. No sandbox has cause to let it through, as many do GitHub and the registries,
// so it stands for the internet at large.
const witness = "example.com"

// clockError is how far this machine's clock may be wrong.
const clockError = 24 * time.Hour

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
	if c.Offline {
		return ErrOffline
	}
	c.once.Do(c.start)
	if _, err := c.reached.Get(witness, func() (struct{}, error) { return struct{}{}, c.reach(ctx, witness) }); err != nil {
		return ErrOffline
	}
	return nil
}

func (c *Client) reach(ctx context.Context, host string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodHead, "https://"+host, nil)
	if err != nil {
		return err
	}
	if !c.proxied(req) {
		_, err = c.resolve(ctx, host)
		return err
	}
	resp, err := c.transport.RoundTrip(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

// explain decides whose fault err is.
func (c *Client) explain(req *http.Request, err error) error {
	ctx, host := req.Context(), req.URL.Hostname()
	var dns *net.DNSError
	var certificate *tls.CertificateVerificationError
	switch {
	case errors.Is(err, errForbidden), errors.Is(err, errInward), errors.Is(err, errAddress):
		return err
	case errors.As(err, &certificate):
		return c.explainCertificate(host, certificate)
	case ctx.Err() != nil:
		return ctx.Err()
	case c.proxied(req):
		return cmp.Or[error](c.Check(ctx), errProxy)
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

// explainCertificate blames the server only for a certificate that was good for its name, and has run out.
// One for another name may be a captive portal's or a filter's, and one from an unknown issuer may be trusted elsewhere.
func (c *Client) explainCertificate(host string, err *tls.CertificateVerificationError) error {
	leaf := err.UnverifiedCertificates[0]
	then := x509.VerifyOptions{DNSName: host, CurrentTime: leaf.NotAfter, Intermediates: x509.NewCertPool()}
	if c.TLS != nil {
		then.Roots = c.TLS.RootCAs
	}
	for _, issuer := range err.UnverifiedCertificates[1:] {
		then.Intermediates.AddCert(issuer)
	}
	switch _, distrust := leaf.Verify(then); {
	case distrust == nil && time.Since(leaf.NotAfter) > clockError:
		return ErrExpired
	case leaf.VerifyHostname(host) != nil:
		return errOtherName
	}
	return errCertificate
}

func dropped(err error) bool {
	return errors.Is(err, errnoReset) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}
