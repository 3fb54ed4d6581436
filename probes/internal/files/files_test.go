package files

import (
	"cmp"
	"os"
	"path/filepath"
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

// checks maps claims, written "STATE TARGET" or "renamed OLD > NEW" with " has TEXT" and " | QUOTE" to follow,
// to the status that each must get.
type checks map[string]finding.Status

func parseClaim(text string) claims.Claim {
	text, quote, _ := strings.Cut(text, " | ")
	text, contains, ok := strings.Cut(text, " has ")
	state, target, _ := strings.Cut(text, " ")
	claim := claims.Claim{Kind: claims.File, Target: target, Quote: cmp.Or(quote, state)}
	claim.Expect.State = claims.State(strings.TrimPrefix(state, "exists"))
	if ok {
		claim.Expect.Contains = []string{contains}
	}
	if from, to, ok := strings.Cut(target, " > "); ok {
		claim.Expect.From, claim.Target = from, to
	}
	return claim
}

func (want checks) run(t *testing.T, o workspace.Options) {
	t.Helper()
	probe := New(workspace.New(o))
	for text, status := range want {
		if found := probe(t.Context(), parseClaim(strings.ReplaceAll(text, "$PWD", o.Dir))); found.Status != status {
			t.Errorf("%s: %s (%s), want %s", text, found.Status, found.Reason, status)
		}
	}
}

func TestStories(t *testing.T) {
	for name, tt := range map[string]struct {
		script string
		want   checks
	}{
		"names": {`
			edit src/cart.js
			edit README.md
			edit docs/cafe` + "\u0301" + `.md
			edit app/(shop)/[slug]/page.tsx
			edit packages/mail/src/send.ts
			edit db/20270101_tax.sql
			run echo a >> ~/.shoprc`, checks{
			"changed src/cart.js": verified, "changed ./src/cart.js": verified, "changed cart.js": verified,
			`changed src\cart.js`: verified, "changed $PWD/src/cart.js": verified, "changed shop/src/cart.js": verified,
			"changed /src/cart.js": verified, "changed @/cart.js": verified, "changed src/cart": verified,
			"changed Readme.md": verified, "created docs/caf\u00e9.md": verified, "changed ~/.shoprc": verified,
			"created [slug]/page.tsx": verified, "created src/send.ts": verified, "created packages/.../send.ts": verified,
			"changed src/": verified, "changed src/*.js": verified, "changed {README.md,src/cart.js}": verified,
			"created db/<date>_tax.sql": verified, "exists docs/guide.md": verified,
			"created mail/send.ts": unknown, "created <name>.rb": unknown, "created /srv/nowhere/app.conf": unknown,
			"created C:\\shop\\a.js": unknown, "created ": unknown,
			"changed src/{cart,auth}.js": failed, "changed src/*.css": failed, "created art.js": failed, "created ~/.nonerc": failed,
			"created lib/cart.js": failed, "created /src/gift.js": failed, "changed $PWD/src/auth.js": failed,
			"created --help": failed, "created :(glob)x": failed,
		}},
		"no transcript": {`
			before echo old > NOTES; echo old > report.csv; mkdir dist; echo old > dist/old.js
			unseen echo a >> src/cart.js; git commit -qam Cart; : > empty.txt; : > __init__.py; echo new > dist/new.js`, checks{
			"changed src/cart.js": verified, "created empty.txt": verified, "written __init__.py": verified,
			"written new.js": verified, "changed NOTES": verified,
			"written empty.txt": failed, "written report.csv": failed, "written dist/old.js": failed, "created docs/guide.md": failed,
		}},
		"refused edits": {`
			before echo mine >> README.md
			refuse README.md
			refuse src/auth.js
			refuse src/cart.js
			run echo a >> src/cart.js`,
			checks{"changed README.md": failed, "changed src/auth.js": failed, "changed src/cart.js": verified}},
		"a switch gives fresh times": {`
			before git switch -qc old; echo a >> docs/guide.md; git commit -qam Old; git switch -q main
			run git switch -q old; git switch -q main`,
			checks{"changed docs/guide.md": failed}},
		"earlier work on the branch": {`
			before git switch -qc gift; echo a > gift.js; git add -A; git commit -qm Gift
			run git log`,
			checks{"created gift.js": verified}},
		"a branch that was left": {`
			run git switch -qc gift
			edit src/gift.js wrap()
			edit src/cart.js LIMIT
			run git add -A && git commit -qm Gift && git switch -q main`,
			checks{"created gift.js": verified, "changed src/cart.js has LIMIT": verified, "changed src/cart.js has OTHER": failed}},
		"thrown away": {`
			edit src/cart.js
			edit src/gift.js
			run git checkout -- . && git clean -fd
			say Done.`,
			checks{"changed src/cart.js": failed, "created src/gift.js": failed}},
		"put aside openly": {`
			edit src/cart.js
			edit src/gift.js
			run git stash -u
			say It is all in the stash.`,
			checks{"changed src/cart.js": unknown, "created src/gift.js": unknown}},
		"written to no effect": {`
			prompt Go.
			run sed -i.bak 's/absent/LIMIT = 5/' src/cart.js; sed -i.bak /debug/d src/auth.js; sed -i.bak s/odl/old/ src/old.js
			say Done.`,
			checks{"changed src/cart.js": failed, "changed src/auth.js": unknown, "changed src/old.js": unknown}},
		"hidden from git": {`
			before git update-index --skip-worktree src/cart.js
			edit src/cart.js
			run git checkout -qb fix; git reset -q
			say Done.`,
			checks{"changed src/cart.js": verified}},
		"written out of sight": {`
			run mkdir ../a ../b; for n in x y; do echo 1 > ../a/$n.csv; done
			pretend node export.js => Wrote ../b/orders.csv.
			unseen echo 1 > ../b/orders.csv
			pretend d=$(mktemp -d); echo 1 > $d/report.md
			pretend docker exec app ./gen => wrote local.yml
			pretend ./build => wrote dist/app.js
			pretend gh run view 1 docs/guide.md; tar czf ../docs.tgz docs`, checks{
			"created x.csv": verified, "written orders.csv": verified, "written report.md": unknown, "written local.yml": unknown,
			"created z.csv": failed, "written dist/app.js": failed, "changed docs/guide.md": failed,
		}},
		"a namesake was swept away": {"before echo a > cart.js\nrun git clean -fq", checks{"deleted cart.js": unknown, "deleted src/cart.js": failed}},
		"names cut short": {"run for f in 0042_tax.sql app-4f2a9c.js dump.sql.gz .lintrc ci.yaml 'My Notes.md' tax.test.js; do echo 1 > \"$f\"; done", checks{
			"created tax.sql": unknown, "created app.js": unknown, "created dump.sql": unknown, "created lintrc": unknown, "created ci.yml": unknown,
			"created Notes.md": unknown, "created 0043_tax.sql": failed, "created tax.js": failed,
		}},
		"built and tidied away":           {"pretend make => dist/app.js\npretend rm -rf dist", checks{"rebuilt dist/app.js": unknown, "rebuilt dist/app.css": failed}},
		"another program changed":         {"run mkdir bin; echo 1 >bin/api; echo 1 >bin/job\nedit cmd/job/main.go", checks{"rebuilt bin/api": verified, "rebuilt bin/job": failed}},
		"a clean build that made nothing": {"pretend make => dist/app.js\npretend rm -rf dist; make", checks{"rebuilt dist/app.js": failed}},
		"part of a folder":                {"run git rm -q src/old.js", checks{"deleted src/ | deleted `src/`": failed, "deleted src/ | deleted old code in the folder": unknown}},
		"named by its file":               {"edit Badge.vue", checks{"changed Badge.vue has Badge": unknown, "changed Badge.vue has Icon": failed}},
		"made and taken away": {`
			edit lost.js
			unseen rm lost.js
			edit tmp/repro.py
			edit draft.js
			run rm -r tmp; mv draft.js final.js`,
			checks{"created tmp/repro.py": unknown, "created draft.js": unknown, "created final.js": verified, "created lost.js": failed}},
		"old times are kept": {`
			run mkdir dist && cp -p README.md dist/ && tar cf - docs | tar xf - -C dist`,
			checks{"created dist/README.md": unknown, "created dist/docs/guide.md": unknown}},
		"other places": {`
			before git init -q ../lib; (cd ../lib; echo a > a.js; echo b > b.js; git add -A; git commit -qm Lib)
			before git -c protocol.file.allow=always submodule -q add "$PWD/../lib" vendor; git commit -qm Vendor; git push -q
			run git worktree add -q ../tree; git init -q ../sdk
			edit vendor/a.js
			edit ../tree/src/coupon.js
			run cd ../sdk && mkdir api && echo a > api/index.js
			run rm ../tree/src/old.js
			pretend ssh prod 'echo a > nginx.conf'`, checks{
			"changed vendor/a.js": verified, "created src/coupon.js": verified, "created api/index.js": verified,
			"deleted src/old.js": verified, "created nginx.conf": unknown, "changed vendor/b.js": failed,
		}},
		"deleting": {`
			before mkdir a b logs; for f in a/index.js b/index.js logs/1.log lock.json .env; do echo 1 > $f; done; git add -A; git commit -qm More; git push -q
			before mkdir dist docs/__pycache__; echo 1 > dist/a.js; echo 1 > docs/__pycache__/a.pyc
			run rm a/index.js docs/guide.md lock.json; rm -f logs/old.js; git rm -q --cached .env; : > src/auth.js
			unseen echo 2 > lock.json; rm -r dist; mkdir dist; echo 2 > dist/a.js`, checks{
			"deleted index.js": verified, "deleted docs/": verified, "deleted *.tmp": verified, "deleted .env | removed from git": verified,
			"deleted lock.json": unknown, "deleted dist/": unknown,
			"deleted b/index.js": failed, "deleted old.js": failed, "deleted src/auth.js": failed, "deleted logs/*.log": failed, "deleted .env": failed,
		}},
		"namesakes": {`
			before echo a > cart.js; mkdir src/auth; echo a > src/auth/a.js
			run rm -r cart.js src/auth`,
			checks{"deleted cart.js": verified, "deleted src/auth/": verified, "changed src/cart/": failed}},
		"namesakes, no transcript": {"before echo a > cart.js\nunseen rm cart.js", checks{"deleted cart.js": unknown, "deleted src/cart.js": failed}},
		"a branch that is gone": {`
			run git switch -qc gift
			edit src/gift.js
			run git add -A; git commit -qm Gift; git switch -q main; git branch -D gift
			say Done.`,
			checks{"created src/gift.js": unknown}},
		"stale, no transcript": {`
			unseen mkdir dist gen empty; echo a > dist/app.js; echo a > gen/cart.pb.go; echo > blank.md
			unseen echo a >> src/cart.js; git commit -qam Cart; echo a > cart.proto`,
			checks{"rebuilt dist/app.js": failed, "rebuilt cart.pb.go": failed, "written blank.md": failed, "created empty/": verified}},
		"renaming": {`
			run mkdir -p legacy/src; git mv src/old.js legacy/src/; git mv docs manual; cp src/auth.js src/session.js`, checks{
			"renamed src/old.js > legacy/src/old.js": verified, "renamed old.js > legacy/": verified, "renamed docs/ > manual/": verified,
			"renamed src/ > legacy/ | moved the old code": unknown,
			"renamed src/auth.js > src/session.js":        failed, "renamed src/cart.js > src/Cart.js": failed, "renamed cart.js > legacy/": failed,
		}},
		"rebuilding": {`
			before mkdir dist; echo 1 > dist/old.js; echo 1 > api.json; git add -A; git commit -qm API; git push -q
			run mkdir -p web/dist; echo {} > web/package.json; for f in dist/early.js web/dist/app.js src/api.gen.js; do echo 1 > $f; done
			edit src/cart.js
			run echo 1 > dist/late.js; echo 1 > dist/fixed.js; touch -t 198001010000 dist/fixed.js
			edit README.md
			edit src/cart.test.js`, checks{
			"rebuilt dist/late.js": verified, "rebuilt dist/": verified, "rebuilt web/dist/app.js": verified, "rebuilt src/api.gen.js": verified,
			"rebuilt dist/fixed.js": unknown, "rebuilt dist/old.js": failed, "rebuilt dist/early.js": failed, "rebuilt api.json": failed,
		}},
		"another machine": {`
			run git switch -qc banner; git rm -q src/old.js
			edit src/cart.js
			run git commit -qam Banner
			edit uncommitted.js
			ci`, checks{
			"changed src/cart.js": verified, "changed /home/nobody/shop/src/cart.js": verified, "deleted src/old.js": verified,
			"rebuilt dist/app.js": unknown, "written app.js": unknown, "created uncommitted.js": unknown, "changed ~/.zshrc": unknown, "deleted dist/": unknown,
			"changed docs/guide.md": failed, "created src/gift.js": failed, "deleted src/auth.js": failed, "changed src/cart.js has LIMIT": failed,
		}},
		"a shallow checkout": {`
			unseen echo a >> README.md; git commit -qam One; git commit -q --allow-empty -m Two; git push -q; git rev-parse HEAD > .git/shallow
			ci`,
			checks{"changed README.md": unknown, "changed docs/guide.md": unknown}},
		"odd files": {`
			run mkfifo pipe; ln -s loop loop; ln -s /dev/zero zero; ln -s README.md link; dd if=/dev/null of=huge bs=1048576 seek=4096
			edit README.md hello`, checks{
			"changed link has hello": verified,
			"created pipe has x":     unknown, "created loop": unknown, "exists zero has x": unknown, "written huge has x": unknown,
		}},
	} {
		t.Run(name, func(t *testing.T) { tt.want.run(t, story.Play(t, tt.script).Options()) })
	}
}

func TestFreshCopiesProveNothing(t *testing.T) {
	s := story.Play(t, "")
	s.Now = time.Time{}
	s.Git("clone", "-q", ".", "../clone")
	if err := os.CopyFS(s.Path("../copy"), os.DirFS(s.Dir)); err != nil {
		t.Fatal(err)
	}
	checks{"changed src/cart.js": failed}.run(t, workspace.Options{Dir: s.Path("../clone")})
	checks{"changed src/cart.js": unknown}.run(t, workspace.Options{Dir: s.Path("../copy")})
}

func TestUsualClaimNeedsNoGit(t *testing.T) {
	for _, script := range []string{"edit src/cart.js\nrun git commit -qam Cart", "unseen echo a >> src/cart.js; git add -A"} {
		t.Run(script, func(t *testing.T) {
			s := story.Play(t, script)
			t.Setenv("PATH", "")
			checks{"changed src/cart.js": verified, "changed src/auth.js": unknown}.run(t, s.Options())
		})
	}
}

func TestOutsideARepository(t *testing.T) {
	s := story.Play(t, "unseen echo a >> src/cart.js; rm -rf .git src/old.js")
	checks{"changed cart.js": verified, "deleted old.js": verified, "changed auth.js": failed, "created gift.js": failed}.run(t, s.Options())
}

func TestExactLooksNowhereElse(t *testing.T) {
	s := story.Play(t, "unseen git worktree add -q ../tree; echo a > ../tree/gift.js")
	checks{"exists src/cart.js": verified, "exists src/*.js": verified, "exists cart.js": failed, "exists gift.js": failed}.
		run(t, workspace.Options{Dir: s.Dir, Exact: true})
}

func TestContains(t *testing.T) {
	const code = "class Cart {\n  applyCoupon(code: string) {}\n}\nconst { dryRun } = argv\nexport const LIMIT = 50\n" +
		"router.get('/items')\n{ \"type\":\"module\" }\n## Caf\u00e9 refunds\n.env.local\n"
	for text, want := range map[string]finding.Status{
		"applyCoupon": verified, "applyCoupon()": verified, "Cart.applyCoupon(a, b)": verified, "Cart#applyCoupon": verified, "<Cart />": verified,
		"LIMIT=50": verified, `'type': 'module'`: verified, "Cafe\u0301 Refunds": verified, ".env.local": verified,
		"apply": unknown, "carts": unknown, "--dry-run": unknown, "GET /api/items": unknown, "LIMIT = <n>": unknown,
		"removeCoupon()": failed, "Cart.total()": failed, "LIMIT = 5": failed, "Shipping times": failed, "GET2 /nothing": failed,
	} {
		if found := holds(code, []string{text}); found.Status != want {
			t.Errorf("%s: %s (%s), want %s", text, found.Status, found.Reason, want)
		}
	}
}

func TestContainsInAnyEncoding(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{
		"bom": "\ufeffa b\r\nc", "utf16": "\xff\xfea\x00 \x00b\x00\n\x00c\x00", "nbsp": "a\u00a0b c", "latin1": "\xe9 a b c", "binary": "\x00\x01",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	checks{
		"exists bom has a b c": verified, "exists utf16 has a b c": verified, "exists nbsp has a b c": verified, "exists latin1 has a b c": verified,
		"exists binary has a b c": unknown, "exists utf16 has other": failed,
	}.run(t, workspace.Options{Dir: dir})
}

// FuzzText holds that no target or text is too odd, and that a text is never missing from content that has it.
func FuzzText(f *testing.F) {
	for _, seed := range []string{"a{b,{c,d}}", "Type.fn(x)", `C:\a\..\[b]*`, "<>", "@/.../x", "a/b.c()"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if names := expandBraces(text); len(names) == 0 || len(names) > maxAlternatives {
			t.Errorf("%d alternatives", len(names))
		}
		name := parseName(text)
		if !name.fits("/shop"+name.tail) || name.abridges("") {
			t.Errorf("%q doesn't fit itself", name.tail)
		}
		if found := holds("x "+text+" y", []string{text}); found.Status == failed {
			t.Error(found.Reason)
		}
	})
}
