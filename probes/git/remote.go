package git

import (
	"context"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
)

// A Remote is one address of a named remote.
type Remote struct {
	Name string
	URL  string // as git would use it; it may hold a password, so never show it
	Host string // lower-case, with the port of an HTTP address; empty for a folder
	Repo string // the path on the host without ".git", such as owner/repo

	of *Repo // the checkout that lists it, if any
}

// Remotes lists the remotes, origin first. One that is pushed to at another address is listed once for each.
func (r *Repo) Remotes(ctx context.Context) ([]Remote, error) {
	out, err := r.Run(ctx, "remote", "-v")
	if err != nil {
		return nil, err
	}
	var origin, others []Remote
	for line := range strings.Lines(out) {
		name, address, _ := strings.Cut(line, "\t")
		end := strings.LastIndex(address, " (")
		if end <= 0 {
			continue
		}
		remote := ParseRemote(name, address[:end])
		remote.of = r
		if remote.Host == "" && !strings.Contains(remote.URL, ":") {
			remote.URL = resolve(r.Root, remote.URL)
		}
		if name == "origin" {
			origin = append(origin, remote)
		} else {
			others = append(others, remote)
		}
	}
	return slices.Compact(append(origin, others...)), nil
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
