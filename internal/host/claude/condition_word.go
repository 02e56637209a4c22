package claude

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/command/bourne/words"
)

// unknown stands for the part of a word that an expansion gives.
const unknown = "\x00"

// word returns the text of a word, and notes what the host would make of its expansions.
func (r *parsedLine) word(w *syntax.Word) (text string) {
	alone := len(w.Parts) == 1
	for piece := range words.Pieces(w) {
		switch {
		case piece.Single != nil:
			r.complexIf(piece.Single.Dollar)
			text += piece.Text
		case piece.Double != nil:
			r.complexIf(piece.Double.Dollar)
			text += r.quoted(piece)
		case piece.Expansion != nil:
			text += r.expansion(piece, alone)
		default:
			written := piece.Written
			braces := strings.Contains(written, "{") && strings.ContainsAny(written, ",.")
			opens := !alone && strings.HasSuffix(written, "{")
			namesProgram := text == "" && len(written) > 1 && written[0] == '='
			r.complexIf(braces || opens || namesProgram || written == "$")
			text += piece.Text
		}
	}
	r.expands = r.expands || (strings.HasPrefix(text, "-") && strings.Contains(text, unknown))
	return text
}

// expansion returns the text of one that stands outside quotes.
func (r *parsedLine) expansion(piece words.Piece, alone bool) string {
	if value := r.value(piece.Variable()); value != "" {
		return value
	}
	_, arithmetic := piece.Expansion.(*syntax.ArithmExp)
	if piece.Variable() != "HOME" && !arithmetic {
		r.expands = true
		r.complexIf(!alone)
	}
	return unknown
}

// quoted returns the text of a piece in double quotes.
func (r *parsedLine) quoted(piece words.Piece) string {
	if piece.Expansion == nil {
		return piece.Text
	}
	name := piece.Variable()
	if value := r.value(name); value != "" {
		return value
	}
	if body, is := document(piece.Expansion); is {
		return body
	}
	switch amidText := literalSize(piece.Double) > 1; {
	case name == "HOME" || (name == "?" && amidText):
	case name != "":
		r.complex = true
	case !amidText:
		r.expands = true
	}
	return unknown
}

func literalSize(quotes *syntax.DblQuoted) (size int) {
	for _, part := range quotes.Parts {
		if literal, is := part.(*syntax.Lit); is {
			size += len(literal.Value)
		}
	}
	return size
}

// document returns what a part gives if it is $(cat <<'EOF' ...), as agents write the
// message of a commit.
func document(part syntax.WordPart) (body string, is bool) {
	substitution, is := part.(*syntax.CmdSubst)
	if !is || len(substitution.Stmts) != 1 || !hasDocument(substitution.Stmts[0]) {
		return "", false
	}
	stmt := substitution.Stmts[0]
	call, is := stmt.Cmd.(*syntax.CallExpr)
	if !is || len(call.Args) != 1 || call.Args[0].Lit() != "cat" || len(stmt.Redirs) > 1 {
		return "", false
	}
	return strings.TrimRight(stmt.Redirs[0].Hdoc.Lit(), "\n"), true
}
