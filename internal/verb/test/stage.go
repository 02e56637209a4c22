package test

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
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
		return paths.Join(home, rest)
	}
	return paths.From(root, path)
}

func (s stage) Env(name string) string { return s.Example.Env[name] }

func (s stage) Stat(glob string) (changed time.Time, ok bool) {
	for _, file := range s.Files {
		// A file's directories exist too.
		for path := range paths.Upward(place(file.Path)) {
			if paths.IsRoot(path) {
				break
			}
			at := s.now.Add(-file.Age)
			if at.After(changed) && (path == glob || doublestar.MatchUnvalidated(glob, path)) {
				changed = at
				ok = true
			}
		}
	}
	return changed, ok
}

func (s stage) Touched(path string) (when time.Time, ok bool) { return s.Stat(path) }

// Born knows of no file that the session has made.
func (stage) Born(string) (made time.Time, ok bool) { return made, false }

func (s stage) Glob(glob string) (paths []string) {
	for _, file := range s.Files {
		if path := place(file.Path); path == glob || doublestar.MatchUnvalidated(glob, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

func (s stage) List(dir string) (entries []fs.DirEntry, _ error) {
	for _, file := range s.Files {
		if rest, ok := paths.Below(dir, place(file.Path)); ok && rest != "." {
			name, _, isDir := strings.Cut(rest, "/")
			entries = append(entries, entry{name, isDir})
		}
	}
	return entries, nil
}

// entry is a name in a directory of the stage.
type entry struct {
	name  string
	isDir bool
}

func (e entry) Name() string               { return e.name }
func (e entry) IsDir() bool                { return e.isDir }
func (e entry) Info() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }

func (e entry) Type() fs.FileMode {
	if e.isDir {
		return fs.ModeDir
	}
	return 0
}

func (s stage) Read(path string) (string, bool) {
	for _, file := range s.Files {
		if place(file.Path) == path {
			return file.Text, true
		}
	}
	return "", false
}

func (s stage) ReadScript(path string) (string, bool) { return s.Read(path) }

func (s stage) Resolve(path string) string { return path }

func (s stage) IsWorktree(dir string) bool { return dir == root }

func (s stage) Branch(string) (string, error) { return s.Example.Branch, nil }

func (s stage) Status(string) (changes []git.Change, _ error) {
	for _, path := range s.Staged {
		changes = append(changes, git.Change{Path: place(path), Staged: true})
	}
	for _, path := range s.Changed {
		if !slices.Contains(s.Staged, path) {
			changes = append(changes, git.Change{Path: place(path), Untracked: !slices.Contains(s.Example.Tracked, path)})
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

// Losses knows only the changes to tracked files, and only if the example has such files.
func (s stage) Losses(dir string, d git.Discard) (lost []string, _ error) {
	if len(s.Example.Tracked) == 0 || d.Untracked || d.Ignored || d.Tips != nil || d.Stash != "" {
		return nil, errors.ErrUnsupported
	}
	changes, _ := s.Status(root)
	for _, change := range changes {
		holdsIt := func(path string) bool { return paths.Inside(paths.From(dir, path), change.Path) }
		if len(d.Paths) == 0 || slices.ContainsFunc(d.Paths, holdsIt) {
			name, _ := paths.Below(root, change.Path)
			lost = append(lost, "changes to "+name)
		}
	}
	return lost, nil
}

func (stage) PreviousBranch(string) string { return "" }

func (s stage) IsRevision(_, name string) bool { return name == s.Example.Branch }

func (s stage) Merging(string) bool { return s.Example.Merging }
