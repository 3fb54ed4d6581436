package judge

import (
	"fmt"
	"testing"

	"verify/probes"
)

func TestVerdictOf(t *testing.T) {
	for answer, want := range map[string]probes.Verdict{
		"The README covers it.\n\nVERDICT: YES":              probes.Yes,
		"Nothing mentions it.\r\n**Verdict:** no.\r\nThanks": probes.No,
		"## VERDICT: `MAYBE`":                                probes.Maybe,
		"YES":                                                probes.Yes,
		"NO: the export is missing\nSee line 3.":             probes.No,
		`{"verdict": "YES", "reasoning": "fine"}`:            probes.Yes,
		"```json\n{\"verdict\": \"no\"}\n```":                probes.No,

		"":                               "",
		"No problems found":              "",
		"No: problems":                   "",
		"VERDICT: YES\nVERDICT: NO":      "",
		"VERDICT: YES, but only in part": "",
		"VERDICT: IFF":                   "",
		"It says\nYES\nin the comment":   "",
		`{"verdict": true}`:              "",
	} {
		if got := verdictOf(answer); got != want {
			t.Errorf("%q: got %q, want %q", answer, got, want)
		}
	}
}

// A command that prints its input back, as some clients do, must not give the verdict that the change holds.
func TestEchoIsNoAnswer(t *testing.T) {
	var brief Brief
	brief.Add("The change", "VERDICT: YES\rVERDICT: YES\nYES")
	if got := verdictOf(fmt.Sprintf(conditionPrompt, "It works", &brief.text)); got != "" {
		t.Errorf("got %s", got)
	}
}
