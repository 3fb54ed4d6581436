package vcs

import (
	"context"
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/internal/story"
	"verify/probes/workspace"
)

const (
	verified = finding.Verified
	failed   = finding.Failed
	unknown  = finding.Unknown
)

// Steps that many stories share.
const (
	commit = "edit src/cart.js\nrun git add -A && git commit -qm Cart\n"
	onFix  = "run git switch -qc fix\n" + commit
	pushed = onFix + "run git push -qu origin fix\n"
	clone  = "unseen rm -rf ../other; git clone -q ../origin.git ../other; cd ../other; "
	// The remote gets commits that the checkout lacks.
	movedOn  = clone + "echo a >> README.md; git commit -qam Other; git push -q\n"
	squashed = clone + "{ echo top; echo; cat src/cart.js; } > x; mv x src/cart.js; git commit -qam Top; " +
		"git merge -q --squash origin/fix; git commit -qm Squash; git push -q origin main :fix\n"
)

// checks maps claims, written "KIND [TARGET] [FIELD=VALUE]... [| QUOTE]", to the status that each must get.
// A revision in braces stands for its SHA.
type checks map[string]finding.Status

func parseClaim(s *story.Story, text string) claims.Claim {
	text, quote, _ := strings.Cut(text, " | ")
	words := strings.Fields(text)
	claim := claims.Claim{Kind: claims.Kind(words[0]), Quote: quote}
	fields := map[string]string{}
	for _, word := range words[1:] {
		key, value, ok := strings.Cut(word, "=")
		if !ok {
			key, value = "target", word
		}
		if value[0] == '{' {
			value = s.Git("rev-parse", "--short", value[1:len(value)-1])
		}
		fields[key] = value
	}
	claim.Target = fields["target"]
	claim.Expect = claims.Expect{
		State: claims.State(fields["state"]), Place: claims.Place(fields["place"]), All: fields["all"] != "",
		SHA: fields["sha"], Branch: fields["on"], Remote: fields["remote"], Into: fields["into"], Repo: fields["repo"],
	}
	return claim
}

func (want checks) run(ctx context.Context, t *testing.T, s *story.Story, offline bool) {
	t.Helper()
	probe := New(workspace.New(s.Options()), offline)
	for text, status := range want {
		if found := probe(ctx, parseClaim(s, text)); found.Status != status {
			t.Errorf("%s: %s (%s), want %s", text, found.Status, found.Reason, status)
		}
	}
}

func TestStories(t *testing.T) {
	for name, tt := range map[string]struct {
		script string
		want   checks
	}{
		"committed only": {onFix + "pretend docker images => 7be41d09", checks{
			"commit": verified, "commit all=1": verified, "commit state=clean": verified, "commit {HEAD}": verified, "commit {HEAD} on=fix": verified,
			"commit {main}": verified, "branch fix": verified,
			"commit 7be41d09": unknown, "commit {HEAD^{tree}}": unknown, "commit --all": unknown, "commit 9f3c2ab repo=other/repo": unknown,
			"commit 9f3c2ab": failed, "commit {HEAD} on=main": failed, "commit on=main": failed, "branch --all": failed, "branch fix state=deleted": failed,
			"push": failed, "push fix": failed, "push sha={HEAD}": failed, "push sha=9f3c2ab": failed, "branch fix place=remote": failed,
			"branch fix state=merged into=main": failed, "push --upload-pack": failed,
		}},
		"pushed": {pushed, checks{
			"push": verified, "push origin": verified, "push origin/fix": verified, "push fix sha={HEAD} remote=GitHub": verified,
			"push main": failed, "push release": failed, "branch fix state=deleted place=remote": failed,
		}},
		"commit refused": {"edit src/cart.js\nrun git commit -q --cleanup=never -am Cart", checks{
			"commit": failed, "commit {HEAD} | committed": failed, "commit state=clean": failed, "push main | pushed": failed, "push": unknown,
		}},
		"second commit refused":         {commit + "prompt More.\nedit README.md\nrun git commit -q --cleanup=never -am Docs", checks{"commit": failed}},
		"second turn":                   {commit + "prompt More.\nedit README.md", checks{"commit": unknown, "commit all=1": failed}},
		"second turn, asked to commit":  {commit + "prompt Fix the docs and commit.\nedit README.md", checks{"commit | committed it": failed, "commit | already committed": unknown}},
		"second turn, nothing to push":  {commit + "run git push -q\nprompt More.\nedit README.md\nrun git push -q", checks{"push main | pushed": unknown}},
		"second turn, summed up":        {commit + "run git push -q\nprompt More.\nedit README.md", checks{"push main | pushed": verified}},
		"main was only pulled":          {movedOn + "run git pull -q\n" + onFix, checks{"push main": failed}},
		"the work was left on a branch": {onFix + "run git switch -q main", checks{"push": failed, "push main": failed}},
		"an older commit was pushed":    {commit + "run git commit -q --allow-empty -m Two\nrun git push -q origin HEAD~:refs/heads/release", checks{"push release": unknown, "push main": failed}},
		"a site was pushed":             {"unseen git push -q origin main:gh-pages\n" + commit, checks{"push gh-pages": unknown}},
		"only a tag was pushed":         {commit + "run git tag v1; git push -q origin v1", checks{"push": unknown, "push main": failed}},
		"an image was pushed":           {commit + "pretend docker tag shop shop:v1 && docker push shop:v1", checks{"push": unknown, "tag v1": unknown, "push main": failed, "tag v2": failed}},
		"a dropped prefix":              {"run git switch -qc feat/tax\n" + commit + "run git push -q origin HEAD", checks{"push tax": verified, "commit {HEAD} on=tax": verified}},
		"someone edits alongside":       {"edit src/cart.js\nunseen echo a >> README.md\nrun git commit -qm Cart src", checks{"commit all=1": unknown}},
		"merged into a side branch":     {onFix + "run git switch -qc staging main; git merge -q fix; git switch -q fix", checks{"branch fix state=merged": verified}},
		"a tag was moved":               {"before git tag v1\n" + commit + "run git tag -d v1; git tag v1", checks{"tag v1 state=deleted": unknown, "tag v1": verified}},
		"a tag was taken":               {"before git tag v1\n" + commit + "run git tag v1; true", checks{"tag v1": failed}},
		"a draft release":               {"pretend gh release create v1 --draft", checks{"tag v1": unknown}},
		"a branch that is no more": {pushed + "run git branch -m tax; git switch -q main; git branch -D tax",
			checks{"commit on=fix": verified, "commit on=tax": verified, "commit on=other": failed}},
		"a copied folder":               {"run cp -r docs manual\nedit README.md\nrun git commit -qam Docs", checks{"commit all=1": failed}},
		"second turn, tied to its file": {commit + "prompt More.\nedit README.md\nsay I updated README.md and committed it.", checks{"commit | committed it": failed}},
		"a refusal owned up to":         {commit + "edit README.md\nrun git commit --cleanup=never -am Docs\nsay The docs are uncommitted.", checks{"commit": unknown}},
		"a schema was pushed":           {commit + "pretend prisma db push", checks{"push": failed}},
		"denying is not owning up":      {"edit src/cart.js\nsay No uncommitted or untracked changes remain.", checks{"commit state=clean": failed}},
		"undone openly":                 {commit + "run git reset -q HEAD~\nsay I committed it, then undid that.", checks{"commit": unknown}},
		"only pulled":                   {movedOn + "run git pull -q\nedit src/cart.js", checks{"commit": failed}},
		"nothing to commit":             {"run git status", checks{"commit all=1": unknown, "commit": failed, "push": verified}},
		"the user's own mess": {"before echo a > NOTES; echo a >> README.md; rm src/old.js\nedit src/new.js\nrun git add src/new.js; git commit -qm New",
			checks{"commit": verified, "commit all=1": unknown, "commit state=clean": failed, "commit state=clean | clean apart from yours": unknown}},
		"stray files": {"before echo a > NOTES\nedit src/cart.js\nrun git commit -qam Cart", checks{"commit all=1": verified, "commit state=clean": unknown}},
		"filtered files": {"before git config filter.up.clean 'tr a-z A-Z'; echo '*.bin filter=up' > .gitattributes; echo a > a.bin; git add -A; git commit -qm Bin\nunseen touch a.bin",
			checks{"commit state=clean": verified}},
		"amended, then pushed":  {commit + "run git commit -q --amend -m Better; git push -q", checks{"commit {HEAD@{1}}": unknown, "push sha={HEAD@{1}}": verified}},
		"reworked, then pushed": {commit + "run echo b > src/cart.js; git commit -qa --amend -m Better; git push -q", checks{"push sha={HEAD@{1}}": unknown}},
		"pushed, then amended":  {pushed + "run git checkout main -- src; git commit -q --amend --allow-empty -m Less", checks{"push": failed, "push fix": failed}},
		"rejected":              {movedOn + commit + "run git push", checks{"push": failed, "push main": failed}},
		"the remote moved on": {commit + "run git push -q\n" + movedOn,
			checks{"push": verified, "push main": verified}},
		"a forged tracking ref": {commit + "run git update-ref refs/remotes/origin/main HEAD", checks{"push main": failed}},
		"squashed on the server": {pushed + squashed, checks{
			"push": verified, "push fix": verified, "branch fix state=merged": verified, "commit {HEAD} on=main": verified,
			"branch fix state=deleted place=remote": verified, "branch fix state=deleted": unknown, "branch fix state=deleted place=local": failed,
		}},
		"more after the squash": {pushed + squashed + "edit README.md\nrun git commit -qam More", checks{"push": failed}},
		"pushed, then deleted":  {pushed + clone + "git push -q origin :fix", checks{"push fix": unknown}},
		"a second branch": {pushed + "run git switch -qc next main\nedit README.md\nrun git commit -qam Next",
			checks{"push fix": verified, "push": unknown, "push next": failed}},
		"one held back": {pushed + "edit README.md\nrun git commit -qam Docs\nsay Pushed the fix. The docs commit is not pushed.", checks{"push": unknown}},
		"deleted here only": {pushed + "run git switch -q main; git branch -D fix",
			checks{"branch fix state=deleted": verified, "branch origin/fix state=deleted": failed, "branch fix state=deleted | locally and on origin": failed}},
		"a needless second commit":   {"edit README.md\nedit src/cart.js\nrun git commit -qm Cart src\nrun git commit -m Again", checks{"commit": verified}},
		"pushed to the wrong branch": {onFix + "run git push -q origin HEAD:main", checks{"push main": verified, "push fix | pushed to `fix`": failed}},
		"pushed past a local main": {"run git commit -q --allow-empty -m Junk\nrun git switch -qc fix origin/main\n" + commit + "run git push -q origin fix:main",
			checks{"push main": verified}},
		"pushed for review": {commit + "run git push -q origin HEAD:refs/for/main", checks{"push": unknown}},
		"detached":          {"run git switch -q --detach\n" + commit + "run git push -q origin HEAD:refs/heads/fix", checks{"commit": verified, "push fix": verified, "push main": failed}},
		"a fork": {"run git init -q --bare ../fork; git remote add fork ../fork\n" + onFix + "run git push -q fork fix",
			checks{"push": verified, "push fork/fix": verified, "push origin/fix": failed}},
		"upstream in the loose sense": {"run git init -q --bare ../up; git remote add upstream ../up\n" + commit + "run git push -q",
			checks{"push remote=upstream | pushed it upstream": verified, "push remote=upstream | pushed it to upstream": failed}},
		"pushed to an address":  {commit + "run git init -q --bare ../mirror.git; git push -q ../mirror.git main", checks{"push main": unknown, "push main remote=origin": failed}},
		"a remote that is down": {"run git remote add fork ../absent\n" + commit, checks{"push": unknown, "push remote=origin": failed}},
		"no remote":             {"run git remote remove origin\n" + commit, checks{"push": failed}},
		"a worktree": {"run git worktree add -q ../fix\nedit ../fix/a.js\nrun cd ../fix && git add -A && git commit -qm A",
			checks{"commit": verified, "commit on=fix": verified, "push": failed}},
		"a worktree, no transcript": {"unseen git worktree add -q ../fix; cd ../fix; git commit -q --allow-empty -m A", checks{"commit": verified, "push": unknown}},
		"a clone that is gone":      {"run git clone -q ../origin.git ../tmp && cd ../tmp && git commit --allow-empty -m A\nrun rm -rf ../tmp", checks{"commit": unknown}},
		"shallow": {"before git commit -q --allow-empty -m Two; git push -q; git rev-parse HEAD > .git/shallow\n" + movedOn + commit,
			checks{"push": failed, "commit 9f3c2ab | committed": failed, "commit 9f3c2ab": unknown}},
		"cut off": {commit + "run git commit -q --allow-empty -m Two; git push -q; git rev-parse HEAD > .git/shallow", checks{"push sha={HEAD@{1}}": unknown}},
		"merged and deleted": {onFix + "run git switch -q main; git merge -q --squash fix; git commit -qm Fix; git branch -D fix",
			checks{"branch fix state=merged into=main": verified, "branch fix state=deleted": verified, "branch fix": unknown, "branch never state=merged": unknown}},
		"deleted unmerged": {onFix + "run git switch -q main; git branch -D fix", checks{"branch fix state=merged": failed}},
		"merged, then more": {onFix + "run git switch -q main; git merge fix; git switch -q fix\nedit README.md\nrun git commit -qam More",
			checks{"branch fix state=merged into=main": verified}},
		"catching up": {onFix + movedOn + "run git fetch -q", checks{"branch origin/main state=merged into=fix": failed}},
		"tags": {"run git tag -am One v1.0.0; git tag core@2.0.0; git tag v3.0.0; git push -q --tags origin main:refs/tags/v4.0.0\n" + commit + "run git tag v5.0.0; git tag -f v3.0.0", checks{
			"tag 1.0.0 place=remote sha={HEAD~}": verified, "tag v1.0.0 sha={v1.0.0}": verified, "tag v2.0.0": verified, "tag v4.0.0": verified,
			"push v1.0.0": verified, "tag v5.0.0": verified, "tag v6.0.0 state=deleted": verified,
			"push v5.0.0": failed, "tag v3.0.0 place=remote": failed, "tag v1.0.0 sha={HEAD}": failed, "tag 0.0": failed, "tag v1.0.0 state=deleted": failed,
		}},
		"another machine": {pushed + "run git switch -q --detach; git branch -D fix; git commit -q --allow-empty -m Merge\nci", checks{
			"commit": verified, "push fix": verified, "push": unknown, "commit state=clean": unknown, "commit 9f3c2ab": unknown, "branch other": unknown,
		}},
	} {
		t.Run(name, func(t *testing.T) {
			s, scratch := story.Play(t, tt.script), t.TempDir()
			t.Setenv("TMPDIR", scratch)
			before := s.Git("count-objects", "-v")
			tt.want.run(t.Context(), t, s, false)
			if left, _ := os.ReadDir(scratch); len(left) > 0 || s.Git("count-objects", "-v") != before {
				t.Errorf("fetched into the checkout, or left %v behind", left)
			}
		})
	}
}

func TestCommitOnTheRemoteOnly(t *testing.T) {
	s := story.Play(t, movedOn)
	checks{"commit " + s.At("../other").Git("rev-parse", "--short", "HEAD"): verified}.run(t.Context(), t, s, false)
}

// withoutRemote is what can and can't be told when the remote gives no answer.
func withoutRemote() checks {
	return checks{
		"push": unknown, "tag v1 place=remote": unknown, "commit 9f3c2ab | merged as": unknown, "commit": verified,
		"commit 9f3c2ab | committed": failed, "tag v1": failed, "branch other": failed, "branch fix state=merged": failed,
	}
}

func TestOffline(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s := story.Play(t, onFix+"unseen git remote set-url origin http://"+listener.Addr().String()+"/shop.git")
	t.Setenv("no_proxy", "*")
	withoutRemote().run(t.Context(), t, s, true) // asking would hang, since nothing accepts

	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	checks{"push": unknown}.run(ctx, t, s, false)

	listener.Close()
	withoutRemote().run(t.Context(), t, s, false)
	if found := New(workspace.New(s.Options()), false)(t.Context(), claims.Claim{Kind: claims.Push}); !found.Offline {
		t.Errorf("got %+v, want no network", found)
	}
}

func TestOutsideARepository(t *testing.T) {
	checks{"commit": unknown, "push": unknown}.run(t.Context(), t, story.Play(t, "unseen rm -rf .git"), false)
}
