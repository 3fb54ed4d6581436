package files

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"verify/probes/internal/wording"
	"verify/probes/workspace"
	"verify/transcript"
)

const (
	maxName         = 4096 // PATH_MAX
	maxAlternatives = 64
)

// A name is a path as a message gives it: it fits every file whose path ends that way.
type name struct {
	tail  string // folded, with a leading slash
	glob  string // set if it holds wildcards
	bare  bool   // it may be a module's name, which lacks the extension
	vague bool   // it holds a placeholder, or leaves a part out
}

func parseName(target string) name {
	var n name
	segments := strings.Split(path.Clean("/"+fold(strings.ReplaceAll(target, `\`, "/"))), "/")[1:]
	if len(segments) > 1 && (segments[0] == "@" || segments[0] == "~" || strings.HasSuffix(segments[0], ":")) {
		segments = segments[1:] // an import alias, the home folder or a drive
	}
	n.tail = "/" + strings.Join(segments, "/")
	n.bare = path.Ext(n.tail) == "" && !strings.HasSuffix(target, "/")
	for i, segment := range segments {
		switch {
		case segment == "..." || segment == "…":
			segments[i], n.vague = "**", true
		case strings.ContainsAny(segment, "<{$%…") || wording.Mentions(segment, "yyyy", "xxx", "nnn"):
			segments[i], n.vague = "*"+escape(strings.TrimRight(path.Ext(segment), ">}%")), true
		default:
			segments[i] = escape(segment)
		}
	}
	if n.vague || strings.ContainsAny(n.tail, "*?") {
		n.glob = "**/" + strings.Join(segments, "/")
	}
	return n
}

// escape leaves only * and ? as wildcards: brackets are part of many real names, such as routes'.
func escape(segment string) string {
	for _, c := range []string{"[", "]", "{", "}"} {
		segment = strings.ReplaceAll(segment, c, `\`+c)
	}
	return segment
}

// fold makes paths equal that some file system, or a careless writer, takes to be.
func fold(path string) string { return strings.ToLower(norm.NFC.String(filepath.ToSlash(path))) }

// fits reports whether a folded path is one that the name can mean.
func (n name) fits(folded string) bool {
	if strings.HasSuffix(folded, n.tail) {
		return true
	}
	if n.glob != "" {
		return doublestar.MatchUnvalidated(n.glob, strings.TrimPrefix(folded, "/"))
	}
	return n.bare && strings.HasSuffix(strings.TrimSuffix(folded, path.Ext(folded)), n.tail)
}

// fitsOrHolds returns the path, or the nearest folder above it, that the name fits.
func (n name) fitsOrHolds(name string) (string, bool) {
	for ; filepath.Dir(name) != name; name = filepath.Dir(name) {
		if n.fits(fold(name)) {
			return name, true
		}
	}
	return "", false
}

// abridges reports whether the name is a folded path with some folders left out.
func (n name) abridges(folded string) bool {
	if path.Base(folded) != path.Base(n.tail) {
		return false
	}
	for folder := range strings.SplitSeq(strings.Trim(path.Dir(n.tail), "/"), "/") {
		at := strings.Index(folded, "/"+folder+"/")
		if at < 0 {
			return false
		}
		folded = folded[at+len(folder)+1:]
	}
	return true
}

// isIn reports whether a text holds the name's last part.
func (n name) isIn(text string) bool { return strings.Contains(fold(text), path.Base(n.tail)) }

// isNamedBy reports whether a script or its output holds the name's last part.
func (n name) isNamedBy(command *transcript.Command) bool {
	output, _ := command.Output()
	return n.isIn(command.Script) || n.isIn(output)
}

// isDone reports whether a touch of such a file went through.
func (n name) isDone(t workspace.Touch) bool { return !t.Failed && n.fits(fold(t.Path)) }

// expandBraces returns the paths that a{b,c} stands for. Past [maxAlternatives] it expands nothing.
func expandBraces(target string) []string {
	names := []string{target}
	for i := 0; i < len(names); {
		open, end := findBraces(names[i])
		if open < 0 {
			i++
			continue
		}
		pattern := names[i]
		names = append(names[:i], names[i+1:]...)
		for choice := range strings.SplitSeq(pattern[open+1:end], ",") {
			names = append(names, pattern[:open]+strings.TrimSpace(choice)+pattern[end+1:])
		}
		if len(names) > maxAlternatives {
			return []string{target}
		}
	}
	return names
}

// findBraces returns the places of an innermost pair of braces with a comma between them, or -1.
func findBraces(s string) (open, end int) {
	open = -1
	for i, c := range s {
		switch {
		case c == '{':
			open = i
		case c == '}' && open >= 0 && strings.Contains(s[open:i], ","):
			return open, i
		case c == '}':
			open = -1
		}
	}
	return -1, -1
}
