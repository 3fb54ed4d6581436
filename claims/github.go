package claims

import (
	"net/url"
	"strings"
)

// A githubLink is what a URL on GitHub points at. Its kind is empty if that is nothing that has a kind of its own.
type githubLink struct {
	kind Kind
	repo string
	id   string // a number, SHA, tag or branch
}

// parseGitHub reads a URL on github.com or on a host whose name shows it to be GitHub Enterprise.
// Any host may have a pull request, since no other forge has that path.
func parseGitHub(address string) githubLink {
	u, err := url.Parse(address)
	if err != nil {
		return githubLink{}
	}
	parts := strings.SplitN(strings.Trim(u.Path, "/")+"///", "/", 4)
	link := githubLink{repo: parts[0] + "/" + strings.TrimSuffix(parts[1], ".git")}
	link.kind, link.id = githubPage(parts[2], strings.Trim(parts[3], "/"))
	name := strings.TrimPrefix(u.Hostname(), "www.")
	onGitHub := strings.HasPrefix(name, "github.") || strings.HasPrefix(name, "ghe.") || strings.HasSuffix(name, ".ghe.com")
	if !isRepo(link.repo) || githubSections.has(parts[0]) || !onGitHub && link.kind != PR {
		return githubLink{}
	}
	return link
}

// githubPage reads the part of a path that follows the repository.
func githubPage(section, rest string) (kind Kind, id string) {
	first, tail, _ := strings.Cut(rest, "/")
	switch {
	case section == "":
		return Repo, ""
	case section == "pull" && only(first, digits):
		return PR, first
	case section == "issues" && only(first, digits):
		return Issue, first
	case section == "commit" && isHash(first, true):
		return Commit, first
	case section == "releases" && first == "tag" && tail != "":
		return Release, tail
	case section == "actions" && first == "runs":
		return CI, ""
	case section == "tree" && rest != "" && !trunks.has(first):
		return Branch, rest
	}
	return "", ""
}

func (t token) github() githubLink {
	if t.form != githubURL {
		return githubLink{}
	}
	return parseGitHub(t.text)
}

// url returns the token's text if it is a link to GitHub.
func (t token) url() string {
	if t.form != githubURL {
		return ""
	}
	return t.text
}
