package claude

import (
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"
)

// longestLine is the most that the host takes apart.
const longestLine = 10_000

// parsedLine is a command line as the host takes it apart for an "if".
type parsedLine struct {
	commands [][]string
	expands  bool // a word is unknown, so the host can tell only which programs run
	complex  bool // the host may not take it apart at all

	values map[string]string // of the variables that it sets; "" unless to one plain word, once
}

func readLine(line string) *parsedLine {
	odd := func(r rune) bool {
		return r != ' ' && r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.IsSpace(r))
	}
	if len(line) > longestLine || strings.ContainsFunc(line, odd) || strings.Contains(line, `\ `) {
		return &parsedLine{complex: true}
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return &parsedLine{complex: true}
	}
	r := &parsedLine{values: map[string]string{}}
	syntax.Walk(file, r.visit)
	return r
}

func (r *parsedLine) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.CallExpr:
		r.call(node)
	case *syntax.Stmt:
		r.complex = r.complex || (hasDocument(node) && len(node.Redirs) > 1)
	case *syntax.BinaryCmd:
		r.complex = r.complex || hasDocument(node.X)
	case *syntax.Redirect:
		if node.Hdoc != nil && node.Word.Lit() != "" { // its delimiter has no quotes
			r.complex = true
		}
		if node.Hdoc == nil && strings.Contains(r.word(node.Word), unknown) {
			r.complex = true
		}
	case *syntax.Assign:
		r.assign(node)
	case *syntax.WordIter:
		r.values[node.Name.Value] = ""
	case *syntax.Block, *syntax.CaseClause, *syntax.FuncDecl, *syntax.ProcSubst, *syntax.ArithmCmd, *syntax.ArrayExpr,
		*syntax.CStyleLoop, *syntax.LetClause, *syntax.CoprocClause:
		r.complex = true
	case *syntax.ParamExp:
		r.complex = r.complex || !node.Short
	case *syntax.DeclClause:
		words := []string{node.Variant.Value}
		for _, arg := range node.Args {
			if arg.Name != nil && arg.Value != nil {
				words = append(words, arg.Name.Value+"="+r.word(arg.Value))
			}
		}
		r.commands = append(r.commands, words)
	}
	return true
}

func (r *parsedLine) assign(assign *syntax.Assign) {
	if assign.Name == nil || assign.Name.Value == "IFS" {
		r.complex = true
		return
	}
	name, value := assign.Name.Value, ""
	if assign.Value != nil {
		value = r.word(assign.Value)
	}
	if _, again := r.values[name]; again || assign.Append || strings.ContainsAny(value, unknown+" \t\n*?[") {
		value = ""
	}
	r.values[name] = value
}

// value returns what a part of a word gives, if it is a variable that the line has set plainly.
func (r *parsedLine) value(part syntax.WordPart) string {
	value, set := r.values[variableOf(part)]
	r.complex = r.complex || (set && value == "")
	return value
}

func hasDocument(stmt *syntax.Stmt) bool {
	for _, redirect := range stmt.Redirs {
		if redirect.Hdoc != nil {
			return true
		}
	}
	return false
}

func (r *parsedLine) call(call *syntax.CallExpr) {
	if len(call.Args) == 0 {
		return
	}
	words := make([]string, len(call.Args))
	for i, arg := range call.Args {
		words[i] = r.word(arg)
	}
	strays := words[0] == "cd" && strings.Contains(strings.Join(words, " "), unknown)
	r.complex = r.complex || strays || strings.Contains(words[0], unknown)
	r.commands = append(r.commands, words)
}

// unknown stands for the part of a word that an expansion gives.
const unknown = "\x00"

func (r *parsedLine) word(w *syntax.Word) (text string) {
	for _, part := range w.Parts {
		switch part := part.(type) {
		case *syntax.Lit:
			braces := strings.Contains(part.Value, "{") && strings.ContainsAny(part.Value, ",.")
			r.complex = r.complex || braces || (len(part.Value) > 1 && text == "" && part.Value[0] == '=')
			text += unescape(part.Value, "")
		case *syntax.SglQuoted:
			r.complex = r.complex || part.Dollar
			text += part.Value
		case *syntax.DblQuoted:
			text += r.quoted(part)
		default:
			text += r.expansion(part, len(w.Parts) == 1)
		}
	}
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
	for _, part := range quotes.Parts {
		if literal, is := part.(*syntax.Lit); is {
			text += unescape(literal.Value, "$`\"\\")
			continue
		}
		if value := r.value(part); value != "" {
			text += value
			continue
		}
		text += unknown
		amidText := len(quotes.Parts) > 1
		switch name := variableOf(part); {
		case name == "HOME" || (name == "?" && amidText):
		case name != "":
			r.complex = true
		case !amidText && !isDocument(part):
			r.expands = true
		}
	}
	return text
}

func variableOf(part syntax.WordPart) string {
	if variable, is := part.(*syntax.ParamExp); is && variable.Param != nil {
		return variable.Param.Value
	}
	return ""
}

// isDocument reports whether a part is $(cat <<'EOF' ...), as agents write the message of a commit.
func isDocument(part syntax.WordPart) bool {
	substitution, is := part.(*syntax.CmdSubst)
	if !is || len(substitution.Stmts) != 1 || !hasDocument(substitution.Stmts[0]) {
		return false
	}
	call, is := substitution.Stmts[0].Cmd.(*syntax.CallExpr)
	return is && len(call.Args) == 1 && call.Args[0].Lit() == "cat"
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
