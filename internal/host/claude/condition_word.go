package claude

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// unknown stands for the part of a word that an expansion gives.
const unknown = "\x00"

func (r *parsedLine) word(w *syntax.Word) (text string) {
	for _, part := range w.Parts {
		switch part := part.(type) {
		case *syntax.Lit:
			braces := strings.Contains(part.Value, "{") && strings.ContainsAny(part.Value, ",.")
			opens := len(w.Parts) > 1 && strings.HasSuffix(part.Value, "{")
			namesProgram := text == "" && len(part.Value) > 1 && part.Value[0] == '='
			r.complex = r.complex || braces || opens || namesProgram || part.Value == "$"
			text += unescape(part.Value, "")
		case *syntax.SglQuoted:
			r.complex = r.complex || part.Dollar
			text += part.Value
		case *syntax.DblQuoted:
			r.complex = r.complex || part.Dollar
			text += r.quoted(part)
		default:
			text += r.expansion(part, len(w.Parts) == 1)
		}
	}
	r.expands = r.expands || (strings.HasPrefix(text, "-") && strings.Contains(text, unknown))
	return text
}

// expansion returns the text of one that stands outside quotes.
func (r *parsedLine) expansion(part syntax.WordPart, alone bool) string {
	if value := r.value(part); value != "" {
		return value
	}
	_, arithmetic := part.(*syntax.ArithmExp)
	if variableOf(part) != "HOME" && !arithmetic {
		r.expands, r.complex = true, r.complex || !alone
	}
	return unknown
}

func (r *parsedLine) quoted(quotes *syntax.DblQuoted) (text string) {
	amidText := literalSize(quotes) > 1
	for _, part := range quotes.Parts {
		if literal, is := part.(*syntax.Lit); is {
			text += unescape(literal.Value, "$`\"\\")
			continue
		}
		if value := r.value(part); value != "" {
			text += value
			continue
		}
		if body, is := document(part); is {
			text += body
			continue
		}
		text += unknown
		switch name := variableOf(part); {
		case name == "HOME" || (name == "?" && amidText):
		case name != "":
			r.complex = true
		case !amidText:
			r.expands = true
		}
	}
	return text
}

func literalSize(quotes *syntax.DblQuoted) (size int) {
	for _, part := range quotes.Parts {
		if literal, is := part.(*syntax.Lit); is {
			size += len(literal.Value)
		}
	}
	return size
}

func variableOf(part syntax.WordPart) string {
	if variable, is := part.(*syntax.ParamExp); is && variable.Param != nil {
		return variable.Param.Value
	}
	return ""
}

// document returns what a part gives if it is $(cat <<'EOF' ...), as agents write the message of a commit.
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

// unescape removes the backslashes before some characters, or before any if those are none.
func unescape(text, special string) string {
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		escapes := text[i] == '\\' && i+1 < len(text)
		if escapes && (special == "" || strings.IndexByte(special, text[i+1]) >= 0) {
			i++
		}
		plain.WriteByte(text[i])
	}
	return plain.String()
}
