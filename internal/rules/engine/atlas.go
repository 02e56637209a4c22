package engine

import (
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/shell"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/scope"
)

// hostWorktrees is where the host makes its worktrees, below the project.
const hostWorktrees = "/.claude/worktrees/"

// atlas says where paths lie, and remembers what it asked the machine.
type atlas struct {
	world    *World
	resolved map[string]string
	tops     map[string]string
	roots    map[string]string
}

func (a *atlas) resolve(path string) string {
	if a.world.Machine == nil || !filepath.IsAbs(path) {
		return path
	}
	return remember(&a.resolved, path, a.world.Machine.Resolve)
}

func remember(known *map[string]string, key string, find func(string) string) string {
	value, ok := (*known)[key]
	if !ok {
		if *known == nil {
			*known = map[string]string{}
		}
		value = find(key)
		(*known)[key] = value
	}
	return value
}

// worktree returns the root of the git worktree that holds path, or "". It asks
// about each directory once, however many paths lie below it.
func (a *atlas) worktree(path string) string {
	return remember(&a.tops, path, func(dir string) string {
		switch {
		case !filepath.IsAbs(dir):
			return ""
		case a.world.Machine.IsWorktree(dir):
			return dir
		case dir == "/":
			return ""
		}
		return a.worktree(filepath.Dir(dir))
	})
}

// rootOf returns the project's root in the worktree that holds path, or "" if
// path is no part of the project.
func (a *atlas) rootOf(path string) string { return remember(&a.roots, path, a.findRoot) }

func (a *atlas) findRoot(path string) string {
	if root := a.linkedRoot(path); root != "" {
		return root
	}
	root := a.world.Root
	if !within(root, path) {
		if root = a.resolve(root); !within(root, path) {
			return ""
		}
	}
	if rest, ok := strings.CutPrefix(path, root+hostWorktrees); ok {
		name, _, _ := strings.Cut(rest, "/")
		return root + hostWorktrees + name
	}
	return root
}

// linkedRoot returns the project's root in another worktree of its repository,
// if path lies there.
func (a *atlas) linkedRoot(path string) string {
	if a.world.Machine == nil {
		return ""
	}
	theirs := a.worktree(path)
	if theirs == "" || theirs == a.world.Root {
		return ""
	}
	ours := a.worktree(a.world.Root)
	if ours == "" || ours == theirs || !git.Siblings(ours, theirs) {
		return ""
	}
	if root := theirs + strings.TrimPrefix(a.world.Root, ours); within(root, path) {
		return root
	}
	return ""
}

// place returns the forms of a path that the globs ask for.
func (a *atlas) place(path string, globs pattern.Globs) pattern.Place {
	place := pattern.Place{Abs: path}
	if !filepath.IsAbs(path) {
		// An unknown start may be the root or home, if enough follows it to tell.
		if rest := strings.TrimPrefix(path, "**/"); strings.Contains(rest, "/") && !pattern.IsGlob(rest) {
			place.Rel, place.Home = rest, rest
		}
		return place
	}
	if pattern.IsGlob(path) || globs.Rooted(path) {
		place.Rel, _ = scope.Below(a.rootOf(path), path)
	}
	if rel, ok := scope.Below(a.world.Home, path); ok {
		place.Home = rel
	} else if rel, ok := scope.Below(a.resolve(a.world.Home), path); ok {
		place.Home = rel
	}
	return place
}

// takes reports whether the globs take a file, under its own name or under the
// one that its links lead to. For an allow rule both must fit, so a pattern,
// which stands for files that nobody has looked at, never does.
func (a *atlas) takes(globs pattern.Globs, file shell.File, both bool) bool {
	if both && file.Pattern {
		return false
	}
	fits := func(path string) bool {
		if file.Pattern {
			shallow := strings.ReplaceAll(path, "/**/", "/")
			return globs.Overlap(a.place(path, globs)) || shallow != path && globs.Overlap(a.place(shallow, globs))
		}
		return globs.Match(a.place(path, globs))
	}
	if named := fits(file.Path); named != both || isDevice(file.Path) {
		return named
	}
	resolved := a.resolve(file.Path)
	if resolved == file.Path {
		return both
	}
	return fits(resolved)
}

// target says where a file that is written or removed lies. Removing a link
// leaves what it points to, so the last name is followed only before a slash.
func (a *atlas) target(file shell.File) string {
	if !filepath.IsAbs(file.Path) {
		return rule.Unsure
	}
	dir := a.resolve(filepath.Dir(file.Path))
	path := filepath.Join(dir, filepath.Base(file.Path))
	if file.Followed {
		path = a.resolve(path)
		dir = filepath.Dir(path)
	}
	root := a.rootOf(path)
	switch {
	case path == root || file.Path == a.world.Root:
		return rule.Root
	case root != "" && file.Unknown && path == root+"/*":
		return rule.Unsure // an empty variable would make it the root
	case root != "":
		return rule.Inside
	}
	for _, precious := range []string{a.resolve(a.world.Root), a.resolve(a.world.Home)} {
		if within(path, precious) || file.Pattern && !file.Unknown && doublestar.MatchUnvalidated(path+"/**", precious) {
			return rule.Outside
		}
	}
	for _, temp := range []string{"/tmp", "/var/tmp"} {
		if home := a.resolve(a.world.Home); within(a.resolve(temp), dir) && (!within(home, path) || within(home, temp)) {
			return rule.Temp
		}
	}
	return rule.Outside
}

func within(dir, path string) bool {
	_, ok := scope.Below(dir, path)
	return ok
}

// absolute takes a relative path from dir.
func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

func isDevice(path string) bool {
	return strings.HasPrefix(path, "/dev/") && !strings.HasPrefix(path, "/dev/shm/")
}
