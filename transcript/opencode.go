package transcript

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// openCode reads the output of `opencode export` and of `opencode run --format json`, which hold the same parts.
type openCode struct{ *reader }

func isOpenCode(row value) bool {
	return row.get("sessionID").exists() && row.get("part").opens('{') || row.get("info").get("id").exists() && row.get("messages").opens('[')
}

func (c openCode) row(row value) {
	c.part(c.stamp(row.get("timestamp")), value{}, row.get("part"))
	for _, message := range slices.Backward(row.get("messages").children()) {
		info, parts := message.get("info"), message.get("parts")
		at := c.stamp(info.get("time").get("created")).in(info.get("path").get("cwd").str())
		switch {
		case info.get("role").is("user"):
			c.heard(at, message, info.get("id"), parts.text())
		case !info.get("summary").isTrue(): // not a compaction's
			for _, part := range slices.Backward(parts.children()) {
				c.part(at, info.get("modelID"), part)
			}
		}
	}
}

func (c openCode) part(at Stamp, model, part value) {
	state := part.get("state")
	at.Time = cmp.Or(cmp.Or(state, part).get("time").get("start").time(), at.Time)
	switch string(part.get("type").word()) {
	case "text":
		c.saidPart(at, part, part.get("messageID"), part.get("text").str(), "\n\n")
	case "tool":
		c.used(at, part.get("tool").str(), state.get("input"), c.outcome(state))
	case "step-finish":
		tokens := part.get("tokens")
		c.spent(model, tokens.sum("input")+tokens.get("cache").sum("read", "write"), tokens.sum("output", "reasoning"))
	}
}

func (c openCode) outcome(state value) outcome {
	printed, metadata := state.get("output"), state.get("metadata")
	o := outcome{at: state.get("time").get("end").time(), failed: state.get("status").is("error"), output: c.output(printed)}
	if metadata.get("truncated").isTrue() {
		o.output = partial(o.output)
	}
	switch {
	case state.get("status").is("running"):
		o.ending = Running
	case strings.Contains(state.get("error").head(), "aborted") || bytes.Contains(printed.word(), []byte("terminated command after exceeding timeout")):
		o.ending = Interrupted
	case o.failed:
		o.ending = Refused
	}
	o.exited(metadata.get("exit"))
	return o
}
