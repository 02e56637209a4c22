package python

import (
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/match"
	"hookmux/internal/script/predict/process"
)

// callWords calls a function of shlex, fnmatch or textwrap.
func (m *machine) callWords(c *call) value {
	switch c.name {
	case "shlex.split":
		return m.splitWords(c)
	case "shlex.shlex":
		return m.newLexer(c)
	case "shlex.join":
		words := m.items(c.only())
		for i, word := range words {
			words[i] = m.apply(builtin("shlex.quote"), word)
		}
		return m.strMethod(" ", &call{name: "join", args: []value{&list{words}}})
	case "shlex.quote":
		word := text(c.only())
		m.Spend(5 * len(word))
		unsafe := func(r rune) bool {
			return r > '~' || (!lex.WordByte(byte(r)) && !strings.ContainsRune("@%+=:,./-", r))
		}
		if word != "" && !strings.ContainsFunc(word, unsafe) {
			return str(word)
		}
		return str("'" + strings.ReplaceAll(word, "'", `'"'"'`) + "'")
	case "textwrap.dedent": // hooks keep their messages so
		text(c.only())
		return unknown("str")
	case "fnmatch.fnmatch", "fnmatch.fnmatchcase":
		c.arity(2, 2)
		return boolean(m.fnmatch(text(c.args[0]), text(c.args[1])))
	}
	return c.unmodelled()
}

func (m *machine) fnmatch(name, glob string) bool {
	if !strings.ContainsAny(glob, "?[") {
		return match.Glob(m.Budget, strings.ReplaceAll(glob, `\`, `\\`), name)
	}
	var source strings.Builder
	for rest := glob; rest != ""; {
		plain := len(rest)
		if i := strings.IndexAny(rest, "*?["); i >= 0 {
			plain = i
		}
		switch {
		case plain > 0:
			source.WriteString(text(m.escape(rest[:plain])))
		case rest[0] == '*':
			source.WriteString(".*")
		case rest[0] == '?':
			source.WriteString(".")
		default:
			inside, _, closed := strings.Cut(rest[1:], "]")
			members, negated := strings.CutPrefix(inside, "!")
			if !closed || members == "" || strings.ContainsAny(members, `\^[!`) {
				unmodelled("these brackets in a pattern")
			}
			source.WriteString("[^"[:2-process.Status(negated)] + members + "]")
			plain = len(inside) + len("[]")
		}
		rest = rest[max(plain, 1):]
	}
	compiled := m.compile(str(source.String()), integer(match.PythonDotAll))
	return compiled.Search(name, 0, match.Here|match.ToEnd) != nil
}
