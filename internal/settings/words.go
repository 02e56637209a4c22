package settings

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/scope"
)

// Words returns the program and its arguments, with variables written ${NAME},
// if the handler is one simple command.
func (h Handler) Words() []string {
	if h.Direct {
		return append([]string{h.Command}, h.Args...)
	}
	words := plainWords(h.Command)
	if len(words) > 0 && words[0] == "exec" {
		return words[1:]
	}
	return words
}

// Expand fills in the two variables by which hooks find their files.
func Expand(sc scope.Scope, word string) string {
	return strings.NewReplacer("${CLAUDE_PROJECT_DIR}", sc.Root, "$CLAUDE_PROJECT_DIR", sc.Root, "${HOME}", sc.Home, "$HOME", sc.Home).Replace(word)
}

// plainWords returns the words of a line that is one simple command, with no
// assignment, redirect or substitution. For any other line it returns nothing.
func plainWords(line string) []string {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil || len(file.Stmts) != 1 {
		return nil
	}
	stmt := file.Stmts[0]
	call, simple := stmt.Cmd.(*syntax.CallExpr)
	if !simple || len(call.Assigns)+len(stmt.Redirs) > 0 || stmt.Background || stmt.Negated {
		return nil
	}
	words := make([]string, len(call.Args))
	for i, arg := range call.Args {
		word, plain := plainText(arg.Parts)
		if !plain {
			return nil
		}
		if rest, home := strings.CutPrefix(word, "~/"); home {
			word = "${HOME}/" + rest
		}
		words[i] = word
	}
	return words
}

func plainText(parts []syntax.WordPart) (word string, plain bool) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			word += strings.ReplaceAll(part.Value, `\`, "")
		case *syntax.SglQuoted:
			word += part.Value
		case *syntax.DblQuoted:
			inner, plain := plainText(part.Parts)
			if !plain {
				return "", false
			}
			word += inner
		case *syntax.ParamExp:
			if part.Param == nil || part.Exp != nil || part.Repl != nil || part.Slice != nil || part.Index != nil {
				return "", false
			}
			word += "${" + part.Param.Value + "}"
		default:
			return "", false
		}
	}
	return word, true
}

// Paths returns the words of any command, however long, that look like paths. It is a guess.
func (h Handler) Paths() []string {
	line := strings.NewReplacer(`"`, "", "'", "", "~/", "${HOME}/").Replace(h.Line())
	words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(blanks+";&|()<>=", r) })
	return slices.DeleteFunc(words, func(word string) bool { return !strings.Contains(word, "/") })
}

// IsScript reports whether a word ends as the name of a script does.
func IsScript(word string) bool {
	switch path.Ext(word) {
	case ".sh", ".bash", ".zsh", ".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".rb", ".pl", ".php", ".ps1", ".lua":
		return !strings.ContainsAny(word, "*?\n")
	}
	return false
}
