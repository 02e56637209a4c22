package bourne

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/command"
)

// quoting is the context of a part of a word.
type quoting uint8

const (
	bare quoting = iota
	doubleQuoted
	document // an unquoted here-document
	verbatim // a quoted one
)

// expander gathers the fields that words expand to.
type expander struct {
	split bool // unquoted text is split at blanks, and its wildcards count
	done  []command.Field

	text    []byte
	from    []*command.Command
	holds   string
	pipe    *command.Stream
	started bool // the present field exists even if it is empty
	opened  bool // it has an unquoted [ whose ] may come after quoted text
	inexact bool // a field had such a class, which is not marked
}

func (e *expander) add(text string) {
	e.text = append(e.text, text...)
	e.started = true
}

func (e *expander) endField() {
	if e.started {
		e.done = append(e.done, command.Field{
			Text: string(e.text), From: e.from, Pipe: e.pipe, Holds: e.holds,
		})
	}
	e.inexact = e.inexact || (e.opened && slices.Contains(e.text, ']'))
	e.text = e.text[:0]
	e.from = nil
	e.holds = ""
	e.pipe = nil
	e.started = false
	e.opened = false
}

// fields expands words as the arguments of a command.
func (r *reader) fields(words ...*syntax.Word) []command.Field {
	e := expander{split: true, done: make([]command.Field, 0, len(words))}
	for _, w := range words {
		if w == nil {
			continue
		}
		if text, ok := literal(w); ok {
			r.Spend(command.WordCost + len(text))
			e.done = append(e.done, command.Field{Text: text})
			continue
		}
		for _, parts := range r.braces(w) {
			r.parts(&e, parts, bare)
			e.endField()
		}
	}
	r.Inexact = r.Inexact || e.inexact
	return e.done
}

// joined expands a word that stays whole, such as the value in an assignment.
func (r *reader) joined(w *syntax.Word, mode quoting) command.Field {
	if w == nil {
		return command.Field{}
	}
	if text, ok := literal(w); ok || mode == verbatim {
		if !ok {
			text = w.Lit()
		}
		r.Spend(command.WordCost + len(text))
		return command.Field{Text: text}
	}
	var e expander
	r.parts(&e, w.Parts, mode)
	return command.Field{Text: string(e.text), From: e.from, Holds: e.holds}
}

// literal returns the text of a word that needs no expanding, as most do.
func literal(w *syntax.Word) (string, bool) {
	if len(w.Parts) == 1 {
		switch part := w.Parts[0].(type) {
		case *syntax.Lit:
			return part.Value, !strings.ContainsAny(part.Value, `\*?[{~$`) && !isProgramPath(part.Value)
		case *syntax.SglQuoted:
			return part.Value, !part.Dollar
		}
	}
	return "", false
}

func (r *reader) parts(e *expander, parts []syntax.WordPart, mode quoting) {
	r.checkWord(parts)
	for i, part := range parts {
		r.Spend(command.WordCost)
		switch part := part.(type) {
		case *syntax.Lit:
			text := part.Value
			if i == 0 && mode == bare {
				text = r.tilde(e, text, len(parts) == 1)
			}
			if r.inZsh() && mode == bare && e.split {
				text = strings.ReplaceAll(text, "**/", command.AnyDirs+"/")
			}
			r.Spend(len(text))
			e.unescape(text, mode)
		case *syntax.SglQuoted:
			r.Spend(len(part.Value))
			if part.Dollar {
				r.Inexact = true
				e.add(command.Unescape(part.Value))
			} else {
				e.add(part.Value)
			}
		case *syntax.DblQuoted:
			r.Inexact = r.Inexact || part.Dollar
			e.started = e.started || len(part.Parts) == 0
			r.parts(e, part.Parts, doubleQuoted)
		case *syntax.ParamExp:
			r.insertParameter(e, part, mode)
		case *syntax.CmdSubst:
			out := r.substitute(part.Stmts)
			r.insert(e, []command.Field{{Text: strings.TrimRight(out.Text, "\n"), From: out.From}}, mode)
		case *syntax.ProcSubst:
			r.processSubstitution(e, part)
		case *syntax.ExtGlob:
			r.Plain = false // the parser does not look inside
			r.Diverge()
			e.add(command.Star)
		default: // arithmetic
			r.substitutions(part)
			e.add(command.SomeName)
		}
	}
}

func (r *reader) insertParameter(e *expander, p *syntax.ParamExp, mode quoting) {
	r.Inexact = true
	values := r.parameter(p)
	holds := ""
	for _, v := range values {
		holds = r.UnionOfNames(holds, v.Holds)
	}
	r.Spend(len(holds))
	r.expanded = slices.AppendSeq(r.expanded, strings.FieldsSeq(holds))
	apart := (p.Param != nil && p.Param.Value == "@") || indexOf(p) == "@" || p.Flags != nil
	switch {
	case mode != bare && !apart && len(values) != 1:
		all := r.Concat(values)
		values = []command.Field{{Text: all.Text, From: all.From, Holds: holds}}
	case mode == bare && e.split && !r.splits(p, values):
		isEmpty := func(w command.Field) bool { return w.Text == "" }
		values = slices.DeleteFunc(slices.Clone(values), isEmpty)
		mode = doubleQuoted
	}
	r.insert(e, values, mode)
}

func (r *reader) processSubstitution(e *expander, part *syntax.ProcSubst) {
	r.Plain = false
	e.add("/dev/fd/63")
	if part.Op == syntax.CmdOut {
		r.consumers = append(r.consumers, part)
		return
	}
	out := r.substitute(part.Stmts)
	e.pipe = &out
}

// insert adds the values of a variable or a substitution.
func (r *reader) insert(e *expander, values []command.Field, mode quoting) {
	for i, value := range values {
		r.Spend(command.WordCost + len(value.Text))
		if command.IsUnknown(value.Text) {
			r.Plain = false
		}
		switch {
		case i > 0 && e.split:
			e.endField()
		case i > 0:
			e.add(" ")
		}
		e.from = r.Union(e.from, value.From)
		e.holds = r.UnionOfNames(e.holds, value.Holds)
		if !e.split || mode != bare {
			e.add(value.Text)
			continue
		}
		for rest := value.Text; rest != ""; {
			end := strings.IndexAny(rest, " \t\n")
			if end < 0 {
				e.add(command.Wild(rest))
				break
			}
			if end > 0 {
				r.Spend(command.WordCost)
				e.add(command.Wild(rest[:end]))
			}
			e.endField()
			e.from = value.From
			e.holds = value.Holds
			rest = rest[end+1:]
		}
	}
}

// tilde expands a leading ~, or zsh's =, and returns the rest of text.
func (r *reader) tilde(e *expander, text string, whole bool) string {
	if isProgramPath(text) && e.split {
		r.Diverge()
		if r.inZsh() {
			e.add(command.Unknown + "/bin/")
			return text[1:]
		}
	}
	user, _, slash := strings.Cut(text, "/")
	if !strings.HasPrefix(user, "~") || (!slash && !whole) || strings.Contains(user, `\`) {
		return text
	}
	dir := "/home/" + user[1:]
	switch home := r.Place.Home; {
	case user == "~":
		dir = r.Scalar("HOME")
	case user == "~+":
		r.Inexact = true
		dir = r.Dir
	case user == "~-":
		r.Inexact = true
		dir = r.OldDir
	case strings.HasSuffix(home, "/"+user[1:]):
		dir = home
	default:
		r.Guessed = true
	}
	r.Spend(len(dir))
	e.add(dir)
	return text[len(user):]
}

// unescape adds literal source text without its backslashes.
func (e *expander) unescape(text string, mode quoting) {
	for text != "" {
		before, after, _ := strings.Cut(text, `\`)
		if mode == bare && e.split {
			marked := command.Wild(before)
			e.opened = e.opened || strings.Contains(marked, "[")
			e.add(marked)
		} else {
			e.add(before)
		}
		if after == "" {
			e.add(text[len(before):])
			return
		}
		closes := mode == doubleQuoted && after[0] == '"'
		escapes := mode == bare || closes || strings.IndexByte("$`\\", after[0]) >= 0
		if !escapes {
			e.add(`\`)
		}
		e.add(after[:1])
		text = after[1:]
	}
}
