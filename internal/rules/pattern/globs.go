package pattern

import (
	"fmt"
	"path"
	"strings"

	"hookmux/internal/sys/paths"

	"github.com/bmatcuk/doublestar/v4"
)

// Globs is a list of path patterns, read like .gitignore: one with no slash
// matches a name at any depth, one with a slash starts at the worktree's root,
// and the last that matches decides, so a leading ! takes paths out again.
// A pattern can also start with / or ~/, and before that with AnyCase.
type Globs []string

// Place is a path in the forms that Globs can ask for.
type Place struct {
	Abs  string
	Rel  string // from the worktree's root; "" outside it
	Home string // from the home directory; "" outside it
}

// CheckGlob reports what is wrong with one entry of Globs.
func CheckGlob(glob string) error {
	if body := Bare(glob); body == "" || !doublestar.ValidatePattern(body) {
		return fmt.Errorf("bad glob %q; close each [ and {, or put a backslash before it", glob)
	}
	return nil
}

// Match reports whether the list takes a path.
func (g Globs) Match(p Place) bool {
	taken := len(g) > 0 && g[0][0] == '!' // a first exception is taken out of everything
	var lower Place                       // p in small letters, once a glob has asked for that
	for _, glob := range g {
		glob, except := strings.CutPrefix(glob, "!")
		if taken != except {
			continue
		}
		place := p
		if exact, ok := strings.CutPrefix(glob, AnyCase); ok {
			if lower == (Place{}) {
				lower = Place{strings.ToLower(p.Abs), strings.ToLower(p.Rel), strings.ToLower(p.Home)}
			}
			glob, place = strings.ToLower(exact), lower
		}
		if glob, name := align(glob, place); name != "" && globFits(glob, name) {
			taken = !except
		}
	}
	return taken
}

// Rooted reports whether the worktree's root could matter to Match for a path.
// If not, Place.Rel need not be worked out.
func (g Globs) Rooted(abs string) bool {
	for _, glob := range g {
		if !strings.Contains(glob, "/") && !strings.HasSuffix(glob, ".") {
			continue // it is for a name, wherever that lies
		}
		if strings.HasPrefix(Bare(glob), "~/") {
			continue
		}
		glob, name := align(strings.TrimPrefix(glob, "!"), Place{Rel: "/"})
		anyDepth := strings.HasPrefix(glob, "**/")
		if name == "/" && (!anyDepth || globFits(glob, strings.TrimPrefix(abs, "/"))) {
			return true
		}
	}
	return false
}

// globFits reports whether a name fits a glob. Most names are ruled out by the glob's plain
// start or ending, such as ".pem", which spares trying each of its braces.
func globFits(glob, name string) bool {
	for i := 0; i < len(glob) && isPlain(glob[i]); i++ {
		if i == len(name) || name[i] != glob[i] {
			return false
		}
	}
	for i := 1; i <= len(glob) && isPlain(glob[len(glob)-i]); i++ {
		if i > len(name) || name[len(name)-i] != glob[len(glob)-i] {
			return false
		}
	}
	return doublestar.MatchUnvalidated(glob, name)
}

// isPlain reports whether a byte at either end of a glob can only stand for itself.
func isPlain(c byte) bool {
	return c == '.' || ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z')
}

// align returns a glob, and the form of the path that it is to be compared with.
func align(glob string, p Place) (aligned, name string) {
	if exact, ok := strings.CutPrefix(glob, AnyCase); ok {
		aligned, name = align(exact, p)
		return strings.ToLower(aligned), strings.ToLower(name)
	}
	if dir, ok := strings.CutSuffix(glob, "/"); ok {
		if !strings.Contains(dir, "/") && dir != "" && dir != "." && dir != "~" {
			dir = "**/" + dir
		}
		glob = dir + "/**"
	}
	switch {
	case glob[0] == '/': // on any drive
		return glob, paths.WithoutDrive(p.Abs)
	case paths.IsAbs(glob):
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
	base := path.Base(p.Abs)
	if g.Match(p.named(strings.ReplaceAll(base, "*", "x"))) {
		return true
	}
	dotted := strings.IndexAny(base, ".{") == 0 // braces may hold a dot
	// A * matches no leading dot.
	if name := plainest(base); name != "" && (dotted || name[0] != '.') && g.Match(p.named(name)) {
		return true
	}
	lowerBase := strings.ToLower(base)
	for i, glob := range g {
		if glob[0] == '!' {
			continue
		}
		base := base
		if exact, ok := strings.CutPrefix(glob, AnyCase); ok {
			glob = strings.ToLower(exact)
			base = lowerBase
		}
		name := plainest(path.Base(glob))
		hidden := strings.HasPrefix(name, ".") && !dotted
		anywhere := !strings.Contains(glob, "/") || strings.HasPrefix(glob, "**/")
		vague := anywhere && strings.Trim(base, "*?") == ""
		if name == "" || hidden || vague || !globFits(base, name) {
			continue
		}
		if candidate := p.named(name); g[i:i+1].Match(candidate) && g.Match(candidate) {
			return true
		}
		// The wildcards may be in the directories, as in find . -name settings.json.
		whole, form := align(g[i], p)
		namesOneFile := base == name && paths.IsAbs(p.Abs) && !IsGlob(whole)
		if namesOneFile && doublestar.MatchUnvalidated(form, whole) {
			return true
		}
	}
	return g.overlapsBelow(p)
}

// overlapsBelow is Overlap for a search at any depth, as in find ~ -name id_rsa. It puts
// the name into each directory that a glob spells out. Both must say something of the name.
func (g Globs) overlapsBelow(p Place) bool {
	name := plainest(path.Base(p.Abs))
	if name == "" || !strings.Contains(p.Abs, "/**/") {
		return false
	}
	for i, glob := range g {
		dir, base := path.Split(Bare(glob))
		dir = strings.TrimPrefix(strings.TrimPrefix(dir, "**/"), "~/")
		if glob[0] == '!' || dir == "" || IsGlob(dir) || strings.HasPrefix(base, "*") {
			continue
		}
		candidate := p.named(name)
		for _, form := range [...]*string{&candidate.Abs, &candidate.Rel, &candidate.Home} {
			*form = strings.Replace(*form, "**/", dir, 1)
		}
		if g[i:i+1].Match(candidate) && g.Match(candidate) {
			return true
		}
	}
	return false
}

// named returns the place of another name in the same directory.
func (p Place) named(name string) Place {
	base := path.Base(p.Abs)
	for _, form := range [...]*string{&p.Abs, &p.Rel, &p.Home} {
		if *form != "" {
			*form = strings.TrimSuffix(*form, base) + name
		}
	}
	return p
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
		_, s, ok = strings.Cut(s, part)
		if !ok {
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
