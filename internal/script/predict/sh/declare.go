package sh

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// declare models local, export, readonly and declare.
func (s *shell) declare(verb string, args []*syntax.Assign) {
	local := verb == "local" || ((verb == "declare" || verb == "typeset") && s.locals != nil)
	if (local && s.locals == nil) || verb == "nameref" {
		process.GiveUp("uses", verb, "outside a function")
	}
	flags := ""
	for len(args) > 0 && args[0].Name == nil {
		flag := args[0].Value.Lit()
		known := strings.HasPrefix(flag, "-") && strings.Trim(flag[1:], "arx") == ""
		if !known || lex.Listed(verb, "export readonly") {
			process.Unmodelled("this form of", verb)
		}
		flags = flags + flag
		args = args[1:]
	}
	if len(args) == 0 {
		process.GiveUp("prints")
	}
	// Every word is expanded before any variable changes.
	made := make([]variable, len(args))
	for i, a := range args {
		if a.Name == nil || a.Index != nil || a.Append || (a.Array != nil && len(args) > 1) {
			process.Unmodelled("this form of", verb)
		}
		if a.Naked {
			made[i] = s.writable(a.Name.Value)
		} else {
			made[i] = s.assigned(a)
			s.checkDeclared(a, made[i], flags)
		}
	}
	for i, a := range args {
		name := a.Name.Value
		v := made[i]
		if slices.ContainsFunc(args[:i], func(b *syntax.Assign) bool { return b.Name.Value == name }) {
			process.Unmodelled(verb, "of one name twice")
		}
		if _, already := s.locals[name]; local && !already {
			outer := s.lookup(name)
			s.locals[name] = outer
			if a.Naked && s.dialect != dash {
				// Dash keeps the outer value, and bash only that it is exported.
				v = variable{unknown: !modernBash || outer.exported, exported: outer.exported}
			}
		}
		if strings.Contains(flags, "a") {
			v.array = true
			v.declaredOnly = a.Naked
		}
		v.exported = v.exported || verb == "export" || strings.Contains(flags, "x")
		v.readonly = verb == "readonly" || strings.Contains(flags, "r")
		s.store(name, v)
	}
	s.status = 0
}

// checkDeclared gives up where a shell would make more of a declaration's value than
// of an assignment's.
func (s *shell) checkDeclared(a *syntax.Assign, v variable, flags string) {
	if a.Array != nil {
		return
	}
	if strings.Contains(flags, "a") {
		process.Unmodelled("an array declared with a plain value")
	}
	if a.Value == nil {
		return
	}
	literals := expansion{shell: s}
	unquoted := false
	for _, part := range a.Value.Parts {
		switch p := part.(type) {
		case *syntax.Lit:
			literals.add(p.Value, written)
		case *syntax.ParamExp, *syntax.CmdSubst:
			unquoted = true
		}
	}
	if s.dialect != dash && literals.hasBraces() {
		process.Unmodelled("brace expansion")
	}
	maySplit := s.dialect == dash && unquoted
	if maySplit && (v.unknown || strings.ContainsAny(v.items[0], s.separators())) {
		process.GiveUp("declares a value that older versions of dash would split")
	}
}

// declarations reads the arguments of local, export or readonly, which the parser
// leaves as plain words in a POSIX script.
func declarations(words []*syntax.Word) (args []*syntax.Assign) {
	for _, word := range words {
		first, ok := word.Parts[0].(*syntax.Lit)
		if !ok {
			process.Unmodelled("a declaration of a computed name")
		}
		name, start, assigns := strings.Cut(first.Value, "=")
		if !assigns && len(word.Parts) > 1 {
			process.Unmodelled("a declaration of a computed name")
		}
		parts := slices.Concat([]syntax.WordPart{&syntax.Lit{Value: start}}, word.Parts[1:])
		value := &syntax.Word{Parts: parts}
		args = append(args, &syntax.Assign{Name: &syntax.Lit{Value: name}, Naked: !assigns, Value: value})
	}
	return args
}
