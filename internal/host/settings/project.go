package settings

import (
	"context"
	"slices"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// Nearest returns the project whose settings the host loads nearest to where sc
// was found. In a monorepo that may be a package which has no rule file yet.
func (l *Layout) Nearest(sc scope.Scope) scope.Scope {
	exists := func(place Place) bool { return disk.Exists(place.Path) }
	for dir := range paths.UpTo(sc.Start, sc.Root) {
		if sc.User || dir == sc.Root {
			break
		}
		if at := sc.At(dir); !at.IsHome && slices.ContainsFunc(l.Places(at), exists) {
			return at
		}
	}
	return sc
}

// Unshared reports whether git would give a clone the project's settings but
// not its rules, so that hookmux would run there with nothing to enforce.
func (l *Layout) Unshared(sc scope.Scope) bool {
	ignored := func(path string) bool { return git.Ignored(context.Background(), sc.Root, path) }
	return !sc.User && ignored(sc.RuleFile(false)) && !ignored(l.Place(sc, false).Path)
}
