package web

import (
	"slices"
	"strings"

	"verify/probes/internal/wording"
)

// The notices that a server gives in several wordings.
const (
	notFound = "not found"
	signIn   = "sign in"
)

// noticeIn returns what a title says if, apart from the site's name, it is only a notice that stands in for a page.
// The words returned are ours, never the page's.
func noticeIn(title string) string {
	if len(title) > 120 {
		return ""
	}
	parts := strings.Split(strings.NewReplacer(" - ", "|", "–", "|", "—", "|", "·", "|").Replace(title), "|")
	for _, part := range []string{parts[0], parts[len(parts)-1]} {
		rest := slices.DeleteFunc(wording.Words(part), func(word string) bool { return wording.Among("error oops page post site sorry the this", word) })
		switch said := strings.Join(rest, " "); said {
		case "404", notFound, "404 not found", "could not be found", "404 could not be found", "no such app":
			return notFound
		case signIn, "log in", "login":
			return signIn
		case "coming soon", "under construction", "under maintenance", "welcome to nginx", "apache2 ubuntu default it works",
			"just a moment", "access denied", "502 bad gateway", "503 service unavailable", "500 internal server":
			return said
		}
	}
	return ""
}

// phrase keeps only the words of a text, a space apart.
func phrase(text string) string { return strings.Join(wording.Words(text), " ") }
