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
		c.signature(1, "s", "comments", "posix")
		if !truthy(or(c.args[2], boolean(true))) {
			break
		}
		return m.strings(m.shellWords(text(c.args[0]), truthy(or(c.args[1], none))))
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

// shellWords is shlex.split in its POSIX mode.
func (m *machine) shellWords(line string, comments bool) (words []string) {
	m.Spend(8 * len(line))
	var word []byte
	var quote byte
	started := false
	end := func() {
		if started {
			words = append(words, string(word))
		}
		word, started = word[:0], false
	}
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\' && quote != '\'':
			if i++; i == len(line) {
				m.raise("ValueError")
			}
			if quote != 0 && line[i] != quote && line[i] != c {
				word = append(word, c)
			}
			word, started = append(word, line[i]), true
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
			word = append(word, c)
		case c == '\'' || c == '"':
			quote, started = c, true
		case c == '#' && comments:
			comment, _, _ := strings.Cut(line[i:], "\n")
			i += len(comment)
			end()
		case strings.IndexByte(" \t\r\n", c) >= 0:
			end()
		default:
			word, started = append(word, c), true
		}
	}
	if quote != 0 {
		m.raise("ValueError")
	}
	end()
	return words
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
