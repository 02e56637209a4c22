package engine

import (
	"context"
	"os"
	"time"

	"github.com/bmatcuk/doublestar/v4"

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
func (Live) Stat(path string) (changed time.Time, ok bool) {
	paths := []string{path}
	if pattern.IsGlob(path) && !disk.Exists(path) {
		paths, _ = doublestar.FilepathGlob(path, doublestar.WithNoFollow())
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && (!ok || info.ModTime().After(changed)) {
			changed, ok = info.ModTime(), true
		}
	}
	return changed, ok
}

// Read implements Machine.
func (Live) Read(path string) (string, bool) {
	contents, err := disk.Read(path, event.MaxPayload)
	return contents, err == nil
}

// Resolve implements Machine.
func (Live) Resolve(path string) string { return disk.Resolve(path) }

// IsWorktree implements Machine.
func (Live) IsWorktree(dir string) bool { return git.IsTop(dir) }

// Branch implements Machine.
func (m Live) Branch(top string) (string, error) { return git.Branch(m.wait, top) }

// Status implements Machine.
func (m Live) Status(top string) ([]git.Change, error) { return git.Status(m.wait(), top) }

func (m Live) wait() context.Context {
	if m.Context == nil {
		return context.Background()
	}
	return m.Context()
}
