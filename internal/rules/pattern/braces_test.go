package pattern

import (
	"slices"
	"strings"
	"testing"
)

func TestAlternatives(t *testing.T) {
	for glob, want := range map[string]string{
		"*.go":          "*.go",
		"*.{a,b}":       "*.a *.b",
		"{a,b}/{c,d}":   "a/c a/d b/c b/d",
		"{a,b{c,d}}e":   "ae bce bde",
		"a{,.b}":        "a a.b",
		`\{a,b}{c\,,d}`: `\{a,b}c\, \{a,b}d`,
		"{a,{b,c}":      "{a,b {a,c",
		"a},b":          "a},b",
	} {
		got := Alternatives(glob)
		slices.Sort(got)
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %s", glob, got, want)
		}
	}
}

func TestTooManyAlternativesStillShowTheName(t *testing.T) {
	for _, glob := range []string{
		"/" + strings.Repeat("{a,b}/", 60) + "{.env,c}",
		"/{.env,c}" + strings.Repeat("{,a}", 15),
	} {
		guarded := func(glob string) bool { return Globs{".env"}.Overlap(Place{Abs: glob}) }
		if !slices.ContainsFunc(Alternatives(glob), guarded) {
			t.Errorf("%s hides .env", glob)
		}
	}
}
