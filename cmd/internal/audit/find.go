package audit

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"verify/cmd/internal/install"
	"verify/transcript"
)

// A File may hold a transcript.
type File struct {
	Path    string
	Size    int64
	Written time.Time
	Named   bool // by the person, as opposed to found in a folder
}

// UsualPlaces returns those of the clients' folders for transcripts that exist.
func UsualPlaces() ([]string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return nil, err
	}
	patterns := map[transcript.Client]string{
		transcript.Claude:  "projects",
		transcript.Codex:   "*sessions", // archived ones too
		transcript.Gemini:  "tmp/*/chats",
		transcript.Copilot: "session-state",
		transcript.Cursor:  "projects/*/agent-transcripts",
	}
	var places []string
	for _, client := range install.Clients() {
		root := client.UserDir(home)
		matches, _ := fs.Glob(os.DirFS(root), patterns[client.Name]) // fails only on a bad pattern
		for _, match := range matches {
			places = append(places, filepath.Join(root, match))
		}
	}
	return places, nil
}

// Find returns, once each, the named files and the JSON files in the named folders, if written since the given time.
func Find(paths []string, since time.Time) ([]File, error) {
	var files []File
	seen := map[string]bool{}
	add := func(path string, info fs.FileInfo, named bool) {
		if absolute, _ := filepath.Abs(path); !seen[absolute] && !info.ModTime().Before(since) {
			seen[absolute] = true
			files = append(files, File{path, info.Size(), info.ModTime(), named})
		}
	}
	for _, root := range paths {
		info, err := os.Stat(root)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			add(root, info, true)
			continue
		}
		// The closing separator makes a root that is a link count as its folder.
		_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil: // opening it will tell why, and the other folders are still read
				files = append(files, File{Path: path, Named: true})
			case entry.IsDir() && isSkipped(path) && filepath.Clean(path) != filepath.Clean(root):
				return filepath.SkipDir
			case entry.Type().IsRegular() && HasTranscriptName(path):
				if info, err := entry.Info(); err == nil { // else it has just been removed
					add(path, info, false)
				}
			}
			return nil
		})
	}
	return files, nil
}

// isSkipped reports whether a folder's files are read with their parent transcript, or are plainly none.
func isSkipped(folder string) bool {
	parent, name := filepath.Split(folder)
	isGeminiSubagents := filepath.Base(parent) == "chats" && len(name) == 36 && strings.Count(name, "-") == 4 // a UUID
	return isGeminiSubagents || name == "subagents" || name == "tool-results" || name == "node_modules" || name == ".git"
}

// HasTranscriptName reports whether a file is named as transcripts are.
func HasTranscriptName(path string) bool {
	extension := filepath.Ext(strings.TrimSuffix(path, ".gz"))
	return extension == ".jsonl" || extension == ".json" || extension == ".ndjson"
}
