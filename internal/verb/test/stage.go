package test

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/git"
)

// Every example happens in the same made-up place, so its verdict is the same
// on every machine.
const (
	home  = "/home/user"
	root  = home + "/project"
	state = home + "/.local/state/hookmux"
)

// stage is an engine.Machine that has only what an example sets up.
type stage struct {
	*rule.Example
	now time.Time
}

func place(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return filepath.Join(home, rest)
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(root, path)
}

func (s stage) Env(name string) string { return s.Example.Env[name] }

func (s stage) Stat(glob string) (changed time.Time, ok bool) {
	for _, file := range s.Files {
		// A file's directories exist too.
		for path := place(file.Path); path != "/"; path = filepath.Dir(path) {
			at := s.now.Add(-file.Age)
			if at.After(changed) && (path == glob || doublestar.MatchUnvalidated(glob, path)) {
				changed, ok = at, true
			}
		}
	}
	return changed, ok
}

func (s stage) Glob(glob string) (paths []string) {
	for _, file := range s.Files {
		if path := place(file.Path); path == glob || doublestar.MatchUnvalidated(glob, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

func (s stage) Read(path string) (string, bool) {
	for _, file := range s.Files {
		if place(file.Path) == path {
			return file.Text, true
		}
	}
	return "", false
}

func (s stage) Resolve(path string) string { return path }

func (s stage) IsWorktree(dir string) bool { return dir == root }

func (s stage) Branch(string) (string, error) { return s.Example.Branch, nil }

func (s stage) Status(string) (changes []git.Change, _ error) {
	for _, path := range s.Staged {
		changes = append(changes, git.Change{Path: place(path), Staged: true})
	}
	for _, path := range s.Changed {
		if !slices.Contains(s.Staged, path) {
			changes = append(changes, git.Change{Path: place(path)})
		}
	}
	return changes, nil
}

func (s stage) Tracked(string) (paths []string, _ error) {
	for _, path := range slices.Concat(s.Example.Tracked, s.Staged) {
		paths = append(paths, place(path))
	}
	slices.Sort(paths)
	return paths, nil
}

func (s stage) Merging(string) bool { return s.Example.Merging }
