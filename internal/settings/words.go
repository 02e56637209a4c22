package settings

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/disk"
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

// paths returns the words of any command, however long, that look like paths. It is a guess.
func (h Handler) paths() []string {
	line := strings.NewReplacer(`"`, "", "'", "", "~/", "${HOME}/").Replace(h.Line())
	words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(blanks+";&|()<>=", r) })
	return slices.DeleteFunc(words, func(word string) bool { return !strings.Contains(word, "/") })
}

// Files returns the words of a command that may name a hook's own script.
func (h Handler) Files() (files []string) {
	for _, word := range slices.Concat(h.Words(), h.paths()) {
		if (IsScript(word) || strings.Contains(word, "hooks/")) && !slices.Contains(files, word) {
			files = append(files, word)
		}
	}
	return files
}

// Locate returns the path that a word of a hook stands for when it runs in the project's root.
func Locate(sc scope.Scope, word string) string {
	if word = Expand(sc, word); filepath.IsAbs(word) {
		return word
	}
	return filepath.Join(sc.Root, word)
}

// Code returns the handler's command and the text of the scripts that it names,
// without the lines that are comments.
func (h Handler) Code(sc scope.Scope) string {
	const largest = 1 << 20
	sources := []string{h.Line()}
	files := h.Files()
	if words := h.Words(); len(words) > 0 && strings.Contains(words[0], "/") && !slices.Contains(files, words[0]) {
		files = append(files, words[0])
	}
	for _, word := range files {
		if source, err := disk.Read(Locate(sc, word), largest); err == nil && !strings.Contains(source, "\x00") {
			sources = append(sources, source)
		}
	}
	var code strings.Builder
	for line := range strings.Lines(strings.Join(sources, "\n")) {
		if start := strings.TrimSpace(line); !strings.HasPrefix(start, "#") && !strings.HasPrefix(start, "//") {
			code.WriteString(line)
		}
	}
	return code.String()
}

// IsScript reports whether a word ends as the name of a script does.
func IsScript(word string) bool {
	switch path.Ext(word) {
	case ".sh", ".bash", ".zsh", ".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".rb", ".pl", ".php", ".ps1", ".lua":
		return !strings.ContainsAny(word, "*?\n")
	}
	return false
}
