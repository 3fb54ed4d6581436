package runs

import (
	"slices"
	"strings"
)

// A weight says how surely changes bear on a run's result.
type weight uint8

const (
	harmless weight = iota
	doubtful
	decisive
)

// weigh tells whether the changes to one file, oldest first, altered what its code does.
func weigh(changes []change) weight {
	out, in, unseen := netChange(changes)
	switch {
	case unseen:
		return doubtful
	case squeeze(out) == squeeze(in), isVersionBump(out) && isVersionBump(in):
		return harmless
	case squeeze(withoutWording(out)) == squeeze(withoutWording(in)):
		return doubtful
	}
	return decisive
}

// netChange returns the lines of code that changes took out and put in. An edit and its undoing cancel.
func netChange(changes []change) (out, in []string, unseen bool) {
	lang := languageOf(changes[0].path)
	for i, c := range changes {
		switch before, after := c.text(); {
		case c.kind == restored && i > 0, c.kind == removed && changes[0].kind == written:
			out, in, unseen = nil, nil, false
		case c.kind == restored || c.kind == removed || before == "" && after == "":
			unseen = true
		default:
			// A fragment that begins or ends inside a docstring doesn't show which side is code.
			unseen = unseen || strings.Count(after, `"""`)%2 == 1
			out, in = append(out, codeLines(before, lang)...), append(in, codeLines(after, lang)...)
		}
	}
	if squeeze(out) == squeeze(in) {
		return nil, nil, unseen
	}
	return difference(out, in), difference(in, out), unseen
}

// difference returns the lines of a that b doesn't match one for one.
func difference(a, b []string) (rest []string) {
	spare := map[string]int{}
	for _, line := range b {
		spare[line]++
	}
	for _, line := range a {
		if spare[line]--; spare[line] < 0 {
			rest = append(rest, line)
		}
	}
	return rest
}

// squeeze joins lines without the characters that formatters add, drop and swap.
func squeeze(lines []string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" \t,;()'\"`", r) {
			return -1
		}
		return r
	}, strings.Join(lines, ""))
}

func isVersionBump(lines []string) bool {
	return len(lines) > 0 && !slices.ContainsFunc(lines, func(line string) bool {
		return !strings.Contains(strings.ToLower(line), "version") && !match("%d", strings.Trim(line, `v"'`)) || !strings.Contains(line, ".")
	})
}

var (
	oneQuote = strings.NewReplacer("'", `"`, "`", `"`)
	apart    = strings.NewReplacer("interface{}", "any", "{", "", "}", "", "_", "", ":", " : ", ",", " , ", ")", " ) ", ";", " ; ")
	logging  = []string{
		`"*"`, "console.*", "print(*", "println*", "eprintln!*", "dbg!*", "fmt.Print*", "log.*", "logger.*", "t.Log*", "puts *", "Rails.logger.*",
		"System.out.*", "Console.Write*", "debugPrint(*", "IO.inspect*", "#[allow(*", "#[expect(*", "@Suppress*",
	}
)

// withoutWording drops imports, logging, markup, types, versions and the text of messages, whose changes seldom alter a result.
func withoutWording(lines []string) (rest []string) {
	for _, line := range lines {
		if first, _, _ := strings.Cut(line, " "); listed("import from use using require #include", first) || matchAny(logging, line) || isMarkup(line) {
			continue
		}
		parts := strings.Split(oneQuote.Replace(line), `"`)
		for i := 1; i < len(parts); i += 2 {
			if strings.Contains(parts[i], " ") || strings.Count(parts[i], ".") == 2 && match("%d", parts[i]) {
				parts[i] = ""
			}
		}
		rest = append(rest, withoutTypes(strings.Join(parts, "")))
	}
	return rest
}

// isMarkup reports whether a line holds only tags, text or style, and no expression.
func isMarkup(line string) bool {
	return matchAny([]string{"<*>", `className="*"`}, line) && !strings.Contains(line, "{")
}

// withoutTypes drops the annotations of a line: what follows ":", "->" or "as" and is named like a type.
func withoutTypes(line string) string {
	fields := strings.Fields(apart.Replace(line))
	var kept []string
	for i := 0; i < len(fields); i++ {
		if i+1 < len(fields) && listed(": -> as |", fields[i]) && isTypeName(fields[i+1]) {
			i++
		} else {
			kept = append(kept, fields[i])
		}
	}
	return strings.Join(kept, " ")
}

func isTypeName(word string) bool {
	word = word[:strings.IndexAny(word+"[", "[<")]
	return listed("any unknown never void string number boolean undefined str int float bool list dict None", word) ||
		len(word) > 1 && 'A' <= word[0] && word[0] <= 'Z' && word != strings.ToUpper(word) && !strings.ContainsAny(word, ".(") && !listed("True False", word)
}

// codeLines returns the lines of a fragment of source without comments, docstrings or indentation.
func codeLines(text string, lang language) (code []string) {
	marker, open, shut := "//", "/*", "*/"
	if lang&(python|ruby|elixir|bash|image) != 0 {
		marker, open, shut = "#", `"""`, `"""`
	}
	for line := range strings.Lines(withoutBlocks(text, open, shut)) {
		if lang == php {
			line = withoutComment(line, "# ")
		}
		if line = withoutComment(line, marker); line != "" && !isProse(line) {
			code = append(code, line)
		}
	}
	return code
}

func withoutBlocks(text, open, shut string) string {
	var kept strings.Builder
	for found := true; found; {
		var before string
		before, text, found = strings.Cut(text, open)
		kept.WriteString(before)
		if isGlob := open != shut && before != "" && strings.TrimRight(before, " \t\n{(") == before; !isGlob {
			_, text, _ = strings.Cut(text, shut)
		}
	}
	return kept.String()
}

func withoutComment(line, marker string) string {
	line, _, _ = strings.Cut(" "+strings.ReplaceAll(line, "\t", " "), " "+marker)
	return strings.TrimSpace(line)
}

const keywords = "return if elif else unless for while raise assert import from await yield throw go defer case not and or def"

// isProse reports whether a line reads as the inside of a comment whose start the fragment doesn't show.
func isProse(line string) bool {
	if line == "*" || strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "*/") || listed("Args: Returns: Raises: Yields: Example: Note:", line) ||
		strings.HasSuffix(line, ".") && strings.Contains(line, " ") && !strings.HasSuffix(line, ").") {
		return true
	}
	fields := strings.Fields(line)
	return len(fields) > 3 && !strings.Contains(fields[0], "(") && !strings.ContainsAny(line, "={};[<>+*") && !strings.HasSuffix(line, ":") &&
		!listed(keywords, fields[0]) && !listed("do end", fields[len(fields)-1])
}
