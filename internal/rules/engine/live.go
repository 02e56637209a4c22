package engine

import (
	"context"
	"io/fs"
	"os"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
)

// Live is the real Machine.
type Live struct {
	// Context is called before a child is started. It may be nil.
	Context func() context.Context
}

// Env implements Machine.
func (Live) Env(name string) string { return os.Getenv(name) }

// Stat implements Machine.
func (m Live) Stat(path string) (changed time.Time, ok bool) {
	for _, path := range m.Glob(path) {
		if info, err := os.Stat(path); err == nil && (!ok || info.ModTime().After(changed)) {
			changed = info.ModTime()
			ok = true
		}
	}
	return changed, ok
}

// Touched implements Machine.
func (Live) Touched(path string) (when time.Time, ok bool) {
	placed, _ := disk.Changed(path)
	if when, ok = disk.Changed(disk.Resolve(path)); placed.After(when) {
		return placed, ok
	}
	return when, ok
}

// Born implements Machine. A copy that has kept its original's time is as old as that.
func (Live) Born(path string) (made time.Time, ok bool) {
	info, err := os.Lstat(path)
	if err != nil {
		return made, false
	}
	if made, ok = disk.Born(path); ok && made.Before(info.ModTime()) {
		return made, true
	}
	return info.ModTime(), true
}

// Glob implements Machine. A plain path is returned whether or not it exists.
func (Live) Glob(glob string) []string {
	if !pattern.IsGlob(glob) || disk.Exists(glob) {
		return []string{glob}
	}
	paths, _ := doublestar.FilepathGlob(glob, doublestar.WithNoFollow())
	return paths
}

// List implements Machine.
func (Live) List(dir string) ([]fs.DirEntry, error) { return os.ReadDir(dir) }

// Read implements Machine.
func (Live) Read(path string) (string, bool) {
	contents, err := disk.Read(path, event.MaxPayload)
	return contents, err == nil
}

// ReadScript implements Machine.
func (Live) ReadScript(path string) (string, bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > command.MaxLength {
		return "", false
	}
	contents, err := disk.Read(path, command.MaxLength)
	return contents, err == nil
}

// Resolve implements Machine.
func (Live) Resolve(path string) string { return disk.Resolve(path) }

// IsWorktree implements Machine.
func (Live) IsWorktree(dir string) bool { return git.IsTop(dir) }

// Branch implements Machine.
func (m Live) Branch(top string) (string, error) { return git.Branch(m.wait, top) }

// PreviousBranch implements Machine.
func (m Live) PreviousBranch(top string) string { return git.PreviousBranch(m.wait(), top) }

// Status implements Machine.
func (m Live) Status(top string) ([]git.Change, error) { return git.Status(m.wait(), top) }

// Tracked implements Machine.
func (m Live) Tracked(top string) ([]string, error) { return git.Tracked(m.wait(), top) }

// Losses implements Machine.
func (m Live) Losses(dir string, d git.Discard) ([]string, error) {
	return git.Losses(m.wait(), dir, d)
}

// IsRevision implements Machine.
func (m Live) IsRevision(top, name string) bool { return git.IsRevision(m.wait(), top, name) }

// Merging implements Machine.
func (Live) Merging(top string) bool { return git.Merging(top) }

func (m Live) wait() context.Context {
	if m.Context == nil {
		return context.Background()
	}
	return m.Context()
}
