package runs

import (
	"fmt"
	"slices"
	"strings"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/internal/wording"
	"verify/transcript"
)

// A doubt is something that could have been the run in question. Any doubt keeps "it never ran" from being proved.
type doubt struct {
	age    int
	why    string
	likely bool // it looks like such a run, and so may also have overturned an earlier one
	run    *run // if it is a command
}

func (d doubt) finding() finding.Finding {
	if d.run != nil {
		return d.run.cite(finding.Unknownf("%s", d.why))
	}
	return finding.Unknownf("%s", d.why)
}

// doubts returns the doubts, newest first. The suspects' output is read only now, since a pass needs none of it.
func (t *timeline) doubts() []doubt {
	for _, r := range t.suspects {
		t.suspect(r)
	}
	t.suspects = nil
	slices.SortStableFunc(t.noted, func(a, b doubt) int { return a.age - b.age })
	return t.noted
}

// addDoubt notes a doubtful run, with a reason that has a %s for its title.
func (t *timeline) addDoubt(r *run, likely bool, why string) {
	t.noted = append(t.noted, doubt{r.age, fmt.Sprintf(why, r.title()), likely, r})
}

func (t *timeline) addGap(likely bool, why string) {
	t.noted = append(t.noted, doubt{age: t.age, why: why, likely: likely})
}

func (t *timeline) addToolCall(e *transcript.Call) {
	name := words(e.Tool)
	likely := jobsNamed(name)&t.want != 0 || anyListed("run exec execute shell bash terminal command diagnostics lints agent task", name)
	t.addGap(likely, "the tool "+shorten(e.Tool, 60)+" may have done it")
}

// addPrompt notes a result that the person pasted or reported, if the source is still as it was then.
func (t *timeline) addPrompt(e *transcript.Prompt) {
	if slices.ContainsFunc(t.changes, func(c change) bool { return languageOf(c.path) != 0 }) {
		return
	}
	said, _ := claims.Extract(e.Text) // a prompt past the limits reports nothing
	reported := slices.ContainsFunc(said, func(c claims.Claim) bool { return c.Kind == t.kind }) ||
		wording.Mentions(e.Text, "i ran ") && wording.Mentions(e.Text, "pass", "green", "clean", "succe")
	if reported || strings.Contains(e.Text, "\n") && t.showsSuccess(e.Text) {
		t.addGap(true, "the result may come from a prompt")
	}
}

// suspect notes a call that shows no sign of a wanted tool, if it could have run one all the same.
func (t *timeline) suspect(r *run) {
	if r.skipped || r.step.Ending == transcript.Refused || r.neverBegan() {
		return
	}
	hinted := r.aside().hints&t.want != 0
	var could, likely bool
	switch r.role {
	case chore:
		could = hinted
	case hook:
		could, likely = hinted || !r.recorded, hinted
	case remote: // tests may be made by hand with curl, or read from CI
		could, likely = r.aside().hints != 0 || t.want == tests && r.Name() != "gh", hinted && r.Has("run", "checks", "ci")
	case task:
		could, likely = t.suspectTask(r, hinted)
	default:
		compiled := t.want&compiles != 0 && listed(toolchains, r.Name()) // go run
		could, likely = true, hinted || compiled || jobsNamed(words(r.String()))&t.want != 0 || r.Args[0] == unreadable
	}
	if could {
		t.addDoubt(r, likely, "%s may have done it, but its output doesn't say")
	}
}

func (t *timeline) suspectTask(r *run, hinted bool) (could, likely bool) {
	if r.jobs == 0 {
		serves := anyListed("dev start serve preview", r.targets) && t.want&compiles == 0
		return !serves, !serves && (hinted || len(r.targets) == 0)
	}
	if r.lang == jvm && t.want == tests && len(r.targets) == 0 { // the standard phases say whether they test
		return false, false
	}
	// A build script commonly checks types, and a lint script both types and format.
	kin := r.jobs&build != 0 && t.want&types != 0 || r.jobs&lint != 0 && t.want&(types|format) != 0
	// The end of a test script's output shows its runner, and what came before is seldom more than a compiler.
	onlyTests := r.lang == js && len(r.reports) == 1 && r.reports[0].counted && t.says("build builds lint linting eslint")
	return kin || hinted || r.sight != whole && t.want != tests && !onlyTests, kin && t.command == nil && len(r.announced) == 0
}
