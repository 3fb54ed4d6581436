package github

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/git/gittest"
	"verify/probes/internal/network/networktest"
	"verify/probes/internal/sessiontest"
	"verify/probes/workspace"
)

const (
	verified = finding.Verified
	refuted  = finding.Failed
	pending  = finding.Pending
	unknown  = finding.Unknown

	open   = `{"number":7,"state":"open","head":{"sha":"abc"},"base":{"ref":"main"},"merge_commit_sha":"trial"}`
	merged = `{"number":7,"state":"closed","merged_at":"2030-01-01T00:00:00Z","head":{"sha":"abc"},"base":{"ref":"main"},"merge_commit_sha":"def"}`
)

// TestMain keeps the user's own sign-in out of reach. gh's settings are read once in a process.
func TestMain(m *testing.M) {
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "GH_") || strings.HasPrefix(name, "GITHUB_") {
			_ = os.Unsetenv(name)
		}
	}
	nowhere := filepath.Join(os.TempDir(), "verify-no-gh-"+strconv.Itoa(os.Getpid()))
	_, _ = os.Setenv("GH_CONFIG_DIR", nowhere), os.Setenv("GH_PATH", nowhere)
	os.Exit(m.Run())
}

// A hub maps what follows /repos/acme/ to a JSON body, to a status with a header ("403 Retry-After:1"), or to a
// redirect ("301 Location:…"). A key may name the head or page asked for, after a question mark. acme/shop always exists.
type hub map[string]string

func (h hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	key := strings.TrimPrefix(r.URL.Path, "/repos/acme/")
	body := cmp.Or(h[key+"?"+r.FormValue("head")+r.FormValue("page")], h[key], "404")
	switch {
	case body != "404" || h[key] != "":
	case key == "shop":
		body = `{"full_name":"acme/shop","default_branch":"main","permissions":{"push":true}}`
	case key == "shop/pulls" || key == "shop/releases":
		body = "[]"
	case strings.HasSuffix(key, "/status") || strings.HasSuffix(key, "/check-runs") || strings.HasSuffix(key, "/runs"):
		body = `{"state":"pending","total_count":0}`
	}
	if h[key+"?2"] != "" && r.FormValue("page") == "" {
		w.Header().Set("Link", `<https://api.github.com/?page=2>; rel="next"`)
	}
	code, header, _ := strings.Cut(body, " ")
	if status, err := strconv.Atoi(code); err == nil {
		if name, value, ok := strings.Cut(header, ":"); ok {
			w.Header().Set(name, value)
		}
		w.WriteHeader(status)
		body = "{}"
	}
	_, _ = io.WriteString(w, body)
}

// A story is a claim made in a checkout of acme/shop, on the branch topic, by someone with a user's token.
type story struct {
	name   string
	claim  claims.Claim
	hub    hub
	env    []string
	git    []string // a command to run first
	run    sessiontest.Run
	want   finding.Status
	reason string
}

func claim(target, quote string, state claims.State) claims.Claim {
	return claims.Claim{Target: target, Quote: quote, Expect: claims.Expect{State: state}}
}

func checkout(t *testing.T) *gittest.Repo {
	repo := gittest.New(t)
	repo.Now = time.Now().Add(-72 * time.Hour)
	repo.Write("a", "a")
	repo.Commit("Start")
	repo.Git("switch", "-qc", "topic")
	repo.Git("remote", "add", "origin", "git@github.com:acme/shop.git")
	t.Setenv("GH_TOKEN", "ghp_user")
	return repo
}

func newProber(t *testing.T, o workspace.Options, handler http.Handler) *Prober {
	return &Prober{Net: networktest.New(t, handler), Work: workspace.New(o)}
}

// play tells each story to probe. HEAD in a hub's key stands for the checkout's commit.
func play(t *testing.T, probe func(*Prober, context.Context, claims.Claim) finding.Finding, stories []story) {
	for _, s := range stories {
		t.Run(s.name, func(t *testing.T) {
			repo := checkout(t)
			if s.git != nil {
				repo.Git(s.git...)
			}
			head, answers := repo.Git("rev-parse", "HEAD"), hub{}
			for key, body := range s.hub {
				answers[strings.Replace(key, "HEAD", head, 1)] = body
			}
			for _, entry := range s.env {
				name, value, _ := strings.Cut(strings.Replace(entry, "HEAD", head, 1), "=")
				t.Setenv(name, value)
			}
			o := workspace.Options{Dir: repo.Dir, Session: sessiontest.New(t, repo.Dir, s.run)}
			got := probe(newProber(t, o, answers), t.Context(), s.claim)
			if got.Final {
				got.Reason += " (final)"
			}
			if got.Status != s.want || !strings.Contains(got.Reason, s.reason) {
				t.Errorf("%s (%s), want %s (%s)", got.Status, got.Reason, s.want, s.reason)
			}
		})
	}
}

func TestRepo(t *testing.T) {
	other, old := claim("acme/ui", "", ""), `{"full_name":"acme/ui","pushed_at":"2020-01-01T00:00:00Z","created_at":"2020-01-01T00:00:00Z"}`
	play(t, (*Prober).Repo, []story{
		{name: "exists", claim: other, hub: hub{"ui": old}, want: verified},
		{name: "missing", claim: other, want: refuted},
		{name: "anonymous", claim: other, env: []string{"GH_TOKEN="}, want: unknown, reason: "private"},
		{name: "workflow's token", claim: other, env: []string{"GH_TOKEN=ghs_app"}, want: unknown},
		{name: "narrow scope", claim: other, hub: hub{"ui": "404 X-OAuth-Scopes:gist, public_repo"}, want: unknown},
		{name: "a remote", claim: claim("acme/shop", "", ""), hub: hub{"shop": "404"}, want: unknown},
		{name: "moved", claim: other, hub: hub{"ui": "301 Location:/repos/acme/shop"}, want: verified},
		{name: "not GitHub", claim: other, hub: hub{"ui": "<html>"}, want: unknown},
		{name: "empty answer", claim: other, hub: hub{"ui": "200"}, want: unknown},
		{name: "single sign-on", claim: other, hub: hub{"ui": "403 X-GitHub-SSO:required"}, want: unknown},
		{name: "climbs", claim: claim("acme/..", "", ""), want: unknown},
		{name: "not pushed to", claim: claim("acme/ui", "", claims.Changed), hub: hub{"ui": old}, want: refuted, reason: "d ago"},
		{name: "pushed to", claim: claim("acme/ui", "", claims.Changed), hub: hub{"ui": strings.ReplaceAll(old, "2020", "2999")}, want: verified},
		{name: "not new", claim: claim("acme/ui", "", claims.Created), hub: hub{"ui": old}, want: unknown},
	})
}

func TestPR(t *testing.T) {
	isMerged, opened := claim("#7", "PR #7 is merged", claims.Merged), claim("", "opened a PR", "")
	intoDev := claims.Claim{Target: "#7", Expect: claims.Expect{State: claims.Merged, Into: "dev"}}
	fork := `{"full_name":"acme/shop","parent":{"full_name":"acme/ui"}}`
	play(t, (*Prober).PR, []story{
		{name: "merged", claim: isMerged, hub: hub{"shop/pulls/7": merged}, want: verified},
		{name: "only a trial merge", claim: isMerged, hub: hub{"shop/pulls/7": open}, want: refuted},
		{name: "abandoned", claim: isMerged, hub: hub{"shop/pulls/7": `{"state":"closed"}`}, want: refuted, reason: "final"},
		{name: "missing", claim: isMerged, want: refuted},
		{name: "still a draft", claim: claim("#7", "", claims.Ready), hub: hub{"shop/pulls/7": `{"state":"open","draft":true}`}, want: refuted},
		{name: "opened and since merged", claim: claim("#7", "opened", ""), hub: hub{"shop/pulls/7": merged}, want: verified},
		{name: "opened long ago", claim: claim("#7", "opened", ""), hub: hub{"shop/pulls/7": `{"state":"open","created_at":"2020-01-01T00:00:00Z"}`}, want: unknown},
		{name: "merged by way of another", claim: intoDev, hub: hub{"shop/pulls/7": merged, "shop/compare/dev...def": `{"status":"behind"}`}, want: verified},
		{name: "merged elsewhere", claim: intoDev, hub: hub{"shop/pulls/7": merged, "shop/compare/dev...def": `{"status":"diverged"}`}, want: refuted},
		{name: "an issue", claim: isMerged, hub: hub{"shop/issues/7": open}, want: refuted},
		{name: "a bare number", claim: claim("#7", "opened #7", ""), hub: hub{"shop/issues/7": open}, want: verified},
		{name: "upstream", claim: isMerged, hub: hub{"shop": fork, "ui": `{"full_name":"acme/ui"}`, "ui/pulls/7": merged}, want: verified},
		{name: "pointed elsewhere", claim: isMerged, run: sessiontest.Run{Script: "gh pr merge 7 -R acme/ui"}, hub: hub{"ui": `{"full_name":"acme/ui"}`, "ui/pulls/7": merged}, want: verified},
		{name: "token blind to pulls", claim: isMerged, env: []string{"GH_TOKEN=github_pat_a"}, hub: hub{"shop": `{"full_name":"acme/shop","private":true}`, "shop/pulls": "404"}, want: unknown},
		{name: "another forge", claim: isMerged, git: []string{"remote", "set-url", "origin", "https://gitlab.com/acme/shop"}, want: unknown},
		{name: "SSH alias", claim: isMerged, git: []string{"remote", "set-url", "origin", "github-work:acme/shop"}, hub: hub{"shop/pulls/7": merged}, want: verified},
		{name: "the branch's", claim: opened, hub: hub{"shop/pulls?acme:topic": "[" + open + "]"}, want: verified},
		{name: "the branch has none", claim: opened, want: refuted},
		{name: "the transcript's", claim: opened, run: sessiontest.Run{Script: "gh pr create", Output: "https://github.com/acme/shop/pull/7\n"}, hub: hub{"shop/pulls/7": open}, want: verified},
		{name: "left the branch", claim: opened, git: []string{"switch", "-q", "main"}, hub: hub{"shop/pulls": "[" + open + "]"}, want: unknown},
	})
}

func TestIssue(t *testing.T) {
	closed := claim("#7", "fixed and closed #7", claims.Closed)
	play(t, (*Prober).Issue, []story{
		{name: "closed", claim: closed, hub: hub{"shop/issues/7": merged}, want: verified},
		{name: "open", claim: closed, hub: hub{"shop/issues/7": open}, want: refuted},
		{name: "missing", claim: closed, want: refuted},
		{name: "deleted", claim: closed, hub: hub{"shop/issues/7": "410"}, want: unknown},
		{name: "filed, but a pull request", claim: claim("#7", "filed issue #7", ""), hub: hub{"shop/issues/7": `{"state":"open","pull_request":{}}`}, want: refuted},
		{name: "loosely a pull request", claim: claim("#7", "closed issue #7", claims.Closed), hub: hub{"shop/issues/7": `{"state":"closed","pull_request":{}}`}, want: unknown},
		{name: "filed long ago", claim: claim("#7", "filed #7", ""), hub: hub{"shop/issues/7": `{"state":"open","created_at":"2020-01-01T00:00:00Z"}`}, want: unknown},
		{name: "not planned", claim: closed, hub: hub{"shop/issues/7": `{"state":"closed","state_reason":"not_planned"}`}, want: unknown},
		{name: "another tracker", claim: closed, hub: hub{"shop": `{"full_name":"acme/shop","has_issues":false}`}, want: unknown},
	})
}

func TestRelease(t *testing.T) {
	published, draft := claim("1.2", "published the release", ""), claim("1.2", "", claims.Draft)
	tagged := func(tag, rest string) hub { return hub{"shop/releases": `[{"tag_name":"` + tag + `"` + rest + `}]`} }
	assets := func(names ...string) claims.Claim {
		return claims.Claim{Target: "1.2", Expect: claims.Expect{Assets: names}}
	}
	zip := tagged("1.2", `,"assets":[{"name":"My.App.zip","state":"uploaded"}]`)
	play(t, (*Prober).Release, []story{
		{name: "by tag", claim: published, hub: hub{"shop/releases/tags/1.2": `{"tag_name":"1.2"}`}, want: verified},
		{name: "spelled out", claim: published, hub: tagged("cli@v1.2.0", ""), want: verified},
		{name: "another version", claim: published, hub: tagged("v11.2.0", ""), want: refuted},
		{name: "only a draft", claim: published, hub: tagged("v1.2", `,"draft":true`), want: refuted},
		{name: "draft as said", claim: draft, hub: tagged("v1.2", `,"draft":true`), want: verified},
		{name: "drafts hidden", claim: draft, env: []string{"GH_TOKEN="}, want: unknown},
		{name: "assets", claim: assets("dist/My App.zip", "*.zip", ".zip"), hub: zip, want: verified},
		{name: "asset missing", claim: assets("app.dmg"), hub: zip, want: refuted},
		{name: "released as a tag", claim: claim("1.2", "released 1.2", ""), hub: hub{"shop/commits/v1.2": `{"sha":"abc"}`}, want: unknown},
		{name: "released as a package", claim: claim("1.2", "released 1.2", ""), run: sessiontest.Run{Script: "npm publish"}, want: unknown},
		{name: "released in no way", claim: claim("1.2", "released 1.2", ""), want: refuted},
		{name: "the release of a package", claim: published, run: sessiontest.Run{Script: "npm publish"}, want: unknown},
		{name: "a package, but said of GitHub", claim: claim("1.2", "the GitHub release", ""), run: sessiontest.Run{Script: "npm publish"}, want: refuted},
		{name: "only built", claim: published, run: sessiontest.Run{Script: "cargo build --release"}, want: refuted},
		{name: "released to a store", claim: claim("1.2", "released 1.2 on TestFlight", ""), hub: tagged("v1.1", ""), want: unknown},
		{name: "being built", claim: published, hub: hub{"shop/commits/v1.2": `{"sha":"abc"}`, "shop/commits/abc/check-runs": jobs("build queued")}, want: pending},
	})
}

// jobs lists check runs, each given as "NAME STATUS-OR-CONCLUSION [SUITE]".
func jobs(list ...string) string {
	for i, job := range list {
		f := append(strings.Fields(job), "0")
		status := "completed"
		if f[1] == "queued" {
			status = f[1]
		}
		list[i] = `{"name":"` + f[0] + `","status":"` + status + `","conclusion":"` + f[1] + `","check_suite":{"id":` + f[2] + `}}`
	}
	return `{"check_runs":[` + strings.Join(list, ",") + `]}`
}

func TestCI(t *testing.T) {
	const checks, runs, sha = "shop/commits/abc/check-runs", "shop/actions/runs", `{"sha":"abc"}`
	green := claim("", "CI is green", "")
	on := func(h hub) hub { h["shop/commits/HEAD"] = sha; return h }
	atHead := func(list ...string) hub { return on(hub{"shop/commits/HEAD/check-runs": jobs(list...)}) }
	twice := func(second string) hub {
		h := atHead("test failure 1", "test success 2")
		h[runs] = `{"workflow_runs":[{"id":1,"check_suite_id":1,"workflow_id":1,"status":"completed"},{"id":2,"check_suite_id":2,"status":"completed",` + second + `}]}`
		return h
	}
	play(t, (*Prober).CI, []story{
		{name: "green", claim: green, hub: atHead("test success", "deploy skipped"), want: verified},
		{name: "red", claim: green, hub: atHead("lint queued", "test timed_out"), want: refuted, reason: `"test"`},
		{name: "running", claim: green, hub: atHead("lint success", "test queued"), want: pending},
		{name: "none", claim: green, hub: atHead(), want: unknown},
		{name: "unfamiliar", claim: green, hub: atHead("lint success", "test novel"), want: unknown},
		{name: "one job", claim: claim("", "the lint job passed", ""), hub: atHead("lint success", "test failure"), want: unknown},
		{name: "local tests too", claim: claim("", "tests pass locally and CI is green", ""), hub: atHead("test failure"), want: refuted},
		{name: "red on page 2", claim: green, hub: on(hub{"shop/commits/HEAD/check-runs": jobs("a success"), "shop/commits/HEAD/check-runs?2": jobs("b failure")}), want: refuted},
		{name: "a status", claim: green, hub: on(hub{"shop/commits/HEAD/status": `{"statuses":[{"context":"jenkins","state":"error"}]}`}), want: refuted},
		{name: "run again", claim: green, hub: twice(`"workflow_id":1`), want: verified},
		{name: "another workflow", claim: green, hub: twice(`"workflow_id":2`), want: refuted},
		{name: "the run that asks", claim: green, hub: twice(`"workflow_id":2`), env: []string{"GITHUB_RUN_ID=1"}, want: verified},
		{name: "never started", claim: green, hub: on(hub{runs: `{"workflow_runs":[{"id":1,"check_suite_id":1,"status":"completed","conclusion":"startup_failure"}]}`}), want: refuted},
		{name: "green before the last commit", claim: green, hub: hub{"shop/commits/HEAD": "422", "shop/commits/topic": sha, checks: jobs("test success")}, want: unknown},
		{name: "red before the last commit", claim: green, hub: hub{"shop/commits/topic": sha, checks: jobs("test failure")}, want: refuted},
		{name: "trial merge", claim: green, env: []string{"GITHUB_REF=refs/pull/7/merge", "GITHUB_SHA=HEAD"}, hub: hub{"shop/pulls/7": open, checks: jobs("test success")}, want: verified},
		{name: "back on main", claim: green, git: []string{"switch", "-q", "main"}, hub: on(hub{"shop/commits/HEAD/check-runs": jobs("test failure"), "shop/pulls": "[" + open + "]"}), want: unknown},
		{name: "green main, red pull request", claim: green, git: []string{"switch", "-q", "main"}, want: unknown,
			hub: on(hub{"shop/commits/HEAD/check-runs": jobs("test success"), "shop/pulls": "[" + open + "]", checks: jobs("test failure")})},
		{name: "a pull request's", claim: claim("#7", "", ""), hub: hub{"shop/pulls/7": open, checks: jobs("test failure")}, want: refuted},
		{name: "a branch's", claim: claim("fix/a", "", ""), hub: hub{"shop/commits/fix/a": sha, checks: jobs("test success")}, want: verified},
		{name: "a linked run", claim: claims.Claim{Expect: claims.Expect{Link: "https://github.com/acme/shop/actions/runs/5"}}, hub: hub{runs + "/5": `{"id":5,"status":"completed","conclusion":"failure"}`}, want: refuted},
	})
}

func TestHeadIsTheWorktreeWithTheWork(t *testing.T) {
	repo, tree := checkout(t), filepath.Join(t.TempDir(), "tree")
	repo.Now = time.Now()
	repo.Git("worktree", "add", "-qb", "side", tree)
	repo.Git("-C", tree, "commit", "--allow-empty", "-qm", "Work")
	session := sessiontest.New(t, repo.Dir, sessiontest.Run{Script: "cd '" + filepath.ToSlash(tree) + "' && git push"})
	p := newProber(t, workspace.Options{Dir: repo.Dir, Session: session, Since: time.Now().Add(-time.Hour)}, nil)
	if head := p.head(t.Context()); head.Branch != "side" {
		t.Errorf("%+v", head)
	}
}

func TestBehindGit(t *testing.T) {
	in := claims.Claim{Kind: claims.Commit, Target: "abc", Expect: claims.Expect{Repo: "acme/shop", Branch: "main"}}
	linked := in
	linked.Expect.Link = "https://github.com/acme/shop/commit/abc"
	branch := func(name, into string) claims.Claim {
		return claims.Claim{Kind: claims.Branch, Target: name, Expect: claims.Expect{State: claims.Merged, Into: into}}
	}
	pulls := hub{"shop/pulls": "[" + open + "," + merged + "]"}
	play(t, func(p *Prober, ctx context.Context, claim claims.Claim) finding.Finding {
		return p.Behind(func(context.Context, claims.Claim) finding.Finding { return finding.Unknownf("git can't tell") })(ctx, claim)
	}, []story{
		{name: "on the branch", claim: in, hub: hub{"shop/commits/abc": `{"sha":"abc"}`, "shop/compare/main...abc": `{"status":"identical"}`}, want: verified},
		{name: "only in a fork", claim: linked, hub: hub{"shop/commits/abc": `{"sha":"abc"}`, "shop/compare/main...abc": `{"status":"ahead"}`}, want: refuted},
		{name: "a dead link", claim: linked, hub: hub{"shop/commits/abc": "422"}, want: refuted},
		{name: "perhaps not pushed", claim: in, want: unknown, reason: "git"},
		{name: "squashed and deleted", claim: branch("gone", "main"), hub: pulls, want: verified},
		{name: "into another branch", claim: branch("gone", "dev"), hub: pulls, want: unknown},
		{name: "commits since", claim: branch("topic", ""), hub: pulls, want: unknown},
	})
}

func TestTokenGoesOnlyToItsHost(t *testing.T) {
	for _, c := range []struct{ link, env, want string }{
		{"https://github.com/acme/shop", "", "api.github.com Bearer ghp_user, cdn.api.github.com "},
		{"https://github.evil.dev/acme/shop", "", "github.evil.dev , "},
		{"https://evil.ghe.com/acme/shop", "", "api.evil.ghe.com , "},
		{"https://code.acme.dev/acme/shop", "GH_HOST=code.acme.dev", "code.acme.dev Bearer enterprise, cdn.code.acme.dev "},
		{"https://github.com/acme/shop", "GITHUB_API_URL=https://mirror.dev/api", "mirror.dev Bearer ghp_user, cdn.mirror.dev "},
	} {
		t.Run(c.link, func(t *testing.T) {
			dir := checkout(t).Dir
			t.Setenv("GH_ENTERPRISE_TOKEN", "enterprise")
			if name, value, ok := strings.Cut(c.env, "="); ok {
				t.Setenv(name, value)
			}
			seen := make(chan string, 2)
			newProber(t, workspace.Options{Dir: dir}, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if seen <- r.Host + " " + r.Header.Get("Authorization"); r.URL.Path != "/" {
					http.Redirect(w, r, "https://cdn."+r.Host+"/", http.StatusFound)
				}
			})).Repo(t.Context(), claims.Claim{Expect: claims.Expect{Link: c.link}})
			if len(seen) != 2 {
				t.Fatalf("%d requests", len(seen))
			}
			if got := <-seen + ", " + <-seen; !strings.HasPrefix(got, c.want) || !strings.HasSuffix(got, " ") {
				t.Errorf("%q, want %q", got, c.want)
			}
		})
	}
}

func TestAsksNoMoreAfterARefusal(t *testing.T) {
	for refusal, want := range map[string]finding.Status{"401": verified, "429": unknown, "403 X-RateLimit-Remaining:0": unknown, "403 Retry-After:9": unknown} {
		var refused atomic.Int32
		p := newProber(t, workspace.Options{Dir: checkout(t).Dir}, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body := `{"full_name":"acme/a"}`
			if r.Header.Get("Authorization") != "" {
				refused.Add(1)
				body = refusal
			}
			hub{"a": body, "b": body}.ServeHTTP(w, r)
		}))
		for _, name := range []string{"acme/a", "acme/b"} {
			if got := p.Repo(t.Context(), claim(name, "", "")); got.Status != want || refused.Load() != 1 {
				t.Errorf("%s: %+v after %d refusals", refusal, got, refused.Load())
			}
		}
	}
}
