// Package words reads the words of a bash line as they are written: it takes off
// quotes and backslashes, and leaves each expansion to its caller. It is for those who
// ask how a line is spelt. What a line would do is the business of package bourne.
package words

import (
	"iter"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Parse returns the syntax of a line.
func Parse(line string) (*syntax.File, error) {
	return syntax.NewParser().Parse(strings.NewReader(line), "")
}

// Piece is a run of text in a word, or one expansion.
type Piece struct {
	Text      string          // as the shell takes it
	Written   string          // with its backslashes
	Expansion syntax.WordPart // a variable, a substitution or the like; then it has no text

	Single *syntax.SglQuoted // the quotes around it, if any; $'...' is left as written
	Double *syntax.DblQuoted
}

// Bare reports whether the piece stands outside quotes.
func (p Piece) Bare() bool { return p.Single == nil && p.Double == nil }

// Pieces takes a word apart. Empty quotes are a piece too.
func Pieces(word *syntax.Word) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		for _, part := range word.Parts {
			parts := []syntax.WordPart{part}
			double, _ := part.(*syntax.DblQuoted)
			if double != nil {
				parts = double.Parts
			}
			if len(parts) == 0 && !yield(Piece{Double: double}) {
				return
			}
			for _, part := range parts {
				if !yield(pieceOf(part, double)) {
					return
				}
			}
		}
	}
}

func pieceOf(part syntax.WordPart, double *syntax.DblQuoted) Piece {
	switch part := part.(type) {
	case *syntax.Lit:
		return Piece{Text: unescape(part.Value, double != nil), Written: part.Value, Double: double}
	case *syntax.SglQuoted:
		return Piece{Text: part.Value, Written: part.Value, Single: part}
	}
	return Piece{Expansion: part, Double: double}
}

// unescape removes the backslashes that quote a character. In double quotes, only some do.
func unescape(text string, inQuotes bool) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		escapes := text[i] == '\\' && i+1 < len(text)
		if escapes && (!inQuotes || strings.IndexByte("$`\"\\", text[i+1]) >= 0) {
			i++
		}
		plain.WriteByte(text[i])
	}
	return plain.String()
}

// Variable returns the name of the variable that the piece expands, or "".
func (p Piece) Variable() string {
	if variable, ok := p.Expansion.(*syntax.ParamExp); ok && variable.Param != nil {
		return variable.Param.Value
	}
	return ""
}
