package settings

import (
	"slices"

	"hookmux/internal/sys/scope"
)

// Environment returns, as NAME=value, what the user's and the scope's settings
// add to a hook's environment. Of two with one name the later counts.
func Environment(sc scope.Scope) (env []string) {
	user := scope.Find(true, sc.Start)
	for _, path := range slices.Compact(slices.Concat(Paths(user), Paths(sc))) {
		f, err := Read(sc, path)
		if err != nil {
			continue // the host ignores such a file too
		}
		for name, value := range f.Get("env").Map() {
			env = append(env, name+"="+value.String())
		}
	}
	return env
}
