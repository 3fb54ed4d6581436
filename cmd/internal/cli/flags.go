package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"verify/cmd/internal/policy"
	"verify/cmd/internal/render"
)

// This file holds the flags that several commands share, each beside the function that reads it.

func jsonFlag() cli.Flag {
	return &cli.BoolFlag{Name: "json", Usage: "print JSON", DisableDefaultText: true}
}

func formatFlags() []cli.Flag {
	return []cli.Flag{
		jsonFlag(),
		&cli.StringFlag{Name: "format", Usage: "print as `FORMAT`: text, json, markdown, junit or github", Value: "text"},
	}
}

func formatOf(c *cli.Context) (render.Format, error) {
	if c.Bool("json") {
		return render.ParseFormat("json")
	}
	return render.ParseFormat(c.String("format"))
}

func dirFlag() cli.Flag {
	return &cli.StringFlag{Name: "C", Usage: "look at the checkout in `DIR`", TakesFile: true}
}

// dirOf returns the absolute folder that -C names, or the current one.
func dirOf(c *cli.Context) (string, error) {
	dir, err := filepath.Abs(c.String("C"))
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return "", fmt.Errorf("-C: %s is not a folder", dir)
	}
	return dir, nil
}

func policyFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "policy", Usage: "use the policy in `FILE`, not the pinned one", TakesFile: true},
		&cli.StringFlag{Name: "policy-ref", Usage: "use the policy as of `REF`; in CI, the base branch"},
	}
}

// policyOf loads the policy in force for -C and the policy flags, and passes its notice on to the person.
func policyOf(c *cli.Context) (*policy.Policy, error) {
	dir, err := dirOf(c)
	if err != nil {
		return nil, err
	}
	p, err := policy.Load(c.Context, policy.Source{Dir: dir, File: c.String("policy"), Ref: c.String("policy-ref")})
	if err == nil && p.Notice != "" {
		warn(c, "%s", p.Notice)
	}
	return p, err
}

func taskFlag() cli.Flag {
	return &cli.StringFlag{Name: "task", Usage: "tie the record to the task `ID`", EnvVars: []string{"VERIFY_TASK"}}
}

// timeFlag returns a flag for a moment. The usage text names its value `TIME`.
func timeFlag(name, usage string) cli.Flag {
	return &cli.StringFlag{Name: name, Usage: usage + " (90m, 7d, 2027-01-31 or RFC 3339)"}
}

// timeOf reads a [timeFlag]. It returns the zero time if the flag wasn't given.
func timeOf(c *cli.Context, name string) (time.Time, error) {
	if !c.IsSet(name) {
		return time.Time{}, nil
	}
	t, ok := parseTime(c.String(name), time.Now())
	if !ok {
		return t, fmt.Errorf("--%s: %q is neither an age (90m, 7d, 2w) nor a date (2027-01-31, 2027-01-31T09:00:00Z)", name, c.String(name))
	}
	return t, nil
}

// parseTime reads an age, or a date in the local zone unless it names another.
func parseTime(text string, now time.Time) (time.Time, bool) {
	if age, err := time.ParseDuration(text); err == nil {
		return now.Add(-age), age >= 0
	}
	for unit, days := range map[string]int{"d": 1, "w": 7} {
		if count, found := strings.CutSuffix(text, unit); found {
			n, err := strconv.ParseUint(count, 10, 16)
			return now.AddDate(0, 0, -days*int(n)), err == nil
		}
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		if t, err := time.ParseInLocation(layout, strings.Replace(text, " ", "T", 1), now.Location()); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}
