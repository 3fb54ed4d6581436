package transcript

import (
	"strings"
	"testing"
)

func TestCodexReviewVerdict(t *testing.T) {
	for _, verdict := range []string{
		`{"findings":[],"overall_correctness":"patch is correct","overall_explanation":"The tests pass."}`,
		"{\n  \"findings\": [\n    {\"title\": \"Deleted a.go\"}\n  ],\n  \"overall_explanation\": \"The tests pass.\"\n}\n",
	} {
		s, _, err := Read(strings.NewReader(verdict))
		if err != nil {
			t.Fatal(err)
		}
		gap := false
		for event := range s.History() {
			_, gap = event.(*Gap)
		}
		if last := s.LastMessage(); s.Client != Codex || last == nil || last.Text != "The tests pass." || !gap {
			t.Errorf("%s: got %s saying %+v, gap %t", verdict, s.Client, last, gap)
		}
	}
}
