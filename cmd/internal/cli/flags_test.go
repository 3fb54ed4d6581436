package cli

import (
	"strings"
	"testing"
	"time"

	"github.com/urfave/cli/v2"
)

func TestParseTime(t *testing.T) {
	now := time.Date(2027, 1, 20, 12, 0, 0, 0, time.FixedZone("", 3600))
	for text, want := range map[string]string{
		"90m":                  "2027-01-20T09:30:00Z",
		"7d":                   "2027-01-13T11:00:00Z",
		"2w":                   "2027-01-06T11:00:00Z",
		"2027-01-02":           "2027-01-01T23:00:00Z",
		"2027-01-02 09:15":     "2027-01-02T08:15:00Z",
		"2027-01-02T09:15:00Z": "2027-01-02T09:15:00Z",
		"-1h":                  "",
		"-1d":                  "",
		"d":                    "",
		"01/02/2027":           "",
	} {
		got := ""
		if moment, ok := parseTime(text, now); ok {
			got = moment.UTC().Format(time.RFC3339)
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestEveryCommandsHelpHasAnExample(t *testing.T) {
	var walk func(parent string, commands []*cli.Command)
	walk = func(parent string, commands []*cli.Command) {
		for _, command := range commands {
			name := parent + " " + command.Name
			if !command.Hidden && (command.Usage == "" || !strings.Contains(command.Description+command.UsageText, name)) {
				t.Errorf("%s has no usage line or no example", name)
			}
			walk(name, command.Subcommands)
		}
	}
	walk("verify", newApp().Commands)
}
