// Package cmd reads the language of cmd.exe for package command. It expands %NAME%, follows
// lists, pipes, if and for, and lists each of cmd's own commands with its twin of Unix: rd /s
// as rm -r. It runs nothing.
//
// Start at Read, below. parse.go makes the statements, expand.go fills in variables, and
// builtins.go knows the commands.
package cmd

import (
	"slices"
	"strings"

	"hookmux/internal/command"
)

type reader struct {
	*command.Analysis
	// expanded names the variables from outside the code that the present line holds.
	expanded []string
}

// New returns the reader of cmd for an analysis.
func New(a *command.Analysis) command.Reader { return &reader{Analysis: a} }

// Read analyses code in the present scope. As in cmd, all the variables of a line are expanded
// before any of it runs, so what they hold is syntax.
func (r *reader) Read(code string) {
	r.Plain = false
	if len(r.Params) > 0 { // %~dp0 stays the script's folder after a cd
		script := command.Field{Text: command.Resolve(r.Dir, r.Params[0].Text)}
		r.Params = slices.Concat([]command.Field{script}, r.Params[1:])
	}
	for rest := strings.ReplaceAll(code, "\r", ""); rest != "" && !r.hasEnded(); {
		var line string
		line, rest = cutLine(rest)
		r.expanded = nil
		p := parser{work: r.Analysis, code: r.expand(line, '%')}
		list := p.list(false)
		if p.failed {
			r.GiveUp(line)
		}
		r.list(list)
	}
}

// hasEnded reports whether a batch file has left by exit or goto. Where goto leads is not followed.
func (r *reader) hasEnded() bool { return r.Left && r.SecondHand() }

func (r *reader) list(list []*statement) {
	r.Descend()
	defer r.Ascend()
	outer := r.Frame
	var previous *command.Command
	var printed command.Stream
	start := len(r.Commands)
	for i, s := range list {
		tested := slices.Clip(r.Commands[start:])
		start = len(r.Commands)
		before := r.Scope
		r.Stdin = outer.Stdin
		switch s.after {
		case "|":
			r.Stdin = printed
		case "&&":
			r.Passed = &command.Successes{Commands: tested, Earlier: r.Passed}
		case "||":
			r.Failed = tested
			r.GoesOn = true
		case "&":
			r.Origin = outer.Origin
			r.GoesOn = true
		}
		var c *command.Command
		if i+1 < len(list) && list[i+1].after == "|" {
			fedBy := r.Stdin.From
			printed = r.Capture(func() { r.Subshell(func() { c = r.statement(s) }) })
			printed.From = r.Union(fedBy, printed.From)
		} else {
			c = r.statement(s)
		}
		switch {
		case s.after == "|" && previous != nil:
			previous.PipesTo = c
		case s.after == "||":
			r.Scope = r.Merge(before.Names, before, r.Scope)
		}
		if r.Visit != before.Visit && i+1 < len(list) && list[i+1].after == "&" {
			r.Fallback = r.OldDir
		}
		previous = c
	}
	r.Frame = outer
}

// statement follows one, and returns its command if that prints to whatever comes next.
func (r *reader) statement(s *statement) (c *command.Command) {
	r.Spend(command.WordCost)
	r.Source = s.source
	var files []command.File
	diverted := false
	for _, redirect := range s.redirects {
		name := unquote(r.late(redirect.target))
		files = append(files, r.Redirected(name, redirect.op != "<", redirect.op == ">>")...)
		diverted = diverted || redirect.takesOutput
	}
	run := func() {
		switch {
		case s.loop != nil:
			r.loop(s)
		case s.body != nil || s.otherwise != nil:
			r.branches(s)
		case s.text != "":
			c = r.simple(r.late(s.text))
		}
	}
	if !diverted {
		run()
	} else if printed := r.Capture(run); len(files) > 0 {
		files[len(files)-1].Printed = printed.Text
	} else if c != nil {
		c.Silenced = true
	}
	if len(files) > 0 {
		if c == nil {
			c = r.Add("")
		}
		c.Files = append(c.Files, files...)
	}
	if diverted {
		return nil
	}
	return c
}

// branches follows a block, or both sides of an if.
func (r *reader) branches(s *statement) {
	before := r.Scope
	r.list(s.body)
	if s.conditional {
		taken := r.Scope
		r.Scope = before
		r.list(s.otherwise)
		r.Scope = r.Merge(before.Names, taken, r.Scope)
	}
}

func (r *reader) loop(s *statement) {
	set := r.late(s.loop.set)
	var items []command.Field
	switch options := command.SortSwitches(words(s.loop.options), ""); {
	case options.Has("/l"):
		items = []command.Field{{Text: command.SomeName}}
	case options.Has("/f"):
		items = r.linesOf(strings.TrimSpace(set))
	default:
		for _, w := range words(strings.NewReplacer(",", " ", ";", " ").Replace(set)) {
			if options.Has("/r") {
				root := append(options.Operands, command.Field{Text: "."})[0]
				w.Text = root.Text + "/" + command.AnyDirs + "/" + w.Text
			}
			items = append(items, w.With(command.Wildcards(w.Text)))
		}
	}
	r.Repeat(items, func(item command.Field) {
		r.Set(loopPrefix+s.loop.letter, item)
		r.list(s.body)
	})
}

// linesOf returns what for /f goes through: a command's output, a string, or files.
func (r *reader) linesOf(set string) []command.Field {
	switch {
	case strings.HasPrefix(set, "'") || strings.HasPrefix(set, "`"):
		code := strings.Trim(set, set[:1])
		return r.Lines(r.Capture(func() { r.Subshell(func() { r.Read(code) }) }))
	case strings.HasPrefix(set, `"`):
		return []command.Field{{Text: unquote(set)}}
	}
	files := r.Paths(words(set))
	return r.Lines(r.Capture(func() { r.Like(r.Builtin("for", nil, files), "cat", files...) }))
}
