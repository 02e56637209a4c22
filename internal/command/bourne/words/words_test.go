package words

import (
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"
)

func TestPieces(t *testing.T) {
	for word, want := range map[string]string{
		`a\ b\\c`:       `a b\c`,
		`"a\b\"\$\\"`:   `a\b"$\`,
		`a'\b'""c`:      `a|\b||c`,
		`"$A/b"${C:-d}`: `<A>|/b|<C>`,
		`a$(b)`:         `a|<>`,
	} {
		file, err := Parse(word)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for piece := range Pieces(file.Stmts[0].Cmd.(*syntax.CallExpr).Args[0]) {
			if piece.Expansion != nil {
				piece.Text = "<" + piece.Variable() + ">"
			}
			got = append(got, piece.Text)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s: got %q, want %s", word, got, want)
		}
	}
}
