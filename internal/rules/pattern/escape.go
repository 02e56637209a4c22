package pattern

import (
	"strings"
	"unicode"

	"hookmux/internal/sys/paths"
)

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

// AnyCase starts a glob that ignores letter case, as it does a regular expression.
const AnyCase = "(?i)"

// Bare returns an entry of Globs without its ! and its AnyCase.
func Bare(glob string) string { return strings.TrimPrefix(strings.TrimPrefix(glob, "!"), AnyCase) }

// SpellCases turns a glob that starts with AnyCase into a plain one, for a search of the disk.
func SpellCases(glob string) string {
	glob, anyCase := strings.CutPrefix(glob, AnyCase)
	if !anyCase {
		return glob
	}
	var spelled strings.Builder
	inClass := false
	for _, r := range glob {
		inClass = r == '[' || (inClass && r != ']')
		if lower, upper := unicode.ToLower(r), unicode.ToUpper(r); lower != upper && !inClass {
			spelled.WriteString("[" + string(lower) + string(upper) + "]")
		} else {
			spelled.WriteRune(r)
		}
	}
	return spelled.String()
}

// FixedPart returns the path that a glob spells out before the segment with its first wildcard.
func FixedPart(glob string) string {
	var fixed []byte
	for i := 0; i < len(glob); i++ {
		if glob[i] == '\\' && i+1 < len(glob) {
			i++
		} else if strings.IndexByte(globMarks, glob[i]) >= 0 {
			return paths.Dir(string(fixed) + "_")
		}
		fixed = append(fixed, glob[i])
	}
	return paths.Clean(string(fixed))
}
