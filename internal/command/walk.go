package command

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (a *analysis) stmts(list []*syntax.Stmt) {
	a.goesOn = a.goesOn || len(list) > 1
	for _, s := range list {
		a.stmt(s)
	}
}

func (a *analysis) stmt(s *syntax.Stmt) {
	if s == nil {
		return
	}
	a.spend(wordCost)
	a.goesOn = a.goesOn || s.Negated
	if s.Background || s.Disown {
		a.Plain = false
		a.subshell(func() { a.foreground(s) })
		return
	}
	a.foreground(s)
}

func (a *analysis) foreground(s *syntax.Stmt) {
	outer, readers, start := a.frame, a.readers, len(a.Commands)
	a.readers = nil
	var owner *Command
	var files []File
	if call, ok := s.Cmd.(*syntax.CallExpr); ok {
		owner, files = a.simple(call, s.Redirs)
	} else {
		files = a.redirect(s.Redirs)
		a.compound(s.Cmd)
	}
	if len(files) > 0 {
		if owner == nil {
			owner = a.add("")
		}
		owner.Files = append(owner.Files, files...)
	}
	for _, reader := range a.readers {
		a.stdin = stream{text: unknown, from: a.union(a.stdin.from, a.Commands[start:])}
		a.nested(reader.Stmts)
	}
	a.frame, a.readers = outer, readers
}

// nested walks statements in a subshell, one level down.
func (a *analysis) nested(list []*syntax.Stmt) {
	a.descend()
	a.subshell(func() { a.stmts(list) })
	a.ascend()
}

// capture returns what body prints.
func (a *analysis) capture(body func()) stream {
	var out sink
	stdout, start := a.stdout, len(a.Commands)
	a.stdout = &out
	body()
	a.stdout = stdout
	from := a.Commands[start:]
	a.spend(len(out.earlier) * (len(from) + pointerCost))
	earlier := slices.DeleteFunc(slices.Clone(out.earlier), func(c *Command) bool { return slices.Contains(from, c) })
	return stream{text: out.String(), from: a.union(earlier, from), typed: out.typed}
}

func (a *analysis) compound(cmd syntax.Command) {
	a.descend()
	defer a.ascend()
	if list, ok := cmd.(*syntax.BinaryCmd); ok {
		a.binary(list)
		return
	}
	a.Plain = false
	switch cmd := cmd.(type) {
	case *syntax.Block:
		a.stmts(cmd.Stmts)
	case *syntax.Subshell:
		a.subshell(func() { a.stmts(cmd.Stmts) })
	case *syntax.IfClause:
		a.ifClause(cmd)
	case *syntax.CaseClause:
		a.caseClause(cmd)
	case *syntax.ForClause:
		a.forClause(cmd)
	case *syntax.WhileClause:
		a.whileClause(cmd)
	case *syntax.FuncDecl:
		if cmd.Name != nil {
			a.bind(binding{name: cmd.Name.Value, body: cmd.Body})
		}
		for _, name := range cmd.Names {
			a.bind(binding{name: name.Value, body: cmd.Body})
		}
	case *syntax.DeclClause:
		a.declare(cmd)
	case *syntax.TimeClause:
		a.add("time")
		a.through("time")
		a.stmt(cmd.Stmt)
	case *syntax.CoprocClause:
		a.subshell(func() { a.stmt(cmd.Stmt) })
	default:
		a.substitutions(cmd)
	}
}

func isPipe(b *syntax.BinaryCmd) bool { return b.Op == syntax.Pipe || b.Op == syntax.PipeAll }

// binary walks a pipeline or a list of && and ||. Its tree leans left and is as
// deep as the chain is long, so it is flattened first.
func (a *analysis) binary(last *syntax.BinaryCmd) {
	links := append(make([]*syntax.BinaryCmd, 0, 8), last)
	for {
		left := links[len(links)-1].X
		link, ok := left.Cmd.(*syntax.BinaryCmd)
		if !ok || isPipe(link) != isPipe(last) || len(left.Redirs) > 0 {
			break
		}
		links = append(links, link)
	}
	slices.Reverse(links)
	if isPipe(last) {
		a.pipeline(links)
		return
	}
	left, unswitched := a.left, slices.Clip(a.switches)
	previous := links[0].X
	a.stmt(previous)
	for _, link := range links {
		before, switched := a.scope, a.switches
		if link.Op == syntax.OrStmt {
			a.goesOn = true
			a.switches = unswitched // this side runs only if the other has failed
			a.afterFailure(previous, func() { a.stmt(link.Y) })
		} else {
			a.stmt(link.Y)
		}
		previous = link.Y
		switch {
		case link.Op == syntax.OrStmt:
			a.scope = a.merge(before.names, before, a.scope)
			if len(switched) > len(unswitched) {
				a.switches = switched
			}
		case a.left:
			a.scope = before
		}
	}
	a.left = left
}

func (a *analysis) pipeline(links []*syntax.BinaryCmd) {
	stage := links[0].X
	for _, link := range links {
		out := a.capture(func() { a.subshell(func() { a.stmt(stage) }) })
		a.stdin = stream{text: out.text, from: a.union(a.stdin.from, out.from), typed: out.typed}
		stage = link.Y
	}
	if a.zsh { // it runs the last stage itself
		a.stmt(stage)
		return
	}
	outer := a.scope
	a.subshell(func() {
		a.stmt(stage)
		if a.dir != outer.dir || a.names != outer.names {
			a.divergeLater()
		}
	})
}

func (a *analysis) declare(clause *syntax.DeclClause) {
	exported := clause.Variant.Value == "export"
	c := a.add(clause.Variant.Value)
	for _, as := range clause.Args {
		a.spend(len(c.Flags))
		if as.Name != nil {
			c.Args = append(c.Args, Word{Text: as.Name.Value})
			if listed("local declare typeset", c.Program) && !slices.Contains(c.Flags, "-g") {
				a.spend(len(a.locals) * pointerCost)
				a.locals = append(slices.Clip(a.locals), as.Name.Value)
			}
		} else if option := as.Value.Lit(); strings.HasPrefix(option, "-") {
			c.Flags = append(c.Flags, option)
			exported = exported || strings.Contains(option, "x")
		}
		a.assign(as, exported)
	}
}

// substitutions walks the commands inside a node whose own value does not
// matter or cannot be worked out, such as a test or arithmetic.
func (a *analysis) substitutions(node syntax.Node) {
	if node == nil {
		return
	}
	a.Plain = false
	depth := 0
	syntax.Walk(node, func(node syntax.Node) bool {
		a.spend(pointerCost)
		switch node := node.(type) {
		case nil:
			depth--
			return true
		case *syntax.CmdSubst:
			a.substitute(node.Stmts)
			return false
		case *syntax.ProcSubst:
			a.substitute(node.Stmts)
			return false
		}
		if depth++; depth > 4*MaxDepth { // a level of the source is several of the tree
			panic(tooDeep)
		}
		return true
	})
}

// substitute walks the inside of $(...) or <(...), and returns its output.
func (a *analysis) substitute(list []*syntax.Stmt) stream {
	a.Plain = false
	guessed := a.guessed
	out := a.capture(func() { a.nested(list) })
	a.guessed = guessed
	if len(list) == 1 && list[0].Cmd == nil { // $(<file)
		out.text = unknown
	}
	return out
}
