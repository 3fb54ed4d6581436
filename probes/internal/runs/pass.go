package runs

import (
	"path"
	"slices"
	"strings"

	"verify/probes/finding"
)

// upheld judges a claim whose runs passed: were they real, recent, and all that is claimed?
func (t *timeline) upheld(passes []*run) finding.Finding {
	latest := passes[0]
	if t.isForged(latest) {
		return t.refute(latest, latest.age, "the result is text that the agent wrote for "+latest.title()+" to print")
	}
	if found := t.outdated(passes); found.Status != "" {
		return found
	}
	if line := t.deniedWarnings(latest); line != "" {
		return t.refute(latest, latest.age, latest.title()+" gave warnings: "+shorten(line, 120))
	}
	if t.Passed > 0 && t.want == tests {
		return t.counted(passes)
	}
	if slices.ContainsFunc(passes, t.isEnough) {
		return latest.confirm()
	}
	if suite := t.missingSuite(latest); suite != "" {
		return latest.cite(finding.Failedf("the transcript shows no %s run, only %s", suite, latest.title()))
	}
	return latest.cite(finding.Unknownf("%s passed, but nothing shows that it covers what is claimed", latest.title()))
}

func (r *run) confirm() finding.Finding {
	return r.cite(finding.Verifiedf("%s: %s", r.title(), shorten(r.line, 120)))
}

// outdated judges a claim by the changes since its latest pass and, if it says "all", since those in other languages.
// It returns the zero Finding if none bears on them.
func (t *timeline) outdated(passes []*run) finding.Finding {
	for i, r := range passes {
		if i > 0 && (!t.all || r.lang.mayShare(passes[0].lang) || t.isLongAgo(r)) {
			continue
		}
		w, c := t.staleness(r)
		passedSince := slices.ContainsFunc(t.runs, func(later *run) bool {
			return later.age < c.age && later.state == passed && later.lang.mayShare(r.lang)
		})
		switch {
		case w == decisive && !passedSince && !t.isOfThePast():
			return t.refute(r, c.age, path.Base(c.path)+" was changed after "+r.title()+" last ran")
		case w == harmless || i > 0:
		case c.kind == merged:
			return r.cite(finding.Unknownf("other work was merged after %s passed", r.title()))
		default:
			return r.cite(finding.Unknownf("%s passed, but %s was changed afterwards", r.title(), path.Base(c.path)))
		}
	}
	return finding.Finding{}
}

// isForged reports whether a run's deciding line was written by the agent, into the script that printed it.
func (t *timeline) isForged(r *run) bool {
	return r.role != direct && len(r.own) > 0 && slices.ContainsFunc(t.changes, func(c change) bool {
		if name := path.Base(c.path); c.age < r.age || !listed("package.json Makefile", name) && !strings.Contains(r.String(), name) {
			return false
		}
		_, text := c.text()
		return strings.Contains(text, r.line)
	})
}

// deniedWarnings returns the line in which a linter or compiler counts warnings, if the claim is that there were none.
func (t *timeline) deniedWarnings(r *run) string {
	if t.want == tests || !t.denies("warnings") || t.isNarrow() || len(t.scope) > 0 || len(r.own) == 0 || r.started > 1 {
		return ""
	}
	output, _ := r.step.Output()
	for line := range lines(output) {
		counts := matchAny([]string{"warning: * generated %d warning*", "✖ %d problem*", "Found %d warning*", "%d Warning(s)"}, line)
		if counts && !slices.Contains(words(line)[:2], "0") {
			return line
		}
	}
	return ""
}

// isEnough reports whether a run takes in all that the claim speaks of.
func (t *timeline) isEnough(r *run) bool {
	coversNamed := slices.ContainsFunc(t.runs, func(named *run) bool { return t.names(named) && r.covers(named) })
	switch separate := anyListed(separateSuites, t.scope); {
	case coversNamed || r.indirect:
		return true
	case t.command != nil:
		return r.covers(&run{call: *t.command}) || len(t.command.targets) == 0 && t.command.role == direct && t.want != tests
	case len(t.scope) == 0:
		return len(r.targets) == 0 || !t.isOfWholeSuite()
	default:
		return !separate && (len(r.targets) == 0 || t.Part) || slices.ContainsFunc(t.scope, r.printed)
	}
}

// missingSuite returns the separate suite that the claim is about, if there is no trace of it beside a run of unit tests.
func (t *timeline) missingSuite(r *run) string {
	suite := ""
	switch {
	case t.command != nil && t.command.role == task && len(t.command.targets) == 1 && listed(separateSuites, t.command.targets[0]):
		suite = t.command.targets[0]
	case slices.Equal(t.scope, []string{"e2e"}) && !t.Part && r.lang == js:
		suite = "e2e"
	}
	if len(t.doubts()) > 0 || !r.isExact() || r.printed(suite) || slices.ContainsFunc(t.runs, (*run).isSeparate) ||
		slices.ContainsFunc(t.changes, func(c change) bool { return t.command == nil && speaksOf(c.path, suite) }) {
		return ""
	}
	return suite
}
