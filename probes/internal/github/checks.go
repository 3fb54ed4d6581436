package github

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strconv"
	"strings"

	gh "github.com/google/go-github/v60/github"
	"golang.org/x/sync/errgroup"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/internal/wording"
)

// A check is a check run, a commit status, or a workflow run that has no jobs.
type check struct {
	name    string
	outcome outcome
}

type outcome uint8

const (
	unclear outcome = iota // cancelled, or a value that GitHub has added since
	passed
	setAside
	running
	failed
)

func outcomeOf(status, conclusion string) outcome {
	if status != "completed" && status != "" {
		return running
	}
	switch conclusion {
	case "success":
		return passed
	case "skipped", "neutral":
		return setAside
	case "pending", "stale":
		return running
	case "failure", "error", "timed_out", "action_required", "startup_failure":
		return failed
	}
	return unclear
}

func (r *repo) judgeChecks(ctx context.Context, sha string, claim claims.Claim) finding.Finding {
	var (
		jobs      []*gh.CheckRun
		statuses  []*gh.RepoStatus
		workflows []*gh.WorkflowRun
		group     errgroup.Group
	)
	group.Go(func() (err error) {
		jobs, err = all(func(page gh.ListOptions) ([]*gh.CheckRun, *gh.Response, error) {
			list, resp, err := r.api.Checks.ListCheckRunsForRef(ctx, r.owner, r.name, sha, &gh.ListCheckRunsOptions{ListOptions: page})
			return cmp.Or(list, &gh.ListCheckRunsResults{}).CheckRuns, resp, err
		})
		return err
	})
	group.Go(func() (err error) {
		statuses, err = all(func(page gh.ListOptions) ([]*gh.RepoStatus, *gh.Response, error) {
			list, resp, err := r.api.Repositories.GetCombinedStatus(ctx, r.owner, r.name, sha, &page)
			return cmp.Or(list, &gh.CombinedStatus{}).Statuses, resp, err
		})
		return err
	})
	workflows, workflowsErr := all(func(page gh.ListOptions) ([]*gh.WorkflowRun, *gh.Response, error) {
		list, resp, err := r.api.Actions.ListRepositoryWorkflowRuns(ctx, r.owner, r.name, &gh.ListWorkflowRunsOptions{HeadSHA: sha, ListOptions: page})
		return cmp.Or(list, &gh.WorkflowRuns{}).WorkflowRuns, resp, err
	})
	if err := group.Wait(); err != nil {
		return doubt(err)
	}
	checks := current(jobs, workflows)
	for _, status := range statuses {
		checks = append(checks, check{status.GetContext(), outcomeOf("", status.GetState())})
	}
	// Without the workflows, a job that failed and then passed in a new run looks like two jobs of one name.
	for i, c := range checks {
		if workflowsErr != nil && c.outcome == failed && slices.ContainsFunc(checks, func(d check) bool { return d.name == c.name && d.outcome != failed }) {
			checks[i].outcome = unclear
		}
	}
	return sumUp(checks, sha, meansOthers(claim, checks))
}

// current leaves out the runs that a later one of the same workflow and event has replaced, the run that is asking,
// and those that the clock or a bot set off, which merely share the commit.
func current(jobs []*gh.CheckRun, workflows []*gh.WorkflowRun) []check {
	var checks []check
	ignored := map[int64]bool{}
	for _, run := range workflows {
		suite := run.GetCheckSuiteID()
		replaced := slices.ContainsFunc(workflows, func(other *gh.WorkflowRun) bool {
			return other.GetWorkflowID() == run.GetWorkflowID() && other.GetEvent() == run.GetEvent() && other.GetID() > run.GetID()
		})
		switch {
		case suite == 0:
		case replaced || isAsking(run) || wording.Among("schedule dynamic issues issue_comment", run.GetEvent()):
			ignored[suite] = true
		case run.GetStatus() != "completed" || !slices.ContainsFunc(jobs, func(job *gh.CheckRun) bool { return job.GetCheckSuite().GetID() == suite }):
			checks = append(checks, check{run.GetName(), outcomeOf(run.GetStatus(), run.GetConclusion())})
		}
	}
	asking := "/actions/runs/" + os.Getenv("GITHUB_RUN_ID") + "/"
	for _, job := range jobs {
		if !ignored[job.GetCheckSuite().GetID()] && !strings.Contains(job.GetDetailsURL()+"/ "+job.GetHTMLURL(), asking) {
			checks = append(checks, check{job.GetName(), outcomeOf(job.GetStatus(), job.GetConclusion())})
		}
	}
	return checks
}

func isAsking(run *gh.WorkflowRun) bool {
	return strconv.FormatInt(run.GetID(), 10) == os.Getenv("GITHUB_RUN_ID")
}

// sumUp folds the checks of a commit. confined marks a claim that may be about only some of them.
// Names are cut short, since someone else chose them and a reason may be handed to an agent.
func sumUp(checks []check, sha string, confined bool) finding.Finding {
	names := map[outcome][]string{}
	for _, c := range checks {
		names[c.outcome] = append(names[c.outcome], c.name)
	}
	switch {
	case names[failed] != nil && confined:
		return finding.Unknownf("%.60q failed on %.7s, but the claim may be about the other checks", names[failed][0], sha)
	case names[failed] != nil:
		return finding.Failedf("%.60q failed on %.7s", names[failed][0], sha)
	case names[running] != nil:
		return finding.Pendingf("%.60q is still running on %.7s", names[running][0], sha)
	case names[unclear] != nil:
		return finding.Unknownf("%.60q neither passed nor failed on %.7s", names[unclear][0], sha)
	case names[passed] == nil:
		return finding.Unknownf("no checks have run on %.7s", sha)
	}
	return finding.Verifiedf("%d of %[1]d checks passed on %.7s", len(names[passed]), sha)
}

// meansOthers reports whether the claim is confined to some of the checks, or to a run on the agent's own machine.
func meansOthers(claim claims.Claim, checks []check) bool {
	if claim.Expect.Run.Admitted || claim.Expect.Run.Part || wording.Says(claim.Quote, "except apart besides") {
		return true
	}
	// Only the words about CI count: in "tests pass locally and CI is green", those after the "and".
	clauses := strings.Split(strings.NewReplacer(" and ", ";", ", ", ";").Replace(claim.Quote), ";")
	aboutCI := strings.Join(slices.DeleteFunc(clauses, func(clause string) bool {
		return !wording.Says(clause, "actions check checks ci job jobs pipeline workflow workflows")
	}), ";")
	namesOne := func(that outcome) bool {
		return slices.ContainsFunc(checks, func(c check) bool {
			name := append(wording.Words(c.name), "")[0]
			return c.outcome == that && !wording.Among("ci check checks pr github main", name) && wording.Says(aboutCI, name)
		})
	}
	return wording.Says(aboutCI, "required other remaining locally local") || !claim.Expect.All && namesOne(passed) && !namesOne(failed)
}
