package cases

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/command/bourne/words"
)

// Source is a script's command line, or one of its files.
type Source struct {
	Name, Text string
	Notation   Notation
}

// Notation says how to find the literals of a source.
type Notation uint8

// The notations.
const (
	Shell   Notation = iota
	Program          // Python, JavaScript, JSON and the like
	List             // a pattern to a line, as in a text or YAML file
)

// fragments returns, for each literal, glob and expression of a script, the texts that it
// could be looking for.
func fragments(sources []Source) (groups [][]string) {
	var literals []string
	for _, source := range sources {
		switch source.Notation {
		case Shell:
			literals = append(literals, shellLiterals(source.Text)...)
		case Program:
			literals = append(literals, programLiterals(source.Text)...)
		case List:
			literals = append(literals, programLiterals(source.Text)...)
			for line := range strings.Lines(source.Text) {
				literals = append(literals, strings.TrimPrefix(strings.TrimSpace(line), "- "))
			}
		}
	}
	for _, literal := range distinct(literals) {
		if texts := readings(literal); texts != nil {
			groups = append(groups, texts)
		}
	}
	return groups
}

// readings takes a literal in each way that it could be meant, since only running the
// script would tell.
func readings(literal string) (texts []string) {
	const longest = 2000
	switch {
	case len(literal) > longest || strings.Contains(literal, `":`): // JSON that it prints
		return nil
	case strings.Contains(literal, "\n"):
		for line := range strings.Lines(literal) { // a list, or a program within the script
			texts = append(texts, readings(strings.TrimSpace(line))...)
		}
	case strings.ContainsAny(literal, `\^$[(|+?`) || strings.Contains(literal, ".*"):
		texts = matching(literal)
		has := func(operator string) bool { return strings.Contains(literal, operator) }
		if has(`\|`) || has(`\(`) || has(`\+`) {
			texts = append(texts, matching(fromBasic(literal))...)
		}
	}
	if !strings.ContainsAny(literal, "\\^\n") {
		if strings.ContainsAny(literal, "*{") {
			texts = append(texts, globbed(strings.Trim(literal, "*"))...)
		}
		if !strings.Contains(literal, "[") && strings.Trim(literal, "*") == literal {
			texts = append(texts, literal)
		}
	}
	return distinct(slices.DeleteFunc(texts, func(text string) bool {
		return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == 'x' }) == ""
	}))
}

// stringSyntax finds comments, which are skipped, and then strings and JavaScript's /expressions/.
const stringSyntax = `(?m)(?:^|\s)(?:#|// ).*$` +
	`|(?s:(r?)"""(.*?)"""|(r?)'''(.*?)''')` +
	`|(r?)"((?:[^"\\\n]|\\.)*)"|(r?)'((?:[^'\\\n]|\\.)*)'|()` + "`([^`]*)`" +
	`|(?:^|[(,=:\[!&|?]|return)\s*(/)` +
	`((?:[^/\\\n\[*]|\\.|\[[^\]\n]*\])(?:[^/\\\n\[]|\\.|\[[^\]\n]*\])*)/`

// programLiterals returns the strings and expressions of Python, JavaScript and their kin.
func programLiterals(code string) (literals []string) {
	unescape := strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\'`, `'`, `\n`, "\n")
	for _, groups := range regexp.MustCompile(stringSyntax).FindAllStringSubmatch(code, -1) {
		for pair := range slices.Chunk(groups[1:], 2) {
			switch raw, text := pair[0] != "", pair[1]; {
			case text == "":
			case raw:
				literals = append(literals, text)
			default:
				literals = append(literals, unescape.Replace(text))
			}
		}
	}
	return literals
}

// shellLiterals returns the words of a shell script, but for the programs that it starts.
func shellLiterals(code string) (literals []string) {
	file, err := words.Parse(code)
	if err != nil {
		return programLiterals(code)
	}
	values := map[string]string{}
	skipped := map[*syntax.Word]bool{}
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.Assign:
			if node.Name != nil && node.Value != nil {
				values[node.Name.Value] = spell(node.Value, values)
			}
		case *syntax.Redirect:
			skipped[node.Word] = true
		case *syntax.CallExpr:
			for i, word := range node.Args {
				option := strings.HasPrefix(word.Lit(), "-") && node.Args[i-min(i, 1)].Lit() != "--"
				skipped[word] = i == 0 || option || node.Args[0].Lit() == "exit"
				if flag := word.Lit(); (flag == "-c" || flag == "-e") && i+1 < len(node.Args) {
					inner := spell(node.Args[i+1], values)
					literals = slices.Concat(literals, programLiterals(inner), shellLiterals(inner))
				}
			}
		case *syntax.Word:
			if text := spell(node, values); text != "" && !skipped[node] {
				literals = append(literals, text)
				// A here-document, or a jq filter.
				if strings.Contains(text, "\n") || strings.Contains(text, `("`) {
					literals = append(literals, programLiterals(text)...)
				}
			}
		}
	}
	return literals
}

// spell returns a word's text, with the variables that have a known value filled in.
// Outside quotes it keeps the backslashes, which may be those of an expression.
func spell(word *syntax.Word, values map[string]string) string {
	const longest = 1 << 16
	var text strings.Builder
	for piece := range words.Pieces(word) {
		switch {
		case piece.Expansion == nil && piece.Bare():
			text.WriteString(strings.ReplaceAll(piece.Written, `\ `, " "))
		case piece.Expansion == nil:
			text.WriteString(piece.Text)
		case text.Len() < longest:
			text.WriteString(values[piece.Variable()])
		}
	}
	return text.String()
}
