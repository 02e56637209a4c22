package powershell

import (
	"slices"
	"strings"

	"hookmux/internal/command"
)

// input is what a stage of a pipeline is handed.
type input struct {
	values values
	piped  bool
	from   *command.Command // whose output it is, if it is just that
}

// call follows one command: a script block, a function, a cmdlet or a program.
func (r *reader) call(n *node, in input) values {
	callee := r.value(n.kids[0])
	arguments := r.arguments(n.kids[1:])
	r.last = nil
	if o := r.objectOf(callee); o.isBlock() && n.text == "." && o.block != nil {
		r.declare(o.block, arguments)
		return r.inline(o, nil)
	} else if o.isBlock() {
		return r.invoke("", o, arguments, in)
	}
	program := r.join(callee, " ")
	if alias := r.named(aliasPrefix, program.Text); alias != nil {
		program = r.join(alias, " ")
	}
	name := strings.ToLower(program.Text)
	if o := r.objectOf(r.named(functionPrefix, name)); o.isBlock() && !slices.Contains(r.Calls, name) {
		return r.invoke(name, o, arguments, in)
	}
	if to, ok := strings.CutPrefix(name, "cd"); (ok && command.Listed(`.. \ ~`, to)) || isDrive(name) {
		name = "cd"
		arguments = positional(one(strings.Replace(to, ":", ":/", 1)))
	}
	r.Spend(tableCost)
	if row := cmdletNamed(name); row != nil {
		if b := r.bind(row, arguments); !meansProgram(name, b, arguments) {
			return r.cmdlet(row, b, arguments, in)
		}
	}
	if strings.Contains(name, "-") { // another cmdlet, which may run the blocks that it gets
		for _, a := range arguments {
			r.runBlocks(a.values, in.values)
		}
	}
	program.Text = r.expandHome(program.Text)
	return r.launch(append(values{program}, r.words(arguments)...), in)
}

// tableCost pays for a search of the cmdlets.
const tableCost = 128

func isDrive(name string) bool { return len(name) == 2 && name[1] == ':' }

// meansProgram reports whether a name that is an alias on Windows is used as the program
// that it is elsewhere, as in rm -rf.
func meansProgram(name string, b *binding, arguments []argument) bool {
	if name == "curl" || name == "wget" {
		isSpeltOut := func(a argument) bool { return len(a.name) > len("-ab") }
		return b.foreign || !slices.ContainsFunc(arguments, isSpeltOut)
	}
	isFlag := func(w command.Field) bool { return strings.HasPrefix(w.Text, "-") }
	return command.Listed("rm rmdir ls cat cp mv tee sort kill ps mkdir", name) &&
		(b.foreign || len(b.surplus) > 0 || slices.ContainsFunc(b.operands, isFlag))
}

func (r *reader) arguments(nodes []*node) (arguments []argument) {
	for _, n := range nodes {
		switch {
		case n.kind == redirect:
		case n.kind == splat:
			arguments = append(arguments, r.splat(r.variable(n.text))...)
		case n.kind != parameter:
			arguments = append(arguments, argument{values: r.value(n), hasValue: true, tree: n})
		case n.text == "--%":
			rest := command.Field{Text: n.kids[0].text}
			arguments = append(arguments, positional(command.SplitWords(rest))...)
		case len(n.kids) > 0:
			arguments = append(arguments, argument{n.text, r.value(n.kids[0]), true, n.kids[0]})
		default:
			arguments = append(arguments, argument{name: n.text})
		}
	}
	return arguments
}

func (r *reader) splat(v values) (arguments []argument) {
	table := r.objectOf(v)
	if table == nil {
		for _, w := range v {
			arguments = append(arguments, wordArgument(w))
		}
		return arguments
	}
	for i, key := range table.keys {
		r.Spend(command.WordCost * (1 + len(table.members[i])))
		arguments = append(arguments, argument{name: "-" + key, values: table.members[i], hasValue: true})
	}
	return arguments
}

// words returns arguments as a program gets them. On Unix, PowerShell expands the
// wildcards of a bare word for it, and on Windows the program does.
func (r *reader) words(arguments []argument) (words values) {
	for _, a := range arguments {
		v := r.plain(a.values)
		switch {
		case a.name != "" && a.hasValue:
			v = values{r.join(v, ",")}
			v[0].Text = a.name + ":" + v[0].Text
		case a.name != "":
			v = one(a.name)
		case a.tree != nil && a.tree.kind == bareword:
			v[0].Text = command.Wild(r.expandHome(v[0].Text))
		case a.tree != nil && a.tree.kind == array && len(v) > 1 && a.tree.kids[0].kind == bareword:
			v = values{r.join(v, ",")}
		}
		words = append(words, v...)
	}
	return words
}

func (r *reader) launch(words values, in input) values {
	out := r.output(func() *command.Command { return r.Launch(words) })
	r.connect(in, r.last)
	return out
}

// like lists the twin of a command, and returns the lines that it prints.
func (r *reader) like(c *command.Command, head string, rest ...command.Field) values {
	return r.output(func() *command.Command { return r.Like(c, head, rest...) })
}

// output starts a command, and returns the lines that it prints if anything takes them.
func (r *reader) output(start func() *command.Command) values {
	expanded := slices.Clone(r.expanded)
	r.Spend(len(expanded) * command.WordCost)
	var c *command.Command
	var printed command.Stream
	r.unseen(func() {
		if r.kept == 0 && r.Stdout == nil {
			first := len(r.Commands)
			c = start()
			printed = command.Stream{Text: command.Unknown, From: slices.Clip(r.Commands[first:])}
		} else {
			printed = r.Capture(func() { c = start() })
		}
	})
	c.Expands = expanded
	r.last = c
	return r.Lines(printed)
}

// connect notes that a command is the whole of a stage.
func (r *reader) connect(in input, c *command.Command) {
	if in.from != nil && in.from != c {
		in.from.PipesTo = c
	}
	r.last = c
}

// invoke follows a function or a script block in a scope of its own.
func (r *reader) invoke(name string, o *object, arguments []argument, in input) (out values) {
	if o.code != nil {
		code := command.Field{Text: o.code.Text, From: o.code.From}
		return r.evaluate(r.Builtin("Invoke-Command", nil, nil), values{code})
	}
	caller := r.Scope
	calls := r.Calls
	r.Spend(len(calls) * command.PointerCost)
	r.Calls = append(slices.Clip(calls), name)
	r.Locals = nil
	if in.piped {
		r.set("input", in.values)
		r.set("_", in.values)
	}
	r.declare(o.block, arguments)
	out = r.statements(o.block)
	for _, local := range r.Locals {
		r.Forget(local, caller.Names)
	}
	r.Locals = caller.Locals
	r.Left = caller.Left
	r.Calls = calls
	r.last = nil
	return out
}

// inline follows a script block in the present scope, with an item as $_ if it gets one.
func (r *reader) inline(o *object, item values) values {
	if o.block == nil {
		return r.invoke("", o, nil, input{})
	}
	before := r.Scope
	if item != nil {
		r.Set(variablePrefix+"_", item...)
	}
	out := r.statements(o.block)
	r.Forget(variablePrefix+"_", before.Names)
	r.Left = before.Left
	r.last = nil
	return out
}

// runBlocks follows the script blocks among some values, once for each item.
func (r *reader) runBlocks(v, items values) (out values) {
	for i := range v {
		if o := r.objectOf(v[i : i+1]); o.isBlock() {
			r.Repeat(items, func(item command.Field) { out = append(out, r.inline(o, values{item})...) })
		}
	}
	return out
}

// evaluate follows text that a command runs as code.
func (r *reader) evaluate(c *command.Command, text values) values {
	code := r.join(text, "\n")
	r.evaluated = r.unknown(text)
	params := r.Params
	r.Params = nil
	r.output(func() *command.Command {
		r.Evaluate(c, command.Stream{Text: code.Text, From: code.From})
		return c
	})
	r.Params = params
	r.last = nil
	return r.evaluated
}

// start follows a program that a command starts. Its arguments are joined into one line.
func (r *reader) start(c *command.Command, program, arguments values) values {
	outer := r.Frame
	r.Parent = c
	r.Through(c.Program)
	words := append(values{r.join(program, " ")}, command.SplitWords(r.join(arguments, " "))...)
	r.Subshell(func() { r.launch(words, input{}) })
	r.Frame = outer
	return one(command.SomeName)
}
