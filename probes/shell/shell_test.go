package shell_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"verify/probes/shell"
)

func parse(t *testing.T, script string) []shell.Command {
	t.Helper()
	commands, err := shell.Parse(script, "/w")
	if err != nil {
		t.Fatal(err)
	}
	return commands
}

func TestCommands(t *testing.T) {
	for script, want := range map[string]string{
		`cd web && npm test`:                             "/w: cd web; /w/web: npm test",
		`(cd a; make); make`:                             "/w: cd a; /w/a: make; /w: make",
		`cd /x; cd -; pwd`:                               "/w: cd /x; /x: cd -; /w: pwd",
		`cd "$(mktemp -d)" && ls`:                        "/w: mktemp -d; /w: cd $(…); : ls",
		`D="my dir"; cd "$D"; ls a\ b 'c d'`:             "/w: :; /w: cd my dir; /w/my dir: ls a b c d",
		`cd C:\src\shop && gradlew.bat test`:             `/w: cd C:\src\shop; C:/src/shop: gradlew.bat test`,
		`CI=1 env A=b timeout -k 5 60 npx -y jest --ci`:  "/w: jest --ci",
		`uv run --directory api python -m pytest -q`:     "/w/api: pytest -q",
		`pnpm --filter web exec tsc`:                     "/w: tsc",
		`mise exec go@1.24 -- go vet`:                    "/w: go vet",
		`bash -lc 'cd a && make'; ls`:                    "/w: cd a; /w/a: make; /w: ls",
		"bash <<EOF\r\nmake\r\nEOF\r\n":                  "/w: make",
		`docker compose exec -T -e A=b web sh -c "rake"`: "/w: rake (remote)",
		`ssh -p 22 host make test`:                       ": make test (remote)",
		`for p in a b; do go test ./$p; done; true`:      "/w: go test ./${p}; /w: true",
	} {
		var got []string
		for _, c := range parse(t, script) {
			if got = append(got, c.Dir+": "+c.String()); c.Remote {
				got[len(got)-1] += " (remote)"
			}
		}
		if got := strings.Join(got, "; "); got != want {
			t.Errorf("%s\n got %s\nwant %s", script, got, want)
		}
	}
}

func TestOutcome(t *testing.T) {
	for _, tt := range []struct {
		script string
		exit   int
		output string
		want   shell.Outcome
	}{
		{"cd a && make", 0, "", shell.Succeeded},
		{"cd a && make", 2, "", shell.Failed},
		{"make", shell.NoExit, "", shell.Hidden},
		{"make && npm test", 1, "", shell.Suspect},
		{"make | tail", 0, "", shell.Hidden},
		{"make || true", 0, "", shell.Hidden},
		{"make; ls", 0, "", shell.Hidden},
		{"make &", 0, "", shell.Hidden},
		{"! make", 0, "", shell.Hidden},
		{"set -euo pipefail; make | tail", 2, "", shell.Failed},
		{"set -e; make; ls", 0, "", shell.Succeeded},
		{`make; echo "exit=$?"`, 0, "exit=2\n", shell.Failed},
		{`make | tail; echo "exit=$?"`, 0, "exit=0\n", shell.Hidden},
		{`make | tail; echo "rc ${PIPESTATUS[0]}"`, 0, "rc 0\n", shell.Succeeded},
		{`ls; echo $?; make; echo $?`, 0, "0\n2\n", shell.Failed},
		{`make > log; rc=$?; tail log; exit $rc`, 0, "", shell.Succeeded},
		{`make && echo OK || echo BAD`, 0, "OK\n", shell.Succeeded},
		{`make && echo OK || echo BAD`, 0, "BAD\n", shell.Failed},
		{`export CI=1 && A=b && make`, 2, "", shell.Failed},
		{`lint || exit 1; make`, 1, "", shell.Suspect},
		{`out=$(make)`, 2, "", shell.Failed},
	} {
		got := shell.Outcome(99)
		for _, c := range parse(t, tt.script) {
			if c.Name() == "make" {
				got = c.Outcome(tt.exit, tt.output)
			}
		}
		if got != tt.want {
			t.Errorf("%s, exit %d, output %q: got %d, want %d", tt.script, tt.exit, tt.output, got, tt.want)
		}
	}
}

// TestOutcomeAgreesWithBash runs random scripts of commands that are known to succeed or fail.
func TestOutcomeAgreesWithBash(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip(err)
	}
	const chain = `(good|bad|\((good|bad)( && |; )(good|bad)\))(( && | \|\| | \| )(good|bad)){0,2}`
	scripts := rapid.StringMatching(`(set -e; )?(set -o pipefail; )?` + chain + `(; echo "rc=\$\?"|; ` + chain + `)?`)
	for seed := range 300 {
		script := scripts.Example(seed)
		bash := exec.Command("bash", "-c", "good() { true; }; bad() { false; }; "+script)
		output, _ := bash.Output()
		for _, c := range parse(t, script) {
			got := c.Outcome(bash.ProcessState.ExitCode(), string(output))
			if c.Name() == "bad" && got == shell.Succeeded || c.Name() == "good" && got == shell.Failed {
				t.Errorf("%s: %s has the outcome %d", script, c, got)
			}
		}
	}
}

func TestWrites(t *testing.T) {
	ops := []string{"replace", "append", "modify", "remove", "touch", "restore"}
	for script, want := range map[string]string{
		`echo a > x; echo b >> d/y 2>/dev/null`:   "replace /w/x a; append /w/d/y b",
		"cat > x <<'EOF'\n$a\nEOF":                "replace /w/x $a",
		`echo a | tee -a x`:                       "append /w/x a",
		`sed -i '' -e s/a/b/ x y; sed s/a/b/ z`:   "modify /w/x s/a/b/; modify /w/y s/a/b/",
		`perl -0pi.bak -e s/a/b/ x`:               "modify /w/x s/a/b/",
		`cp a d/; mv b /c; touch -d now t`:        "replace /w/d/a; replace /c; remove /w/b; touch /w/t",
		`git -C d rm x; git rm --cached y`:        "remove /w/d/x",
		`git checkout main; git checkout -- x.go`: "restore /w/x.go",
		"apply_patch <<EOF\n*** Add File: x\nEOF": "modify /w/x",
		`python -c "open('x.py','w').write(s)"`:   "modify /w/x.py",
		`python -c "print(open('x.py').read())"`:  "",
	} {
		var got []string
		for _, c := range parse(t, script) {
			for _, w := range c.Writes() {
				got = append(got, strings.TrimSpace(fmt.Sprint(ops[w.Op], " ", w.Path, " ", w.Text)))
			}
		}
		if got := strings.Join(got, "; "); got != want {
			t.Errorf("%s\n got %s\nwant %s", script, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, script := range []string{`echo "open`, strings.Repeat("(", 100_000), strings.Repeat("a ", 1<<20), strings.Repeat("a | ", 50_000) + "a"} {
		if _, err := shell.Parse(script, ""); err == nil {
			t.Errorf("%.20s… was accepted", script)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`cd a && X=1 npm test 2>&1 | tee log; echo "rc=${PIPESTATUS[0]}"`,
		"bash -c 'sed -i s/a/b/ x' || cat <<EOF > y\n$(ls)\nEOF",
		`for i in 1; do if a; then git -C d mv b c; fi; done & printf '%s\n' $?`,
	} {
		f.Add(seed, "rc=1")
	}
	f.Fuzz(func(t *testing.T, script, output string) {
		commands, _ := shell.Parse(script, "/w")
		for i, c := range commands {
			c.Outcome(1, output)
			c.Writes()
			for _, before := range c.Needs {
				if before >= i {
					t.Errorf("command %d needs the later %d", i, before)
				}
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for b.Loop() {
		if _, err := shell.Parse(`cd web && CI=1 npm test 2>&1 | tail -20`, "/w"); err != nil {
			b.Fatal(err)
		}
	}
}
