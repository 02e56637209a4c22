package python

import (
	"strings"

	"hookmux/internal/script/predict/lex"
)

// lexer is a shlex.shlex. It is followed only with whitespace_split, under which its
// wordchars make no difference. Its sets of characters are ASCII.
type lexer struct {
	rest                                string
	whitespace, commenters, punctuation string
	posix, splits                       bool
	tokens                              *iterator // nil until one is asked for
	pure                                int       // the machine's, when it was made
}

func (*lexer) typeName() string { return "shlex.shlex" }

func (m *machine) newLexer(c *call) *lexer {
	l := &lexer{whitespace: " \t\r\n", commenters: "#", posix: c.flag("posix"), pure: m.pure}
	switch given := or(c.option("punctuation_chars"), boolean(false)); given {
	case boolean(true):
		l.punctuation = "();<>|&"
	case boolean(false):
	default:
		l.punctuation = characterSet(given)
	}
	l.rest = text(c.only())
	return l
}

func characterSet(v value) string {
	if !lex.ASCII(text(v)) || strings.ContainsAny(text(v), `'"\`) {
		unmodelled("these characters for shlex")
	}
	return text(v)
}

func (m *machine) splitWords(c *call) value {
	c.signature(1, "s", "comments", "posix")
	l := m.newLexer(&call{args: c.args[:1]})
	l.splits = true
	l.posix = truthy(or(c.args[2], boolean(true)))
	if !truthy(or(c.args[1], none)) {
		l.commenters = ""
	}
	return &list{m.items(l)}
}

func (l *lexer) configure(name string, v value) {
	if l.tokens != nil {
		unmodelled("a change to a shlex that is in use")
	}
	switch name {
	case "whitespace_split":
		l.splits = truthy(v)
	case "whitespace":
		l.whitespace = characterSet(v)
	case "commenters":
		l.commenters = characterSet(v)
	default:
		unmodelled("an assignment to shlex." + name)
	}
}

func (m *machine) lexerMethod(l *lexer, c *call) value {
	if c.arity(0, 0); c.name != "get_token" {
		c.unmodelled()
	}
	if l.posix {
		return or(m.nextToken(l), none)
	}
	return or(m.nextToken(l), str(""))
}

// nextToken returns nil at the end.
func (m *machine) nextToken(l *lexer) value {
	if !l.splits {
		unmodelled("shlex without whitespace_split")
	}
	if l.tokens == nil {
		m.Spend(8 * len(l.rest))
		l.tokens = &iterator{next: func() value { return m.readToken(l) }, pure: l.pure}
	}
	return m.advance(l.tokens)
}

func among(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// skip passes over blank space and comments, and reports whether anything is left.
func (l *lexer) skip() bool {
	for {
		l.rest = strings.TrimLeft(l.rest, l.whitespace)
		if l.rest == "" || !among(l.rest[0], l.commenters) {
			return l.rest != ""
		}
		_, l.rest, _ = strings.Cut(l.rest[1:], "\n")
	}
}

func (m *machine) readToken(l *lexer) value {
	if !l.skip() {
		return nil
	}
	operator := among(l.rest[0], l.punctuation)
	var word []byte
	var quote byte
	for l.rest != "" {
		c := l.rest[0]
		if quote == 0 && !among(c, l.whitespace) && among(c, l.commenters) && !l.posix {
			_, l.rest, _ = strings.Cut(l.rest[1:], "\n") // the word goes on after it
			continue
		}
		ends := among(c, l.whitespace) || among(c, l.commenters) || among(c, l.punctuation) != operator
		if quote == 0 && ends {
			break
		}
		l.rest = l.rest[1:]
		switch {
		case !l.posix:
			if word = append(word, c); quote != 0 && c == quote {
				return str(word)
			}
			if len(word) == 1 && among(c, `'"`) {
				quote = c
			}
		case c == '\\' && quote != '\'':
			if l.rest == "" {
				m.raise("ValueError")
			}
			if quote != 0 && l.rest[0] != quote && l.rest[0] != c {
				word = append(word, c)
			}
			word = append(word, l.rest[0])
			l.rest = l.rest[1:]
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && among(c, `'"`):
			quote = c
		default:
			word = append(word, c)
		}
	}
	if quote != 0 {
		m.raise("ValueError")
	}
	return str(word)
}
