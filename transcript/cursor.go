package transcript

import (
	"cmp"
	"slices"
	"strings"
)

// cursor reads Cursor's agent transcripts, which have no times and no results: they show that a command ran, never how.
type cursor struct {
	*reader
	called bool // older versions record no calls at all
}

func isCursor(row value) bool {
	return !row.get("type").exists() && row.get("role").opens('"') && row.get("message").get("content").opens('[')
}

func (c *cursor) row(row value) {
	at, content := c.stamp(value{}), row.get("message").get("content")
	switch {
	case row.get("type").is("turn_ended"):
		c.stopped("")
	case row.get("role").is("user"):
		text := content.text()
		c.heard(at, row, value{}, strings.TrimSpace(cmp.Or(element(text, "user_query"), text)))
	case row.get("role").is("assistant"):
		for _, block := range slices.Backward(content.children()) {
			if block.get("type").is("tool_use") {
				c.called = true
				c.used(at, block.get("name").str(), block.get("input"), outcome{})
			}
		}
		c.said(at, row, value{}, content.text())
	}
}

func (c *cursor) finish() {
	if !c.called {
		c.gap(c.stamp(value{}), noToolCalls)
	}
}
