// Package git is the one package that knows git. It reads .git itself only where
// the answer is sure, and otherwise asks the program.
//
// A worktree is named by its top: the absolute path of the directory that holds .git.
// Top finds it, and Repository says which worktrees belong together. Branch, Status and
// Since tell what state one is in. Run is the way to ask anything else.
package git

import (
	"os"
	"strings"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// Name is the entry by which git marks the top of a worktree.
const Name = ".git"

// longestLine bounds git's one-line files.
const longestLine = 8192

// IsTop reports whether dir is the top of a worktree.
func IsTop(dir string) bool { return disk.Exists(paths.Join(dir, Name)) }

// Top returns the top of the worktree that holds path, or "".
func Top(path string) string {
	if !paths.IsAbs(path) {
		return ""
	}
	return paths.Nearest(paths.Upward(path), IsTop)
}

// Dir returns the directory in which git keeps one worktree's own state.
func Dir(top string) string {
	dotGit := paths.Join(top, Name)
	if disk.IsNonDir(dotGit) {
		if dir := pointer(dotGit); dir != "" {
			return dir
		}
	}
	return dotGit
}

// Repository returns the git directory that a worktree shares with its siblings,
// without symbolic links, and whether `git worktree add` made the worktree.
func Repository(top string) (dir string, linked bool) {
	dir, linked = shared(top)
	return disk.Resolve(dir), linked
}

// Siblings reports whether two worktrees belong to one repository.
func Siblings(top, other string) bool {
	ours, _ := Repository(top)
	theirs, _ := Repository(other)
	return ours == theirs
}

func shared(top string) (dir string, linked bool) {
	dir = Dir(top)
	parent := paths.Dir(dir)
	if paths.Base(parent) == "worktrees" && dir != paths.Join(top, Name) {
		// A submodule can lie in a folder of that name too, but it has objects of its own.
		if !disk.Exists(paths.Join(dir, "objects")) {
			return paths.Dir(parent), true
		}
	}
	return dir, false
}

// MainCheckout returns the top of the checkout to which a linked worktree was
// added. It returns "" for any other directory, and if the repository is bare.
// For those that have no .git file it costs one system call.
func MainCheckout(top string) string {
	if dir, linked := shared(top); linked && paths.Base(dir) == Name {
		return paths.Dir(dir)
	}
	return ""
}

// Worktrees lists the tops of a repository's main checkout and linked worktrees,
// given one of them. Some may have been deleted.
func Worktrees(top string) []string {
	var tops []string
	dir, linked := shared(top)
	if !linked {
		tops = append(tops, top)
	} else if main := MainCheckout(top); main != "" {
		tops = append(tops, main)
	}
	entries, _ := os.ReadDir(paths.Join(dir, "worktrees"))
	for _, entry := range entries {
		if dotGit := pointer(paths.Join(dir, "worktrees", entry.Name(), "gitdir")); dotGit != "" {
			tops = append(tops, paths.Dir(dotGit))
		}
	}
	return tops
}

// pointer returns the path that one of git's one-line files names, or "".
func pointer(file string) string {
	line, _ := disk.Read(file, longestLine)
	path := paths.Form(strings.TrimSpace(strings.TrimPrefix(line, "gitdir:")))
	switch {
	case path == "":
		return ""
	case paths.IsAbs(path):
		return paths.Clean(path)
	}
	// Git takes each ".." from where the file really lies.
	return paths.Join(disk.Resolve(paths.Dir(file)), path)
}
