package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"

	"verify/cmd/internal/cli"
)

const project = "../.."

// manual returns the text of each page, by its path from the project's root.
func manual(t *testing.T) map[string]string {
	paths, _ := filepath.Glob(filepath.Join(project, "docs", "*.md"))
	pages := map[string]string{}
	for _, path := range append(paths, filepath.Join(project, "README.md")) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		name, _ := filepath.Rel(project, path)
		pages[filepath.ToSlash(name)] = string(text)
	}
	return pages
}

func codeBlocks(page, language string) (blocks []string) {
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

// The examples on these pages are claims about this repository.
func TestExamplesPrintWhatTheManualShows(t *testing.T) {
	pages := manual(t)
	for _, name := range []string{"README.md", "docs/usage.md", "docs/extraction.md"} {
		for _, block := range codeBlocks(pages[name], "console") {
			command, want, _ := strings.Cut(strings.TrimPrefix(block, "$ "), "\n")
			shell := exec.Command("sh", "-c", strings.Replace(command, "go run ./cmd/verify", "verify", 1))
			shell.Dir, shell.Env = project, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()}
			if got, err := shell.Output(); string(got) != want {
				t.Errorf("%s: %s (%v) printed\n%s\nwant\n%s", name, command, err, got, want)
			}
		}
	}
}

func TestTheManualsCommandLinesAreAccepted(t *testing.T) {
	calls := 0
	for name, page := range manual(t) {
		script, err := syntax.NewParser().Parse(strings.NewReader(strings.Join(codeBlocks(page, "sh"), "")), name)
		if err != nil {
			t.Fatal(err)
		}
		for node := range syntax.Preorder(script) {
			call, ok := node.(*syntax.CallExpr)
			if !ok || len(call.Args) == 0 || call.Args[0].Lit() != "verify" {
				continue
			}
			args := []string{"verify", "--help"} // flags are parsed before help is printed
			for _, word := range call.Args[1:] {
				args = append(args, word.Lit())
			}
			if cli.Main(args, nil, io.Discard, t.Output()) != 0 {
				t.Errorf("%s: %q is refused", name, args)
			}
			calls++
		}
	}
	if calls == 0 {
		t.Error("no command line found")
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages := manual(t)
	for name, page := range pages {
		for _, link := range regexp.MustCompile(`\]\(([\w./-]+)(?:#([\w-]+))?\)`).FindAllStringSubmatch(page, -1) {
			target := filepath.ToSlash(filepath.Join(filepath.Dir(name), link[1]))
			_, err := os.Stat(filepath.Join(project, target))
			heading := "# " + strings.ReplaceAll(link[2], "-", " ") + "\n"
			if err != nil || link[2] != "" && !strings.Contains(strings.ToLower(pages[target]), heading) {
				t.Errorf("%s: %s leads nowhere", name, link[0])
			}
		}
	}
}
