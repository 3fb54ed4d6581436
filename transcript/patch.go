package transcript

import (
	"slices"
	"strings"
)

const patchOpener = "*** Begin Patch"

// A filePatch is one file's part of a patch in OpenAI's apply_patch language.
type filePatch struct {
	op         Op
	path, from string
	lines      []string
}

func parsePatch(text string) (files []filePatch) {
	for line := range strings.Lines(between(text, patchOpener, "\n*** End Patch") + "\n") {
		verb, name, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch last := len(files) - 1; {
		case !strings.HasPrefix(line, "*** "):
			if last >= 0 {
				files[last].lines = append(files[last].lines, line)
			}
		case verb == "*** Add File":
			files = append(files, filePatch{op: Write, path: name})
		case verb == "*** Update File":
			files = append(files, filePatch{op: Modify, path: name})
		case verb == "*** Delete File":
			files = append(files, filePatch{op: Delete, path: name})
		case verb == "*** Move to" && last >= 0:
			files[last].from, files[last].path = files[last].path, name
		}
	}
	return files
}

// sides returns the text before and after the lines of a diff, context included.
func sides(lines []string) (before, after string) {
	var from, to strings.Builder
	for _, line := range lines {
		if line[0] == ' ' || line[0] == '-' {
			from.WriteString(line[1:])
		}
		if line[0] == ' ' || line[0] == '+' {
			to.WriteString(line[1:])
		}
	}
	return from.String(), to.String()
}

// patched notes the edits of the patch that text finds in v.
func (r *reader) patched(at Stamp, v value, failed bool, text func(value) string) {
	place := v.span()
	for i, file := range slices.Backward(parsePatch(text(v))) {
		// The names are cloned so that the patch itself needn't stay in memory.
		path, from := strings.Clone(resolve(at.Dir, file.path)), strings.Clone(resolve(at.Dir, file.from))
		r.emit(&Edit{Stamp: at, Path: path, From: from, Op: file.op, Failed: failed, Change: func() (before, after string) {
			if files := parsePatch(text(r.load(place))); i < len(files) {
				return sides(files[i].lines)
			}
			return "", ""
		}})
	}
}
