package command

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// scope is the state that a subshell gets a copy of. What it points to is never
// changed in place, so a copy costs nothing.
type scope struct {
	dir, oldDir string
	visit       int      // which change of directory led to dir
	pushed      []string // pushd's stack
	params      []word   // $0, $1 and so on; nil if unknown
	names       *binding
	locals      []string // the variables that the present function has declared
	traps       []string
	lastWord    string // $_
	left        bool   // exit, return or the like has ended this branch
}

// binding is a variable or a function, in a list with the newest first. One
// without a name marks the start of a new shell, which inherits only exports.
type binding struct {
	name      string
	values    []word // several for an array
	body      *syntax.Stmt
	exported  bool
	forgotten bool // the name is as the line found it
	older     *binding
}

func (a *analysis) bind(b binding) {
	a.spend(wordCost)
	b.older = a.names
	a.names = &b
}

func (a *analysis) lookup(name string, function bool) *binding {
	inherited := false
	for b := a.names; b != nil; b = b.older {
		a.spend(1)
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

func (a *analysis) set(name string, values ...word) {
	old := a.lookup(name, false)
	a.bind(binding{name: name, values: values, exported: name == "HOME" || old != nil && old.exported})
}

func (a *analysis) export(name string, values ...word) {
	if name != "" {
		a.bind(binding{name: name, values: values, exported: true})
	}
}

// forget gives a variable back the value that it had in an older list.
func (a *analysis) forget(name string, older *binding) {
	present := a.names
	a.names = older
	restored := binding{name: name, forgotten: true}
	if b := a.lookup(name, false); b != nil {
		restored = *b
	}
	a.names = present
	a.bind(restored)
}

// variable returns the values of a variable, if the line or the place gives it any.
func (a *analysis) variable(name string) (values []word, known bool) {
	if b := a.lookup(name, false); b != nil {
		return b.values, true
	}
	if a.remote {
		return []word{{text: unknown}}, false
	}
	text := ""
	switch name {
	case "HOME":
		text = a.place.Home
	case "PWD":
		text = a.dir
	case "OLDPWD":
		text = a.oldDir
	case "_":
		text, a.Plain = a.lastWord, false
	case "$", "!", "?", "#", "RANDOM", "SECONDS", "UID", "PPID", "BASHPID", "EPOCHSECONDS", "HOSTNAME":
		text = someName
	case "TMPDIR":
		text, a.guessed = "/tmp", true
	case "SHELL":
		text, a.guessed = "/bin/sh", true
	case "USER", "LOGNAME":
		if a.place.Home != "" {
			text, a.guessed = path.Base(a.place.Home), true
		}
	default:
		if i := slices.IndexFunc(a.place.Vars, func(v Var) bool { return v.Name == name }); i >= 0 {
			text = a.place.Vars[i].Value
		}
	}
	if text == "" {
		return []word{{text: unknown}}, false
	}
	return []word{{text: text}}, true
}

// scalar returns the first value of a variable.
func (a *analysis) scalar(name string) string {
	if values, _ := a.variable(name); len(values) > 0 {
		return values[0].text
	}
	return ""
}

// assign carries out name=value, name+=value or name=(values).
func (a *analysis) assign(as *syntax.Assign, exported bool) {
	a.Plain = false
	if as.Name == nil { // an option of declare, or a name that is itself expanded
		a.fields(as.Value)
		return
	}
	name := as.Name.Value
	var values []word
	switch {
	case as.Naked && !exported:
		return
	case as.Naked:
		values, _ = a.variable(name)
	case as.Index != nil:
		a.substitutions(as)
		values = []word{{text: unknown}}
	case as.Array != nil:
		if as.Append {
			old, _ := a.variable(name)
			a.spend(len(old) * wordCost)
			values = slices.Clone(old)
		}
		for _, elem := range as.Array.Elems {
			a.substitutions(elem.Index)
			values = append(values, a.fields(elem.Value)...)
		}
	default:
		value := a.joined(as.Value, bare)
		if as.Append {
			value.text = a.scalar(name) + value.text
			a.spend(len(value.text))
		}
		values = []word{value}
	}
	if exported {
		a.export(name, values...)
	} else {
		a.set(name, values...)
	}
}

// subshell runs body with a copy of the scope.
func (a *analysis) subshell(body func()) {
	outer := a.scope
	a.process(body)
	a.scope = outer
}

// process runs body, and then the traps that it has set.
func (a *analysis) process(body func()) {
	a.traps = nil
	body()
	for _, trap := range a.traps {
		a.descend()
		a.code(trap)
		a.ascend()
	}
}

// merge returns the scope after one of two branches has run, both from the
// bindings in start. What they disagree on becomes unknown.
func (a *analysis) merge(start *binding, x, y scope) scope {
	if x.left {
		return y
	}
	if y.left {
		return x
	}
	a.scope = x
	a.dir = either(x.dir, y.dir)
	if x.visit != y.visit {
		a.visit = 0
	}
	if len(y.traps) > len(x.traps) {
		a.traps = y.traps
	}
	var seen []string
	for _, side := range [...]*binding{y.names, x.names} {
		for b := side; b != nil && b != start; b = b.older {
			a.spend(len(seen) + 1)
			if !slices.Contains(seen, b.name) {
				seen = append(seen, b.name)
				a.bind(a.reconcile(*b, x.names, y.names))
			}
		}
	}
	return a.scope
}

// reconcile widens b to cover the values that its name has in both lists.
func (a *analysis) reconcile(b binding, x, y *binding) binding {
	defer func(names *binding) { a.names = names }(a.names)
	for _, a.names = range [...]*binding{x, y} {
		other := a.lookup(b.name, false)
		switch {
		case other == nil || b.body != nil || len(other.values) == 0:
		case b.forgotten:
			b = *other
		case len(b.values) == 1 && len(other.values) == 1:
			v, w := b.values[0], other.values[0]
			a.spend(len(v.text) + len(w.text))
			if strings.TrimSpace(v.text) == "" {
				b.values = other.values
			} else if w.text != "" {
				b.values = []word{{text: either(v.text, w.text), from: a.union(v.from, w.from)}}
			}
		case len(other.values) > len(b.values): // an array that one branch has added to
			b.values = other.values
		}
	}
	return b
}

// union returns the commands of both lists, and leaves the lists as they are.
func (a *analysis) union(x, y []*Command) []*Command {
	if len(x) == 0 {
		return slices.Clip(y)
	}
	if len(y) == 0 || len(x) == len(y) && &x[0] == &y[0] {
		return x
	}
	a.spend((len(x) + len(y)) * pointerCost)
	return slices.Concat(x, y)
}
