package network_test

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"verify/probes/internal/network"
	"verify/probes/internal/network/networktest"
)

// fetch returns the body at address, or else the reason why there is none.
func fetch(t *testing.T, client *http.Client, address string) string {
	t.Helper()
	resp, err := network.Get(t.Context(), client, address, "*/*")
	if err != nil {
		return network.Doubt(err).Reason
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		return network.Doubt(err).Reason
	}
	return string(body)
}

func redirector(w http.ResponseWriter, r *http.Request) {
	if to := r.FormValue("to"); to != "" {
		http.Redirect(w, r, to, http.StatusFound)
		return
	}
	_, _ = io.WriteString(w, "ok "+r.Header.Get("Authorization"))
}

// resolving makes one name resolve to addrs.
func resolving(c *network.Client, name string, addrs ...string) {
	lookup := c.Lookup
	c.Lookup = func(ctx context.Context, kind, host string) (found []netip.Addr, err error) {
		if host != name {
			return lookup(ctx, kind, host)
		}
		for _, addr := range addrs {
			found = append(found, netip.MustParseAddr(addr))
		}
		return found, nil
	}
}

// The test client's dialer sends nothing to these addresses: it fails the test if it is asked to.
func TestGuards(t *testing.T) {
	const forbidden, inward = "link-local or cloud metadata", "to a private one"
	for address, want := range map[string]string{
		"http://169.254.169.254/":                        forbidden,
		"http://[::ffff:169.254.169.254]/":               forbidden,
		"http://[64:ff9b::a9fe:a9fe]/":                   forbidden,
		"http://[fe80::1%25eth0]/":                       forbidden,
		"http://[fd00:ec2::254]/":                        forbidden,
		"http://100.100.100.200/":                        forbidden,
		"http://Metadata.Google.Internal./":              forbidden,
		"http://disguised.dev/":                          forbidden,
		"http://2852039166/":                             "not a web address",
		"http://0xa9.0xfe.0xa9.0xfe/":                    "not a web address",
		"https://shop.dev/?to=file:///etc/passwd":        "not a web address",
		"https://shop.dev/?to=http://169.254.169.254/":   forbidden,
		"https://shop.dev/?to=http://10.0.0.1/":          inward,
		"https://shop.dev/?to=http://100.64.0.1/":        inward,
		"https://shop.dev/?to=http://printer.lan/":       inward,
		"https://shop.dev/?to=http://office.dev/":        inward,
		"https://shop.dev/?to=https://www.elsewhere.dev": "ok",
	} {
		c := networktest.New(t, http.HandlerFunc(redirector))
		resolving(c, "disguised.dev", "203.0.113.7", "169.254.169.254")
		resolving(c, "office.dev", "192.168.1.1")
		if got := fetch(t, c.HTTP(nil), address); !strings.Contains(got, want) {
			t.Errorf("%s: %q, want %q", address, got, want)
		}
	}
}

func TestAnOpenConnectionIsNoWayIn(t *testing.T) {
	local := httptest.NewServer(http.HandlerFunc(redirector))
	defer local.Close()
	client := networktest.New(t, http.HandlerFunc(redirector)).HTTP(nil)
	if got := fetch(t, client, local.URL+"?to="+local.URL); got != "ok " {
		t.Errorf("from loopback to loopback: %q", got)
	}
	if got := fetch(t, client, "https://shop.dev/?to="+local.URL); !strings.Contains(got, "private") {
		t.Errorf("from the internet to loopback: %q", got)
	}
}

func TestOnlyReads(t *testing.T) {
	client := networktest.New(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a request was sent") })).HTTP(nil)
	if resp, err := client.Post("https://shop.dev", "text/plain", nil); err == nil {
		resp.Body.Close()
		t.Error("no error")
	}
}

func TestCredentialIsChosenAtEachHop(t *testing.T) {
	client := networktest.New(t, http.HandlerFunc(redirector)).HTTP(func(to *url.URL) string {
		return map[string]string{"shop.dev": "secret"}[to.Host]
	})
	for to, want := range map[string]string{"/": "ok secret", "https://sub.shop.dev/": "ok "} {
		if got := fetch(t, client, "https://shop.dev/?to="+to); got != want {
			t.Errorf("%s: %q, want %q", to, got, want)
		}
	}
}

func TestOneRetry(t *testing.T) {
	for name, fail := range map[string]func(http.ResponseWriter){
		"5xx":   func(w http.ResponseWriter) { w.WriteHeader(http.StatusBadGateway) },
		"reset": func(http.ResponseWriter) { panic(http.ErrAbortHandler) },
	} {
		for _, failures := range []int32{1, 5} {
			var asked atomic.Int32
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if asked.Add(1) <= failures {
					fail(w)
				} else {
					redirector(w, r)
				}
			}))
			got := fetch(t, networktest.New(t, nil).HTTP(nil), server.URL)
			if server.Close(); (got == "ok ") != (failures == 1) || asked.Load() != 2 {
				t.Errorf("%s %d times: %q after %d requests", name, failures, got, asked.Load())
			}
		}
	}
}

func TestOfflineOrNoSuchHost(t *testing.T) {
	notFound, down := &net.DNSError{IsNotFound: true}, &net.DNSError{IsTemporary: true}
	for _, c := range []struct {
		host         string
		own, witness error
		want         string
	}{
		{"shop.dev", notFound, nil, "no such host"},
		{"shop.example", notFound, nil, "no such host"},
		{"shop.dev", notFound, notFound, "no network"},
		{"shop.dev", down, down, "no network"},
		{"shop.dev", down, nil, "couldn't be looked up"},
		{"buildbox", notFound, nil, "private network"},
		{"shop.home.arpa", notFound, nil, "private network"},
		{"wiki.acmenet", notFound, nil, "private network"},
		{"api-internal.shop.dev", notFound, nil, "private network"},
	} {
		client := networktest.New(t, nil)
		client.Lookup = func(_ context.Context, _, host string) ([]netip.Addr, error) {
			if host == c.host {
				return nil, c.own
			}
			return nil, c.witness
		}
		if got := fetch(t, client.HTTP(nil), "https://"+c.host); !strings.Contains(got, c.want) {
			t.Errorf("%+v: %q", c, got)
		}
	}
}

func TestRefusalIsTheServersOnlyIfOthersAccept(t *testing.T) {
	closed := httptest.NewServer(nil)
	closed.Close()
	for _, c := range []struct{ address, refused, want string }{
		{"https://shop.dev", "198.51.100.1", "connection refused"},
		{"https://shop.dev:8443", "198.51.100.1", "can't be reached"},
		{"https://shop.dev", "", "no network"},
		{"http://10.0.0.1", "10.0.0.1", "can't be reached"},
		{"http://app.localhost:3000", "", "connection refused"},
	} {
		client := networktest.New(t, nil)
		resolving(client, "shop.dev", "198.51.100.1")
		dial := client.Dial
		client.Dial = func(ctx context.Context, kind, address string) (net.Conn, error) {
			if strings.HasPrefix(address, c.refused) {
				address = closed.Listener.Addr().String()
			}
			return dial(ctx, kind, address)
		}
		if got := fetch(t, client.HTTP(nil), c.address); !strings.Contains(got, c.want) {
			t.Errorf("%+v: %q", c, got)
		}
	}
}

func TestASilentAddressIsOvertaken(t *testing.T) {
	client := networktest.New(t, http.HandlerFunc(redirector))
	resolving(client, "shop.dev", "2001:db8::1", "203.0.113.7")
	dial := client.Dial
	client.Dial = func(ctx context.Context, kind, address string) (net.Conn, error) {
		if address[0] == '[' {
			<-ctx.Done()
			return nil, ctx.Err()
		}
		return dial(ctx, kind, address)
	}
	if got := fetch(t, client.HTTP(nil), "https://shop.dev"); got != "ok " {
		t.Error(got)
	}
}

func TestAProxysErrorsProveNothing(t *testing.T) {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Host != "absent.but-proxied.dev" {
			w.WriteHeader(http.StatusBadGateway)
		}
	}))
	defer proxy.Close()
	const stuck = "the proxy didn't get through"
	for _, c := range []struct{ address, direct, want string }{
		{"http://shop.dev", "example.com", stuck},
		{"https://shop.dev", "example.com", stuck},
		{"http://shop.dev", "", "no network"},
		{"https://shop.dev", "", "no network"},
		{"http://absent.but-proxied.dev", "", ""},
		{"http://169.254.169.254", "", "not fetched: a link-local or cloud metadata address"},
	} {
		client := networktest.New(t, nil)
		client.Proxy = func(r *http.Request) (*url.URL, error) {
			if r.URL.Host == c.direct {
				return nil, nil
			}
			return url.Parse(proxy.URL)
		}
		if got := fetch(t, client.HTTP(nil), c.address); got != c.want {
			t.Errorf("%+v: %q", c, got)
		}
	}
}

func TestRequestsShareOneHandshake(t *testing.T) {
	client := networktest.New(t, http.HandlerFunc(redirector))
	var dials atomic.Int32
	dial := client.Dial
	client.Dial = func(ctx context.Context, kind, address string) (net.Conn, error) {
		dials.Add(1)
		return dial(ctx, kind, address)
	}
	var group sync.WaitGroup
	for range 20 {
		group.Go(func() { fetch(t, client.HTTP(nil), "https://shop.dev") })
	}
	if group.Wait(); dials.Load() != 1 {
		t.Errorf("%d connections", dials.Load())
	}
}

func TestEndlessBodiesAreCut(t *testing.T) {
	client := networktest.New(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		for block, err := make([]byte, 64<<10), error(nil); err == nil; {
			_, err = w.Write(block)
		}
	})).HTTP(nil)
	var group sync.WaitGroup
	for range 4 { // more than may be large at once
		group.Go(func() {
			if got := fetch(t, client, "http://shop.dev"); got != string(network.ErrTooLarge) {
				t.Errorf("%.50q", got)
			}
		})
	}
	group.Wait()
}

func TestCertificates(t *testing.T) {
	const month = 30 * 24 * time.Hour
	for _, c := range []struct {
		name    string
		left    time.Duration
		trusted bool
		want    string
	}{
		{"shop.dev", month, true, "ok "},
		{"shop.dev", -month, true, "has expired"},
		{"shop.dev", -time.Hour, true, "not trusted"},
		{"shop.dev", -month, false, "not trusted"},
		{"portal.dev", month, true, "another name"},
		{"portal.dev", -month, true, "another name"},
	} {
		public, key, _ := ed25519.GenerateKey(nil)
		template := &x509.Certificate{DNSNames: []string{c.name}, NotBefore: time.Now().Add(-3 * month), NotAfter: time.Now().Add(c.left)}
		der, err := x509.CreateCertificate(rand.Reader, template, template, public, key)
		if err != nil {
			t.Fatal(err)
		}
		server := httptest.NewUnstartedServer(http.HandlerFunc(redirector))
		server.TLS = &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: key}}}
		server.Config.ErrorLog = log.New(io.Discard, "", 0)
		server.StartTLS()
		client := networktest.New(t, nil)
		if client.TLS.ServerName = ""; c.trusted {
			client.TLS.RootCAs.AddCert(server.Certificate())
		}
		client.Dial = func(ctx context.Context, kind, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, kind, server.Listener.Addr().String())
		}
		if got := fetch(t, client.HTTP(nil), "https://shop.dev"); !strings.Contains(got, c.want) {
			t.Errorf("%+v: %q", c, got)
		}
		server.Close()
	}
}
