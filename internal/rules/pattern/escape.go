package pattern

import "strings"

const globMarks = `*?[]{}\`

// IsGlob reports whether a path would be more than itself as a glob.
func IsGlob(path string) bool { return strings.ContainsAny(path, globMarks) }

// Literal returns the glob that matches only path.
func Literal(path string) string {
	var glob strings.Builder
	for _, c := range []byte(path) {
		if strings.IndexByte(globMarks, c) >= 0 {
			glob.WriteByte('\\')
		}
		glob.WriteByte(c)
	}
	return glob.String()
}

// Alternatives writes out the first braces of a glob: *.{a,b} is *.a and *.b.
func Alternatives(glob string) []string {
	before, rest, _ := strings.Cut(glob, "{")
	inside, after, closed := strings.Cut(rest, "}")
	if !closed || strings.Contains(inside, "{") {
		return []string{glob}
	}
	all := strings.Split(inside, ",")
	for i, one := range all {
		all[i] = before + one + after
	}
	return all
}
