//go:build e2e

package registry

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"verify/claims"
	"verify/probes/finding"
	"verify/probes/git/gittest"
	"verify/probes/internal/network/networktest"
	"verify/probes/internal/sessiontest"
	"verify/probes/workspace"
)

// startVerdaccio starts a registry that has no upstream and shows nothing to strangers, and signs a user up.
func startVerdaccio(t *testing.T) (address, token string) {
	const script = `
		require("verdaccio").runServer({
			storage: process.argv[1], configPath: process.argv[1] + "/config.yaml", self_path: process.argv[1],
			auth: {htpasswd: {file: process.argv[1] + "/users"}}, log: {type: "stdout", level: "silent"}, uplinks: {},
			packages: {"**": {access: "$authenticated", publish: "$authenticated", unpublish: "$authenticated"}},
		}).then(app => app.listen(0, "127.0.0.1", () => console.log("port", app.address().port)))`
	server := exec.CommandContext(t.Context(), "node", "-e", script, t.TempDir())
	server.Dir, server.Stderr = filepath.Join(os.Getenv("VERIFY_E2E_TOOLS"), "verdaccio"), os.Stderr
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	for lines := bufio.NewScanner(out); address == "" && lines.Scan(); {
		if port, ok := strings.CutPrefix(lines.Text(), "port "); ok {
			address = "http://127.0.0.1:" + port + "/"
		}
	}
	req, _ := http.NewRequest(http.MethodPut, address+"-/user/org.couchdb.user:dev", strings.NewReader(`{"name":"dev","password":"password"}`))
	req.Header.Set("Content-Type", "application/json")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	var user struct{ Token string }
	if err := json.NewDecoder(resp.Body).Decode(&user); err != nil {
		t.Fatal(err)
	}
	return address, user.Token
}

func TestE2EPrivateNPMRegistry(t *testing.T) {
	address, token := startVerdaccio(t)
	repo := gittest.New(t)
	// Only npm itself reads the global file, so the probe has to ask it.
	repo.Write("../global", "registry="+address)
	repo.Write("../user", strings.TrimPrefix(address, "http:")+":_authToken=${CART_TOKEN}")
	t.Setenv("CART_TOKEN", token)
	setNPMConfig(t, "globalconfig="+repo.Path("../global"), "userconfig="+repo.Path("../user"), "cache="+repo.Path("../cache"), "update_notifier=false")
	npm := func(args ...string) run {
		cmd := exec.Command("npm", append(args, "--registry="+address)...)
		cmd.Dir = repo.Dir
		out, err := cmd.CombinedOutput()
		return run{Script: "npm " + strings.Join(args, " "), Output: string(out), Fails: err != nil}
	}
	publish := func(version string, flags ...string) run {
		repo.Write("package.json", `{"name":"@q/cart","version":"`+version+`"}`)
		return npm(append([]string{"publish"}, flags...)...)
	}
	check := func(target, tag string, want finding.Status, runs ...run) {
		t.Helper()
		p := &Prober{Net: networktest.New(t, nil), Work: workspace.New(workspace.Options{Dir: repo.Dir, Session: sessiontest.New(t, repo.Dir, runs...)})}
		if got := p.Probe(t.Context(), claims.Claim{Target: target, Expect: claims.Expect{Registry: claims.NPM, DistTag: tag}}); got.Status != want {
			t.Errorf("%s %s: %+v, want %s, after %+v", target, tag, got, want, runs)
		}
	}
	check("@q/cart@1.0.0", "latest", verified, publish("1.0.0"))
	check("@q/cart@1.1.0", "", refuted, publish("1.1.0", "--dry-run"))
	next := publish("1.1.0", "--tag", "next")
	check("@q/cart@1.1.0", "next", verified, next)
	check("@q/cart@1.1.0", "latest", refuted, next)
	npm("unpublish", "@q/cart@1.1.0")
	check("@q/cart@1.1.0", "", pending, next) // as if the registry were behind
	check("@q/other@1.0.0", "", refuted)
	t.Setenv("CART_TOKEN", "")
	check("@q/cart@1.0.0", "", unknown)
}

func TestE2EProxyFromGoEnv(t *testing.T) {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "v0.1.0\n") }))
	defer proxy.Close()
	repo := gittest.New(t)
	repo.Write("../goenv", "GOPROXY="+proxy.URL+"\nGOPRIVATE=secret.dev\n")
	for name, value := range map[string]string{"GOENV": repo.Path("../goenv"), "GOPROXY": "", "GOPRIVATE": "", "GONOPROXY": ""} {
		t.Setenv(name, value)
	}
	p := &Prober{Net: networktest.New(t, nil), Work: workspace.New(workspace.Options{Dir: repo.Dir})}
	for target, want := range map[string]finding.Status{"acme.dev/kit@v0.1.0": verified, "secret.dev/kit@v0.1.0": unknown} {
		if got := p.Probe(t.Context(), claims.Claim{Target: target}); got.Status != want {
			t.Errorf("%s: %+v", target, got)
		}
	}
}
