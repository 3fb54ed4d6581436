package judge

import (
	"encoding/json"
	"slices"
	"strings"

	"verify/probes"
)

// verdictOf reads an answer that is a JSON object with a verdict, or has lines that give one and the same.
// It returns nothing for any other.
func verdictOf(answer string) probes.Verdict {
	var object struct{ Verdict string }
	unfenced := strings.TrimPrefix(strings.Trim(answer, "`"), "json")
	if json.Unmarshal([]byte(unfenced), &object) == nil {
		return word(object.Verdict)
	}
	var said []probes.Verdict
	lines := strings.Split(answer, "\n")
	for i, line := range lines {
		line = strings.Trim(line, "*_#`. \t\r")
		label, rest, _ := strings.Cut(line, ":")
		switch {
		case strings.EqualFold(strings.Trim(label, "*_"), "verdict"):
			said = append(said, word(rest))
		case (i == 0 || i == len(lines)-1) && word(label) != "" && label == strings.ToUpper(label):
			said = append(said, word(label))
		}
	}
	if said = slices.Compact(said); len(said) != 1 {
		return ""
	}
	return said[0]
}

func word(text string) probes.Verdict {
	switch verdict := probes.Verdict(strings.ToUpper(strings.Trim(text, "*_`. "))); verdict {
	case probes.Yes, probes.No, probes.Maybe:
		return verdict
	}
	return ""
}
