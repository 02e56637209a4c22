package pattern

import (
	"fmt"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Globs is a list of path patterns, read like .gitignore: one with no slash
// matches a name at any depth, one with a slash starts at the worktree's root,
// and the last that matches decides, so a leading ! takes paths out again.
// A pattern can also start with / or ~/.
type Globs []string

// Place is a path in the forms that Globs can ask for.
type Place struct {
	Abs  string
	Rel  string // from the worktree's root; "" outside it
	Home string // from the home directory; "" outside it
}

// CheckGlob reports what is wrong with one entry of Globs.
func CheckGlob(glob string) error {
	if body := strings.TrimPrefix(glob, "!"); body == "" || !doublestar.ValidatePattern(body) {
		return fmt.Errorf("bad glob %q; close each [ and {, or put a backslash before it", glob)
	}
	return nil
}

// Match reports whether the list takes a path.
func (g Globs) Match(p Place) bool {
	taken := len(g) > 0 && g[0][0] == '!' // a list that starts with an exception starts from everything
	for _, glob := range g {
		glob, except := strings.CutPrefix(glob, "!")
		if taken == except {
			if glob, name := align(glob, p); name != "" && doublestar.MatchUnvalidated(glob, name) {
				taken = !except
			}
		}
	}
	return taken
}

// Rooted reports whether the worktree's root could matter to Match for a path.
// If not, Place.Rel need not be worked out.
func (g Globs) Rooted(abs string) bool {
	for _, glob := range g {
		glob, name := align(strings.TrimPrefix(glob, "!"), Place{Rel: "/"})
		if name == "/" && (!strings.HasPrefix(glob, "**/") || doublestar.MatchUnvalidated(glob, abs[1:])) {
			return true
		}
	}
	return false
}

// align returns a glob, and the form of the path that it is to be compared with.
func align(glob string, p Place) (aligned, name string) {
	if dir, ok := strings.CutSuffix(glob, "/"); ok {
		if !strings.Contains(dir, "/") && dir != "" && dir != "." && dir != "~" {
			dir = "**/" + dir
		}
		glob = dir + "/**"
	}
	switch {
	case glob[0] == '/':
		return glob, p.Abs
	case strings.HasPrefix(glob, "~/"):
		return glob[2:], p.Home
	case strings.HasPrefix(glob, "./") || glob == ".":
		return strings.TrimPrefix(glob, "./"), p.Rel
	case !strings.Contains(glob, "/"):
		return glob, path.Base(p.Abs)
	case strings.HasPrefix(glob, "**/") && p.Rel == "":
		return glob, strings.TrimPrefix(p.Abs, "/")
	}
	return glob, p.Rel
}

// Overlap reports whether the list takes a path that p stands for, where p is
// itself a pattern, as in cat .env*. It tries the plainest name that fits p,
// and the plainest that fits each glob. A bare * is taken to mean a guarded
// name only in a directory that the glob spells out.
func (g Globs) Overlap(p Place) bool {
	dir, base := path.Split(p.Abs)
	names := []string{strings.ReplaceAll(base, "*", "x")}
	if !strings.HasPrefix(strings.TrimLeft(base, "*"), ".") || base[0] == '.' { // a * matches no leading dot
		names = append(names, plainest(base))
	}
	for _, glob := range g {
		name := plainest(path.Base(glob))
		hidden := strings.HasPrefix(name, ".") && !strings.HasPrefix(base, ".")
		vague := strings.Trim(base, "*") == "" && (!strings.Contains(glob, "/") || strings.HasPrefix(glob, "**/"))
		if glob[0] != '!' && !hidden && !vague && doublestar.MatchUnvalidated(base, name) {
			names = append(names, name)
		}
	}
	for _, name := range names {
		rename := func(form string) string {
			if form == "" {
				return ""
			}
			return strings.TrimSuffix(form, base) + name
		}
		if name != "" && g.Match(Place{Abs: dir + name, Rel: rename(p.Rel), Home: rename(p.Home)}) {
			return true
		}
	}
	return false
}

func plainest(glob string) string { return strings.ReplaceAll(glob, "*", "") }

// Wildcard reports whether all of s fits pattern, in which * is any text.
func Wildcard(pattern, s string) bool {
	first, rest, starred := strings.Cut(pattern, "*")
	s, ok := strings.CutPrefix(s, first)
	if !starred || !ok {
		return ok && s == ""
	}
	for {
		part, more, starred := strings.Cut(rest, "*")
		if !starred {
			return strings.HasSuffix(s, part)
		}
		if _, s, ok = strings.Cut(s, part); !ok {
			return false
		}
		rest = more
	}
}

// OneOf reports whether s fits one of the wildcard patterns.
func OneOf(patterns []string, s string) bool {
	for _, pattern := range patterns {
		if Wildcard(pattern, s) {
			return true
		}
	}
	return false
}
