// Package paths owns the one form that a file's path has inside hookmux, and the
// one walk up the tree.
//
// A path has forward slashes on every system, and is clean and absolute. It starts
// with a root, which is "/" or, on Windows, a volume such as "C:/" or "//server/share".
// A path gets this form where it enters: from a host, the environment or the command
// line. From there on it can be compared, cut and matched as text, and every system
// opens it as it is. Package filepath would put backslashes back, and package path
// would climb out of a volume, so the product uses this one in their place.
//
// Nothing here looks at the disk or follows a link; for that, see disk.Resolve. On Windows,
// Same, Inside, Below and Rel ignore letter case.
package paths

import (
	"iter"
	"path"
	"path/filepath"
)

// Abs gives the package's form to a path that the system or the user has spelt. A
// relative one is taken from the working directory, and is "" if there is none.
func Abs(spelt string) string {
	abs, _ := filepath.Abs(Form(spelt))
	return Form(abs)
}

// From returns the clean path that a name, however spelt, has in dir. An absolute name
// ignores dir.
func From(dir, name string) string { return native.from(dir, name) }

// IsAbs reports whether a path starts with a root.
func IsAbs(p string) bool { return native.root(p) != "" }

// IsRoot reports whether a clean path is a root, above which there is nothing.
func IsRoot(p string) bool { return native.isRoot(p) }

// Root returns the root with which a path starts, or "" if it is relative.
func Root(p string) string { return native.root(p) }

// Clean removes repeated slashes, "." and "..", but never climbs above the root.
func Clean(p string) string { return native.clean(p) }

// Join puts slashes between the parts that are not empty, and cleans the result.
func Join(parts ...string) string { return native.join(parts) }

// Dir returns the directory that holds a path. A root is its own.
func Dir(p string) string { return native.dir(p) }

// Base returns the last name in a path.
func Base(p string) string { return path.Base(p) }

// Split cuts a path after its last slash.
func Split(p string) (dir, name string) { return path.Split(p) }

// Ext returns the end of a path's last name, from its last dot on.
func Ext(p string) string { return path.Ext(p) }

// Same reports whether two clean paths are one.
func Same(p, other string) bool { return native.same(p, other) }

// Inside reports whether p is dir or lies below it. Both are clean. Nothing is inside "".
func Inside(dir, p string) bool {
	_, inside := Below(dir, p)
	return inside
}

// Below returns p relative to dir, if it is Inside it. For dir itself that is ".".
func Below(dir, p string) (rel string, inside bool) { return native.below(dir, p) }

// Rel returns the way from dir to p, both absolute, with ".." where it leads
// upward. To another volume there is none, so p stays absolute.
func Rel(dir, p string) string { return native.rel(Clean(dir), Clean(p)) }

// Upward yields p, and then each directory above it. The last is the root or, for
// a relative path, ".".
func Upward(p string) iter.Seq[string] { return native.upward(p) }

// UpTo is Upward as far as top, which is yielded too. It yields nothing if p lies elsewhere.
func UpTo(p, top string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for dir := range Upward(p) {
			if !Inside(top, dir) || !yield(dir) {
				return
			}
		}
	}
}

// Nearest returns the first of some directories, as from Upward, that passes a test, or "".
func Nearest(dirs iter.Seq[string], test func(dir string) bool) string {
	for dir := range dirs {
		if test(dir) {
			return dir
		}
	}
	return ""
}
