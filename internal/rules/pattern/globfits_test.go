package pattern

import (
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"pgregory.net/rapid"
)

func TestPlainEndsRuleOutNoMatch(t *testing.T) {
	joined := func(parts ...string) *rapid.Generator[string] {
		some := rapid.SliceOfN(rapid.SampledFrom(parts), 1, 4)
		return rapid.Map(some, func(s []string) string { return strings.Join(s, "") })
	}
	globs := joined("a", "b", ".", "/", "*", "**/", "?", "[ab]", "{,a}", `\a`)
	names := joined("a", "b", ".", "/")
	rapid.Check(t, func(t *rapid.T) {
		glob := globs.Draw(t, "glob")
		for _, name := range rapid.SliceOfN(names, 50, 50).Draw(t, "names") {
			if globFits(glob, name) != doublestar.MatchUnvalidated(glob, name) {
				t.Fatalf("%q on %q", glob, name)
			}
		}
	})
}
