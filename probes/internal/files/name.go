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

// abridges reports whether the name is a folded path with something left out: some folders, or what [essence] drops.
func (n name) abridges(folded string) bool {
	if base := path.Base(folded); base != path.Base(n.tail) && essence(base) != strings.Replace(path.Base(n.tail), ".yaml", ".yml", 1) {
		return false
	}
	for folder := range strings.FieldsFuncSeq(path.Dir(n.tail), func(c rune) bool { return c == '/' }) {
		at := strings.Index(folded, "/"+folder+"/")
		if at < 0 {
			return false
		}
		folded = folded[at+len(folder)+1:]
	}
	return true
}

// essence returns a file's name as a message may shorten it: without a leading dot, serial number or word,
// a bundler's hash, or the extension of its compression.
func essence(base string) string {
	base = strings.TrimLeft(base[strings.LastIndexByte(base, ' ')+1:], "._-0123456789")
	base = strings.Replace(strings.TrimSuffix(base, ".gz"), ".yaml", ".yml", 1)
	ext := path.Ext(base)
	title := strings.TrimSuffix(base, ext)
	if at := strings.LastIndexAny(title, ".-"); at > 0 && len(title)-at > 6 && strings.ContainsAny(title[at:], "0123456789") {
		return title[:at] + ext
	}
	return base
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

// expandBraces returns the paths that a{b,c} stands for. Braces that are nested, or give more than [maxAlternatives],
// are left as they are.
func expandBraces(target string) (names []string) {
	head, rest, _ := strings.Cut(target, "{")
	list, tail, closed := strings.Cut(rest, "}")
	if !closed || !strings.Contains(list, ",") || strings.Contains(list, "{") {
		return []string{target}
	}
	choices, tails := strings.Split(list, ","), expandBraces(tail)
	if len(choices)*len(tails) > maxAlternatives {
		return []string{target}
	}
	for _, choice := range choices {
		for _, tail := range tails {
			names = append(names, head+strings.TrimSpace(choice)+tail)
		}
	}
	return names
}
