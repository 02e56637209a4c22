package claude

import (
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/command"
	"hookmux/internal/command/bourne/words"
)

// longestLine is the most that the host takes apart.
const longestLine = 10_000

// parsedLine is a command line as the host takes it apart for an "if".
type parsedLine struct {
	commands [][]string // each as its words, and again as it is written
	expands  bool       // a word is unknown, so the host can tell only which programs run
	complex  bool       // the host may not take it apart at all

	text   string
	values map[string]string // of its variables; "" unless set to one plain word, once and surely
	used   map[string]bool   // the variables whose value has been filled in
	sure   []*syntax.Assign  // those that hold for the rest of the line, whatever fails
}

func readLine(line string) *parsedLine {
	odd := func(r rune) bool {
		return r != ' ' && r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.IsSpace(r))
	}
	if len(line) > longestLine || strings.ContainsFunc(line, odd) || hasOddBackslash(line) {
		return &parsedLine{complex: true}
	}
	file, err := words.Parse(line)
	if err != nil {
		return &parsedLine{complex: true}
	}
	r := &parsedLine{text: line, values: map[string]string{}, used: map[string]bool{}}
	for _, stmt := range file.Stmts {
		r.sure = append(r.sure, sureAssignments(stmt)...)
	}
	syntax.Walk(file, r.visit)
	return r
}

func (r *parsedLine) complexIf(holds bool) { r.complex = r.complex || holds }

// hasOddBackslash reports whether one stands before a space, or continues a word on the next line.
func hasOddBackslash(line string) bool {
	return strings.Contains(line, `\ `) || strings.Count(line, "\\\n") > strings.Count(line, " \\\n")
}

// sureAssignments returns those with which a statement at the top of a line starts.
func sureAssignments(stmt *syntax.Stmt) []*syntax.Assign {
	if stmt.Background {
		return nil
	}
	switch command := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		if len(command.Args) == 0 {
			return command.Assigns
		}
	case *syntax.DeclClause:
		return command.Args
	case *syntax.BinaryCmd:
		if command.Op == syntax.AndStmt {
			return sureAssignments(command.X)
		}
	}
	return nil
}

// written returns the text of the line from one node to another.
func (r *parsedLine) written(first, last syntax.Node) string {
	return r.text[first.Pos().Offset():min(int(last.End().Offset()), len(r.text))]
}

func (r *parsedLine) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.Stmt:
		r.statement(node)
	case *syntax.BinaryCmd:
		r.complexIf(hasDocument(node.X))
	case *syntax.Redirect:
		r.redirect(node)
	case *syntax.Assign:
		r.assign(node)
	case *syntax.WordIter:
		r.set(node.Name.Value, "")
		r.complexIf(steersShell(node.Name.Value))
	case *syntax.ForClause:
		r.complexIf(node.Select)
	case *syntax.TestClause:
		r.commands = append(r.commands, []string{r.written(node, node)})
		r.complexIf(strings.ContainsAny(r.written(node, node), "$`"))
	case *syntax.TimeClause:
		r.commands = append(r.commands, []string{r.written(node, node)})
	case *syntax.ArithmExp:
		r.complexIf(node.X == nil || strings.Trim(r.written(node.X, node.X), "0123456789+-*/%() ") != "")
	case *syntax.Block, *syntax.CaseClause, *syntax.FuncDecl, *syntax.ProcSubst,
		*syntax.ArithmCmd, *syntax.ArrayExpr,
		*syntax.CStyleLoop, *syntax.LetClause, *syntax.CoprocClause, *syntax.ExtGlob:
		r.complex = true
	case *syntax.ParamExp:
		r.complexIf(!node.Short)
	case *syntax.DeclClause:
		words := []string{node.Variant.Value}
		for _, arg := range node.Args {
			if arg.Name != nil && arg.Value != nil {
				words = append(words, arg.Name.Value+"="+r.word(arg.Value))
			}
		}
		r.commands = append(r.commands, words, []string{r.written(node, node)})
	}
	return true
}

func (r *parsedLine) statement(stmt *syntax.Stmt) {
	call, simple := stmt.Cmd.(*syntax.CallExpr)
	var last syntax.Node = call
	for _, redirect := range stmt.Redirs {
		amidWords := simple && redirect.Pos().After(call.Pos()) && call.End().After(redirect.Pos())
		givesText := redirect.Hdoc != nil || redirect.Op == syntax.WordHdoc
		r.complexIf(!simple || amidWords || (givesText && len(stmt.Redirs) > 1))
		if simple && redirect.Op == syntax.WordHdoc && redirect.Pos().After(call.Pos()) {
			last = redirect
		}
	}
	if simple && len(call.Args) > 0 {
		r.simple(call)
		r.commands = append(r.commands, []string{r.written(call, last)})
	}
}

func (r *parsedLine) redirect(redirect *syntax.Redirect) {
	if redirect.Hdoc != nil {
		r.complexIf(redirect.Word.Lit() != "") // its delimiter has no quotes
		return
	}
	target := r.word(redirect.Word)
	named := redirect.N != nil && strings.HasPrefix(redirect.N.Value, "{")
	rare := named || redirect.Op == syntax.RdrInOut || target == "-"
	r.complexIf(rare || strings.Contains(target, unknown))
}

func steersShell(variable string) bool { return variable == "PATH" || variable == "HOME" }

func (r *parsedLine) assign(assign *syntax.Assign) {
	if assign.Name == nil || assign.Name.Value == "IFS" {
		r.complex = true
		return
	}
	name := assign.Name.Value
	value := ""
	if assign.Value != nil {
		value = r.word(assign.Value)
	}
	sure := slices.Contains(r.sure, assign)
	if !sure || assign.Append || strings.ContainsAny(value, unknown+" \t\n*?[~") {
		value = ""
	}
	r.complexIf(sure && steersShell(name))
	r.set(name, value)
}

// set notes a variable's value. A loop can bring a second one to where the first was used.
func (r *parsedLine) set(name, value string) {
	if _, again := r.values[name]; again {
		value = ""
	}
	r.values[name] = value
	r.complexIf(r.used[name])
}

// value returns what a variable holds, if the line has set it plainly.
func (r *parsedLine) value(name string) string {
	value, set := r.values[name]
	r.used[name] = set
	r.complexIf(set && value == "")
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

func (r *parsedLine) simple(call *syntax.CallExpr) {
	words := make([]string, len(call.Args))
	for i, arg := range call.Args {
		words[i] = r.word(arg)
	}
	expands := strings.Contains(strings.Join(words, " "), unknown)
	strays := expands && (words[0] == "cd" || words[0] == "[")
	r.complexIf(strays || strings.Contains(words[0], unknown))
	setsVariables := command.Listed("read unset getopts mapfile readarray", words[0])
	if setsVariables || (words[0] == "printf" && slices.Contains(words, "-v")) {
		for _, name := range words[1:] {
			r.set(name, "")
		}
	}
	r.commands = append(r.commands, words)
}
