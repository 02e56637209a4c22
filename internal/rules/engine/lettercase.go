package engine

import (
	"slices"
	"strings"
	"unicode"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/sys/paths"
)

// globTest is a way to hold globs against a place: Match or Overlap.
type globTest func(pattern.Globs, pattern.Place) bool

// fits tests a path by the globs. On a disk that ignores letter case, so does it.
func (p *pathResolver) fits(globs pattern.Globs, path string, test globTest) bool {
	if test(globs, p.place(path, globs)) {
		return true
	}
	if p.world.Machine == nil || (!hasUpper(path) && !slices.ContainsFunc(globs, hasUpper)) {
		return false
	}
	lower := make(pattern.Globs, len(globs))
	for i, glob := range globs {
		lower[i] = strings.ToLower(glob)
	}
	return test(lower, p.lowerPlace(path, lower)) && p.ignoresCase(path)
}

func hasUpper(s string) bool { return strings.ContainsFunc(s, unicode.IsUpper) }

// lowerPlace is place in lower case. The path may spell the project or home in another.
func (p *pathResolver) lowerPlace(path string, globs pattern.Globs) pattern.Place {
	abs := strings.ToLower(path)
	place := p.place(abs, globs)
	below := func(form *string, dir string) {
		if rel, ok := paths.Below(strings.ToLower(dir), abs); ok {
			*form = rel
		}
	}
	below(&place.Home, p.world.Home)
	if pattern.IsGlob(abs) || globs.Rooted(abs) {
		below(&place.Rel, p.world.Root)
		below(&place.Rel, p.rootOf(path))
	}
	return place
}

// ignoresCase reports whether the nearest name on a path that exists is found in
// another letter case too.
func (p *pathResolver) ignoresCase(path string) bool {
	if !paths.IsAbs(path) {
		path = p.world.Root
	}
	for path := range paths.Upward(p.existingPart(path)) {
		name := paths.Base(path)
		other := strings.ToUpper(name)
		if other == name {
			other = strings.ToLower(name)
		}
		if other != name && !paths.IsRoot(path) {
			ours, _ := p.world.Machine.Stat(pattern.Literal(path))
			theirs, exists := p.world.Machine.Stat(pattern.Literal(paths.Join(paths.Dir(path), other)))
			return exists && ours.Equal(theirs)
		}
	}
	return false
}
