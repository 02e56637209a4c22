package prefilter

import (
	"slices"
	"testing"
)

func TestClausesRuleOutTheSameTextsWhenEncoded(t *testing.T) {
	git := Literal("git", false)
	pushOrPull := Either([][]Clause{Literal("push", true), Literal("pull", true)})
	for _, c := range []struct {
		name    string
		clauses []Clause
		text    string
		want    bool
	}{
		{"a literal", git, "git status", true},
		{"its case counts", git, "GIT status", false},
		{"a sequence needs all", slices.Concat(git, pushOrPull), "git status", false},
		{"a choice needs one", slices.Concat(git, pushOrPull), "git PULL", true},
		{"a long s folds to s", pushOrPull, "puſh", true},
		{"a branch that needs nothing", Either([][]Clause{git, nil}), "ls", true},
		{"no text", Literal("", true), "", true},
		{"a separator is not sought", Literal("a\x01b", false), "c", true},
	} {
		text := Text{Value: c.text}
		fails := func(clause Clause) bool { return !text.Satisfies(clause) }
		direct := !slices.ContainsFunc(c.clauses, fails)
		encoded := text.SatisfiesEncoded(Encode(c.clauses))
		if direct != c.want || encoded != c.want {
			t.Errorf("%s: got %v, and %v when encoded", c.name, direct, encoded)
		}
	}
}
