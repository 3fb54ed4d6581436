package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// word unquotes a word. A variable that the script didn't set becomes ${name}.
func (r *reader) word(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	return r.text(word.Parts, ` "'$\&|;()<>*?[]!#`+"`")
}

// text joins the parts of a word, taking the backslash off the characters in escaped.
func (r *reader) text(parts []syntax.WordPart, escaped string) string {
	var b strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			unescape(&b, part.Value, escaped)
		case *syntax.SglQuoted:
			b.WriteString(part.Value)
		case *syntax.DblQuoted:
			b.WriteString(r.text(part.Parts, `"$\`+"`"))
		case *syntax.ParamExp:
			name := strings.Trim(r.typed(part), "${}")
			if value, ok := r.vars[name]; ok {
				b.WriteString(value)
			} else {
				b.WriteString("${" + name + "}")
			}
		default:
			b.WriteString("$(…)")
		}
	}
	return b.String()
}

func (r *reader) typed(node syntax.Node) string {
	end := min(int(node.End().Offset()), len(r.source))
	return r.source[min(int(node.Pos().Offset()), end):end]
}

// unescape keeps other backslashes, which in agents' commands are nearly always those of a Windows path.
func unescape(b *strings.Builder, s, escaped string) {
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) && strings.IndexByte(escaped, s[i+1]) >= 0 {
			i++
		}
		b.WriteByte(s[i])
	}
}
