package sh

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// accepts reports whether the shell surely reads a node as the parser has.
func (s *shell) accepts(node syntax.Node, text string) bool {
	raw := func() string { return text[node.Pos().Offset():min(int(node.End().Offset()), len(text))] }
	switch n := node.(type) {
	case *syntax.Comment:
		comment, _, _ := strings.Cut(text[n.Hash.Offset():], "\n")
		return !strings.HasSuffix(comment, `\`) // the parser would join the next line
	case *syntax.Stmt:
		return acceptsStmt(n, text)
	case *syntax.CallExpr:
		return acceptsCall(n)
	case *syntax.FuncDecl:
		_, block := n.Body.Cmd.(*syntax.Block)
		_, subshell := n.Body.Cmd.(*syntax.Subshell)
		if n.Name == nil || (!block && !subshell) || n.Body.Negated {
			return false
		}
		name := n.Name.Value
		if s.dialect == bash {
			name = strings.NewReplacer("-", "_", ":", "_").Replace(name)
		}
		return syntax.ValidName(name) && !lex.Listed(name, keywords) && !lex.Listed(name, builtins)
	case *syntax.ForClause:
		return !n.Braces && !n.Select
	case *syntax.WordIter:
		return syntax.ValidName(n.Name.Value)
	case *syntax.CaseItem:
		return (n.Op == syntax.Break || modernBash) && !lex.Listed(n.Patterns[0].Lit(), "esac { }")
	case *syntax.CmdSubst:
		if n.Backquotes {
			return !strings.ContainsAny(raw(), "\\#\n") && strings.Count(raw(), "`") == 2
		}
		return !n.TempFile && !n.ReplyVar && (modernBash || !strings.Contains(raw(), "case "))
	case *syntax.ParamExp:
		return n.Short || acceptsQuotes(n, raw())
	case *syntax.ArithmExp:
		return !n.Bracket && !strings.ContainsAny(raw(), "'\\`")
	case *syntax.Redirect:
		return acceptsRedirect(n, s.dialect)
	case *syntax.Assign:
		return n.Array == nil || n.Index == nil
	case *syntax.ArrayElem:
		// Within $(...), bash 5.2 loses a backslash before a quote in an array.
		return n.Value == nil || !slices.ContainsFunc(n.Value.Parts, func(part syntax.WordPart) bool {
			lit, bare := part.(*syntax.Lit)
			text, single := part.(*syntax.SglQuoted)
			escapes := bare && strings.Contains(lit.Value, `\`)
			return escapes || (single && strings.Contains(text.Value, "'"))
		})
	case *syntax.BinaryCmd:
		return n.Op != syntax.PipeAll || modernBash
	case *syntax.ProcSubst:
		return s.dialect == bash
	case *syntax.TestClause:
		return acceptsTest(n.X, text)
	case *syntax.ExtGlob, *syntax.CoprocClause, *syntax.TimeClause, *syntax.LetClause:
		return false
	}
	return true
}

// acceptsQuotes reports whether shells and the parser find the same end of a ${...}.
// A lone ' may hide it, unless a backslash stands before it in a pattern to be trimmed.
func acceptsQuotes(p *syntax.ParamExp, raw string) bool {
	if strings.Count(raw, "'")%2 == 0 {
		return true
	}
	trims := p.Exp != nil && lex.Listed(p.Exp.Op.String(), "# ## % %%")
	return trims && !strings.ContainsAny(strings.ReplaceAll(raw, `\'`, ""), `'\"`)
}

func acceptsStmt(stmt *syntax.Stmt, text string) bool {
	switch stmt.Cmd.(type) {
	case nil:
		return !stmt.Negated
	case *syntax.CallExpr, *syntax.DeclClause:
		return true
	}
	// A redirection may only follow a compound command, and a reserved word may not follow that.
	for _, r := range stmt.Redirs {
		after := strings.TrimLeft(text[min(int(r.Word.End().Offset()), len(text)):], " \t")
		if stmt.Cmd.Pos().After(r.Pos()) || (after != "" && (lex.Letter(after[0]) || after[0] == '}')) {
			return false
		}
	}
	return true
}

func acceptsCall(call *syntax.CallExpr) bool {
	if len(call.Args) == 0 {
		return true
	}
	name := call.Args[0].Lit()
	return name == "[[" || !lex.Listed(name, keywords) // dash takes [[ for a program's name
}

func acceptsRedirect(r *syntax.Redirect, d dialect) bool {
	switch r.Op {
	case syntax.RdrAll, syntax.AppAll:
		return d != dash && r.N == nil && (r.Op == syntax.RdrAll || modernBash)
	case syntax.WordHdoc:
		return d != dash
	case syntax.DplIn, syntax.DplOut:
		word := r.Word.Lit()
		return len(word) == 1 && (lex.Digit(word[0]) || word == "-")
	}
	// Digits before another operator would be its descriptor.
	_, digits := lex.Integer(r.Word.Lit())
	return !digits
}

func acceptsTest(test syntax.TestExpr, text string) bool {
	switch t := test.(type) {
	case *syntax.ParenTest:
		return acceptsTest(t.X, text)
	case *syntax.UnaryTest:
		_, word := t.X.(*syntax.Word)
		return (word || t.Op == syntax.TsNot) && acceptsTest(t.X, text)
	case *syntax.BinaryTest:
		_, left := t.X.(*syntax.Word)
		right, _ := t.Y.(*syntax.Word)
		if t.Op == syntax.AndTest || t.Op == syntax.OrTest {
			return acceptsTest(t.X, text) && acceptsTest(t.Y, text)
		}
		oneLine := t.X.End().Line() == t.Y.Pos().Line()
		if t.Op == syntax.TsReMatch && right != nil {
			return left && oneLine && acceptsTest(t.X, text) && acceptsRegex(right)
		}
		return left && right != nil && oneLine && acceptsTest(t.X, text) && acceptsTest(t.Y, text)
	case *syntax.Word:
		lit := t.Lit()
		operator := len(lit) == 2 && lit[0] == '-' && lex.Letter(lit[1])
		compared := strings.HasSuffix(text[:t.Pos().Offset()], "= ")
		return lit != "]]" && lit != "!" && (!operator || compared)
	}
	return false
}

// acceptsRegex reports whether bash ends the word after =~ where the parser has.
func acceptsRegex(word *syntax.Word) bool {
	if first, ok := word.Parts[0].(*syntax.Lit); ok && strings.HasPrefix(first.Value, "#") {
		return false // a comment
	}
	depth := 0
	for _, part := range word.Parts {
		lit, ok := part.(*syntax.Lit)
		for i := 0; ok && i < len(lit.Value); i++ {
			switch c := lit.Value[i]; {
			case c == '\\':
				i++
			case c == '(':
				depth++
			case c == ')':
				depth--
			case depth == 0 && strings.IndexByte(" \t\n;&<>", c) >= 0:
				return false
			}
			if depth < 0 {
				return false
			}
		}
	}
	return depth == 0 && word.Lit() != "]]"
}

// checkSubstitution gives up on commands that might not survive bash 5.2, which prints those
// of a substitution and parses them again, and garbles what follows a here-document.
func (s *shell) checkSubstitution(stmts []*syntax.Stmt) {
	if s.dialect == dash || !strings.Contains(s.source.text, "<<") {
		return
	}
	for _, stmt := range stmts {
		_, simple := stmt.Cmd.(*syntax.CallExpr)
		syntax.Walk(stmt, func(node syntax.Node) bool {
			s.Spend(16)
			r, redirects := node.(*syntax.Redirect)
			document := redirects && (r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc)
			if document && (!simple || len(stmts) > 1 || !slices.Contains(stmt.Redirs, r)) {
				process.Unmodelled("a here-document among several commands in a substitution")
			}
			return true
		})
	}
}
