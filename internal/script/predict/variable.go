package predict

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/script/predict/sim"
)

// variable is a shell variable. Its items are never changed in place, so subshells can share them.
type variable struct {
	items    []string // one, unless it is an array or unset
	array    bool
	exported bool
	readonly bool
	unknown  bool  // it is set, to something like the time
	unclear  []int // the items that differ from one C library to another
	// declaredOnly says that it was declared an array, but not yet assigned.
	declaredOnly bool
}

// managed lists the variables that a shell sets itself, or whose value changes how it works.
const managed = `_ COLUMNS DIRSTACK EPOCHREALTIME EPOCHSECONDS EUID FUNCNAME GROUPS HISTCMD HOSTNAME HOSTTYPE LINENO
	LINES MACHTYPE OLDPWD OPTARG OPTERR OPTIND OSTYPE PIPESTATUS PPID PS1 PS2 PS4 PWD RANDOM SECONDS SHELLOPTS SHLVL
	SRANDOM UID COMP_WORDBREAKS MAILCHECK`

func isManaged(name string) bool {
	return strings.HasPrefix(name, "BASH") || strings.Contains(managed, name) && sim.Listed(name, managed)
}

const defaultIFS = " \t\n"

func (s *shell) lookup(name string) variable {
	if v, ok := s.variables[name]; ok {
		return v
	}
	switch {
	case name == "IFS":
		return variable{items: []string{defaultIFS}}
	case name == "PWD":
		return variable{items: []string{s.workingDirectory()}, exported: true}
	case name == "BASH_SOURCE" && s.dialect != dash && s.source.file != "":
		return variable{items: []string{s.source.file}}
	case isManaged(name):
		sim.Unmodelled("$" + name)
	}
	if value, set := s.inheritedValue(name); set {
		return variable{items: []string{value}, exported: true}
	}
	if name == "PATH" || name == "SHELL" || name == "TERM" {
		sim.GiveUp("reads $" + name + ", for which a shell may have a default")
	}
	return variable{}
}

func (s *shell) inheritedValue(name string) (value string, set bool) {
	s.Spend(len(s.inherited))
	for _, entry := range slices.Backward(s.inherited) {
		if len(entry) > len(name) && entry[len(name)] == '=' && entry[:len(name)] == name {
			return entry[len(name)+1:], true
		}
	}
	return "", false
}

// read returns a variable whose value is about to matter.
func (s *shell) read(name string) variable {
	v := s.lookup(name)
	if v.unknown {
		sim.GiveUp("reads $" + name + ", whose value is not known")
	}
	return v
}

// scalar returns $name.
func (s *shell) scalar(name string) (value string, set bool) {
	if v := s.read(name); len(v.items) > 0 {
		return v.items[0], true
	}
	return "", false
}

// getenv returns a variable as a program that the shell starts would see it.
func (s *shell) getenv(name string) (value string, set bool) {
	if v := s.lookup(name); !v.exported || v.array {
		return "", false
	}
	return s.scalar(name)
}

// environment returns what a program that the shell starts would inherit.
func (s *shell) environment() []string {
	if len(s.variables) == 0 {
		return s.inherited
	}
	s.Spend(32 * len(s.inherited))
	entries := slices.DeleteFunc(slices.Clone(s.inherited), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		_, changed := s.variables[name]
		return changed
	})
	for name := range s.variables {
		if value, set := s.getenv(name); set {
			entries = append(entries, name+"="+value)
		}
	}
	return entries
}

// writable returns a variable that is about to be changed.
func (s *shell) writable(name string) variable {
	if !syntax.ValidName(name) || isManaged(name) {
		sim.Unmodelled("an assignment to", name)
	}
	v := s.lookup(name)
	if v.readonly {
		sim.GiveUp("changes", name+", which is read-only")
	}
	return v
}

func (s *shell) store(name string, v variable) {
	if s.variables == nil {
		s.variables = map[string]variable{}
	}
	s.Spend(16 * len(v.items))
	if len(v.items) > 0 && v.unknown {
		checkVariable(name, "some text")
	} else if len(v.items) > 0 {
		checkVariable(name, v.items[0])
	}
	if locale(name) && name != "LANG" && len(v.items) > 0 && !localeInstalled(v.items[0]) {
		sim.GiveUp("sets", name, "to a locale that may be missing")
	}
	s.variables[name] = v
	s.stores++
}

func (s *shell) assign(name, value string) {
	v := s.writable(name)
	if v.array {
		sim.Unmodelled("a plain assignment to an array")
	}
	v.items, v.unknown = []string{value}, false
	s.store(name, v)
}

// assigned returns the variable that an assignment makes, without storing it.
func (s *shell) assigned(a *syntax.Assign) variable {
	name := a.Name.Value
	if a.Index != nil {
		sim.Unmodelled("an assignment to an element of an array")
	}
	if a.Append && s.dialect == dash {
		sim.GiveUp("uses +=, which this shell lacks")
	}
	if a.Array != nil {
		var items []string
		for _, element := range a.Array.Elems {
			if element.Index != nil {
				sim.Unmodelled("an array with explicit indexes")
			}
			items = append(items, s.fields([]*syntax.Word{element.Value})...)
		}
		v := s.writable(name)
		if a.Append {
			items = slices.Concat(s.read(name).items, items)
		}
		v.items, v.array, v.unknown, v.declaredOnly = items, true, false, false
		return v
	}
	e := expansion{shell: s, toleratesUnknown: true}
	if a.Value != nil {
		e.word(a.Value)
	}
	v, value := s.writable(name), e.String()
	if v.array {
		sim.Unmodelled("a plain assignment to an array")
	}
	if a.Append {
		before, _ := s.scalar(name)
		value = before + value
		s.Spend(len(value))
	}
	v.items, v.unknown = []string{value}, e.unknown
	return v
}

// declare models local, export, readonly and declare.
func (s *shell) declare(verb string, args []*syntax.Assign) {
	local := verb == "local" || (verb == "declare" || verb == "typeset") && s.locals != nil
	if local && s.locals == nil || verb == "nameref" {
		sim.GiveUp("uses", verb, "outside a function")
	}
	flags := ""
	for len(args) > 0 && args[0].Name == nil {
		flag := args[0].Value.Lit()
		if !strings.HasPrefix(flag, "-") || strings.Trim(flag[1:], "arx") != "" || sim.Listed(verb, "export readonly") {
			sim.Unmodelled("this form of", verb)
		}
		flags, args = flags+flag, args[1:]
	}
	if len(args) == 0 {
		sim.GiveUp("prints")
	}
	// Every word is expanded before any variable changes.
	made := make([]variable, len(args))
	for i, a := range args {
		if a.Name == nil || a.Index != nil || a.Append || a.Array != nil && len(args) > 1 {
			sim.Unmodelled("this form of", verb)
		}
		if a.Naked {
			made[i] = s.writable(a.Name.Value)
		} else {
			made[i] = s.assigned(a)
			s.checkDeclared(a, made[i], flags)
		}
	}
	for i, a := range args {
		name, v := a.Name.Value, made[i]
		if slices.ContainsFunc(args[:i], func(b *syntax.Assign) bool { return b.Name.Value == name }) {
			sim.Unmodelled(verb, "of one name twice")
		}
		if _, already := s.locals[name]; local && !already {
			outer := s.lookup(name)
			s.locals[name] = outer
			if a.Naked && s.dialect != dash {
				v = variable{unknown: !modernBash || outer.exported} // dash keeps the outer value
			}
		}
		if strings.Contains(flags, "a") {
			v.array, v.declaredOnly = true, a.Naked
		}
		v.exported = v.exported || verb == "export" || strings.Contains(flags, "x")
		v.readonly = verb == "readonly" || strings.Contains(flags, "r")
		s.store(name, v)
	}
	s.status = 0
}

// checkDeclared gives up where a shell would make more of a declaration's value than of an assignment's.
func (s *shell) checkDeclared(a *syntax.Assign, v variable, flags string) {
	if a.Array != nil {
		return
	}
	if strings.Contains(flags, "a") {
		sim.Unmodelled("an array declared with a plain value")
	}
	if a.Value == nil {
		return
	}
	literals, unquoted := expansion{shell: s}, false
	for _, part := range a.Value.Parts {
		switch p := part.(type) {
		case *syntax.Lit:
			literals.add(p.Value, written)
		case *syntax.ParamExp, *syntax.CmdSubst:
			unquoted = true
		}
	}
	if s.dialect != dash && literals.hasBraces() {
		sim.Unmodelled("brace expansion")
	}
	if s.dialect == dash && unquoted && (v.unknown || strings.ContainsAny(v.items[0], s.separators())) {
		sim.GiveUp("declares a value that older versions of dash would split")
	}
}

// declarations reads the arguments of local, export or readonly, which the parser
// leaves as plain words in a POSIX script.
func declarations(words []*syntax.Word) (args []*syntax.Assign) {
	for _, word := range words {
		first, ok := word.Parts[0].(*syntax.Lit)
		if !ok {
			sim.Unmodelled("a declaration of a computed name")
		}
		name, start, assigns := strings.Cut(first.Value, "=")
		if !assigns && len(word.Parts) > 1 {
			sim.Unmodelled("a declaration of a computed name")
		}
		value := &syntax.Word{Parts: slices.Concat([]syntax.WordPart{&syntax.Lit{Value: start}}, word.Parts[1:])}
		args = append(args, &syntax.Assign{Name: &syntax.Lit{Value: name}, Naked: !assigns, Value: value})
	}
	return args
}
