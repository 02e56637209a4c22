package command

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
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
	done  []word

	text    []byte
	from    []*Command
	pipe    *stream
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
		e.done = append(e.done, word{text: string(e.text), from: e.from, pipe: e.pipe})
	}
	e.inexact = e.inexact || (e.opened && slices.Contains(e.text, ']'))
	e.text, e.from, e.pipe, e.started, e.opened = e.text[:0], nil, nil, false, false
}

// fields expands words as the arguments of a command.
func (a *analysis) fields(words ...*syntax.Word) []word {
	e := expander{split: true, done: make([]word, 0, len(words))}
	for _, w := range words {
		if w == nil {
			continue
		}
		if text, ok := literal(w); ok {
			a.spend(wordCost + len(text))
			e.done = append(e.done, word{text: text})
			continue
		}
		for _, parts := range a.braces(w) {
			a.parts(&e, parts, bare)
			e.endField()
		}
	}
	a.inexact = a.inexact || e.inexact
	return e.done
}

// joined expands a word that stays whole, such as the value in an assignment.
func (a *analysis) joined(w *syntax.Word, mode quoting) word {
	if w == nil {
		return word{}
	}
	if text, ok := literal(w); ok || mode == verbatim {
		if !ok {
			text = w.Lit()
		}
		a.spend(wordCost + len(text))
		return word{text: text}
	}
	var e expander
	a.parts(&e, w.Parts, mode)
	return word{text: string(e.text), from: e.from}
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

func (a *analysis) parts(e *expander, parts []syntax.WordPart, mode quoting) {
	a.checkWord(parts)
	for i, part := range parts {
		a.spend(wordCost)
		switch part := part.(type) {
		case *syntax.Lit:
			text := part.Value
			if i == 0 && mode == bare {
				text = a.tilde(e, text, len(parts) == 1)
			}
			if a.zsh && mode == bare && e.split {
				text = strings.ReplaceAll(text, "**/", anyDirs+"/")
			}
			a.spend(len(text))
			e.unescape(text, mode)
		case *syntax.SglQuoted:
			a.spend(len(part.Value))
			if part.Dollar {
				a.inexact = true
				e.add(unescapeC(part.Value))
			} else {
				e.add(part.Value)
			}
		case *syntax.DblQuoted:
			a.inexact = a.inexact || part.Dollar
			e.started = e.started || len(part.Parts) == 0
			a.parts(e, part.Parts, doubleQuoted)
		case *syntax.ParamExp:
			a.insertParameter(e, part, mode)
		case *syntax.CmdSubst:
			out := a.substitute(part.Stmts)
			a.insert(e, []word{{text: strings.TrimRight(out.text, "\n"), from: out.from}}, mode)
		case *syntax.ProcSubst:
			a.processSubstitution(e, part)
		case *syntax.ExtGlob:
			a.Plain = false // the parser does not look inside
			a.diverge()
			e.add(star)
		default: // arithmetic
			a.substitutions(part)
			e.add(someName)
		}
	}
}

func (a *analysis) insertParameter(e *expander, p *syntax.ParamExp, mode quoting) {
	a.inexact = true
	values := a.parameter(p)
	apart := p.Param != nil && p.Param.Value == "@" || indexOf(p) == "@" || p.Flags != nil
	switch {
	case mode != bare && !apart && len(values) != 1:
		all := a.concat(values)
		values = []word{{text: all.text, from: all.from}}
	case mode == bare && e.split && !a.splits(p, values):
		values = slices.DeleteFunc(slices.Clone(values), func(w word) bool { return w.text == "" })
		mode = doubleQuoted
	}
	a.insert(e, values, mode)
}

func (a *analysis) processSubstitution(e *expander, part *syntax.ProcSubst) {
	a.Plain = false
	e.add("/dev/fd/63")
	if part.Op == syntax.CmdOut {
		a.readers = append(a.readers, part)
		return
	}
	out := a.substitute(part.Stmts)
	e.pipe = &out
}

// insert adds the values of a variable or a substitution.
func (a *analysis) insert(e *expander, values []word, mode quoting) {
	for i, value := range values {
		a.spend(wordCost + len(value.text))
		if isUnknown(value.text) {
			a.Plain = false
		}
		switch {
		case i > 0 && e.split:
			e.endField()
		case i > 0:
			e.add(" ")
		}
		e.from = a.union(e.from, value.from)
		if !e.split || mode != bare {
			e.add(value.text)
			continue
		}
		for rest := value.text; rest != ""; {
			end := strings.IndexAny(rest, " \t\n")
			if end < 0 {
				e.add(wild(rest))
				break
			}
			if end > 0 {
				a.spend(wordCost)
				e.add(wild(rest[:end]))
			}
			e.endField()
			e.from, rest = value.from, rest[end+1:]
		}
	}
}

// tilde expands a leading ~, or zsh's =, and returns the rest of text.
func (a *analysis) tilde(e *expander, text string, whole bool) string {
	if isProgramPath(text) && e.split {
		a.diverge()
		if a.zsh {
			e.add(unknown + "/bin/")
			return text[1:]
		}
	}
	user, _, slash := strings.Cut(text, "/")
	if !strings.HasPrefix(user, "~") || !slash && !whole || strings.Contains(user, `\`) {
		return text
	}
	dir := "/home/" + user[1:]
	switch home := a.place.Home; {
	case user == "~":
		dir = a.scalar("HOME")
	case user == "~+":
		a.inexact = true
		dir = a.dir
	case user == "~-":
		a.inexact = true
		dir = a.oldDir
	case strings.HasSuffix(home, "/"+user[1:]):
		dir = home
	default:
		a.guessed = true
	}
	a.spend(len(dir))
	e.add(dir)
	return text[len(user):]
}

// unescape adds literal source text without its backslashes.
func (e *expander) unescape(text string, mode quoting) {
	for text != "" {
		before, after, _ := strings.Cut(text, `\`)
		if mode == bare && e.split {
			marked := wild(before)
			e.opened = e.opened || strings.Contains(marked, "[")
			e.add(marked)
		} else {
			e.add(before)
		}
		if after == "" {
			e.add(text[len(before):])
			return
		}
		escapes := mode == bare || strings.IndexByte("$`\\", after[0]) >= 0 || mode == doubleQuoted && after[0] == '"'
		if !escapes {
			e.add(`\`)
		}
		e.add(after[:1])
		text = after[1:]
	}
}

// unescapeC interprets the backslashes of $'...' and of printf's format.
func unescapeC(text string) string {
	var out []byte
	for {
		before, after, _ := strings.Cut(text, `\`)
		if after == "" {
			return strings.ToValidUTF8(string(out)+text, "\uFFFD")
		}
		out = append(out, before...)
		r, wide, rest, err := strconv.UnquoteChar(text[len(before):], '"')
		switch {
		case err == nil && wide:
			out = append(out, string(r)...)
		case err == nil:
			out = append(out, byte(r))
		case after[0] == '\'':
			out, rest = append(out, '\''), after[1:]
		case after[0] == '0': // a separator, as in printf '%s\0'
			out, rest = append(out, '\n'), after[1:]
		default:
			out, rest = append(out, '\\'), after
		}
		text = rest
	}
}
