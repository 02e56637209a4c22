package powershell

import (
	"slices"
	"strings"

	"hookmux/internal/command"
)

// PowerShell's names have no letter case, and are not those of the environment. So the scope
// holds them in lower case, after a prefix.
const (
	variablePrefix = "$"
	arrayPrefix    = "@" // beside a variable that holds an array, if only of one
	functionPrefix = "function:"
	aliasPrefix    = "alias:"
)

// readOnly lists the variables that cannot be set. An attempt fails, and the line goes on.
const readOnly = "home host pid pshome true false null error shellid psversiontable " +
	"iswindows islinux ismacos"

// unscoped returns a name in lower case, and reports whether it had a scope that outlasts a call.
func unscoped(name string) (bare string, lasting bool) {
	name = strings.ToLower(name)
	scope, rest, _ := strings.Cut(name, ":")
	if command.Listed("global script local private using variable", scope) && rest != "" {
		return rest, scope == "global" || scope == "script"
	}
	return name, false
}

// inEnvironment returns the name in env:NAME, which may also be a path.
func inEnvironment(name string) (string, bool) {
	const drive = len("env:")
	if len(name) < drive || !strings.EqualFold(name[:drive], "env:") {
		return "", false
	}
	return strings.TrimLeft(name[drive:], `/\`), true
}

func (r *reader) variable(spelt string) values {
	if name, ok := inEnvironment(spelt); ok {
		return r.environment(name)
	}
	name, _ := unscoped(spelt)
	if name == "psitem" {
		name = "_"
	}
	if v, known := r.Variable(variablePrefix + name); known {
		r.Spend(len(v) * command.WordCost)
		for _, w := range v {
			r.Spend(len(w.Holds))
			r.expanded = append(r.expanded, strings.Fields(w.Holds)...)
		}
		return v
	}
	switch name {
	case "null":
		return nil
	case "true", "false":
		return boolean(name == "true")
	case "home":
		return one(r.Scalar("HOME"))
	case "pwd":
		return one(r.Dir)
	case "pid", "lastexitcode":
		return one(command.SomeName)
	case "input":
		return r.Lines(r.Stdin)
	}
	return r.unknown()
}

func (r *reader) environment(name string) values {
	v := r.Environment(name)
	if upper := strings.ToUpper(name); !r.Binds(upper) && r.text(v) == command.Unknown {
		r.expanded = append(r.expanded, upper)
	}
	return v
}

func (r *reader) set(spelt string, v values) {
	if name, ok := inEnvironment(spelt); ok {
		r.SetEnvironment(name, r.join(v, " "))
		return
	}
	name, lasting := unscoped(spelt)
	if command.Listed(readOnly, name) {
		return
	}
	if len(r.Calls) > 0 && !lasting {
		r.Spend(len(r.Locals) * command.PointerCost)
		r.Locals = append(slices.Clip(r.Locals), variablePrefix+name)
	}
	r.Set(variablePrefix+name, v...)
}

// named returns the function or alias that the line has defined under a name, or nil.
func (r *reader) named(prefix, name string) values {
	name, _ = unscoped(name)
	if v, known := r.Variable(prefix + name); known {
		return v
	}
	return nil
}

// isArray reports whether an expression is one even when it holds a single value.
func (r *reader) isArray(n *node) bool {
	switch n = n.bare(); n.kind {
	case variable:
		return r.named(arrayPrefix, n.text) != nil
	case cast:
		return strings.HasSuffix(n.text, "[]") || n.text == "array"
	case binary:
		return n.kids[1].text == "+" && n.kids[0].bare().kind != binary && r.isArray(n.kids[0])
	}
	return n.kind == array
}

func (r *reader) assignment(n *node) {
	target := n.kids[0]
	expanded := len(r.expanded)
	v := r.value(n.kids[1])
	if r.objectOf(v) == nil {
		v = r.Holding(v, strings.Join(r.expanded[expanded:], " "))
	}
	isArray := r.isArray(n.kids[1])
	switch n.text {
	case "=":
	case "+=":
		isArray = r.isArray(target)
		v = r.add(r.value(target), v, isArray)
	case "??=":
		v = r.coalesce(r.value(target), v)
	default:
		v = one(command.SomeName)
	}
	r.assign(target, v, isArray)
}

func (r *reader) assign(target *node, v values, isArray bool) {
	switch target.kind {
	case cast:
		r.assign(target.kids[0], v, isArray || r.isArray(target))
	case variable:
		name, _ := unscoped(target.text)
		if name == "null" {
			r.silence()
		}
		r.set(target.text, v)
		if isArray {
			r.Set(arrayPrefix+name, boolean(true)...)
		} else if r.named(arrayPrefix, name) != nil {
			r.Set(arrayPrefix + name)
		}
	case array: // each takes one value, and the last the rest
		for i, kid := range target.kids {
			switch {
			case len(v) == 1 && command.IsUnknown(v[0].Text), i == len(target.kids)-1:
				r.assign(kid, v, false)
			case len(v) > 0:
				r.assign(kid, v[:1], false)
				v = v[1:]
			}
		}
	case access:
		last := len(target.kids) - 1
		owner := r.access(target.kids[:last])
		key := r.text(r.value(target.kids[last].kids[0]))
		if o := r.objectOf(owner); o != nil {
			r.put(o, key, v)
		} else if first := target.kids[0]; last == 1 && target.kids[1].kind == index {
			r.assign(first, slices.Concat(owner, v), true)
		}
	}
}

// declare binds the arguments of a function, a script block or a script to its param(...).
func (r *reader) declare(body *node, arguments []argument) {
	var declarations []*node
	if at := slices.IndexFunc(body.kids, func(n *node) bool { return n.kind == parameters }); at >= 0 {
		declarations = body.kids[at].kids
	}
	row := cmdlet{}
	for _, d := range declarations {
		r.Spend(len(row.parameters) + len(row.positions))
		if strings.Contains(d.source, "switch") {
			row.parameters += " " + d.text
		} else {
			row.parameters += " " + d.text + "="
			row.positions += " " + d.text
		}
	}
	b := r.bind(&row, arguments)
	for _, d := range declarations {
		v, given := r.get(&b.given, d.text)
		switch {
		case given:
		case len(d.kids) > 0:
			v = r.value(d.kids[0])
		case strings.Contains(d.source, "valuefrompipeline"):
			v = r.variable("input")
		}
		r.set(d.text, v)
	}
	if b.has("WhatIf") && slices.ContainsFunc(body.kids, supportsWhatIf) {
		r.set("WhatIfPreference", boolean(true))
	}
	if declarations == nil {
		b.surplus = r.words(arguments)
	}
	r.set("args", b.surplus)
}

func supportsWhatIf(n *node) bool {
	n = n.bare()
	return n.kind == typeName && strings.Contains(n.text, "supportsshouldprocess")
}
