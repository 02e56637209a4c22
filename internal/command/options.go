package command

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// invocation is a command's words, sorted by the row of its program.
type invocation struct {
	*Command
	row  *program
	key  string // the row's name
	dir  string
	rest []Field // not yet sorted

	operands []Field // without the subcommands that have a row
	dashes   int     // how many of them came before --; -1 if there was none
	values   []value
	env      []Field // NAME=value
	wrapped  []Field // the command that it runs
	global   bool    // an option came before the subcommand
	// twin takes its place in a pipeline, if it is a filter of Windows.
	twin *Command
	// unsure is set after a flag that the row lacks, whose value may be the next word.
	unsure bool
	// settled is set by an operand that is surely one.
	settled bool
}

// value is what a flag was given.
type value struct {
	Field
	flag string
	role role
}

// has reports whether one of the listed flags was given.
func (in *invocation) has(flags string) bool {
	wanted := func(flag string) bool { return Listed(flags, flag) }
	return flags != "" && slices.ContainsFunc(in.Flags, wanted)
}

// value returns what the last of the listed flags was given.
func (in *invocation) value(flags string) (text string, ok bool) {
	for _, v := range slices.Backward(in.values) {
		if Listed(flags, v.flag) {
			return v.Text, true
		}
	}
	return "", false
}

func (in *invocation) is(t trait) bool { return in.row.traits&t != 0 }

func (in *invocation) next() Field {
	w := in.rest[0]
	in.rest = in.rest[1:]
	return w
}

// sort divides the words into flags, their values, operands and a wrapped command.
func (in *invocation) sort() {
	options := true
	if in.is(bundled) && len(in.rest) > 0 && !isFlag(in.rest[0].Text) {
		for _, letter := range in.next().Text {
			in.flag("-"+string(letter), Field{}, false)
		}
	}
	for len(in.rest) > 0 {
		unsure := in.unsure
		in.unsure = false
		switch text := in.rest[0].Text; {
		case options && text == "--":
			in.next()
			options = false
			in.dashes = len(in.operands)
			if in.is(dashed) {
				in.wrap()
			} else if (len(in.rest) > 0 || in.row.kind == setsParameters) && in.row.operand(in.dashes) != command {
				in.Flags = append(in.Flags, "--")
			}
		case options && (isFlag(text) || in.isPlusFlag(text)):
			in.flags(in.next())
		case in.is(assigns) && (text == "-" || isAssignment(text)):
			in.env = append(in.env, in.next())
		case in.is(nested) && !in.settled && in.subcommand():
		case in.row.operand(len(in.operands)) == command:
			in.wrap()
		default:
			if unsure {
				in.doubtful |= 1 << len(in.Args)
			}
			in.settled = in.settled || !unsure
			in.Args = append(in.Args, in.rest[0].public())
			in.operands = append(in.operands, in.next())
			options = options && !in.is(ordered)
		}
	}
}

func isFlag(text string) bool { return len(text) > 1 && text[0] == '-' }

// isPlusFlag reports whether text switches an option of a shell off, as +e does.
func (in *invocation) isPlusFlag(text string) bool {
	return in.row.kind == shell && len(text) > 1 && text[0] == '+'
}

func isAssignment(text string) bool {
	name, _, ok := strings.Cut(text, "=")
	return ok && isName(name)
}

// wrap takes the remaining words as a command. Its name also counts as an
// operand, so that a rule can speak of "npx prisma".
func (in *invocation) wrap() {
	in.wrapped = in.rest
	in.rest = nil
	if len(in.wrapped) > 0 {
		in.Args = append(in.Args, in.wrapped[0].public())
	}
}

// subcommand moves on to the row of the next word, if it has one.
func (in *invocation) subcommand() bool {
	if in.is(alike) {
		in.key, _, _ = strings.Cut(in.row.names, " ")
	}
	key := in.key + ":" + in.rest[0].Text
	row := subcommandNamed(key)
	if row == nil {
		return false
	}
	if in.row.kind == git && len(in.Flags) > 0 {
		// After the subcommand, -C, -c and -p mean other things.
		in.global = true
		in.Flags = slices.DeleteFunc(in.Flags, func(flag string) bool { return len(flag) == 2 })
	}
	in.row = row
	in.key = key
	in.operands = nil // any so far were the values of flags
	in.Args = append(in.Args, in.next().public())
	return true
}

// flags sorts one word that starts with a dash.
func (in *invocation) flags(w Field) {
	name, attached, hasValue := strings.Cut(w.Text, "=")
	isCount := strings.Trim(w.Text[1:], "0123456789") == "" && in.row.kind != xargs // head -20
	if w.Text[1] == '-' || in.is(oneDash) || isCount {
		in.flag(name, w.With(attached), hasValue)
		return
	}
	if in.is(unlisted) && len(name) > 2 {
		in.Flags = append(in.Flags, Display(name))
		if strings.Contains(name[1:], "-") {
			in.unsure = !hasValue
			return
		}
	}
	for rest := w.Text[1:]; rest != ""; {
		letter, size := utf8.DecodeRuneInString(rest)
		if !IsLetter(letter) && (in.is(unlisted) || !isDigit(letter)) {
			return // the value of a flag that the row lacks
		}
		flag := w.Text[:2]
		if len(rest) < len(w.Text)-1 {
			flag = w.Text[:1] + rest[:1]
		}
		rest = rest[size:]
		if in.flag(flag, w.With(rest), rest != "") {
			return
		}
	}
}

// IsLetter reports whether r is a letter of ASCII.
func IsLetter(r rune) bool { return ('a' <= r && r <= 'z') || ('A' <= r && r <= 'Z') }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// InName reports whether r can be part of a variable's name.
func InName(r rune) bool { return IsLetter(r) || isDigit(r) || r == '_' }

func isName(text string) bool {
	return text != "" && !isDigit(rune(text[0])) && strings.TrimFunc(text, InName) == ""
}

// flag notes a flag and its values, and reports whether it takes any.
func (in *invocation) flag(flag string, attached Field, isAttached bool) bool {
	o := in.row.option(flag)
	flag = o.name
	values := o.values
	in.unsure = !o.listed && !isAttached
	// Many programs take a word after a switch. Only where that does harm is it presumed of all.
	dryRun := values == "" && Listed("--dry-run --dryrun --dryRun", flag)
	if dryRun && !isAttached && len(in.rest) > 0 && in.rest[0].Text == "false" {
		attached = in.next()
		isAttached = true
		in.unsure = false
	}
	if values == "" && isAttached && (dryRun || in.is(negatable)) && saysNo(flag, attached.Text) {
		in.Flags = append(in.Flags, Display(o.negation()))
		return true
	}
	in.Flags = append(in.Flags, Display(flag))
	if values == "" && isAttached && (len(flag) > 2 || in.is(oneDash)) {
		in.Options = append(in.Options, Option{flag, Display(attached.Text)})
	}
	for _, role := range []byte(values) {
		switch {
		case role == command:
			if isAttached {
				in.rest = slices.Concat([]Field{attached}, in.rest)
			}
			in.wrap()
		case isAttached:
			in.values = append(in.values, value{attached, flag, role})
		case len(in.rest) == 0:
		case role == optional && (in.rest[0].Text != "" || in.row.kind != sed): // BSD's sed -i '' has one
		default:
			in.values = append(in.values, value{in.next(), flag, role})
		}
		for role == several && len(in.rest) > 0 && !isFlag(in.rest[0].Text) {
			in.next()
		}
		isAttached = false
	}
	return values != ""
}
