package github

import (
	"slices"
	"strconv"
	"strings"

	"verify/transcript"
)

// A link is an address on GitHub's site: https://HOST/OWNER/REPO/SECTION/NUMBER.
type link struct {
	place
	section string
	number  int
}

func parseLink(address string) link {
	parts := append(strings.Split(address, "/"), "", "", "", "", "", "")
	l := link{place: place{recognise(hostOf(address)), parts[3] + "/" + strings.TrimSuffix(parts[4], ".git")}, section: parts[5]}
	if l.host == "" || !isRepoName(l.name) {
		return link{}
	}
	l.number, _ = strconv.Atoi(parts[6])
	return l
}

// created lists the pull requests and issues whose addresses gh or a tool printed on creating them, newest first.
func (p *Prober) created() []link {
	var outputs []transcript.Text
	for _, step := range p.Work.Trail().Steps {
		if step.Name() == "gh" && slices.Contains(step.Args, "create") {
			outputs = append(outputs, step.Event.Output)
		}
	}
	for _, call := range p.Work.Trail().Calls {
		if tool := strings.ToLower(call.Tool); strings.Contains(tool, "create") && (strings.Contains(tool, "pull") || strings.Contains(tool, "issue")) {
			outputs = append(outputs, call.Output)
		}
	}
	var links []link
	for _, output := range outputs {
		text, _ := output()
		for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r <= ' ' || r == '"' || r == '\\' }) {
			if l := parseLink(field); l.number > 0 && (l.section == "pull" || l.section == "issues") {
				links = append(links, l)
			}
		}
	}
	return links
}
