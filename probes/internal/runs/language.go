package runs

import (
	"path"
	"strings"
)

// A language is a set of kinds of source. The empty set stands for one that isn't known.
type language uint16

const (
	js language = 1 << iota
	css
	golang
	python
	rust
	jvm
	dotnet
	ruby
	php
	elixir
	swift
	dart
	clang
	bash
	image // a container's
	other
)

var languages = []struct {
	language
	extensions, names string
}{
	{js, ".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte", "js javascript ts typescript node"},
	{css, ".css .scss .less", "css"},
	{golang, ".go", "go golang"},
	{python, ".py", "python py django"},
	{rust, ".rs", "rust"},
	{jvm, ".java .kt .scala .groovy", "java kotlin scala jvm"},
	{dotnet, ".cs .fs .vb", "dotnet .net c# csharp"},
	{ruby, ".rb", "ruby rails"},
	{php, ".php", "php laravel"},
	{elixir, ".ex .exs", "elixir"},
	{swift, ".swift", "swift"},
	{dart, ".dart", "dart flutter"},
	{clang, ".c .h .cc .cpp .cxx .hpp", "c c++ cpp"},
	{bash, ".sh .bash .bats", "bash"},
}

func languageOf(file string) language {
	for _, l := range languages {
		if listed(l.extensions, path.Ext(file)) {
			return l.language
		}
	}
	return 0
}

func languageNamed(word string) language {
	for _, l := range languages {
		if listed(l.names, word) {
			return l.language
		}
	}
	return 0
}

// mayShare reports whether two sets overlap, or either is unknown.
func (l language) mayShare(m language) bool { return l == 0 || m == 0 || l&m != 0 }

// words splits a name, path or phrase into lower-case words, at punctuation and at humps.
func words(s string) []string {
	var found []string
	start := 0
	for i := 0; i <= len(s); i++ {
		inWord := i < len(s) && (isLetter(s[i]) || isDigit(s[i]) || s[i] >= 0x80)
		hump := inWord && i > 0 && 'A' <= s[i] && s[i] <= 'Z' && 'a' <= s[i-1] && s[i-1] <= 'z'
		if inWord && !hump {
			continue
		}
		if i > start {
			found = append(found, strings.ToLower(s[start:i]))
		}
		if start = i; !hump {
			start++
		}
	}
	return found
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// inside reports whether a path is a folder or lies below it.
func inside(file, dir string) bool {
	rest, ok := strings.CutPrefix(file, strings.TrimSuffix(dir, "/"))
	return ok && (rest == "" || rest[0] == '/') || dir == "." && !path.IsAbs(file) && !strings.HasPrefix(file, "..")
}
