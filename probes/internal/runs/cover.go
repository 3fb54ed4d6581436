package runs

import (
	"slices"
	"strings"

	"verify/probes/shell"
)

// separateSuites are the names of suites that a project's plain test command commonly leaves out.
const separateSuites = "e2e integration smoke acceptance playwright cypress"

// isSeparate reports whether the run is of such a suite.
func (r *run) isSeparate() bool {
	apart := r.role != direct || listed(separateSuites, r.tool.name) || r.Has("-tags", "--config", "-c", "--project")
	return apart && anyListed(separateSuites, words(r.String()))
}

// overturns reports whether r takes the place of an earlier run. One that checked nothing leaves a pass standing.
func (r *run) overturns(earlier *run) bool {
	if r.step == earlier.step && r.state == passed && earlier.state == passed && r.String() != earlier.String() {
		return false
	}
	decides := r.state == passed || r.state == failed || r.state == running || r.state == earlier.state
	return decides && (r.covers(earlier) || r.outnumbers(earlier))
}

// outnumbers reports whether r passed at least as many tests as a failed run of the same tool ran, whatever its flags meant.
func (r *run) outnumbers(earlier *run) bool {
	if len(earlier.own) != 1 || len(r.own) != 1 || !earlier.isExact() || r.isSeparate() != earlier.isSeparate() {
		return false
	}
	now, then := r.own[0], earlier.own[0]
	return now.tool == then.tool && then.failed > 0 && now.passed >= then.passed+then.failed
}

// covers reports whether r may be taken to check all that another run does.
func (r *run) covers(other *run) bool {
	sameTool := len(other.tools) > 0 && slices.Contains(r.tools, other.tools[0])
	switch {
	case !r.lang.mayShare(other.lang), r.isSeparate() != other.isSeparate():
		return false
	case r.indirect && !other.indirect && r.lang == js && !sameTool: // a type check is not all of a bundler's work
		return false
	case r.jobs&tests == 0 && !r.indirect && len(r.tools) > 0 && len(other.tools) > 0 && !sameTool:
		return false
	case r.role == task && len(r.targets) > 0 && r.String() == other.String(): // a workspace's package is found from any folder
		return true
	case r.Dir == "" || other.Dir == "" || inside(other.Dir, r.Dir):
		return takesIn(r.targets, other.targets) || r.aimsAt(other.Dir)
	}
	return r.aimsAt(other.Dir)
}

func (r *run) aimsAt(dir string) bool {
	return dir != "" && slices.ContainsFunc(r.targets, func(target string) bool { return shell.Resolve(r.Dir, target) == dir })
}

// takesIn reports whether one list of targets selects all that another does: it has the other's paths, and no further filter.
func takesIn(wide, narrow []string) bool {
	isPath := func(target string) bool { return strings.Contains(target, "/") }
	under := func(target string) bool {
		return slices.ContainsFunc(wide, func(w string) bool { return strings.HasPrefix(target, w) })
	}
	return len(wide) == 0 || slices.ContainsFunc(narrow, under) &&
		!slices.ContainsFunc(narrow, func(n string) bool { return isPath(n) && !under(n) }) &&
		!slices.ContainsFunc(wide, func(w string) bool { return !isPath(w) && !slices.Contains(narrow, w) })
}
