package bourne

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/command"
)

// A host runs a line in the user's shell, which may be bash or zsh. Reading it as
// bash, the reader calls Diverge at whatever zsh takes differently.

// zshWords start a command that means something else to zsh.
const zshWords = "repeat foreach"

// checkStart looks for zsh's own ways to start a command.
func (r *reader) checkStart(w *syntax.Word) {
	if text := leadingText(w.Parts); strings.HasPrefix(text, "{") || command.Listed(zshWords, text) {
		r.Diverge()
	}
}

// checkWord looks for expansions that bash takes for text: $a[1], $a:h, $=a and **/.
func (r *reader) checkWord(parts []syntax.WordPart) {
	for i, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			_, afterDollar, hasDollar := strings.Cut(part.Value, "$")
			expands := hasDollar && afterDollar+leadingText(parts[i+1:]) != ""
			if expands || strings.Contains(part.Value, "**/") {
				r.Diverge()
			}
		case *syntax.ParamExp:
			next := leadingText(parts[i+1:])
			if part.Short && (strings.HasPrefix(next, "[") || modifiersAt(next) != "") {
				r.Diverge()
			}
		}
	}
}

func leadingText(parts []syntax.WordPart) string {
	if len(parts) > 0 {
		if lit, ok := parts[0].(*syntax.Lit); ok {
			return lit.Value
		}
	}
	return ""
}

// modifiersAt returns the run of modifiers, such as :h:t, that text starts with.
func modifiersAt(text string) string {
	n := 0
	for n+1 < len(text) && text[n] == ':' && strings.IndexByte("htreaAPlu", text[n+1]) >= 0 {
		n += 2
	}
	return text[:n]
}

// isProgramPath reports whether text has the form =name, for which zsh puts the program's path.
func isProgramPath(text string) bool {
	return len(text) > 1 && text[0] == '=' && command.IsLetter(rune(text[1]))
}

// zshValues returns the elements of an array that a subscript picks. Zsh counts
// from 1, and takes the bare name for all of them.
func (r *reader) zshValues(values []command.Field, p *syntax.ParamExp) []command.Field {
	if index := indexOf(p); p.Index == nil || index == "@" || index == "*" {
		return values
	}
	first := p.Index
	last := p.Index
	if span, ok := p.Index.(*syntax.BinaryArithm); ok && span.Op == syntax.Comma {
		first = span.X
		last = span.Y
	}
	from, fromOK := position(first, len(values))
	to, toOK := position(last, len(values))
	if !fromOK || !toOK || len(values) == 1 { // of a single value it picks letters
		return r.opaque(p)
	}
	from = max(from, 1)
	to = min(to, len(values))
	if from > to {
		return []command.Field{{}}
	}
	return values[from-1 : to]
}

// position returns the number in a subscript. A negative one counts from the end.
func position(index syntax.ArithmExpr, length int) (n int, ok bool) {
	switch index := index.(type) {
	case *syntax.Word:
		n, err := strconv.Atoi(index.Lit())
		return n, err == nil
	case *syntax.UnaryArithm:
		n, ok := position(index.X, length)
		return length + 1 - n, ok && index.Op == syntax.Minus
	}
	return 0, false
}

// modify applies one of zsh's modifiers to a value.
func (r *reader) modify(text, modifier string) string {
	if strings.HasSuffix(text, command.Unknown) {
		return command.Unknown
	}
	switch modifier {
	case "h":
		return path.Dir(strings.TrimSuffix(text, "/"))
	case "t":
		return path.Base(text)
	case "r":
		return strings.TrimSuffix(text, path.Ext(text))
	case "e":
		return strings.TrimPrefix(path.Ext(text), ".")
	case "a", "A", "P":
		return command.Resolve(r.Dir, text)
	case "l":
		return strings.ToLower(text)
	case "u":
		return strings.ToUpper(text)
	}
	return command.Unknown
}

// splits reports whether the unquoted value of a parameter is split and globbed, which zsh
// does only when asked.
func (r *reader) splits(p *syntax.ParamExp, values []command.Field) bool {
	if r.inZsh() {
		return p.Split == syntax.OptOn || p.GlobSubst == syntax.OptOn || p.Flags != nil
	}
	wouldSplit := func(w command.Field) bool { return strings.ContainsAny(w.Text, " \t\n*?[") }
	if slices.ContainsFunc(values, wouldSplit) {
		r.Diverge()
	}
	return true
}
