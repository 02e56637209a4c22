package command

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A host runs a line in the user's shell, which may be bash or zsh. So the line
// is read as bash, and read again as zsh if the first reading met something that
// zsh takes differently. Most lines have nothing of the kind.

// zshWords start a command that means something else to zsh.
const zshWords = "repeat foreach"

// diverge notes that zsh reads the present construct differently.
func (a *analysis) diverge() { a.differsAfter = -1 }

// divergeLater notes that zsh would differ in the commands that follow, if any do.
func (a *analysis) divergeLater() { a.differsAfter = min(a.differsAfter, len(a.Commands)) }

func (a *analysis) diverges() bool { return a.differsAfter < len(a.Commands) }

// checkStart looks for zsh's own ways to start a command.
func (a *analysis) checkStart(w *syntax.Word) {
	if text := leadingText(w.Parts); strings.HasPrefix(text, "{") || listed(zshWords, text) {
		a.diverge()
	}
}

// checkWord looks for expansions that bash takes for text: $a[1], $a:h, $=a and **/.
func (a *analysis) checkWord(parts []syntax.WordPart) {
	for i, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			_, afterDollar, hasDollar := strings.Cut(part.Value, "$")
			expands := hasDollar && afterDollar+leadingText(parts[i+1:]) != ""
			if expands || strings.Contains(part.Value, "**/") {
				a.diverge()
			}
		case *syntax.ParamExp:
			next := leadingText(parts[i+1:])
			if part.Short && (strings.HasPrefix(next, "[") || modifiersAt(next) != "") {
				a.diverge()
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
	return len(text) > 1 && text[0] == '=' && isLetter(rune(text[1]))
}

// zshValues returns the elements of an array that a subscript picks. Zsh counts
// from 1, and takes the bare name for all of them.
func (a *analysis) zshValues(values []word, p *syntax.ParamExp) []word {
	if index := indexOf(p); p.Index == nil || index == "@" || index == "*" {
		return values
	}
	first, last := p.Index, p.Index
	if span, ok := p.Index.(*syntax.BinaryArithm); ok && span.Op == syntax.Comma {
		first, last = span.X, span.Y
	}
	from, fromOK := position(first, len(values))
	to, toOK := position(last, len(values))
	if !fromOK || !toOK || len(values) == 1 { // of a single value it picks letters
		return a.opaque(p)
	}
	from, to = max(from, 1), min(to, len(values))
	if from > to {
		return []word{{}}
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
func (a *analysis) modify(text, modifier string) string {
	if strings.HasSuffix(text, unknown) {
		return unknown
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
		return resolve(a.dir, text)
	case "l":
		return strings.ToLower(text)
	case "u":
		return strings.ToUpper(text)
	}
	return unknown
}

// splits reports whether the unquoted value of a parameter is split and globbed, which zsh does only when asked.
func (a *analysis) splits(p *syntax.ParamExp, values []word) bool {
	if a.zsh {
		return p.Split == syntax.OptOn || p.GlobSubst == syntax.OptOn || p.Flags != nil
	}
	if slices.ContainsFunc(values, func(w word) bool { return strings.ContainsAny(w.text, " \t\n*?[") }) {
		a.diverge()
	}
	return true
}

// include adds to a line's reading as bash what its reading as zsh has besides.
func (s *Line) include(zsh *Line) {
	s.Plain = s.Plain && zsh.Plain
	s.literal = s.literal && zsh.literal
	if len(zsh.Unparsed) == 0 { // one reading has seen all of it
		s.Unparsed = nil
	}
	seen := make(map[string]bool, len(s.Commands))
	for _, c := range s.Commands {
		seen[c.identity()] = true
	}
	for _, c := range zsh.Commands {
		if !seen[c.identity()] {
			s.Commands = append(s.Commands, c)
		}
	}
}

// identity is equal for two commands that no rule can tell apart.
func (c *Command) identity() string {
	parts := slices.Concat([]string{c.Program, c.Dir, c.stdin}, c.Via, c.Flags)
	for _, arg := range c.Args {
		parts = append(parts, arg.Text)
	}
	for _, file := range c.Files {
		parts = append(parts, file.Path, strconv.FormatBool(file.Write))
	}
	for _, o := range c.Options {
		parts = append(parts, o.Value)
	}
	for _, s := range c.After {
		parts = append(parts, s.Dir, s.Branch)
	}
	for _, other := range slices.Concat(c.FedBy, c.Executes) {
		parts = append(parts, other.Program)
	}
	return strings.Join(parts, "\x00")
}
