package ledger

import (
	"os"
	"path/filepath"
	"time"
)

// Stamp starts a record for work in dir, with its time, project, commit and task (VERIFY_TASK). It starts no process.
func Stamp(source Source, dir string) *Record {
	return &Record{Time: time.Now(), Source: source, Project: Project(dir), Task: os.Getenv("VERIFY_TASK")}
}

// Project names the project that dir belongs to.
func Project(dir string) string {
	dir, _ = filepath.Abs(dir)
	return filepath.Base(dir)
}
