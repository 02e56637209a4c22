package powershell

import (
	"slices"
	"strings"

	"hookmux/internal/command"
)

// argument is one of a command's, worked out.
type argument struct {
	name     string // -Name, if it is a parameter
	values   values
	hasValue bool // it is no parameter, or one with a colon
	tree     *node
}

func positional(v values) (arguments []argument) {
	for i := range v {
		arguments = append(arguments, argument{values: v[i : i+1], hasValue: true})
	}
	return arguments
}

// wordArgument reads a word that another program hands to a script.
func wordArgument(w command.Field) argument {
	if len(w.Text) < 2 || w.Text[0] != '-' || !command.IsLetter(rune(w.Text[1])) {
		return argument{values: values{w}, hasValue: true}
	}
	name, text, hasValue := strings.Cut(w.Text, ":")
	if strings.EqualFold(text, "$false") {
		text = "False"
	}
	return argument{name: name, values: values{w.With(text)}, hasValue: hasValue}
}

// commonParameters are those that every cmdlet takes.
const commonParameters = "WhatIf|wi Confirm|cf Verbose|vb Debug|db ErrorAction|ea= " +
	"WarningAction|wa= InformationAction|infa= ProgressAction|proga= ErrorVariable|ev= " +
	"WarningVariable|wv= InformationVariable|iv= OutVariable|ov= OutBuffer|ob= PipelineVariable|pv="

// binding is a command's arguments, by the full names of its parameters.
type binding struct {
	given    object
	operands values // those that came without a name
	surplus  values // those for which there is no parameter
	foreign  bool   // a parameter is not one of the cmdlet's, or could be several
}

// get returns what one of the listed parameters was given.
func (b *binding) get(names string) values {
	for name := range strings.FieldsSeq(names) {
		if at := b.given.find(name); at >= 0 {
			return b.given.members[at]
		}
	}
	return nil
}

// has reports whether a switch is on, or may be.
func (b *binding) has(name string) bool {
	holds, known := truth(b.get(name))
	return holds || !known
}

// lookUp returns the full name of the parameter that a word spells or begins, and
// whether that takes a value. The name is "" if there is none, or more than one.
func lookUp(parameters, word string) (name string, takesValue bool) {
	type match struct {
		name       string
		takesValue bool
	}
	var begun [2][]match // a cmdlet's own parameters go before the common ones
	for rank, list := range [...]string{parameters, commonParameters} {
		for entry := range strings.FieldsSeq(list) {
			names, takes := strings.CutSuffix(entry, "=")
			full, _, _ := strings.Cut(names, "|")
			m := match{full, takes}
			for spelling := range strings.SplitSeq(names, "|") {
				switch {
				case len(word) > len(spelling) || !strings.EqualFold(spelling[:len(word)], word):
				case len(word) == len(spelling):
					return full, takes
				case !slices.Contains(begun[rank], m):
					begun[rank] = append(begun[rank], m)
				}
			}
		}
	}
	if begun[0] == nil {
		begun[0] = begun[1]
	}
	if len(begun[0]) != 1 {
		return "", false
	}
	return begun[0][0].name, begun[0][0].takesValue
}

// bind sorts arguments as PowerShell would. A parameter that the row lacks is taken for a switch.
func (r *reader) bind(row *cmdlet, arguments []argument) *binding {
	b := &binding{}
	var unnamed []values
	for i := 0; i < len(arguments); i++ {
		a := arguments[i]
		if a.name == "" {
			if len(a.values) != 1 || a.values[0].Text != "--" {
				unnamed = append(unnamed, a.values)
			}
			continue
		}
		r.Spend(len(row.parameters))
		name, takesValue := lookUp(row.parameters, a.name[1:])
		switch {
		case name == "":
			b.foreign = true
			name = a.name[1:]
		case a.hasValue:
		case takesValue && i+1 < len(arguments):
			i++
			a = arguments[i]
			if a.name != "" {
				a = argument{values: one(a.name), hasValue: true}
			}
		}
		if !a.hasValue {
			a.values = boolean(true)
		}
		r.put(&b.given, name, a.values)
	}
	b.operands = slices.Concat(unnamed...)
	for name := range strings.FieldsSeq(row.positions) {
		r.Spend(len(b.given.keys))
		isGiven := b.given.find(name) >= 0 || (name == "Path" && b.given.find("LiteralPath") >= 0)
		if !isGiven && len(unnamed) > 0 {
			r.put(&b.given, name, unnamed[0])
			unnamed = unnamed[1:]
		}
	}
	b.surplus = slices.Concat(unnamed...)
	return b
}

// flagsOf returns the full names of the parameters, but for the switches that are off.
func flagsOf(arguments []argument, parameters string) (flags []string) {
	for _, a := range arguments {
		if holds, known := truth(a.values); a.name == "" || (a.hasValue && known && !holds) {
			continue
		}
		if name, _ := lookUp(parameters, a.name[1:]); name != "" {
			a.name = "-" + name
		}
		flags = append(flags, a.name)
	}
	return flags
}
