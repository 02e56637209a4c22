package settings

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"hookmux/internal/sys/scope"
)

// Packaged is the Program of a call to the binary that npm installed for the project.
const Packaged = "node_modules/@hookmux"

// platformPackages is where npm puts the one package that suits the machine. The way
// through the main package also finds it where, as under pnpm, that is a link.
const platformPackages = "/node_modules/hookmux/../@hookmux/"

// The line for a packaged binary looks upward from the project, as Node would.
// It has only shell built-ins, so nothing forks. It tells the systems apart
// because a container may share its node_modules with a Mac.
const (
	searchStart = `os=linux; [ -d /System/Library ] && os=darwin; dir="${`
	searchLoop  = `}/"; while [ "$dir" != "${dir%/*}" ]; do dir=${dir%/*}; ` +
		`for bin in "$dir"` + platformPackages + `$os-*/hookmux; do [ -x "$bin" ] && exec "$bin"`
	searchEnd = "; done; done"

	packagedAdvice = " Run npm install in the project, from a terminal."
)

// searchLine returns a line that starts the packaged binary with args, and goes on only if there is none.
func (l *Layout) searchLine(args string) string {
	return searchStart + cmp.Or(l.ProjectVariable, "PWD") + searchLoop + args + searchEnd
}

// cutSearch returns the arguments in a line that searchLine wrote.
func cutSearch(line string) (args string, found bool) {
	rest, starts := strings.CutPrefix(line, searchStart)
	_, rest, loops := strings.Cut(rest, searchLoop)
	args, ends := strings.CutSuffix(rest, searchEnd)
	return args, starts && loops && ends
}

// Path returns the binary that a call starts: a path, or a name to look up on PATH.
func (c Call) Path(sc scope.Scope) string {
	switch {
	case c.Program == Packaged:
		return findPackaged(sc.Root)
	case strings.Contains(c.Program, "/"):
		return Locate(sc, c.Program)
	}
	return c.Program
}

// findPackaged does what searchLine's line does. Without a binary it returns where one is missed.
func findPackaged(root string) string {
	for dir := root; ; dir = filepath.Dir(dir) {
		if packages, err := filepath.EvalSymlinks(dir + platformPackages); err == nil {
			if found, _ := fs.Glob(os.DirFS(packages), runtime.GOOS+"-*/"+Name); found != nil {
				return filepath.Join(packages, found[0])
			}
		}
		if dir == filepath.Dir(dir) {
			return filepath.Join(root, Packaged, runtime.GOOS+"-*", Name)
		}
	}
}
