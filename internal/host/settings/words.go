package settings

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/command"
	"hookmux/internal/command/bourne/words"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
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

// projectVariables are those by which some host tells a hook where the project is.
const projectVariables = "CLAUDE_PROJECT_DIR GEMINI_PROJECT_DIR COPILOT_PROJECT_DIR"

// Expand fills in the variables by which hooks find their files.
func Expand(sc scope.Scope, word string) string {
	pairs := []string{"${HOME}", sc.Home, "$HOME", sc.Home}
	for name := range strings.FieldsSeq(projectVariables) {
		pairs = append(pairs, "${"+name+"}", sc.Root, "$"+name, sc.Root)
	}
	return strings.NewReplacer(pairs...).Replace(word)
}

func isProject(word string) bool {
	return command.Listed(projectVariables, strings.Trim(word, "${}")) && word[0] == '$'
}

// plainWords returns the words of a line that is one simple command, with no
// assignment, redirect or substitution. For any other line it returns nothing.
func plainWords(line string) []string {
	stmts := parseLine(line)
	if len(stmts) != 1 {
		return nil
	}
	stmt := stmts[0]
	call, simple := stmt.Cmd.(*syntax.CallExpr)
	if !simple || len(call.Assigns)+len(stmt.Redirs) > 0 || stmt.Background || stmt.Negated {
		return nil
	}
	if words := leadingWords(call); len(words) == len(call.Args) {
		return words
	}
	return nil
}

// Opening returns the words of the command with which the handler always
// begins, up to the first substitution. rooted says that a cd to the project came before it.
func (h Handler) Opening() (words []string, rooted bool) {
	if h.Direct {
		return h.Words(), false
	}
	for _, stmt := range h.Statements() {
		for _, call := range certainCommands(stmt) {
			words = leadingWords(call)
			switch {
			case len(words) == 2 && words[0] == "cd" && isProject(words[1]):
				rooted = true
			case len(words) > 0 && words[0] == "exec":
				return words[1:], rooted
			default:
				return words, rooted
			}
		}
	}
	return nil, false
}

// Needed is a file without which a hook fails.
type Needed struct {
	Word     string
	Executed bool // it is the program, and not the script of an interpreter
	Rooted   bool // a cd to the project came before it
}

// Needs returns the program with which a handler begins, if a path names it, and the script
// that it is given.
func (h Handler) Needs() (files []Needed) {
	words, rooted := h.Opening()
	if len(words) == 0 || h.Type != Command {
		return nil
	}
	if strings.Contains(words[0], "/") {
		files = append(files, Needed{words[0], true, rooted})
	}
	i := slices.IndexFunc(words, IsScript)
	interpreted := i > 0 && IsInterpreter(words[0])
	if interpreted && !strings.Contains(words[i], "=") && !slices.Contains(words[:i], "-c") {
		files = append(files, Needed{words[i], false, rooted})
	}
	return files
}

// certainCommands lists what a statement runs if nothing fails. Anything but a simple
// command has no words.
func certainCommands(stmt *syntax.Stmt) []*syntax.CallExpr {
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		return []*syntax.CallExpr{cmd}
	case *syntax.BinaryCmd:
		if cmd.Op == syntax.OrStmt {
			return certainCommands(cmd.X)
		}
		return append(certainCommands(cmd.X), certainCommands(cmd.Y)...)
	}
	return []*syntax.CallExpr{{}}
}

// Statements returns the handler's line as bash would read it, or nothing if no shell reads it.
func (h Handler) Statements() []*syntax.Stmt {
	if h.Direct {
		return nil
	}
	return parseLine(h.Command)
}

func parseLine(line string) []*syntax.Stmt {
	file, err := words.Parse(line)
	if err != nil {
		return nil
	}
	return file.Stmts
}

// leadingWords returns a command's words, up to the first that holds a substitution.
func leadingWords(call *syntax.CallExpr) (words []string) {
	for _, arg := range call.Args {
		word, plain := plainText(arg)
		if !plain {
			break
		}
		if rest, home := strings.CutPrefix(word, "~/"); home {
			word = "${HOME}/" + rest
		}
		words = append(words, word)
	}
	return words
}

// plainText returns a word with its variables written ${NAME}, if it has no other expansion.
func plainText(word *syntax.Word) (text string, plain bool) {
	for piece := range words.Pieces(word) {
		switch {
		case piece.Expansion == nil:
			text += piece.Text
		case isWholeVariable(piece.Expansion):
			text += "${" + piece.Variable() + "}"
		default:
			return "", false
		}
	}
	return text, true
}

func isWholeVariable(part syntax.WordPart) bool {
	p, ok := part.(*syntax.ParamExp)
	return ok && p.Param != nil && p.Exp == nil && p.Repl == nil && p.Slice == nil && p.Index == nil
}

// paths returns the words of any command, however long, that look like paths. It is a guess.
func (h Handler) paths() []string {
	line := strings.NewReplacer(`"`, "", "'", "", "~/", "${HOME}/").Replace(h.Line())
	endsWord := func(r rune) bool { return strings.ContainsRune(blanks+";&|()<>=", r) }
	words := strings.FieldsFunc(line, endsWord)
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
	word = Expand(sc, word)
	if paths.IsAbs(word) {
		return word
	}
	return paths.Join(sc.Root, word)
}

// Code returns the handler's command and the text of the scripts that it names,
// without the lines that are comments.
func (h Handler) Code(sc scope.Scope) string {
	const largest = 1 << 20
	sources := []string{h.Line()}
	files := h.Files()
	words := h.Words()
	if len(words) > 0 && strings.Contains(words[0], "/") && !slices.Contains(files, words[0]) {
		files = append(files, words[0])
	}
	for _, word := range files {
		source, err := disk.Read(Locate(sc, word), largest)
		if err == nil && !strings.Contains(source, "\x00") {
			sources = append(sources, source)
		}
	}
	var code strings.Builder
	for line := range strings.Lines(strings.Join(sources, "\n")) {
		start := strings.TrimSpace(line)
		if !strings.HasPrefix(start, "#") && !strings.HasPrefix(start, "//") {
			code.WriteString(line)
		}
	}
	return code.String()
}

// IsScript reports whether a word ends as the name of a script does.
func IsScript(word string) bool {
	switch path.Ext(word) {
	case ".sh", ".bash", ".zsh", ".py", ".js", ".mjs", ".cjs", ".ts", ".mts",
		".rb", ".pl", ".php", ".ps1", ".lua":
		return !strings.ContainsAny(word, "*?\n")
	}
	return false
}

// IsInterpreter reports whether a program runs the script that it is given.
func IsInterpreter(program string) bool {
	const interpreters = "sh bash dash zsh python node bun deno npx tsx ruby perl php lua " +
		"uv poetry pwsh powershell"
	return command.Listed(interpreters, strings.TrimRight(path.Base(program), "0123456789."))
}
