package hook

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"verify/cmd/internal/render"
	"verify/transcript"
)

// A reply is the hook's answer, in no client's protocol yet.
type reply struct {
	block   string   // why the agent may not stop; empty if it may
	notices []string // what the person should know of the work
	trouble []string // what went wrong in verify itself
}

func (r *reply) troubled(format string, args ...any) {
	r.trouble = append(r.trouble, render.Cut(render.Line(fmt.Sprintf(format, args...)), maxTrouble))
}

const maxTrouble = 500

// send answers in the client's protocol, and returns the exit status.
// Codex ignores a reply with a key it doesn't know, and Claude Code objects to an explicit "allow".
func (r *reply) send(p payload, stdout, stderr io.Writer) int {
	var warning string
	if all := slices.Concat(r.notices, r.trouble); len(all) > 0 {
		warning = transcript.FeedbackPrefix + strings.Join(all, "\n"+transcript.FeedbackPrefix)
	}
	if p.event == taskEnd && r.block != "" {
		fmt.Fprintln(stderr, r.block)
		return 2
	}

	var members []string
	add := func(name, value string) {
		if value != "" {
			members = append(members, `"`+name+`":`+string(gjson.AppendJSONString(nil, value)))
		}
	}
	if p.client == transcript.Cursor {
		add("followup_message", r.block)
	} else {
		if r.block != "" {
			add("decision", "block")
			add("reason", r.block)
		}
		add("systemMessage", warning)
	}
	if len(members) > 0 {
		fmt.Fprintf(stdout, "{%s}\n", strings.Join(members, ","))
	}
	if warning != "" {
		fmt.Fprintln(stderr, warning) // for clients that drop a systemMessage, and for logs
	}
	if p.client == transcript.Copilot && r.block == "" && len(r.notices) > 0 {
		return 2 // its only way to show a warning; it blocks nothing
	}
	return 0
}

// showsNotices reports whether a notice sent with this reply would reach the person.
func (r *reply) showsNotices(p payload) bool {
	return r.block == "" || p.client != transcript.Copilot && p.event != taskEnd
}
