package git

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// ErrOffline reports a remote that no connection could be made to.
var ErrOffline = errors.New("no network")

// Refs asks the remote for its branches and tags, and returns each one's commit by its full name.
// It asks from outside any checkout, so the checkout's helpers and transports have no say.
func (r Remote) Refs(ctx context.Context) (map[string]string, error) {
	out, err := r.ask(ctx, os.DevNull, nil, "ls-remote", "--heads", "--tags")
	if err != nil {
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

// Borrow returns a scratch repository with the objects of repo and of the remote's named refs, so that a question can
// be asked of both without fetching into the checkout. Remove its Root when done.
func (r Remote) Borrow(ctx context.Context, repo *Repo, refs []string) (_ *Repo, err error) {
	format, err := repo.Run(ctx, "rev-parse", "--show-object-format")
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "verify-")
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, os.RemoveAll(dir))
		}
	}()
	if _, err := run(ctx, dir, nil, Call{Args: []string{"init", "--quiet", "--template=", "--object-format=" + format}}); err != nil {
		return nil, err
	}
	gitDir := filepath.Join(dir, ".git")
	err = os.WriteFile(filepath.Join(gitDir, "objects", "info", "alternates"), []byte(filepath.Join(repo.Common, "objects")+"\n"), 0o600)
	if err == nil && repo.Shallow() {
		err = copyFile(filepath.Join(repo.Common, "shallow"), filepath.Join(gitDir, "shallow"))
	}
	if err != nil {
		return nil, err
	}
	_, err = r.ask(ctx, gitDir, strings.NewReader(strings.Join(refs, "\n")+"\n"), "fetch", "--quiet", "--keep", "--no-tags", "--stdin")
	return &Repo{Root: dir, GitDir: gitDir, Common: gitDir}, err
}

func copyFile(from, to string) error {
	f, err := OpenRegular(from)
	if err != nil {
		return err
	}
	defer f.Close()
	content, err := io.ReadAll(io.LimitReader(f, maxOutput))
	return errors.Join(err, os.WriteFile(to, content, 0o600))
}

// ask runs a subcommand on the remote's address, outside any checkout.
func (r Remote) ask(ctx context.Context, gitDir string, stdin io.Reader, args ...string) ([]byte, error) {
	if !r.askable() {
		return nil, fmt.Errorf("the address of %s is not one that is safe to ask", r.Name)
	}
	out, err := run(ctx, string(filepath.Separator), quiet(), Call{
		Args:  append(args, "--", r.URL),
		Stdin: stdin,
		Env:   append(r.authorization(ctx), "GIT_DIR="+gitDir, "GIT_ALLOW_PROTOCOL=https:http:ssh:git:file"),
	})
	if e, ok := errors.AsType[*Error](err); ok {
		return nil, r.refusal(e)
	} else if errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("%s did not answer in time", r.Name)
	}
	return out, err
}

// authorization returns the environment that passes on the one setting of the checkout's that is honoured: the
// Authorization header that CI leaves there for this address.
func (r Remote) authorization(ctx context.Context) []string {
	if r.of == nil || !strings.HasPrefix(r.URL, "http") {
		return nil
	}
	header, _ := r.of.Run(ctx, "config", "--local", "--includes", "--get-urlmatch", "http.extraheader", r.URL) // unset is an error
	if !strings.HasPrefix(strings.ToLower(header), "authorization:") || strings.ContainsAny(header, "\r\n") {
		return nil
	}
	n, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	return []string{
		fmt.Sprintf("GIT_CONFIG_COUNT=%d", n+1),
		fmt.Sprintf("GIT_CONFIG_KEY_%d=http.%s.extraheader", n, r.URL),
		fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", n, header),
	}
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
	return fmt.Errorf("%s refused to answer", r.Name)
}
