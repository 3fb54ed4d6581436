package github

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"

	gh "github.com/google/go-github/v60/github"

	"verify/probes/finding"
	"verify/probes/internal/network"
)

const (
	// maxAtOnce keeps well clear of the secondary rate limit, and of the lockout that follows many uses of a bad token.
	maxAtOnce = 4
	perPage   = 100
	maxPages  = 10

	errRateLimit network.Fault = "GitHub's rate limit is used up"
	errNotGitHub network.Fault = "the answer is not GitHub's"
	errTooMany   network.Fault = "GitHub lists too many to read"

	signIn = "sign in with `gh auth login`, or set GH_TOKEN"
)

// An api is one host's REST API. It is also its client's transport.
type api struct {
	*gh.Client
	next    http.RoundTripper
	token   string
	slots   chan struct{}
	refused atomic.Bool // the token is bad, and is no longer sent
	limited atomic.Bool
}

func (p *Prober) api(ctx context.Context, host string) (*api, error) {
	if p.Net.Offline {
		return nil, network.ErrOffline
	}
	return p.apis.Get(host, func() (*api, error) {
		base, err := url.Parse(apiAddress(host))
		if err != nil {
			return nil, err
		}
		a := &api{slots: make(chan struct{}, maxAtOnce)}
		a.token, _ = Token(ctx, host)
		// go-github's own way of adding a token would send it along a redirect to any host.
		client := p.Net.HTTP(func(to *url.URL) string {
			if !a.signedIn() || to.Scheme != base.Scheme || to.Host != base.Host {
				return ""
			}
			return "Bearer " + a.token
		})
		a.next, client.Transport = client.Transport, a
		a.Client = gh.NewClient(client)
		a.BaseURL = base
		return a, nil
	})
}

func (a *api) signedIn() bool { return a.token != "" && !a.refused.Load() }

// RoundTrip goes on without the token once it is refused, and stops asking once a rate limit is met.
func (a *api) RoundTrip(req *http.Request) (*http.Response, error) {
	select {
	case a.slots <- struct{}{}:
		defer func() { <-a.slots }()
	case <-req.Context().Done():
		return nil, req.Context().Err()
	}
	for !a.limited.Load() {
		signed := a.signedIn()
		resp, err := a.next.RoundTrip(req)
		switch {
		case err != nil:
			return nil, err
		case resp.StatusCode == http.StatusUnauthorized && signed:
			a.refused.Store(true)
		case resp.StatusCode == http.StatusTooManyRequests,
			resp.StatusCode == http.StatusForbidden && (resp.Header.Get("X-RateLimit-Remaining") == "0" || resp.Header.Get("Retry-After") != ""):
			a.limited.Store(true)
		default:
			return resp, nil
		}
		resp.Body.Close()
	}
	return nil, errRateLimit
}

// seesAll reports whether resp answered a user's token that reaches every repository which the user can see.
// A workflow's, an app's or a fine-grained token may be confined to a few.
func (a *api) seesAll(resp *gh.Response) bool {
	if !a.signedIn() || resp.Header.Get("X-GitHub-SSO") != "" {
		return false
	}
	if scopes := resp.Header.Values("X-OAuth-Scopes"); scopes != nil {
		return slices.Contains(strings.Split(strings.ReplaceAll(scopes[0], " ", ""), ","), "repo")
	}
	return strings.HasPrefix(a.token, "ghp_") || strings.HasPrefix(a.token, "gho_")
}

// statusOf returns the HTTP status behind err, or 0.
func statusOf(err error) int {
	if answer, ok := errors.AsType[*gh.ErrorResponse](err); ok {
		return answer.Response.StatusCode
	}
	return 0
}

// missing reports whether GitHub said that there is no such thing. Of a commit it says so with 422.
func missing(err error) bool {
	return slices.Contains([]int{http.StatusNotFound, http.StatusGone, http.StatusUnprocessableEntity}, statusOf(err))
}

// doubt returns the finding for a call that ended in err. It is unknown, unless err is a [refusal] that says otherwise.
func doubt(err error) finding.Finding {
	var known refusal
	switch status := statusOf(err); {
	case errors.As(err, &known):
		return known.Finding
	case errors.Is(err, errRateLimit), errors.As(err, new(*gh.RateLimitError)), errors.As(err, new(*gh.AbuseRateLimitError)):
		return finding.Unknownf("%s", errRateLimit).WithHint("try later; without a token the limit is low, so " + signIn)
	case status == http.StatusUnauthorized, status == http.StatusForbidden, errors.As(err, new(*gh.TwoFactorAuthError)):
		return finding.Unknownf("GitHub won't show it without more permission").WithHint(signIn)
	case status != 0:
		return finding.Unknownf("GitHub answered %d %s", status, http.StatusText(status))
	}
	return network.Doubt(err)
}

// all reads every page of a list.
func all[T any](page func(gh.ListOptions) ([]T, *gh.Response, error)) ([]T, error) {
	var list []T
	options := gh.ListOptions{PerPage: perPage}
	for range maxPages {
		items, resp, err := page(options)
		if err != nil {
			return nil, err
		}
		if list = append(list, items...); resp.NextPage == 0 {
			return list, nil
		}
		options.Page = resp.NextPage
	}
	return list, errTooMany
}
