package registry

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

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

	cart = `{"name":"cart","dist-tags":{"latest":"1.3.0","next":"1.2.0"},"versions":{"1.2.0":{},"1.3.0":{}}}`
)

// world maps addresses, without their scheme, to a body or a status.
var world = map[string]string{
	"npm.dev/cart": cart, "npm.dev/@q%2fcart": cart, "own.dev/npm/cart": `{"name":"cart","versions":{"9.0.0":{}}}`,
	"npm.dev/@q%2fcart/1.3.0": "401", "npm.dev/fresh/0.1.0": `{"version":"0.1.0"}`,
	"npm.dev/gone": `{"name":"gone","time":{"unpublished":{}}}`, "npm.dev/portal": "<html>", "npm.dev/down": "403",

	"pypi.org/pypi/my-cart/json": `{"info":{"version":"1.3rc1"}}`, "pypi.org/pypi/my-cart/1.2/json": `{"info":{"version":"1.2.0","yanked":true}}`,
	"test.pypi.org/pypi/my-cart/2.0/json": `{"info":{"version":"2.0"}}`,

	"index.crates.io/my/_c/my_cart": `{"vers":"0.1.0+b"}` + "\n" + `{"vers":"0.2.0"}` + "\n", "index.crates.io/3/a/abc": `{"vers":"1.0.0"}`,

	"go.dev/acme.dev/!kit/@v/list": "v0.1.0\n", "go.dev/acme.dev/!kit/@v/v0.2.0.info": `{"Version":"v0.2.0"}`,
	"go.dev/acme.dev/!kit/v2/@v/list": "v2.0.0\n", "down.dev/acme.dev/!kit/@v/list": "403",
}

// addHuge gives the world a package in each registry whose record is larger than any body may be.
func addHuge(t *testing.T) {
	var versions, lines strings.Builder
	for i := range 60 {
		fmt.Fprintf(&versions, `"0.%d.0":{"readme":"%0100000d"},`, i, 0)
		fmt.Fprintf(&lines, `{"vers":"0.%d.0","features":"%0100000d"}`+"\n", i, 0)
	}
	all := "{" + versions.String() + `"1.0.0":{}}`
	for address, body := range map[string]string{
		"npm.dev/huge":               `{"versions":` + all + `,"name":"huge"}`,
		"pypi.org/pypi/huge/json":    `{"releases":` + all + `,"info":{"version":"1.0.0"}}`,
		"index.crates.io/hu/ge/huge": lines.String() + `{"vers":"1.0.0"}`,
	} {
		world[address] = body
		t.Cleanup(func() { delete(world, address) })
	}
}

func TestHugeRecords(t *testing.T) {
	addHuge(t)
	for _, registry := range []claims.Registry{claims.NPM, claims.PyPI, claims.Crates} {
		play(t, registry, []story{{name: "last", target: "huge@1.0.0", want: verified}, {name: "missing", target: "huge@2.0.0", want: refuted}})
	}
}

type run = sessiontest.Run

type story struct {
	name, target, quote, tag string
	files                    []string // names and texts; ~/.npmrc is the user's
	env, allowed             []string
	gitTag                   string // pushed to the checkout's remote
	run                      run
	want                     finding.Status
	reason                   string
}

// setNPMConfig replaces all of npm's settings in the environment.
func setNPMConfig(t *testing.T, settings ...string) {
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(strings.ToLower(name), "npm_config_") {
			t.Setenv(name, "")
		}
	}
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		t.Setenv("NPM_CONFIG_"+strings.ToUpper(key), value)
	}
}

// play tells each story, with settings that leave no need to run npm or go.
func play(t *testing.T, registry claims.Registry, stories []story) {
	for _, s := range stories {
		t.Run(s.name, func(t *testing.T) {
			repo := gittest.New(t)
			setNPMConfig(t, "registry=https://npm.dev", "userconfig="+repo.Path("../.npmrc"))
			env := []string{"GOPROXY=https://go.dev", "GONOPROXY=none", "GOPRIVATE=none"}
			for _, entry := range append(env, s.env...) {
				name, value, _ := strings.Cut(entry, "=")
				t.Setenv(name, value)
			}
			for i := 0; i < len(s.files); i += 2 {
				repo.Write(strings.Replace(s.files[i], "~", "..", 1), s.files[i+1])
			}
			if s.gitTag != "" {
				repo.Commit("Start")
				repo.AddRemote("origin").Git("tag", s.gitTag, "main")
			}
			p := &Prober{Allowed: s.allowed, Work: workspace.New(workspace.Options{Dir: repo.Dir, Session: sessiontest.New(t, repo.Dir, s.run)})}
			p.Net = networktest.New(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if version, ok := strings.CutSuffix(filepath.Base(r.URL.Path), ".info"); ok && !strings.HasSuffix(s.gitTag, version) {
					t.Errorf("asked the proxy for %s, which has no tag", version)
				}
				if auth := r.Header.Get("Authorization"); auth != "" && r.Host != "npm.dev" {
					t.Errorf("sent %q to %s", auth, r.Host)
				}
				body, ok := world[r.Host+r.RequestURI]
				if status, err := strconv.Atoi(body); err == nil {
					w.WriteHeader(status)
				} else if !ok {
					w.WriteHeader(http.StatusNotFound)
				}
				_, _ = io.WriteString(w, body)
			}))
			got := p.Probe(t.Context(), claims.Claim{Target: s.target, Quote: s.quote, Expect: claims.Expect{Registry: registry, DistTag: s.tag}})
			if got.Status != s.want || !strings.Contains(got.Reason, s.reason) {
				t.Errorf("%s (%s), want %s (%s)", got.Status, got.Reason, s.want, s.reason)
			}
		})
	}
}

func TestNPM(t *testing.T) {
	signedIn := []string{"~/.npmrc", "//npm.dev/:_authToken=secret"}
	own := append([]string{"pkg/package.json", "\ufeff" + `{"name":"cart","publishConfig":{"registry":"https://own.dev/npm/"}}`}, signedIn...)
	play(t, claims.NPM, []story{
		{name: "older version", target: "cart@v1.2.0", want: verified},
		{name: "short version", target: "cart@1.3", want: verified},
		{name: "missing version", target: "cart@1.4.0", want: refuted, reason: "latest is 1.3.0"},
		{name: "missing package", target: "none@1.0.0", want: refuted},
		{name: "scoped", target: "@q/cart@1.3.0", want: verified},
		{name: "scoped, perhaps private", target: "@q/none@1.0.0", want: unknown},
		{name: "scoped, signed in", target: "@q/none@1.0.0", files: signedIn, want: refuted},
		{name: "cached 404", target: "fresh@0.1.0", want: verified},
		{name: "unpublished", target: "gone@1.0.0", want: refuted},
		{name: "not a registry", target: "portal@1.0.0", want: unknown},
		{name: "forbidden", target: "down@1.0.0", want: unknown},
		{name: "climbs", target: "../cart@1.3.0", want: unknown},
		{name: "tagged", target: "cart@1.2.0", tag: "next", want: verified},
		{name: "not the latest", target: "cart@1.2.0", tag: "latest", want: refuted},
		{name: "a tag for a version", target: "cart@next", want: verified},
		{name: "another registry", target: "cart@1.4.0", quote: "published to GitHub Packages", want: unknown},
		{name: "an internal registry", target: "cart@1.4.0", quote: "published to our internal registry", want: unknown},
		{name: "an internal change", target: "cart@1.4.0", quote: "published to npm with the internal API fix", want: refuted},
		{name: "the checkout's registry", target: "cart@9.0.0", files: own, want: unknown, reason: "only the checkout"},
		{name: "allowed registry", target: "cart@9.0.0", files: own, allowed: []string{"https://own.dev/npm"}, want: verified},
		{name: "the checkout's npmrc", target: "cart@1.3.0", files: []string{".npmrc", "registry=https://own.dev/${HOME}"}, want: unknown},
		{name: "the user's scope", target: "@q/cart@1.3.0", env: []string{"NPM_CONFIG_REGISTRY=https://own.dev"}, files: []string{"~/.npmrc", "@q:registry = https://npm.dev/ ; ours\r\n"}, want: verified},

		{name: "version taken", target: "cart@1.3.0", quote: "published", run: run{Script: "npm publish", Output: "You cannot publish over 1.3.0", Fails: true}, want: unknown},
		{name: "catching up", target: "cart@1.4.0", run: run{Script: "npm publish | tail -1", Output: "+ cart@1.4.0"}, want: pending},
		{name: "silent publish", target: "cart@1.4.0", run: run{Script: "pnpm publish --silent"}, want: pending},
		{name: "publish through make", target: "cart@1.4.0", run: run{Script: "make release", Output: "+ cart@1.4.0"}, want: pending},
		{name: "one of a monorepo", target: "cart@1.4.0", run: run{Script: "changeset publish", Output: "ui 1.0.0 is already published\n cart@1.4.0"}, want: pending},
		{name: "alarming file name", target: "cart@1.4.0", run: run{Script: "yarn npm publish | tail", Output: "dist/errors.js\nDone"}, want: pending},
		{name: "dry run", target: "cart@1.4.0", run: run{Script: "npm publish --dry-run", Output: "+ cart@1.4.0"}, want: refuted},
		{name: "failed publish", target: "cart@1.4.0", run: run{Script: "npm publish", Fails: true}, want: refuted},
		{name: "hidden failure", target: "cart@1.4.0", run: run{Script: "npm publish | tail", Output: "cart@1.4.0\nnpm error code EOTP"}, want: refuted},
		{name: "another publish", target: "cart@1.4.0", run: run{Script: "npm publish", Output: "+ cart@1.3.0"}, want: refuted},
		{name: "a sibling's publish", target: "cart@1.4.0", run: run{Script: "npm publish", Output: "+ cart-cli@1.4.0"}, want: refuted},
	})
}

func TestPyPI(t *testing.T) {
	play(t, claims.PyPI, []story{
		{name: "yanked", target: "My_Cart@1.2", want: verified, reason: "yanked"},
		{name: "spelled otherwise", target: "my.cart@1.3.0-rc.1", want: verified},
		{name: "only the candidate", target: "my-cart@1.3", want: refuted},
		{name: "missing project", target: "none@1.0", want: refuted},
		{name: "TestPyPI", target: "my-cart@2.0", quote: "on Test PyPI", want: verified},
		{name: "only on TestPyPI", target: "my-cart@2.0", run: run{Script: "twine upload -r testpypi dist/*"}, want: refuted},
		{name: "catching up", target: "my-cart@2.0", run: run{Script: "uv publish", Output: "Uploading my_cart-2.0.tar.gz"}, want: pending},
	})
}

func TestCrates(t *testing.T) {
	play(t, claims.Crates, []story{
		{name: "other separator and build", target: "My-Cart@0.1.0", want: verified},
		{name: "short name", target: "abc@1.0.0", want: verified},
		{name: "missing version", target: "my_cart@0.3.0", want: refuted},
		{name: "short dry run", target: "my_cart@0.3.0", run: run{Script: "cargo publish -n"}, want: refuted},
		{name: "missing crate", target: "ab@1.0.0", want: refuted},
	})
}

// No module here is on a forge, so that git asks only the checkout's own remote.
func TestGo(t *testing.T) {
	kit := []string{"kit/go.mod", "module acme.dev/Kit\n"}
	play(t, claims.Go, []story{
		{name: "listed", target: "acme.dev/Kit@v0.1.0", want: verified},
		{name: "major version", target: "acme.dev/Kit@v2.0.0", want: verified},
		{name: "tags unseen", target: "acme.dev/Kit@v0.2.0", want: unknown},
		{name: "tagged and fetched", target: "acme.dev/Kit@v0.2.0", files: kit, gitTag: "kit/v0.2.0", want: verified},
		{name: "tagged only", target: "acme.dev/Kit@v0.3.0", files: kit, gitTag: "kit/v0.3.0", want: pending},
		{name: "tag without the folder", target: "acme.dev/Kit@v0.3.0", files: kit, gitTag: "v0.3.0", want: refuted},
		{name: "private", target: "acme.dev/Kit@v0.3.0", files: kit, gitTag: "kit/v0.3.0", env: []string{"GONOPROXY=*.dev"}, want: verified, reason: "tag"},
		{name: "private and unseen", target: "acme.dev/Kit@v0.1.0", env: []string{"GONOPROXY=*.dev"}, want: unknown},
		{name: "comma after a miss", target: "acme.dev/Kit@v0.1.0", env: []string{"GOPROXY=empty.dev,go.dev"}, want: verified},
		{name: "comma after an error", target: "acme.dev/Kit@v0.1.0", env: []string{"GOPROXY=down.dev,go.dev"}, want: unknown},
		{name: "pipe after an error", target: "acme.dev/Kit@v0.1.0", env: []string{"GOPROXY=down.dev|go.dev"}, want: verified},
	})
}

func TestTaggedAbove(t *testing.T) {
	for tag, want := range map[string]bool{"v1.0.0": true, "sdk/v1.0.0": true, "v1.1.0": false, "sd/v1.0.0": false, "cli/v1.0.0": false} {
		if taggedAbove(map[string]string{"refs/tags/" + tag: "abc"}, "sdk/cmd", "v1.0.0") != want {
			t.Errorf("%s: want %t", tag, want)
		}
	}
}

func TestInferredRegistry(t *testing.T) {
	play(t, "", []story{
		{name: "by scope", target: "@q/cart@1.4.0", want: refuted},
		{name: "by manifest", target: "my-cart@0.2.0", files: []string{"a/Cargo.toml", "[package]\r\nname = \"my_cart\"\r\n"}, want: verified},
		{name: "by manifest, missing", target: "cart@1.4.0", files: []string{"package.json", `{"name":"cart"}`}, want: refuted},
		{name: "by command", target: "cart@1.4.0", run: run{Script: "npm publish", Fails: true}, want: refuted},
		{name: "perhaps on a private index", target: "none@1.0", files: []string{"pyproject.toml", `name = "none"`}, want: unknown},
		{name: "a guess", target: "cart@1.4.0", files: []string{"package.json", "{}"}, want: unknown},
		{name: "an image", target: "images.dev/acme/cart@1.4.0", want: unknown},
		{name: "no clue", target: "cart@1.3.0", want: unknown},
	})
}

func TestCredential(t *testing.T) {
	path := filepath.Join(t.TempDir(), "npmrc")
	setNPMConfig(t, "userconfig="+path)
	t.Setenv("TEAM_TOKEN", "team")
	if err := os.WriteFile(path, []byte(`_authToken=unscoped
; //a.dev/:_authToken=comment
//b.dev/:_authToken="$TEAM_TOKEN#"
//b.dev/team/:_authToken=${TEAM_TOKEN}${UNSET?}
//c.dev:8443/:username=me
//c.dev:8443/:_password=cHc=
//d.dev/:_auth=YTpi
//e.dev/:_authToken=${UNSET}
`), 0o600); err != nil {
		t.Fatal(err)
	}
	for address, want := range map[string]string{
		"a.dev/x": "", "b.dev/x": "Bearer $TEAM_TOKEN#", "b.dev/team/x": "Bearer team", "b.dev/teammate/x": "Bearer $TEAM_TOKEN#",
		"b.dev.evil.dev/x": "", "c.dev/x": "", "c.dev:8443/x": "Basic bWU6cHc=", "d.dev/x": "Basic YTpi", "e.dev/x": "",
	} {
		to, _ := url.Parse("https://" + address)
		if got := userNpmrc().credential(to); got != want {
			t.Errorf("%s: %q, want %q", address, got, want)
		}
	}
}
