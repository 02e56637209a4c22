package engine

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"hookmux/internal/command"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
)

// hostWorktrees is where the host makes its worktrees, below the project.
const hostWorktrees = "/.claude/worktrees/"

// pathResolver says where paths lie, and remembers what it asked the machine.
type pathResolver struct {
	world    *World
	resolved map[string]string
	tops     map[string]string
	roots    map[string]string
	matches  map[string][]string
	repositories
}

func (p *pathResolver) resolve(path string) string {
	if p.world.Machine == nil || !paths.IsAbs(path) {
		return path
	}
	return remember(&p.resolved, path, p.world.Machine.Resolve)
}

// glob lists the paths on the disk that fit a file's wildcards. The list must not be changed.
func (p *pathResolver) glob(file command.File) []string {
	return remember(&p.matches, file.Glob(), p.world.Machine.Glob)
}

func remember[T any](known *map[string]T, key string, find func(string) T) T {
	value, ok := (*known)[key]
	if !ok {
		if *known == nil {
			*known = map[string]T{}
		}
		value = find(key)
		(*known)[key] = value
	}
	return value
}

// worktree returns the root of the git worktree that holds path, or "". It asks
// about each directory once, however many paths lie below it.
func (p *pathResolver) worktree(path string) string {
	const unusual = 512 // bytes; asking about each parent would cost their square
	if len(path) > unusual {
		path = p.existingPart(path)
	}
	return p.topOf(path)
}

// existingPart returns the longest start of a path that is on the disk.
func (p *pathResolver) existingPart(path string) string {
	end := max(len(paths.Root(path)), 1)
	for end < len(path) {
		name, _, _ := strings.Cut(path[end:], "/")
		if _, exists := p.world.Machine.Stat(pattern.Literal(path[:end+len(name)])); !exists {
			return paths.Clean(path[:end])
		}
		end += len(name) + 1
	}
	return path
}

func (p *pathResolver) topOf(path string) string {
	return remember(&p.tops, path, func(dir string) string {
		switch {
		case !paths.IsAbs(dir):
			return ""
		case p.world.Machine.IsWorktree(dir):
			return dir
		case paths.IsRoot(dir):
			return ""
		}
		return p.topOf(paths.Dir(dir))
	})
}

// rootOf returns the project's root in the worktree that holds path, or "" if
// path is no part of the project.
func (p *pathResolver) rootOf(path string) string { return remember(&p.roots, path, p.findRoot) }

func (p *pathResolver) findRoot(path string) string {
	if root := p.linkedRoot(path); root != "" {
		return root
	}
	root := p.world.Root
	if !paths.Inside(root, path) {
		root = p.resolve(root)
		if !paths.Inside(root, path) {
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
func (p *pathResolver) linkedRoot(path string) string {
	if p.world.Machine == nil {
		return ""
	}
	theirs := p.worktree(path)
	if theirs == "" || theirs == p.world.Root {
		return ""
	}
	ours := p.worktree(p.world.Root)
	if ours == "" || ours == theirs || !git.Siblings(ours, theirs) {
		return ""
	}
	below, _ := paths.Below(ours, p.world.Root)
	if root := paths.Join(theirs, below); paths.Inside(root, path) {
		return root
	}
	return ""
}

// place returns the forms of a path that the globs ask for.
func (p *pathResolver) place(path string, globs pattern.Globs) pattern.Place {
	place := pattern.Place{Abs: path}
	if !paths.IsAbs(path) {
		// An unknown start may be the root or home, if enough follows it to tell.
		if rest := strings.TrimPrefix(path, "**/"); strings.Contains(rest, "/") && !pattern.IsGlob(rest) {
			place.Rel, place.Home = rest, rest
		}
		return place
	}
	if pattern.IsGlob(path) || globs.Rooted(path) {
		place.Rel, _ = paths.Below(p.rootOf(path), path)
	}
	if rel, ok := paths.Below(p.world.Home, path); ok {
		place.Home = rel
	} else if rel, ok := paths.Below(p.resolve(p.world.Home), path); ok {
		place.Home = rel
	}
	return place
}

// takes reports whether the globs take a file, under its own name or under the
// one that its links lead to. For an allow rule both must fit, so a pattern,
// which stands for files that nobody has looked at, never does.
func (p *pathResolver) takes(globs pattern.Globs, file command.File, both bool) bool {
	if both && file.Pattern {
		return false
	}
	if last := len(globs) - 1; last > 0 && globs[last] == notTemp {
		return p.takes(globs[:last], file, both) && !p.isTemp(file)
	}
	fits := func(path string) bool {
		if file.Pattern {
			shallow := strings.ReplaceAll(path, "/**/", "/")
			return p.fits(globs, path, pattern.Globs.Overlap) ||
				(shallow != path && p.fits(globs, shallow, pattern.Globs.Overlap)) ||
				p.findsInHome(globs, path) || p.findsToRead(globs, file)
		}
		if both {
			return globs.Match(p.place(path, globs))
		}
		return p.fits(globs, path, pattern.Globs.Match)
	}
	if named := fits(file.Path); named != both || isDevice(file.Path) {
		return named
	}
	resolved := p.resolve(file.Path)
	if resolved == file.Path {
		return both
	}
	return fits(resolved)
}

// findsToRead reports whether a wildcard that is read finds a file on the disk that the globs
// take. Only the disk can tell that cat * shows server.pem. A search at any depth is a sweep.
func (p *pathResolver) findsToRead(globs pattern.Globs, file command.File) bool {
	isShallow := paths.IsAbs(file.Path) && !strings.Contains(file.Path, "**")
	if p.world.Machine == nil || file.Write || file.Unknown || !isShallow {
		return false
	}
	takesHidden := strings.HasPrefix(paths.Base(file.Path), ".")
	return slices.ContainsFunc(p.glob(file), func(path string) bool {
		isHidden := strings.HasPrefix(paths.Base(path), ".")
		return (takesHidden || !isHidden) && p.fits(globs, path, pattern.Globs.Match)
	})
}

// findsInHome reports whether a pattern that starts at the home, or above it, finds a file
// on the disk that one of the globs for the home takes. Only the disk can tell that
// find ~ -name deploy_key leads to ~/.ssh.
func (p *pathResolver) findsInHome(globs pattern.Globs, search string) bool {
	home := p.world.Home
	if p.world.Machine == nil || !paths.IsAbs(search) || !paths.Inside(pattern.FixedPart(search), home) {
		return false
	}
	found := func(path string) bool {
		if !doublestar.MatchUnvalidated(search, path) {
			return false
		}
		_, exists := p.world.Machine.Stat(pattern.Literal(path))
		return exists && p.fits(globs, path, pattern.Globs.Match)
	}
	return slices.ContainsFunc(globs, func(glob string) bool {
		below, ok := strings.CutPrefix(pattern.Bare(glob), "~/")
		if !ok || glob[0] == '!' || strings.HasPrefix(below, "*") {
			return false
		}
		return slices.ContainsFunc(p.world.Machine.Glob(pattern.Literal(home)+"/"+below), found)
	})
}

func isDevice(path string) bool {
	return strings.HasPrefix(path, "/dev/") && !strings.HasPrefix(path, "/dev/shm/")
}

// fromHome makes a path absolute that starts at dir, or with ~/.
func (s *Situation) fromHome(dir, path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return paths.Join(s.world.Home, rest)
	}
	return paths.From(dir, path)
}

// dirOf is where a live condition looks: in a command's directory, if that is
// known, and otherwise at the project's root.
func (s *Situation) dirOf(cmd *command.Command) string {
	if cmd != nil && cmd.Dir != "" {
		return cmd.Dir
	}
	return s.Root()
}
