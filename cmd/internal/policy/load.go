package policy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"verify/cmd/internal/textfile"
	"verify/probes/git"
)

// A Policy is the rules in force, and where they came from.
type Policy struct {
	Rules
	Hash   string // identifies the rules; empty if the project has none in force
	Notice string // what the person should be told: the file is untrusted, or differs from the copy in force
	Root   string // of the checkout; empty outside one

	Ref string // the commit that --policy-ref named
	Pin *Pin   // set if the rules are the pinned ones

	repo  *git.Repo
	named bool // by --policy
}

// A Source says where to find the policy in force.
type Source struct {
	Dir  string // a folder in the checkout
	File string // --policy
	Ref  string // --policy-ref
}

// Load returns the policy in force, which holds only defaults if the project has none.
// It starts a process only for [Source.Ref].
func Load(ctx context.Context, from Source) (*Policy, error) {
	p := &Policy{Rules: defaults(), named: from.File != ""}
	repo, err := git.Find(from.Dir)
	if err == nil {
		p.repo, p.Root = repo, repo.Root
	}
	if from.Ref != "" {
		if err == nil {
			p.Ref, err = resolveRef(ctx, repo, from.Ref)
		}
		if err != nil {
			return nil, fmt.Errorf("--policy-ref: %w", err)
		}
	}
	switch {
	case from.File != "":
		err = p.loadFile(from.File)
	case from.Ref != "":
		err = p.loadRef(ctx, from.Ref)
	case repo != nil:
		err = p.loadPin()
	default:
		err = nil // outside a repository nothing can be pinned
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}

// resolveRef takes main or origin/main for the branch, where git would prefer a tag of that name, which anyone can push.
func resolveRef(ctx context.Context, repo *git.Repo, ref string) (string, error) {
	remote, local := "refs/remotes/"+ref, "refs/heads/"+ref
	tips, err := repo.Refs(ctx, remote, local)
	if tip := cmp.Or(tips[remote], tips[local]); tip != "" || err != nil {
		return tip, err
	}
	commit, err := repo.Resolve(ctx, ref)
	if errors.Is(err, git.ErrNoCommit) && repo.Shallow() {
		err = fmt.Errorf("%w; this clone is shallow, so fetch that branch (fetch-depth: 0 in actions/checkout)", err)
	}
	return commit, err
}

func (p *Policy) loadFile(path string) error {
	text, err := readText(path)
	if err != nil {
		return err
	}
	return p.use(path, text)
}

func (p *Policy) loadRef(ctx context.Context, ref string) error {
	text, err := p.committed(ctx, p.Ref, FileName)
	if errors.Is(err, fs.ErrNotExist) {
		p.Notice = fmt.Sprintf("%s has no %s, so no policy is in force", ref, FileName)
		return nil
	} else if err != nil {
		return err
	}
	if p.differs(FileName, text) {
		p.Notice = fmt.Sprintf("%s differs from the copy at %s, which stays in force", FileName, ref)
	}
	return p.use(ref+":"+FileName, text)
}

func (p *Policy) loadPin() error {
	pin, err := ReadPin(p.repo)
	if err != nil {
		return err
	}
	text, pinned := pin.Files[FileName]
	if !pinned {
		if _, err := os.Lstat(filepath.Join(p.Root, FileName)); err == nil {
			p.Notice = FileName + " is not trusted, so nothing in it is run; read it and run `verify trust`"
		}
		return nil
	}
	if p.Pin = pin; p.differs(FileName, text) {
		p.Notice = FileName + " differs from the pinned copy, which stays in force; `verify trust` shows the change"
	}
	return p.use("the pinned "+FileName, text)
}

func (p *Policy) use(name, text string) (err error) {
	p.Rules, err = parse(name, text)
	p.Hash = p.hash()
	return err
}

// committed returns a file as of a commit.
func (p *Policy) committed(ctx context.Context, commit, path string) (string, error) {
	data, err := p.repo.Output(ctx, git.Call{Args: []string{"cat-file", "blob", commit + ":" + path}})
	if err != nil {
		if listed, lsErr := p.repo.Run(ctx, "ls-tree", commit, "--", path); lsErr == nil && listed == "" {
			err = fs.ErrNotExist
		}
		return "", err
	}
	return decode(path, data)
}

// differs reports whether the work tree's copy of a file is other than text.
func (p *Policy) differs(path, text string) bool {
	current, err := readWorkFile(p.Root, path)
	return err != nil || current != text
}

// readWorkFile reads a file that the agent may have replaced by a FIFO, which would never open.
func readWorkFile(root, path string) (string, error) {
	full := filepath.Join(root, path)
	if info, err := os.Stat(full); err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a regular file", path)
	}
	return readText(full)
}

func readText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if err != nil {
		return "", err
	}
	return decode(path, data)
}

// decode gives the same text however an editor or git's autocrlf saved it, or a web page spaced it.
func decode(name string, data []byte) (string, error) {
	if len(data) > maxSize {
		return "", fmt.Errorf("%s is over the limit of %d KB", name, maxSize>>10)
	}
	data, err := textfile.Decode(data)
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(string(data)), err
}
