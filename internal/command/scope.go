package command

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// Scope is the state that a subshell gets a copy of. What it points to is never
// changed in place, so a copy costs nothing.
type Scope struct {
	Dir, OldDir string
	Visit       int      // which change of directory led to Dir
	Fallback    string   // where the shell is if the last cd has failed, and it has gone on; or ""
	pushed      []string // pushd's stack
	Params      []Field  // $0, $1 and so on; nil if unknown
	Names       *Binding
	Locals      []string // the variables that the present function has declared
	traps       []string
	LastWord    string // $_
	Left        bool   // exit, return or the like has ended this branch
}

// Binding is a variable or a function, in a list with the newest first. One
// without a name marks the start of a new shell, which inherits only exports.
type Binding struct {
	name      string
	values    []Field // several for an array
	body      func()  // reads a function
	exported  bool
	forgotten bool // the name is as the line found it
	older     *Binding
}

func (a *Analysis) bind(b Binding) {
	a.Spend(WordCost)
	b.older = a.Names
	a.Names = &b
}

func (a *Analysis) lookup(name string, function bool) *Binding {
	inherited := false
	for b := a.Names; b != nil; b = b.older {
		a.Spend(1)
		switch {
		case b.name == "":
			inherited = true
		case b.name != name || (b.body != nil) != function:
		case b.forgotten:
			return nil
		case b.exported || function || !inherited:
			return b
		}
	}
	return nil
}

// Define declares a function. Its body is read at each call.
func (a *Analysis) Define(name string, body func()) { a.bind(Binding{name: name, body: body}) }

// Function returns the body of a function, or nil.
func (a *Analysis) Function(name string) (body func()) {
	if b := a.lookup(name, true); b != nil {
		return b.body
	}
	return nil
}

// Binds reports whether the line itself has set a variable.
func (a *Analysis) Binds(name string) bool { return a.lookup(name, false) != nil }

// Set gives a variable its values. One that is exported stays so.
func (a *Analysis) Set(name string, values ...Field) {
	old := a.lookup(name, false)
	exported := name == "HOME" || (old != nil && old.exported)
	a.bind(Binding{name: name, values: values, exported: exported})
}

// Export sets a variable that the commands to come inherit.
func (a *Analysis) Export(name string, values ...Field) {
	if name != "" {
		a.bind(Binding{name: name, values: values, exported: true})
	}
}

// Forget gives a variable back the value that it had in an older list.
func (a *Analysis) Forget(name string, older *Binding) {
	present := a.Names
	a.Names = older
	restored := Binding{name: name, forgotten: true}
	if b := a.lookup(name, false); b != nil {
		restored = *b
	}
	a.Names = present
	a.bind(restored)
}

// Variable returns the values of a variable, if the line or the place gives it any.
func (a *Analysis) Variable(name string) (values []Field, known bool) {
	if b := a.lookup(name, false); b != nil {
		return b.values, true
	}
	if a.Remote && name == "HOME" {
		return []Field{{Text: remoteHome}}, true
	}
	if a.Remote && name != "TMPDIR" {
		return []Field{{Text: Unknown}}, false
	}
	text := ""
	switch name {
	case "HOME":
		text = a.Place.Home
	case "PWD":
		text = a.Dir
	case "OLDPWD":
		text = a.OldDir
	case "TMPDIR":
		text = "/tmp"
		a.Guessed = true
	case "SHELL":
		text = "/bin/sh"
		a.Guessed = true
	case "USER", "LOGNAME":
		if a.Place.Home != "" {
			text = path.Base(a.Place.Home)
			a.Guessed = true
		}
	default:
		if i := slices.IndexFunc(a.Place.Vars, func(v Var) bool { return v.Name == name }); i >= 0 {
			text = a.Place.Vars[i].Value
		}
	}
	if text == "" {
		return []Field{{Text: Unknown}}, false
	}
	return []Field{{Text: text}}, true
}

// Scalar returns the first value of a variable.
func (a *Analysis) Scalar(name string) string {
	if values, _ := a.Variable(name); len(values) > 0 {
		return values[0].Text
	}
	return ""
}

// Subshell runs body with a copy of the scope.
func (a *Analysis) Subshell(body func()) {
	outer := a.Scope
	a.process(body)
	a.Scope = outer
}

// process runs body, and then the traps that it has set.
func (a *Analysis) process(body func()) {
	a.traps = nil
	body()
	for _, trap := range a.traps {
		a.Descend()
		a.Left = false
		a.read(trap)
		a.Ascend()
	}
}

// Merge returns the scope after one of two branches has run, both from the
// bindings in start. What they disagree on becomes unknown.
func (a *Analysis) Merge(start *Binding, x, y Scope) Scope {
	if x.Left {
		return y
	}
	if y.Left {
		return x
	}
	a.Scope = x
	a.Dir = either(x.Dir, y.Dir)
	a.Fallback = cmp.Or(x.Fallback, y.Fallback)
	if x.Visit != y.Visit {
		a.Visit = 0
	}
	if len(y.traps) > len(x.traps) {
		a.traps = y.traps
	}
	var seen []string
	for _, side := range [...]*Binding{y.Names, x.Names} {
		for b := side; b != nil && b != start; b = b.older {
			a.Spend(len(seen) + 1)
			if !slices.Contains(seen, b.name) {
				seen = append(seen, b.name)
				a.bind(a.reconcile(*b, x.Names, y.Names))
			}
		}
	}
	return a.Scope
}

// reconcile widens b to cover the values that its name has in both lists.
func (a *Analysis) reconcile(b Binding, x, y *Binding) Binding {
	defer func(names *Binding) { a.Names = names }(a.Names)
	for _, a.Names = range [...]*Binding{x, y} {
		other := a.lookup(b.name, false)
		switch {
		case other == nil || b.body != nil || len(other.values) == 0:
		case b.forgotten:
			b = *other
		case len(b.values) == 1 && len(other.values) == 1:
			v := b.values[0]
			w := other.values[0]
			a.Spend(len(v.Text) + len(w.Text))
			if strings.TrimSpace(v.Text) == "" {
				b.values = other.values
			} else if w.Text != "" {
				both := Field{Text: either(v.Text, w.Text), From: a.Union(v.From, w.From)}
				if v.Holds != "" && w.Holds != "" { // otherwise one branch may have masked it
					both.Holds = a.UnionOfNames(v.Holds, w.Holds)
				}
				b.values = []Field{both}
			}
		case len(other.values) > len(b.values): // an array that one branch has added to
			b.values = other.values
		}
	}
	return b
}
