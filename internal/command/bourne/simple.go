package bourne

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/command"
)

// simple walks a simple command. It returns the files of its redirects, and the
// command that they belong to, if there is one.
func (r *reader) simple(
	call *syntax.CallExpr, redirects []*syntax.Redirect,
) (*command.Command, []command.File) {
	r.Guessed = false
	if len(call.Args) > 0 {
		r.checkStart(call.Args[0])
	}
	outer := r.expanded
	r.expanded = nil
	defer func() { r.expanded = outer }()
	words := r.fields(call.Args...)
	files := r.redirect(redirects)
	expanded := slices.Clip(append(r.expanded, r.pastedIn()...))
	before := r.Names
	for _, as := range call.Assigns {
		r.assign(as, len(words) > 0)
	}
	if len(words) == 0 {
		return nil, files
	}
	var c *command.Command
	if body := r.Function(words[0].Text); body != nil {
		r.callFunction(body, words)
	} else {
		c = r.Run(words)
		c.Expands = expanded
	}
	for _, as := range call.Assigns {
		r.Forget(as.Name.Value, before)
	}
	r.LastWord = words[len(words)-1].Text
	return c, files
}

// pastedIn names the variable whose value an outer shell has put into the present statement,
// as in sh -c "echo $TOKEN". That can be told if the code has just one unknown part.
func (r *reader) pastedIn() []string {
	if r.Parent == nil || !strings.Contains(r.Source, command.Unknown) {
		return nil
	}
	r.Spend(len(r.code))
	if strings.Count(r.code, command.Unknown) > 1 {
		return nil
	}
	return strings.Fields(r.Parent.HeldBy(r.code))
}

func (r *reader) callFunction(body func(), words []command.Field) {
	name := words[0].Text
	if slices.Contains(r.Calls, name) {
		r.Run(words) // recursion brings no new program, and this one may be wrapping its namesake
		return
	}
	caller := r.Scope
	r.Calls = append(slices.Clip(r.Calls), name)
	r.Params = slices.Concat([]command.Field{{Text: command.Unknown}}, words[1:])
	if caller.Params != nil && r.SecondHand() {
		r.Params[0] = caller.Params[0]
	}
	r.Locals = nil
	start := len(r.Commands)
	body()
	for _, local := range r.Locals {
		r.Forget(local, caller.Names)
	}
	r.Params = caller.Params
	r.Locals = caller.Locals
	r.Left = caller.Left || r.hasExited(start)
}

// assign carries out name=value, name+=value or name=(values).
func (r *reader) assign(as *syntax.Assign, exported bool) {
	r.Plain = false
	if as.Name == nil { // an option of declare, or a name that is itself expanded
		r.fields(as.Value)
		return
	}
	name := as.Name.Value
	var values []command.Field
	switch {
	case as.Naked && !exported:
		return
	case as.Naked:
		values, _ = r.values(name)
	case as.Index != nil:
		r.substitutions(as)
		values = []command.Field{{Text: command.Unknown}}
	case as.Array != nil:
		if as.Append {
			old, _ := r.values(name)
			r.Spend(len(old) * command.WordCost)
			values = slices.Clone(old)
		}
		for _, elem := range as.Array.Elems {
			r.substitutions(elem.Index)
			values = append(values, r.fields(elem.Value)...)
		}
	default:
		value := r.joined(as.Value, bare)
		if as.Append {
			value.Text = r.Scalar(name) + value.Text
			r.Spend(len(value.Text))
		}
		values = []command.Field{value}
	}
	if exported {
		r.Export(name, values...)
	} else {
		r.Set(name, values...)
	}
}

func (r *reader) declare(clause *syntax.DeclClause) {
	exported := clause.Variant.Value == "export"
	c := r.Add(clause.Variant.Value)
	for _, as := range clause.Args {
		r.Spend(len(c.Flags))
		if as.Name != nil {
			c.Args = append(c.Args, command.Word{Text: as.Name.Value})
			if command.Listed("local declare typeset", c.Program) && !slices.Contains(c.Flags, "-g") {
				r.Spend(len(r.Locals) * command.PointerCost)
				r.Locals = append(slices.Clip(r.Locals), as.Name.Value)
			}
		} else if option := as.Value.Lit(); strings.HasPrefix(option, "-") {
			c.Flags = append(c.Flags, option)
			exported = exported || strings.Contains(option, "x")
		} else {
			c.Args = append(c.Args, command.Word{Text: "*", Unknown: true})
		}
		r.assign(as, exported)
	}
}
