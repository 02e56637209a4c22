package sh

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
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
const managed = `_ COLUMNS DIRSTACK EPOCHREALTIME EPOCHSECONDS EUID FUNCNAME GROUPS HISTCMD
	HOSTNAME HOSTTYPE LINENO LINES MACHTYPE OLDPWD OPTARG OPTERR OPTIND OSTYPE PIPESTATUS PPID PS1
	PS2 PS4 PWD RANDOM SECONDS SHELLOPTS SHLVL SRANDOM UID COMP_WORDBREAKS MAILCHECK`

func isManaged(name string) bool {
	return strings.HasPrefix(name, "BASH") || lex.Listed(name, managed)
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
		return variable{items: []string{s.Logical(s.Simulation, s.inherited)}, exported: true}
	case name == "BASH_SOURCE" && s.dialect != dash && s.source.file != "":
		return variable{items: []string{s.source.file}}
	case isManaged(name):
		process.Unmodelled("$" + name)
	}
	if value, set := s.inheritedValue(name); set {
		return variable{items: []string{value}, exported: true}
	}
	if name == "PATH" || name == "SHELL" || name == "TERM" {
		process.GiveUp("reads $" + name + ", for which a shell may have a default")
	}
	return variable{}
}

func (s *shell) inheritedValue(name string) (value string, set bool) {
	s.Spend(len(s.inherited))
	return s.inherited.Getenv(name)
}

// read returns a variable whose value is about to matter.
func (s *shell) read(name string) variable {
	v := s.lookup(name)
	if v.unknown {
		process.GiveUp("reads $" + name + ", whose value is not known")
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

// Getenv returns a variable as a program that the shell starts would see it.
func (s *shell) Getenv(name string) (value string, set bool) {
	v := s.lookup(name)
	if !v.exported {
		return "", false
	}
	if v.array {
		process.Unmodelled("an exported array") // a program may see the value that it hides
	}
	return s.scalar(name)
}

// Environ returns what a program that the shell starts would inherit.
func (s *shell) Environ() process.Variables {
	pwd, _ := s.inherited.Getenv("PWD")
	moved := pwd != cmp.Or(s.PWD, s.Dir)
	if len(s.variables) == 0 && !moved {
		return s.inherited
	}
	s.Spend(32 * len(s.inherited))
	entries := slices.DeleteFunc(slices.Clone(s.inherited), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		_, changed := s.variables[name]
		return changed
	})
	for name := range s.variables {
		if value, set := s.Getenv(name); set {
			entries = append(entries, name+"="+value)
		}
	}
	if moved {
		entries = append(entries, "PWD="+s.Logical(s.Simulation, s.inherited))
	}
	return entries
}

// AddedBytes is the size of the values that the shell has exported itself.
func (s *shell) AddedBytes() (size int) {
	for _, v := range s.variables {
		if v.exported && len(v.items) > 0 {
			size += len(v.items[0])
		}
	}
	return size
}

// writable returns a variable that is about to be changed.
func (s *shell) writable(name string) variable {
	if !syntax.ValidName(name) || isManaged(name) {
		process.Unmodelled("an assignment to", name)
	}
	v := s.lookup(name)
	if v.readonly {
		process.GiveUp("changes", name+", which is read-only")
	}
	return v
}

func (s *shell) store(name string, v variable) {
	if s.variables == nil {
		s.variables = map[string]variable{}
	}
	s.Spend(16 * len(v.items))
	if len(v.items) > 0 && v.unknown {
		process.CheckVariable(name, "some text")
	} else if len(v.items) > 0 {
		process.CheckVariable(name, v.items[0])
	}
	setsLocale := process.SetsLocale(name) && name != "LANG" && len(v.items) > 0
	if setsLocale && !process.LocaleInstalled(v.items[0]) {
		process.GiveUp("sets", name, "to a locale that may be missing")
	}
	s.variables[name] = v
	s.stores++
}

func (s *shell) assign(name, value string) {
	v := s.writable(name)
	if v.array {
		process.Unmodelled("a plain assignment to an array")
	}
	v.items = []string{value}
	v.unknown = false
	s.store(name, v)
}

// assigned returns the variable that an assignment makes, without storing it.
func (s *shell) assigned(a *syntax.Assign) variable {
	name := a.Name.Value
	if a.Index != nil {
		process.Unmodelled("an assignment to an element of an array")
	}
	if a.Append && s.dialect == dash {
		process.GiveUp("uses +=, which this shell lacks")
	}
	if a.Array != nil {
		var items []string
		for _, element := range a.Array.Elems {
			if element.Index != nil {
				process.Unmodelled("an array with explicit indexes")
			}
			items = append(items, s.fields([]*syntax.Word{element.Value})...)
		}
		v := s.writable(name)
		if a.Append {
			items = slices.Concat(s.read(name).items, items)
		}
		v.items = items
		v.array = true
		v.unknown = false
		v.declaredOnly = false
		return v
	}
	e := expansion{shell: s, toleratesUnknown: true}
	if a.Value != nil {
		e.word(a.Value)
	}
	v := s.writable(name)
	value := e.String()
	if v.array {
		process.Unmodelled("a plain assignment to an array")
	}
	if a.Append {
		before, _ := s.scalar(name)
		value = before + value
		s.Spend(len(value))
	}
	v.items = []string{value}
	v.unknown = e.unknown
	return v
}
