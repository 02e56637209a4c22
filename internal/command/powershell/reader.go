// Package powershell reads PowerShell for package command. It follows pipelines, variables,
// script blocks and control flow, binds the parameters of the cmdlets that it knows, and
// lists each with its twin of Unix: Remove-Item -Recurse as rm -r. It runs nothing.
//
// Start at Read, below. The parse files turn code into the tree of tree.go, statements.go
// and expressions.go work out its values, and calls.go follows one command. To teach it a
// cmdlet, add a row to cmdlets.go.
package powershell

import (
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/command"
)

// values is what an expression gives or a pipeline carries. $null is none, and an array
// several. A file is its path, a process its name, and any other object unknown.
type values = []command.Field

type reader struct {
	*command.Analysis
	// objects holds the hashtables and script blocks. A value stands for one by its place.
	objects []*object
	// last is the twin or program whose output the last stage has given, if it is just that.
	last *command.Command
	// kept counts the expressions and stages around the present statement that take its output.
	kept int
	// expanded names the variables from outside the line whose values the present stage has.
	expanded []string
	// evaluated gathers the output of the code that Invoke-Expression runs.
	evaluated values
}

// object is a hashtable or a script block.
type object struct {
	keys    []string
	members []values

	block *node           // as it was parsed
	code  *command.Stream // or as the text from which it was created
}

// New returns the reader of PowerShell for an analysis.
func New(a *command.Analysis) command.Reader { return &reader{Analysis: a} }

// Read analyses code in the present scope. PowerShell runs none of it if it has a fault,
// but the fault may be this parser's, so what comes before still counts.
func (r *reader) Read(code string) {
	r.Plain = false
	list, ok := parse(r.Analysis, code)
	if !ok {
		r.GiveUp(code)
	}
	var arguments []argument
	for _, w := range r.Params[min(1, len(r.Params)):] {
		arguments = append(arguments, wordArgument(w))
	}
	if len(r.Params) > 0 {
		script := command.Resolve(r.Dir, r.Params[0].Text)
		r.set("PSCommandPath", one(script))
		r.set("PSScriptRoot", one(r.parent(script)))
		r.declare(list, arguments)
	}
	out := r.eval(list)
	r.evaluated = out
	for _, line := range r.plain(out) {
		r.Print(line)
	}
}

// objectMark starts a value that stands for an object. Whatever else meets it finds it unknown.
const objectMark = command.Unknown + "\x00"

func (r *reader) keep(o *object) values {
	r.objects = append(r.objects, o)
	return one(objectMark + strconv.Itoa(len(r.objects)-1))
}

// objectOf returns the object for which values stand, or nil.
func (r *reader) objectOf(v values) *object {
	if len(v) != 1 || !strings.HasPrefix(v[0].Text, objectMark) {
		return nil
	}
	at, err := strconv.Atoi(v[0].Text[len(objectMark):])
	if err != nil || at < 0 || at >= len(r.objects) {
		return nil
	}
	return r.objects[at]
}

func (o *object) isBlock() bool { return o != nil && (o.block != nil || o.code != nil) }

func (o *object) find(key string) int {
	return slices.IndexFunc(o.keys, func(k string) bool { return strings.EqualFold(k, key) })
}

func (r *reader) get(o *object, key string) (v values, found bool) {
	r.Spend(len(o.keys))
	if at := o.find(key); at >= 0 {
		return o.members[at], true
	}
	return nil, false
}

func (r *reader) put(o *object, key string, v values) {
	r.Spend(len(o.keys))
	if at := o.find(key); at >= 0 {
		o.members[at] = v
		return
	}
	o.keys = append(o.keys, key)
	o.members = append(o.members, v)
}

// plain returns values as text. That of a script block is its code.
func (r *reader) plain(v values) values {
	texts := slices.Clone(v)
	for i, w := range v {
		switch o := r.objectOf(v[i : i+1]); {
		case o == nil:
		case o.block != nil:
			texts[i] = w.With(o.block.source)
		case o.code != nil:
			texts[i] = command.Field{Text: o.code.Text, From: o.code.From}
		default:
			texts[i] = w.With(command.Unknown)
		}
		r.Spend(command.WordCost + len(texts[i].Text))
	}
	return texts
}

// join returns values as one, with a separator between them.
func (r *reader) join(v values, separator string) (all command.Field) {
	r.Spend(len(v) * len(separator))
	texts := make([]string, len(v))
	for i, w := range r.plain(v) {
		texts[i] = w.Text
		all.From = r.Union(all.From, w.From)
	}
	all.Text = strings.Join(texts, separator)
	return all
}

func (r *reader) text(v values) string { return r.join(v, " ").Text }

// unknown returns a value that cannot be known, and comes from others.
func (r *reader) unknown(origins ...values) values {
	w := command.Field{Text: command.Unknown}
	for _, origin := range slices.Concat(origins...) {
		r.Spend(command.PointerCost)
		w.From = r.Union(w.From, origin.From)
	}
	return values{w}
}

// each returns values with their texts changed.
func (r *reader) each(v values, change func(string) string) values {
	changed := r.plain(v)
	for i, w := range changed {
		changed[i] = w.With(change(w.Text))
	}
	return changed
}

func one(text string) values { return values{{Text: text}} }

func boolean(holds bool) values {
	if holds {
		return one("True")
	}
	return one("False")
}

// truth reports whether values count as true, if that can be known.
func truth(v values) (holds, known bool) {
	if len(v) == 0 {
		return false, true
	}
	text := v[0].Text
	return len(v) > 1 || (text != "" && text != "False" && text != "0"), !command.IsMarked(text)
}

// comesFrom reports whether one of some cmdlets has made one of the values.
func (r *reader) comesFrom(v values, cmdlets string) bool {
	made := func(c *command.Command) bool { return command.Listed(cmdlets, c.Program) }
	return slices.ContainsFunc(v, func(w command.Field) bool {
		r.Spend(len(w.From))
		return slices.ContainsFunc(w.From, made)
	})
}
