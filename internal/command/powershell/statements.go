package powershell

import (
	"slices"
	"strings"

	"hookmux/internal/command"
)

// eval follows a statement or an expression, and returns what it gives.
func (r *reader) eval(n *node) (out values) {
	r.Spend(command.WordCost)
	switch n.kind {
	case statements:
		return r.statements(n)
	case chain:
		return r.chain(n)
	case pipeline:
		return r.pipeline(n)
	case assignment:
		r.unseen(func() { r.assignment(n) })
	case ifElse:
		return r.ifElse(n)
	case forEach:
		r.repeat(r.value(n.kids[0]), func(item command.Field) {
			r.set(n.text, values{item})
			out = append(out, r.eval(n.kids[1])...)
		})
	case loop:
		r.Repeat(nil, func(command.Field) { out = append(r.eval(n.kids[0]), r.eval(n.kids[1])...) })
	case switchOn:
		return r.switchOn(n)
	case tryCatch:
		out = r.eval(n.kids[0])
		for _, clause := range n.kids[1:] {
			r.perhaps(clause.text == "finally", func() { out = append(out, r.eval(clause.kids[0])...) })
		}
	case function:
		name, _ := unscoped(n.text)
		r.Set(functionPrefix+name, r.eval(n.kids[0])...)
	case parameters:
	case leave:
		if len(n.kids) > 0 {
			out = r.eval(n.kids[0])
		}
		r.Left = true
	default:
		return r.expression(n)
	}
	return out
}

// value is eval for what an expression takes, and so nobody is shown.
func (r *reader) value(n *node) values {
	r.kept++
	defer func() { r.kept-- }()
	return r.eval(n)
}

// unseen follows code whose values reach no output, and so show no variable of the environment.
func (r *reader) unseen(body func()) {
	expanded := r.expanded
	r.expanded = nil
	body()
	r.expanded = expanded
}

func (r *reader) statements(n *node) (out values) {
	r.Descend()
	defer r.Ascend()
	r.GoesOn = r.GoesOn || len(n.kids) > 1
	for i, kid := range n.kids {
		if r.Left && r.SecondHand() {
			break
		}
		visit := r.Visit
		v := r.eval(kid)
		r.Spend(len(v) * command.PointerCost)
		out = append(out, v...)
		if r.Visit != visit && kid.kind == pipeline && i < len(n.kids)-1 && !r.stopsOnErrors(kid) {
			r.Fallback = r.OldDir
		}
	}
	return out
}

// stopsOnErrors reports whether the failure of a cmdlet would end the line.
func (r *reader) stopsOnErrors(statement *node) bool {
	isStop := func(n *node) bool { return strings.EqualFold(n.text, "Stop") }
	return strings.EqualFold(r.text(r.variable("ErrorActionPreference")), "Stop") ||
		slices.ContainsFunc(statement.bare().kids, isStop)
}

// perhaps follows a branch, which may or must run, whatever has ended the one before.
func (r *reader) perhaps(surely bool, branch func()) {
	before := r.Scope
	r.Left = false
	branch()
	if surely {
		r.Left = r.Left || before.Left
	} else {
		r.Scope = r.Merge(before.Names, before, r.Scope)
	}
}

// repeat is Repeat, which at second hand does not go round for nothing.
func (r *reader) repeat(items values, body func(command.Field)) {
	if len(items) > 0 || !r.SecondHand() {
		r.Repeat(items, body)
	}
}

func (r *reader) chain(n *node) values {
	outer := r.Origin
	left := r.Left
	start := len(r.Commands)
	out := r.eval(n.kids[0])
	for _, link := range n.kids[1:] {
		tested := slices.Clip(r.Commands[start:])
		start = len(r.Commands)
		if link.text == "&&" {
			r.Passed = &command.Successes{Commands: tested, Earlier: r.Passed}
		} else {
			r.GoesOn = true
			r.Origin = outer
			r.Failed = tested
		}
		r.perhaps(link.text == "&&", func() { out = append(out, r.eval(link.kids[0])...) })
	}
	r.Origin = outer
	r.Left = left
	return out
}

// ifElse follows every branch. In a script it leaves out those that this run cannot reach.
func (r *reader) ifElse(n *node) (out values) {
	outer := r.Origin
	defer func() { r.Origin = outer }()
	start := r.Names
	taken := command.Scope{Left: true}
	var otherwise []*command.Command // the test that has failed if no branch is taken so far
	for pair := range slices.Chunk(n.kids, 2) {
		r.Origin = outer
		r.Failed = otherwise
		holds, known := true, true
		if condition := pair[0]; condition != nil {
			r.unseen(func() { holds, known = truth(r.value(condition)) })
			known = known && r.SecondHand()
			r.Failed, otherwise = r.absence(condition)
		}
		if known && !holds {
			continue
		}
		skipped := r.Scope
		r.Passed = &command.Successes{Earlier: outer.Passed}
		out = append(out, r.eval(pair[1])...)
		taken = r.Merge(start, taken, r.Scope)
		r.Scope = skipped
		if known {
			r.Scope = taken
			return out
		}
	}
	r.Scope = r.Merge(start, taken, r.Scope)
	return out
}

// absence returns the test that has failed in a condition's own branch, or else in the
// others, if the condition is just one Test-Path.
func (r *reader) absence(condition *node) (own, others []*command.Command) {
	n := condition.bare()
	negated := n.kind == unary && command.Listed("! -not", n.text)
	if negated {
		n = n.kids[0].bare()
	}
	switch {
	case n.kind != call || r.last == nil || r.last.Program != "test":
		return nil, nil
	case negated:
		return []*command.Command{r.last}, nil
	}
	return nil, []*command.Command{r.last}
}

func (r *reader) switchOn(n *node) (out values) {
	r.Repeat(r.value(n.kids[0]), func(item command.Field) {
		matched := false
		r.Set(variablePrefix+"_", item)
		for pair := range slices.Chunk(n.kids[1:], 2) {
			pattern := r.value(pair[0])
			if o := r.objectOf(pattern); o.isBlock() {
				r.inline(o, values{item})
			} else if text := r.text(pattern); r.SecondHand() && n.text == "" &&
				!command.IsMarked(text+item.Text) {
				if !strings.EqualFold(text, item.Text) && (matched || !strings.EqualFold(text, "default")) {
					continue
				}
				matched = true
			}
			r.perhaps(false, func() { out = append(out, r.eval(pair[1])...) })
		}
	})
	return out
}

// pipeline hands the values of each stage to the next, and their text to its standard input.
func (r *reader) pipeline(n *node) (out values) {
	outer := r.Frame
	start := len(r.Commands)
	var previous *command.Command
	for i, s := range n.kids {
		r.Source = s.source
		in := input{values: out, piped: i > 0, from: previous}
		if in.piped {
			lines := r.join(out, "\n")
			from := slices.Clip(r.Commands[start:])
			for _, earlier := range lines.From { // whose output a variable has carried here
				if r.Spend(len(from)); !slices.Contains(from, earlier) {
					from = append(from, earlier)
				}
			}
			r.Stdin = command.Stream{Text: lines.Text + "\n", From: from}
		}
		r.last = nil
		out = r.stage(s, in, i < len(n.kids)-1 || slices.ContainsFunc(s.kids, divertsOutput))
		if r.redirect(s, out) {
			out = nil
			r.last = nil
		}
		previous = r.last
	}
	r.Frame = outer
	return out
}

// stage follows one of a pipeline, whose output another stage or a file may take.
func (r *reader) stage(s *node, in input, taken bool) values {
	kept := r.kept
	expanded := len(r.expanded)
	if taken {
		r.kept++
	}
	defer func() { r.kept = kept }()
	if s.kind == call {
		defer func() { r.expanded = r.expanded[:expanded] }()
		return r.call(s, in)
	}
	out := r.eval(s.kids[0])
	isText := s.kids[0].kind == variable || s.kids[0].kind == interpolated
	repeatsOutput := isText && !taken && slices.ContainsFunc(out, hasOrigin)
	if (len(r.expanded) > expanded || repeatsOutput) && kept == 0 { // PowerShell prints it
		r.like(r.Builtin("Write-Output", nil, nil), "echo", r.plain(out)...)
		r.expanded = r.expanded[:expanded]
	}
	return out
}

func hasOrigin(w command.Field) bool { return len(w.From) > 0 }

func divertsOutput(n *node) bool {
	return n.kind == redirect && len(n.kids) > 0 && strings.IndexByte(">1*", n.text[0]) >= 0
}

// redirect notes the files that a stage opens, and reports whether its output goes to one.
func (r *reader) redirect(s *node, out values) (diverted bool) {
	owner := r.last
	for _, n := range s.kids {
		if n.kind != redirect || len(n.kids) == 0 {
			continue
		}
		name := r.expandHome(r.text(r.value(n.kids[0])))
		r.last = owner
		files := r.Redirected(name, true, strings.HasSuffix(n.text, ">>"))
		takesOutput := divertsOutput(n)
		diverted = diverted || takesOutput
		switch {
		case files == nil && takesOutput:
			r.silence()
		case files == nil:
		default:
			if takesOutput {
				files[0].Printed = r.join(out, "\n").Text + "\n"
			}
			if owner == nil {
				owner = r.Add("")
			}
			owner.Files = append(owner.Files, files...)
		}
	}
	return diverted
}

// silence notes that nobody sees what the last command has printed.
func (r *reader) silence() {
	if r.last != nil {
		r.last.Silenced = true
	}
}
