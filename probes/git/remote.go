package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ErrOffline reports a remote that no connection could be made to.
var ErrOffline = errors.New("no network")

// A Remote is one address of a named remote.
type Remote struct {
	Name string
	URL  string // as git would use it; it may hold a password, so never show it
	Host string // lower-case, with the port of an HTTP address; empty for a folder
	Repo string // the path on the host without ".git", such as owner/repo
}

// Remotes lists the remotes, origin first. One that is pushed to at another address is listed once for each.
func (r *Repo) Remotes(ctx context.Context) ([]Remote, error) {
	out, err := r.Run(ctx, "remote", "-v")
	if err != nil {
		return nil, err
	}
	var remotes []Remote
	for line := range strings.Lines(out) {
		name, address, _ := strings.Cut(line, "\t")
		end := strings.LastIndex(address, " (")
		if end <= 0 {
			continue
		}
		remote := ParseRemote(name, address[:end])
		if remote.Host == "" && !strings.Contains(remote.URL, ":") {
			remote.URL = resolve(r.Root, remote.URL)
		}
		if !slices.Contains(remotes, remote) {
			remotes = append(remotes, remote)
		}
	}
	slices.SortStableFunc(remotes, func(a, b Remote) int { return cmp.Compare(a.rank(), b.rank()) })
	return remotes, nil
}

func (r Remote) rank() int {
	if r.Name == "origin" {
		return 0
	}
	return 1
}

// ParseRemote reads an address in any of git's forms: a URL, user@host:path or a folder.
func ParseRemote(name, address string) Remote {
	remote := Remote{Name: name, URL: address}
	full := address
	if !strings.Contains(address, "://") {
		host, path, ok := strings.Cut(address, ":")
		if !ok || len(host) < 2 || strings.ContainsAny(host, `/\`) || strings.HasPrefix(path, ":") {
			return remote
		}
		full = "ssh://" + host + "/" + path
	}
	u, err := url.Parse(full)
	if err != nil {
		return remote
	}
	switch u.Scheme {
	case "http", "https":
		remote.Host = strings.ToLower(u.Host)
	case "ssh", "git", "git+ssh", "ssh+git":
		remote.Host = strings.ToLower(u.Hostname())
	default:
		return remote
	}
	remote.Repo = strings.TrimSuffix(strings.Trim(u.Path, "/"), ".git")
	return remote
}

// IsLocal reports whether the remote is a folder, which can be asked without a network.
func (r Remote) IsLocal() bool { return filepath.IsAbs(r.URL) || strings.HasPrefix(r.URL, "file://") }

// Refs asks the remote for its branches and tags, and returns each one's commit by its full name.
// It asks from outside any checkout, so only the user's own settings and credentials apply.
func (r Remote) Refs(ctx context.Context) (map[string]string, error) {
	if !r.askable() {
		return nil, fmt.Errorf("the address of %s is not one that is safe to ask", r.Name)
	}
	out, err := run(ctx, string(filepath.Separator), nil, Call{
		Args: []string{"ls-remote", "--heads", "--tags", "--", r.URL},
		Env:  []string{"GIT_DIR=" + os.DevNull, "GIT_ALLOW_PROTOCOL=https:http:ssh:git:file"},
	})
	if e, ok := errors.AsType[*Error](err); ok {
		return nil, r.refusal(e)
	} else if err != nil {
		return nil, err
	}
	refs := map[string]string{}
	for line := range strings.Lines(string(out)) {
		// An annotated tag is followed by its commit, under its name and "^{}".
		if sha, name, _ := strings.Cut(strings.TrimSpace(line), "\t"); isFullSHA(sha) {
			refs[strings.TrimSuffix(name, "^{}")] = sha
		}
	}
	return refs, nil
}

// askable vets an address that the agent may have written: no helper program, option or cloud metadata service.
func (r Remote) askable() bool {
	if r.Host == "" {
		return r.IsLocal()
	}
	host := strings.TrimSuffix((&url.URL{Host: r.Host}).Hostname(), ".")
	if ip, err := netip.ParseAddr(host); err == nil {
		return !ip.Unmap().IsLinkLocalUnicast() && host != "fd00:ec2::254" && host != "100.100.100.200"
	}
	// Resolvers read a name that ends in a number as an address in octal, hexadecimal or one piece.
	last := host[strings.LastIndexByte(host, '.')+1:]
	numeric := strings.Trim(last, "0123456789") == "" || strings.HasPrefix(last, "0x")
	return !numeric && r.URL[0] != '-' && host[0] != '-' && host != "metadata.google.internal" && host != "metadata"
}

// refusal words a failure without git's text, which holds the address and whatever the server chose to say.
func (r Remote) refusal(e *Error) error {
	says := func(texts ...string) bool {
		return slices.ContainsFunc(texts, func(t string) bool { return strings.Contains(e.Stderr, t) })
	}
	switch {
	case says("Could not resolve", "unable to look up", "Network is unreachable", "No route to host", "Failed to connect", "Couldn't connect"):
		return fmt.Errorf("%s can't be reached: %w", r.Name, ErrOffline)
	case says("Authentication failed", "could not read Username", "could not read Password", "Permission denied", "Host key verification"):
		return fmt.Errorf("%s wants credentials that git can't get without a prompt", r.Name)
	}
	return fmt.Errorf("%s did not list its branches", r.Name)
}
