package settings

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// Packaged is the Program of a call to the binary that npm installed for the project.
const Packaged = "node_modules/@hookmux"

// ways lead from node_modules to the platforms' packages. The first finds those
// of the main package also where, as under pnpm, that is a link.
// Windows cuts the ".." before it follows that link, and takes pnpm's own way.
const (
	ways    = "hookmux/.. ."
	pnpmWay = ".pnpm/node_modules"
)

// The line for a packaged binary looks upward from the project, as Node would.
// It tells the systems apart because a container may share its node_modules with
// a Mac. It forks only to choose between arm64 and x64, if both were installed.
const (
	searchSystem = `os=linux; [ -d /System/Library ] && os=darwin; `
	searchStart  = searchSystem + `dir="${`
	searchLoop   = `}/"; while [ "$dir" != "${dir%/*}" ]; do dir=${dir%/*}; ` +
		`for way in ` + ways + `; do set -- "$dir"/node_modules/$way/@hookmux/$os-*/hookmux; ` +
		`[ $# = 2 ] && [ "$(uname -m)" = x86_64 ] && shift; [ -x "$1" ] && `
	searchExec = `exec "$1"`
	searchEnd  = "; done; done"
	// asPOSIX keeps zsh from ending the line at a pattern that matches nothing.
	asPOSIX = `[ -z "${ZSH_VERSION-}" ] || emulate sh; `

	// forGitBash is all that the line needs there: Git Bash takes hookmux for hookmux.exe.
	forGitBash = `case ${OSTYPE-} in msys | cygwin) os=win32;; esac; `

	packagedAdvice = " Run npm install in the project, from a terminal."
)

// searchLine returns a line that runs a command with the packaged binary as $1, and goes on
// if there is none.
func (l *Layout) searchLine(command string) string {
	line := searchStart + cmp.Or(l.ProjectVariable, "PWD") + searchLoop + command + searchEnd
	if l.PowerShell {
		line = strings.Replace(line, searchSystem, searchSystem+forGitBash, 1)
		line = strings.Replace(line, ways, ways+" "+pnpmWay, 1)
	}
	if l.LoginShell {
		return asPOSIX + line
	}
	return line
}

// FailsInZsh reports whether zsh may end the handler's line before it has found hookmux.
func (h Handler) FailsInZsh() bool { return strings.HasPrefix(h.Command, searchStart) }

// cutSearch returns the arguments in a line that starts the packaged binary.
func cutSearch(line string) (args string, found bool) {
	line = strings.NewReplacer(forGitBash, "", " "+pnpmWay, "").Replace(line)
	rest, starts := strings.CutPrefix(strings.TrimPrefix(line, asPOSIX), searchStart)
	_, rest, loops := strings.Cut(rest, searchLoop+searchExec)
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
	for dir := range paths.Upward(root) {
		for way := range strings.FieldsSeq(ways + " " + pnpmWay) {
			if binary := binaryIn(dir + "/node_modules/" + way + "/@hookmux"); binary != "" {
				return binary
			}
		}
	}
	return paths.Join(root, Packaged, packagedBinary())
}

// packagedBinary returns the pattern for this system's binary in its package.
func packagedBinary() string {
	if runtime.GOOS == "windows" {
		return "win32-*/" + Name + ".exe"
	}
	return runtime.GOOS + "-*/" + Name
}

// binaryIn returns this machine's binary from a folder of the platforms' packages, or "".
func binaryIn(packages string) string {
	packages, err := filepath.EvalSymlinks(packages)
	if err != nil {
		return ""
	}
	packages = paths.Form(packages)
	found, _ := fs.Glob(os.DirFS(packages), packagedBinary())
	switch {
	case found == nil:
		return ""
	case len(found) == 2 && runtime.GOARCH == "amd64":
		return paths.Join(packages, found[1])
	}
	return paths.Join(packages, found[0])
}
