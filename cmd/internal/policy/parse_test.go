package policy

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"verify/claims"
	"verify/probes/git"
	"verify/probes/git/gittest"
)

const example = `# The café's policy
mode: watch  # watch first
owner: owner@example.com
checks:
  unit:
    run: |
      go vet ./...
      go test ./...
    proves: tests
    when: &code ["**/*.go", ./docs/]
    at: [stop, gate]
    offline: true
    env: {DATABASE_URL: "sqlite://${VERIFY_TMP}/test.db", VERSION: 1.10}
    timeout: 2m
  nothing: {run: true, when: *code}
retries: {per_check: 0}
promote: {max_false_yes: 0.05}
`

func TestParse(t *testing.T) {
	got, err := parse(FileName, example)
	code := Globs{"**/*.go", "docs"}
	want := Rules{
		Mode: Watch, Owner: "owner@example.com", Retries: Retries{0, 6}, Promote: Promote{0.05, 0.10, 30},
		Checks: []Check{{
			Name: "unit", Run: "go vet ./...\ngo test ./...", Proves: []claims.Kind{claims.Tests}, When: code, At: []Stage{AtStop, AtGate},
			Offline: true, Env: map[string]string{"DATABASE_URL": "sqlite://${VERIFY_TMP}/test.db", "VERSION": "1.10"}, Timeout: 2 * time.Minute,
		}, {Name: "nothing", Run: "true", When: code, At: []Stage{AtGate}, Timeout: DefaultTimeout}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	if got.LongestStop() != 2*time.Minute {
		t.Errorf("longest stop: %s", got.LongestStop())
	}
	for _, refused := range []string{"", "# nothing yet\n", "---\n", "protect:\n" + strings.Repeat("- a\n", maxTokens)} {
		if _, err := parse(FileName, refused); err == nil {
			t.Errorf("%.20q was read", refused)
		}
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"mdoe: watch":                            `1:1: unknown key "mdoe"; did you mean "mode"?`,
		"colour: red":                            `1:1: unknown key "colour"; expected one of checks, demand,`,
		"mode: enforced":                         `1:7: unknown value "enforced"; did you mean "enforce"?`,
		"mode: watch\nmode: enforce":             `2:1: mapping key "mode" already defined`,
		"mode: watch\n---\nmode: enforce":        `3:5: a second document`,
		"checks:\n  unit: make test":             `2:3: check "unit" has no command`,
		"checks:\n  - run: make":                 `2:3: expected keys with values`,
		"checks:\n  a: {run: x, timeout: 30}":    `2:24: expected a time with its unit`,
		"checks:\n  a: {run: x, at: [push]}":     `2:20: unknown value "push"; expected one of stop, commit, gate`,
		"checks:\n  a:\n    run: [make, test]":   `3:10: expected text`,
		"checks:\n  a:\n    run: ''":             `3:10: this is empty`,
		"checks:\n  a:\n    run: x\n   at: gate": `4:4: `,
		"checks:\n\ta: {run: x}":                 `2:1: `,
		"protect: [*.go]":                        `1:11: YAML reads a leading * as a reference`,
		"protect: ['a[']":                        `1:11: "a[" is not a valid pattern`,
		"protect: ['!docs']":                     `1:11: a pattern can't be negated`,
		"site: shop.example":                     `1:7: expected a whole address`,
		"promote: {max_false_yes: 2}":            `1:26: expected a rate from 0 to 1, such as 0.02 for 2%`,
		"retries: {per_check: -1}":               `1:22: expected a whole number`,
		"judge: ./judge.sh":                      `1:8: this runs outside the checkout`,
		"a: " + strings.Repeat("[", 1000):        `1:68: nested more than 64 deep`,
		"owner: \"open":                          `1:8: `,
	} {
		if _, err := parse("p", text); err == nil || !strings.HasPrefix(err.Error(), "p:"+want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestContractMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"task: x":                     `1:1: the contract has no conditions`,
		"done_condition: [{flie: a}]": `1:19: unknown condition "flie"; did you mean "file"?`,
		"done_condition: [{file: a, contain: b}]":          `1:28: unknown key "contain"; did you mean "contains"?`,
		"done_condition: [{run: a, file: b}]":              `1:27: unknown key "file"`,
		"done_condition:\n- It prints: hello":              `2:3: expected a condition; put quotes`,
		"done_condition:\n- pr: #42\n":                     `2:7: a value is missing; if it begins with #`,
		"done_condition: [{package: npm:left-pad}]":        `1:28: expected a name and a version`,
		"done_condition: [{package: 'pipy:a@1'}]":          `1:28: unknown registry "pipy"; did you mean "pypi"?`,
		"done_condition: [{url: shop.example}]":            `1:24: expected a whole address`,
		"done_condition: [{file: ../a}]":                   `1:25: expected a path inside the checkout`,
		"done_condition: a\nallowed_verdicts: [YES]":       `2:19: a gate needs both YES and NO`,
		"risk: high\nallowed_verdicts: [YES, NO]\ntask: a": `2:19: high-risk work waits`,
	} {
		if _, err := new(Rules).parseContract("c", text); err == nil || !strings.HasPrefix(err.Error(), "c:"+want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(example)
	f.Add("task: a\nartifact: commit 8f31a2\ndone_condition:\n  - run: x\n  - &a {pr: 4, external: true}\n  - *a\n  - Tests pass\nallowed_verdicts: [YES, NO]")
	f.Fuzz(func(t *testing.T, text string) {
		rules, policyErr := parse("p", text)
		_, contractErr := rules.parseContract("p", text)
		if policyErr == nil && contractErr == nil {
			t.Error("it is both a policy and a contract")
		}
	})
}

func TestSavedAnyWay(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(example)
	want, _ := parse(FileName, example)
	for name, text := range map[string]string{
		"CRLF": strings.ReplaceAll(example, "\n", "\r\n"), "BOM": "\uFEFF" + example, "UTF-16": utf16,
		"non-breaking spaces": strings.ReplaceAll(example, " ", "\u00a0"), "curly quotes": strings.Replace(example, `"**/*.go"`, "“**/*.go”", 1),
		"blank lines": "\n\n" + example + "\n\n", "no last newline": strings.TrimSpace(example),
	} {
		path := filepath.Join(t.TempDir(), "policy.yaml")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if p, err := Load(t.Context(), Source{Dir: t.TempDir(), File: path}); err != nil || p.Hash != want.hash() {
			t.Errorf("%s: got %+v, %v", name, p, err)
		}
	}
}

func TestEnforce(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	r, crlf := gittest.New(t), strings.ReplaceAll(example, "\n", "\r\n")
	r.Write(FileName, crlf)
	repo, _ := git.Find(r.Dir)
	pin, _, err := Propose(t.Context(), repo, &Pin{}, nil)
	if err != nil || pin.Save(repo) != nil {
		t.Fatal(err)
	}
	before, _ := Load(t.Context(), Source{Dir: r.Dir})

	r.Write(FileName, crlf+"judge: agent-chosen\n")
	if before.Enforce() == nil {
		t.Error("an edit that nobody saw was pinned")
	}
	r.Write(FileName, crlf)
	if err := before.Enforce(); err != nil {
		t.Fatal(err)
	}
	if saved, _ := os.ReadFile(r.Path(FileName)); string(saved) != strings.Replace(crlf, "watch", "enforce", 1) {
		t.Errorf("saved %q", saved)
	}
	if after, _ := Load(t.Context(), Source{Dir: r.Dir}); after.Mode != Enforce || after.Hash != before.Hash || after.Notice != "" {
		t.Errorf("then in force: %+v", after)
	}
}

func TestLocate(t *testing.T) {
	rules := Rules{Site: "https://acme.example/shop/"}
	for target, want := range map[string]string{
		"": rules.Site, "/cart": "https://acme.example/shop/cart", "/shop/cart": "https://acme.example/shop/cart",
		"/shopping": "https://acme.example/shop/shopping", "https://other.example/": "https://other.example/",
	} {
		if got := rules.Locate(claims.Claim{Kind: claims.URL, Target: target}).Target; got != want {
			t.Errorf("%q: got %s", target, got)
		}
	}
}

func TestDraft(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"":                                     {"Makefile": "test := 1\nbuilder:\n", "package.json": `{"scripts": {"test": "echo no test specified"}}`},
		"make test, make lint":                 {"Makefile": ".PHONY: build\r\ntest lint: deps\r\n"},
		"pnpm test, cargo build, cargo clippy": {"package.json": "\uFEFF" + `{"scripts": {"test": "vitest"}}`, "pnpm-lock.yaml": "", "Cargo.toml": ""},
		"npm test":                             {"package.json": `{"scripts": {"test": "node --test"}}`},
		"cd 'my app' && npm test":              {"my app/package.json": `{"scripts": {"test": "jest"}}`},
		"uv run pytest":                        {"pyproject.toml": "[tool.pytest.ini_options]", "uv.lock": ""},
	} {
		r := gittest.New(t)
		for name, text := range files {
			r.Write(name, text)
		}
		text, _ := Draft(r.Dir, r.Path("my app"))
		rules, err := parse(FileName, text)
		var commands []string
		for _, c := range rules.Checks {
			commands = append(commands, c.Run)
		}
		if got := strings.Join(commands, ", "); got != want || err != nil {
			t.Errorf("got %q, %v, want %q", got, err, want)
		}
	}
}

func TestOwnPolicy(t *testing.T) {
	if p, err := Load(t.Context(), Source{Dir: t.TempDir(), File: filepath.Join("..", "..", "..", FileName)}); err != nil || len(p.Checks) == 0 {
		t.Errorf("got %+v, %v", p, err)
	}
}

func TestExamplesInTheDocs(t *testing.T) {
	rules := Rules{Checks: []Check{{Name: "unit"}}}
	for page, read := range map[string]func(text string) error{
		"policy.md": func(text string) error { _, err := parse("policy.md", text); return err },
		"gate.md":   func(text string) error { _, err := rules.parseContract("gate.md", text); return err },
	} {
		text, err := readText(filepath.Join("..", "..", "..", "docs", page))
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range strings.Split(text, "```yaml\n")[1:] {
			example, _, _ := strings.Cut(block, "```")
			if err := read(example); err != nil {
				t.Error(err)
			}
		}
	}
}
