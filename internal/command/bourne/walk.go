package bourne

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/command"
)

func (r *reader) stmts(list []*syntax.Stmt) {
	r.GoesOn = r.GoesOn || len(list) > 1
	r.proven = nil
	r.outcome = command.Undecided
	for i, s := range list {
		if r.Left && r.SecondHand() {
			return
		}
		r.stmt(s)
		if i < len(list)-1 && isCd(s) {
			r.Fallback = r.OldDir
		}
	}
}

func (r *reader) stmt(s *syntax.Stmt) {
	if s == nil {
		return
	}
	r.Spend(command.WordCost)
	r.GoesOn = r.GoesOn || s.Negated
	if s.Background || s.Disown {
		r.Plain = false
		r.Subshell(func() { r.foreground(s) })
		return
	}
	r.foreground(s)
}

func (r *reader) foreground(s *syntax.Stmt) {
	outer := r.Frame
	consumers := r.consumers
	start := len(r.Commands)
	outerOutput := r.output
	r.consumers = nil
	r.output = output{}
	r.Source = r.written(s)
	var owner *command.Command
	var files []command.File
	if call, ok := s.Cmd.(*syntax.CallExpr); ok {
		owner, files = r.simple(call, s.Redirs)
	} else {
		files = r.redirect(s.Redirs)
		r.compound(s.Cmd)
	}
	r.prove(s, owner)
	r.settle(s, owner)
	if owner != nil && outer.Stdout == nil { // zsh would write to a pipe as well
		owner.Silenced = silenced(s)
	}
	if r.output.Sink != nil {
		files[r.output.file].Printed = r.output.String()
	}
	r.output = outerOutput
	if len(files) > 0 {
		if owner == nil {
			owner = r.Add("")
		}
		owner.Files = append(owner.Files, files...)
	}
	for _, consumer := range r.consumers {
		r.Stdin = command.Stream{Text: command.Unknown, From: r.Union(r.Stdin.From, r.Commands[start:])}
		r.nested(consumer.Stmts)
		r.proven = nil
	}
	r.Frame = outer
	r.consumers = consumers
}

// nested walks statements in a subshell, one level down.
func (r *reader) nested(list []*syntax.Stmt) {
	r.Descend()
	r.Subshell(func() { r.stmts(list) })
	r.Ascend()
}

func (r *reader) compound(cmd syntax.Command) {
	r.Descend()
	defer r.Ascend()
	if list, ok := cmd.(*syntax.BinaryCmd); ok {
		r.binary(list)
		return
	}
	r.Plain = false
	switch cmd := cmd.(type) {
	case *syntax.Block:
		r.stmts(cmd.Stmts)
	case *syntax.Subshell:
		r.Subshell(func() { r.stmts(cmd.Stmts) })
	case *syntax.IfClause:
		r.ifClause(cmd)
	case *syntax.CaseClause:
		r.caseClause(cmd)
	case *syntax.ForClause:
		r.forClause(cmd)
	case *syntax.WhileClause:
		r.whileClause(cmd)
	case *syntax.FuncDecl:
		code := r.code
		chain := r.Chain
		body := func() {
			if !r.SecondHand() { // the line may call what a file that it sources has defined
				r.Chain = chain
			}
			r.within(code, func() { r.stmt(cmd.Body) })
		}
		if cmd.Name != nil {
			r.Define(cmd.Name.Value, body)
		}
		for _, name := range cmd.Names {
			r.Define(name.Value, body)
		}
	case *syntax.TestClause:
		r.outcome = command.Undecided
		if r.SecondHand() {
			r.outcome = r.test(cmd.X)
		} else {
			r.substitutions(cmd)
		}
	case *syntax.DeclClause:
		r.declare(cmd)
	case *syntax.TimeClause:
		r.Add("time")
		r.Through("time")
		r.stmt(cmd.Stmt)
	case *syntax.CoprocClause:
		r.Subshell(func() { r.stmt(cmd.Stmt) })
	default:
		r.substitutions(cmd)
	}
}

func isPipe(b *syntax.BinaryCmd) bool { return b.Op == syntax.Pipe || b.Op == syntax.PipeAll }

// binary walks a pipeline or a list of && and ||. Its tree leans left and is as
// deep as the chain is long, so it is flattened first.
func (r *reader) binary(last *syntax.BinaryCmd) {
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
		r.pipeline(links)
		r.outcome = command.Undecided
		return
	}
	left := r.Left
	unswitched := slices.Clip(r.Switches)
	previous := links[0].X
	r.stmt(previous)
	for _, link := range links {
		// It is Succeeds if the right side surely runs, and Fails if it surely does not.
		runs := r.outcome
		if link.Op == syntax.OrStmt {
			runs = -runs
		}
		if runs == command.Fails || (r.Left && r.SecondHand()) {
			continue
		}
		earlier := r.outcome
		before := r.Scope
		switched := r.Switches
		if link.Op == syntax.OrStmt {
			r.GoesOn = true
			r.Switches = unswitched // this side runs only if the other has failed
			r.afterFailure(previous, r.proven, func() { r.stmt(link.Y) })
			r.proven = nil
		} else {
			proven := r.proven
			r.afterSuccess(func() { r.stmt(link.Y) })
			r.proven = append(proven, r.proven...)
		}
		previous = link.Y
		switch {
		case runs == command.Succeeds:
			left = r.Left
		case link.Op == syntax.OrStmt:
			r.outcome = max(earlier, r.outcome)
			r.Scope = r.Merge(before.Names, before, r.Scope)
			if len(switched) > len(unswitched) {
				r.Switches = switched
			}
		case r.Left:
			r.Scope = before
			fallthrough
		default:
			r.outcome = min(earlier, r.outcome)
		}
	}
	r.Left = left
}

func (r *reader) pipeline(links []*syntax.BinaryCmd) {
	stage := links[0].X
	var from *command.Command
	for _, link := range links {
		out := r.Capture(func() { r.Subshell(func() { r.stmt(stage) }) })
		r.Stdin = command.Stream{Text: out.Text, From: r.Union(r.Stdin.From, out.From), Typed: out.Typed}
		from = r.pipe(from, stage)
		stage = link.Y
	}
	defer func() { r.pipe(from, stage) }()
	if r.inZsh() { // it runs the last stage itself
		r.stmt(stage)
		return
	}
	outer := r.Scope
	r.Subshell(func() {
		r.stmt(stage)
		if r.Dir != outer.Dir || r.Names != outer.Names {
			r.DivergeLater()
		}
	})
}

// substitutions walks the commands inside a node whose own value does not
// matter or cannot be worked out, such as a test or arithmetic.
func (r *reader) substitutions(node syntax.Node) {
	if node == nil {
		return
	}
	r.Plain = false
	depth := 0
	syntax.Walk(node, func(node syntax.Node) bool {
		r.Spend(command.PointerCost)
		switch node := node.(type) {
		case nil:
			depth--
			return true
		case *syntax.CmdSubst:
			r.substitute(node.Stmts)
			return false
		case *syntax.ProcSubst:
			r.substitute(node.Stmts)
			return false
		}
		if depth++; depth > 4*command.MaxDepth { // a level of the source is several of the tree
			panic(command.TooDeep)
		}
		return true
	})
}

// substitute walks the inside of $(...) or <(...), and returns its output.
func (r *reader) substitute(list []*syntax.Stmt) command.Stream {
	r.Plain = false
	guessed := r.Guessed
	expanded := r.expanded
	out := r.Capture(func() { r.nested(list) })
	r.Guessed = guessed
	r.expanded = expanded // a test of a variable in there does not print it
	if r.SecondHand() && assigns(r.Source) {
		for _, c := range out.From {
			c.Silenced = true
		}
	}
	if len(list) == 1 && list[0].Cmd == nil { // $(<file)
		out.Text = command.Unknown
	}
	return out
}
