package claims

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/xurls/v2"
)

// classify makes a token of an atom, or of the inside of a code span.
func classify(s string, code bool) token {
	t := token{text: s, code: code}
	if address := requested(s); address != "" {
		return classify(address, code)
	}
	first, _, spaced := strings.Cut(s, " ")
	_, rangeEnd, _ := strings.Cut(s, "..")
	switch {
	case s == "":
	case !code && only(s, letters) && !bareFileNames.has(s):
		return plainWord(s, strings.ToLower(s))
	case isHash(first, code):
		t.form, t.text = hash, first
	case isHash(rangeEnd, code):
		t.form, t.text = hash, rangeEnd
	case !spaced && isPattern(s):
		t.form = filePath
	case spaced && !isSpacedPath(s), isTemplate(s):
		t.form = literal
	default:
		t.form = formOf(s, code)
	}
	switch {
	case t.form == filePath:
		t.text = cleanPath(s)
		t.line = len(t.text) < len(s)
	case t.form == word && code:
		t.form = literal
	case t.form == word:
		return plainWord(s, strings.ToLower(strings.Trim(s, "_")))
	}
	return t
}

func formOf(s string, code bool) form {
	switch {
	case isURL(s) && parseGitHub(s).kind != "":
		return githubURL
	case isURL(s):
		return webURL
	case isTicket(s):
		return ticket
	case only(s, digits+",/") && only(s[:1], digits):
		return count
	case isVersion(s):
		return version
	case isPinned(s):
		return pinned
	case isHost(s):
		return host
	case isPath(cleanPath(s)) && (code || !productNames.has(strings.ToLower(s))):
		return filePath
	case strings.ContainsAny(s, "()=:'\"") || strings.Contains(s, "//"):
		return word
	case s[0] == '/':
		return route
	case strings.Contains(s, "/") && !wordPairs.has(strings.ToLower(s)):
		return slug
	}
	return word
}

// isTemplate reports whether a name has a blank to fill in, or stands for many.
func isTemplate(s string) bool {
	return strings.ContainsAny(s, "*{}<>$…") || strings.Contains(strings.ReplaceAll(s, "[...", ""), "...")
}

// isPattern reports whether s stands for several files in a folder, or leaves folders out: src/{a,b}.js, logs/*.log, src/.../a.js.
func isPattern(s string) bool {
	plain := strings.Map(func(r rune) rune {
		if strings.ContainsRune("*{,}", r) {
			return 'x'
		}
		return r
	}, s)
	return isTemplate(s) && !strings.ContainsAny(s, "<>$") && strings.Contains(s, "/") && s[0] != '/' && isFileName(path.Base(plain)) && isPath(plain) &&
		strings.Contains(s, "{") == strings.Contains(s, ",")
}

// isHash reports whether s could be a commit's SHA. One of digits or letters alone must stand in backticks.
func isHash(s string, code bool) bool {
	return len(s) >= 7 && len(s) <= 40 && only(s, digits+"abcdef") && (code && len(s) <= 8 || !only(s, digits) && !only(s, letters))
}

// isTicket reports whether s is like #42 or owner/repo#42.
func isTicket(s string) bool {
	repo, number, _ := strings.Cut(s, "#")
	return only(number, digits) && number[0] != '0' && len(number) < 8 && (repo == "" || isRepo(repo))
}

// isVersion reports whether s is like v1.2, 1.2.0-rc.1 or 1.0.0.post1, and not like an IP address.
func isVersion(s string) bool {
	major, rest, _ := strings.Cut(strings.TrimPrefix(s, "v"), ".")
	return only(major, digits) && rest != "" && only(rest[:1], digits) && only(rest, digits+letters+".-+") &&
		(s[0] == 'v' || strings.Contains(rest, ".") || only(rest, digits)) && (strings.Count(rest, ".") != 2 || !only(rest, digits+"."))
}

func isPinned(s string) bool {
	name, release := splitPinned(s)
	return name != "" && isVersion(release)
}

func splitPinned(s string) (name, release string) {
	if i := strings.LastIndex(s, "@"); i > 0 {
		return s[:i], s[i+1:]
	}
	name, release, _ = strings.Cut(s, "==")
	return name, release
}

func isRepo(s string) bool {
	owner, name, _ := strings.Cut(s, "/")
	return only(owner, letters+digits+"-_") && only(name, letters+digits+"-_.")
}

// isHost reports whether s starts with a host's name. Where an ending is both a domain and a type of file, the file wins.
func isHost(s string) bool {
	authority, _, _ := strings.Cut(s, "/")
	name, port, _ := strings.Cut(authority, ":")
	if isLoopback(name) {
		return only(port, digits)
	}
	ending := strings.TrimPrefix(path.Ext(name), ".")
	_, known := slices.BinarySearch(xurls.TLDs, ending)
	return (known || ending == "example" && !isPath(strings.TrimSuffix(name, ".example"))) && name[0] != '.' &&
		only(name, lowercase+digits+".-") && (ending == "example" || !extensions.has(ending)) && !strings.HasSuffix(authority, ":")
}

func isLoopback(name string) bool { return words("localhost 127.0.0.1 0.0.0.0").has(name) }

func isPath(s string) bool {
	base := path.Base(s)
	switch {
	case s == "", s[0] == '-', strings.ContainsAny(s, `="'|,;?#`), strings.Contains(s, "//"), strings.LastIndex(s, ":") > 1:
		return false
	case strings.HasSuffix(s, "/"):
		return s[0] != '/' && strings.ContainsAny(s, letters)
	case strings.Contains(base, "(") && !strings.Contains(base, " "): // a call
		return false
	case base == s:
		return isFileName(s) && !memberNames.has(s)
	}
	// After a folder, any ending will do.
	return isFileName(base) || s[0] != '@' && only(strings.TrimPrefix(path.Ext(base), "."), lowercase+"_-")
}

func isFileName(s string) bool {
	stem, rest, _ := strings.Cut(s, ".")
	if stem == "" && !strings.Contains(rest, ".") {
		return dotFiles.has(rest) || strings.HasSuffix(rest, "rc") || strings.HasSuffix(rest, "ignore") || strings.HasSuffix(rest, "-version")
	}
	return bareFileNames.has(stem) || strings.HasPrefix(s, ".env.") || extensions.has(strings.ToLower(strings.TrimPrefix(path.Ext(s), ".")))
}

// isSpacedPath tells a quoted path with spaces in it from a command or a phrase that ends in a path.
func isSpacedPath(s string) bool {
	parts := strings.Split(s, " ")
	first := parts[0]
	argument := func(part string) bool { return part == "" || only(part[:1], "/.-") }
	switch {
	case len(parts) > 6, !isPath(cleanPath(s)), first == "", strings.HasPrefix(first, "./"):
		return false
	case slices.ContainsFunc(parts[1:], argument), slices.ContainsFunc(parts[:len(parts)-1], isPath):
		return false
	case strings.ContainsAny(first, `/\`):
		return true
	}
	// A folder's name with a space in it starts with a capital: "My Documents/a.md".
	return len(parts) <= 3 && (!strings.Contains(s, "/") || first != strings.ToLower(first)) && !commands.has(strings.ToLower(first)) && toolKind(first) == ""
}

// cleanPath drops a line suffix such as :50, :944-949 or #L7 or the name of a function, and turns a Windows path's separators.
func cleanPath(s string) string {
	if i := strings.IndexAny(s[min(len(s), 2):], ":#"); i >= 0 && (only(s[i+2:], digits+":#L-–,+~ ") || isFileName(s[:i+2]) && only(s[i+2:], letters+digits+":_()")) {
		s = s[:i+2]
	}
	return strings.ReplaceAll(s, `\`, "/")
}

// counts returns the numbers of a count: 24 and 0, or the 22 and 24 of "22/24".
func (t token) counts() (n, of int) {
	if t.form != count {
		return 0, 0
	}
	left, right, _ := strings.Cut(strings.ReplaceAll(t.text, ",", ""), "/")
	n, _ = strconv.Atoi(left) // what is no number counts as none
	of, _ = strconv.Atoi(right)
	return n, of
}

// requested returns the address in a command that does nothing but get it, or in a link to GitHub that lacks its scheme.
func requested(s string) string {
	if strings.HasPrefix(s, "github.com/") && !slices.Contains([]Kind{"", Repo}, parseGitHub("https://"+s).kind) {
		return "https://" + s
	}
	command, rest, _ := strings.Cut(s, " ")
	if command != "curl" && command != "GET" {
		return ""
	}
	address := rest[strings.LastIndex(rest, " ")+1:]
	if !only(" "+strings.TrimSuffix(rest, address), " -sSfLIi") || !isURL(address) && !isHost(address) {
		return ""
	}
	return address
}

// verbatim returns the text that a file must hold if the token is said to be in it. Code that may be a paraphrase has none.
func (t token) verbatim() (string, bool) {
	name, value, assigns := strings.Cut(t.text, "=")
	if call, _, ok := strings.Cut(t.text, "("); ok && !assigns {
		name = call
	}
	switch name = strings.TrimSpace(name); {
	case t.form != literal || !only(name, letters+digits+"_.:-"):
		return "", false
	case assigns && (value == "" || only(value, digits+" ")):
		return t.text, true
	}
	return name, true
}
