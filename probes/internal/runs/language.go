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
	{image, "", "docker"},
}

func languageOf(file string) language {
	if path.Base(file) == "Dockerfile" {
		return image
	}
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

// inside reports whether a path is a folder or lies below it.
func inside(file, dir string) bool {
	rest, ok := strings.CutPrefix(file, strings.TrimSuffix(dir, "/"))
	return ok && (rest == "" || rest[0] == '/') || dir == "." && !path.IsAbs(file) && !strings.HasPrefix(file, "..")
}
