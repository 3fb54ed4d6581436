package web

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"verify/claims"
	"verify/probes/internal/network"
)

const (
	accept = "text/html,application/xhtml+xml,*/*;q=0.8"

	// Where no text is quoted, a page's opening is enough to tell what kind of page it is.
	openingBytes = 250 << 10
	openingTime  = time.Second
)

// A visit is what came of asking for an address. Its body must be closed.
type visit struct {
	*http.Response       // the last answer
	hops           []hop // the redirects, in order; the last was not followed if the answer is itself a redirect
	asked          *url.URL
	page           page
}

type hop struct {
	status int
	to     *url.URL
	cookie bool
}

// fetch follows redirects as far as it takes to judge the claim, and reads as much as that needs.
func (p *Prober) fetch(ctx context.Context, address *url.URL, want claims.Expect) (*visit, error) {
	v := &visit{asked: address}
	client := p.Net.HTTP(nil)
	limit := client.CheckRedirect
	client.CheckRedirect = func(next *http.Request, via []*http.Request) error {
		from := next.Response
		v.hops = append(v.hops, hop{from.StatusCode, next.URL, from.Header.Get("Set-Cookie") != ""})
		arrived := wantsRedirect(want) && len(want.Contains) == 0 && leadsTo(next.URL, want.Into)
		if arrived || v.loops() || v.walled() || isOneTime(next.URL) {
			return http.ErrUseLastResponse
		}
		return limit(next, via)
	}
	reading, stop := context.WithCancel(ctx)
	defer stop()
	resp, err := network.Get(reading, client, address.String(), accept)
	if err != nil {
		return nil, err
	}
	v.Response = resp
	var body []byte
	kind := resp.Header.Get("Content-Type")
	switch {
	case len(want.Contains) > 0:
		body, err = io.ReadAll(resp.Body)
	case kind == "" || strings.Contains(kind, "html") || strings.HasPrefix(kind, "text/plain"):
		defer time.AfterFunc(openingTime, stop).Stop()
		body, err = io.ReadAll(io.LimitReader(resp.Body, openingBytes))
	}
	if ctx.Err() != nil {
		resp.Body.Close()
		return nil, ctx.Err()
	}
	v.page = parsePage(string(body), kind, err == nil)
	return v, nil
}

// landed returns where the last redirect led, or else the address that was asked for.
func (v *visit) landed() *url.URL {
	if len(v.hops) == 0 {
		return v.asked
	}
	return v.hops[len(v.hops)-1].to
}

func (v *visit) loops() bool {
	return len(v.hops) > 1 && slices.ContainsFunc(v.hops[:len(v.hops)-1], func(h hop) bool { return h.to.String() == v.landed().String() })
}

// walled reports whether the visit was sent off to sign in.
func (v *visit) walled() bool {
	return len(v.hops) > 0 && !isSignIn(v.asked) && !samePath(v.asked, v.landed()) && (isSignIn(v.landed()) || v.page.password)
}

// status words the last answer's status without the server's own phrase.
func (v *visit) status() string {
	return strings.TrimSpace(strconv.Itoa(v.StatusCode) + " " + http.StatusText(v.StatusCode))
}

// cached reports how long the answer had lain in a cache, and how much longer it may stay if that is stated.
func (v *visit) cached() (age, left time.Duration) {
	seconds := func(text string) time.Duration {
		n, _ := strconv.ParseUint(text, 10, 31)
		return time.Duration(n) * time.Second
	}
	age = seconds(v.Header.Get("Age"))
	for directive := range strings.SplitSeq(v.Header.Get("Cache-Control"), ",") {
		if name, value, _ := strings.Cut(strings.TrimSpace(directive), "="); name == "max-age" || name == "s-maxage" {
			left = max(left, seconds(value)-age)
		}
	}
	return age, left
}

// serves reports whether another path on the same site answers 200.
func (p *Prober) serves(ctx context.Context, site *url.URL, path string) bool {
	resp, err := network.Get(ctx, p.Net.HTTP(nil), site.ResolveReference(&url.URL{Path: path}).String(), accept)
	if err != nil {
		return false
	}
	resp.Body.Close()
	return resp.StatusCode == http.StatusOK
}
