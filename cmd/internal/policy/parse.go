package policy

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"verify/claims"
)

// parse reads a policy's text. name is only for messages.
func parse(name, text string) (Rules, error) {
	r := defaults()
	err := readYAML(name, text, func(top value) {
		top.fields(keys{
			"mode":       func(v value) { r.Mode = oneOf(v, Enforce, Watch) },
			"owner":      func(v value) { r.Owner = v.text() },
			"setup":      func(v value) { r.Setup = v.text() },
			"checks":     func(v value) { v.pairs(func(name, v value) { r.Checks = append(r.Checks, readCheck(name, v)) }) },
			"protect":    func(v value) { r.Protect = listOf(v, value.glob) },
			"site":       func(v value) { r.Site = v.address() },
			"demand":     func(v value) { r.Demand = listOf(v, func(v value) claims.Kind { return oneOf(v, demandable()...) }) },
			"registries": func(v value) { r.Registries = listOf(v, value.address) },
			"judge":      func(v value) { r.Judge = v.ownersCommand() },
			"notify":     func(v value) { r.Notify = v.ownersCommand() },
			"retries": func(v value) {
				v.fields(keys{
					"per_check":   func(v value) { r.Retries.PerCheck = v.count() },
					"per_session": func(v value) { r.Retries.PerSession = v.count() },
				})
			},
			"promote": func(v value) {
				v.fields(keys{
					"max_false_yes":   func(v value) { r.Promote.MaxFalseYes = v.rate() },
					"max_escalation":  func(v value) { r.Promote.MaxEscalation = v.rate() },
					"min_adjudicated": func(v value) { r.Promote.MinAdjudicated = v.count() },
				})
			},
		})
	})
	return r, err
}

// demandable returns the kinds whose target names something.
func demandable() []claims.Kind {
	return slices.DeleteFunc(claims.Kinds(), func(k claims.Kind) bool {
		return k.IsRun() || k == claims.Check || k == claims.Judge || k == claims.Approval
	})
}

func readCheck(name, body value) Check {
	c := Check{Name: name.text(), At: []Stage{AtGate}, Timeout: DefaultTimeout}
	known := c.commandKeys()
	known["when"] = func(v value) { c.When = listOf(v, value.glob) }
	known["at"] = func(v value) { c.At = listOf(v, func(v value) Stage { return oneOf(v, AtStop, AtCommit, AtGate) }) }
	known["proves"] = func(v value) {
		c.Proves = listOf(v, func(v value) claims.Kind { return oneOf(v, claims.Tests, claims.Build, claims.Lint) })
	}
	if body.isMapping() {
		body.fields(known)
	}
	if c.Name == ProtectName {
		name.fail("the name %q is taken; choose another", c.Name)
	}
	if c.Run == "" {
		name.fail("check %q has no command; add \"run: COMMAND\" indented below it", c.Name)
	}
	return c
}

// commandKeys reads what a policy's check and a contract's run condition have in common.
func (c *Check) commandKeys() keys {
	return keys{
		"run":     func(v value) { c.Run = v.text() },
		"offline": func(v value) { c.Offline = v.bool() },
		"timeout": func(v value) { c.Timeout = v.duration() },
		"env": func(v value) {
			c.Env = map[string]string{}
			v.pairs(func(name, v value) { c.Env[name.text()] = v.scalar() })
		},
	}
}

func (v value) glob() string {
	pattern := strings.Trim(strings.TrimPrefix(v.text(), "./"), "/")
	if strings.HasPrefix(pattern, "!") {
		v.fail("a pattern can't be negated; list the paths that count")
	} else if !doublestar.ValidatePattern(pattern) {
		v.fail("%q is not a valid pattern; close its bracket or brace", pattern)
	}
	return pattern
}

func (v value) duration() time.Duration {
	d, err := time.ParseDuration(v.text())
	if err != nil || d <= 0 {
		v.fail("expected a time with its unit, such as 90s or 2m")
	}
	return d
}

func (v value) rate() float64 {
	if rate, err := strconv.ParseFloat(v.text(), 64); err == nil && rate >= 0 && rate <= 1 {
		return rate
	}
	v.fail("expected a rate from 0 to 1, such as 0.02 for 2%%")
	return 0
}

func (v value) address() string {
	text := v.text()
	if u, err := url.Parse(text); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		v.fail("expected a whole address, such as https://shop.example")
	}
	return text
}

// ownersCommand reads a command that runs from an empty folder, where a relative path would find nothing.
func (v value) ownersCommand() string {
	command := v.text()
	if strings.HasPrefix(command, "./") || strings.HasPrefix(command, "../") {
		v.fail("this runs outside the checkout, whose files an agent can write; name a program on PATH or by its full path")
	}
	return command
}
