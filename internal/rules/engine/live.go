package engine

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/sys/child"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
)

const gitTimeout = 20 * time.Second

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
func (Live) IsWorktree(dir string) bool { return scope.IsWorktree(dir) }

// Branch implements Machine. It reads git's files, and starts no process.
func (m Live) Branch(top string) string {
	head, _ := m.Read(filepath.Join(gitDir(m, top), "HEAD"))
	if branch, ok := strings.CutPrefix(head, "ref: refs/heads/"); ok {
		return strings.TrimSpace(branch)
	}
	return ""
}

// Changed implements Machine.
func (m Live) Changed(top string) ([]string, error) {
	ctx := context.Background()
	if m.Context != nil {
		ctx = m.Context()
	}
	var out strings.Builder
	complaint := child.Capture{Keep: 200}
	result := child.Run(ctx, child.Spec{
		Argv: []string{"git", "--no-optional-locks", "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"},
		Dir:  top, Stdout: &out, Stderr: &complaint, Timeout: gitTimeout,
	})
	if !result.OK() {
		return nil, fmt.Errorf("git status %s: %s", result.Ending(), text.Line(strings.TrimSpace(complaint.String())))
	}
	var paths []string
	for entry := range strings.SplitSeq(out.String(), "\x00") {
		if len(entry) > len("XY ") {
			paths = append(paths, filepath.Join(top, entry[len("XY "):]))
		}
	}
	return paths, nil
}

// gitDir returns the directory in which git keeps a worktree's state.
func gitDir(m Machine, top string) string {
	link, _ := m.Read(top + "/.git")
	if dir, ok := strings.CutPrefix(link, "gitdir: "); ok {
		return absolute(top, strings.TrimSpace(dir))
	}
	return top + "/.git"
}

// repository names the repository of a worktree. Linked worktrees share it.
func repository(m Machine, top string) string {
	dir := gitDir(m, top)
	if parent := filepath.Dir(dir); filepath.Base(parent) == "worktrees" {
		dir = filepath.Dir(parent)
	}
	return m.Resolve(dir)
}
