package code

import (
	"strings"

	"hookmux/internal/command"
)

// simple reads Ruby, Perl and PHP without a grammar. It knows strings, comments, lists,
// assignments and calls, steps over all else, and takes every branch to be reached.
type simple struct {
	*machine
	rest string
}

func (m *machine) readSimply(code string) {
	for s := (simple{m, code}); s.rest != ""; {
		s.expression()
		s.skipBlanks()
		if s.rest != "" && !s.startsValue() {
			s.rest = s.rest[1:]
		}
	}
}

// skipBlanks also skips a comment, and stays on the line.
func (s *simple) skipBlanks() {
	s.rest = strings.TrimLeft(s.rest, " \t")
	if strings.HasPrefix(s.rest, "#") || (s.language == command.PHP && strings.HasPrefix(s.rest, "//")) {
		s.rest = s.rest[strings.IndexByte(s.rest+"\n", '\n'):]
	}
}

func (s *simple) take(symbol string) (found bool) {
	s.skipBlanks()
	s.rest, found = strings.CutPrefix(s.rest, symbol)
	return found
}

func (s *simple) startsValue() bool {
	s.skipBlanks()
	return s.rest != "" && (command.InName(rune(s.rest[0])) || strings.IndexByte("\"'`$%/[", s.rest[0]) >= 0)
}

func (s *simple) word() string {
	inWord := func(r rune) bool { return command.InName(r) || r == '$' }
	word := s.rest[:len(s.rest)-len(strings.TrimLeftFunc(s.rest, inWord))]
	s.rest = s.rest[len(word):]
	return word
}

// expression reads values that are joined into one string.
func (s *simple) expression() value {
	s.Descend()
	defer s.Ascend()
	v := s.chain(s.primary())
	for s.take("+") || (s.language != command.Ruby && s.take(".")) {
		v = s.operate(v, "+", s.chain(s.primary()))
	}
	return v
}

func (s *simple) primary() value {
	s.Spend(command.WordCost)
	if !s.startsValue() {
		return unknown()
	}
	if s.take("[") {
		return list(s.arguments("]").args...)
	}
	word := s.word()
	if word == "" && len(s.rest) > 1 && s.rest[0] == '%' && command.IsLetter(rune(s.rest[1])) {
		word, s.rest = s.rest[:2], s.rest[2:]
	}
	if v, quoted := s.quoted(word); quoted {
		return v
	}
	if s.skipBlanks(); strings.HasPrefix(s.rest, "=") && strings.IndexAny(s.rest[1:], "=~>") != 0 {
		s.rest = s.rest[1:]
		s.set(word, s.expression())
		return unknown()
	}
	if word == "my" {
		return s.expression()
	}
	if command.Listed("if unless and or not do then else return while until for new", word) {
		return unknown()
	}
	v := s.get(word)
	if c, called := s.call(v); called {
		return s.invoke(v, c)
	}
	return v
}

// chain reads the methods and subscripts that follow a value.
func (s *simple) chain(v value) value {
	for {
		switch {
		case strings.HasPrefix(s.rest, "[") && s.take("["):
			v = s.member(v, s.arguments("]").arg(0).String())
		case v.text == "$ENV" && s.take("{"):
			v = s.member(v, strings.Trim(s.until('{', '}'), `"'`))
		case s.take("::") || s.take("->") || (s.language == command.Ruby && s.take(".")):
			name := s.word()
			c, called := s.call(value{text: name})
			if member := s.member(v, name); !called && (member.kind != opaque || isModel(name)) {
				v = member
			} else {
				v, _ = s.method(v, name, c)
			}
		default:
			return v
		}
	}
}

// call reads the arguments that follow a name, with or without brackets.
func (s *simple) call(f value) (c call, called bool) {
	switch {
	case f.kind != opaque || strings.HasPrefix(f.text, "$"):
		return c, false
	case s.take("("):
		return s.arguments(")"), true
	case !s.startsValue() || strings.IndexByte("[/", s.rest[0]) >= 0 || isModel(f.text):
		return c, false
	}
	return s.arguments(""), true
}

func (s *simple) arguments(closer string) (c call) {
	for {
		if closer != "" {
			s.rest = strings.TrimLeft(s.rest, " \t\n")
		}
		if s.startsValue() {
			c.args = append(c.args, s.expression())
		}
		if !s.take(",") {
			break
		}
	}
	if !s.take(closer) {
		c.args = append(c.args, unknown()) // more that is not understood
	}
	return c
}

// quoted reads a string, a command in backquotes or a regular expression, given the word
// before its opening quote.
func (s *simple) quoted(word string) (v value, ok bool) {
	const operators = "%w %q %Q %x %r q qq qw qx qr m s tr y"
	isOperator := command.Listed(operators, word) && (s.language == command.Perl || word[0] == '%')
	if s.rest == "" || (word != "" && (!isOperator || strings.IndexByte(" =,;)", s.rest[0]) >= 0)) {
		return v, false
	}
	opener := s.rest[0]
	s.rest = s.rest[1:]
	if opener == '%' && word == "" {
		return v, true
	}
	closer := opener
	if i := strings.IndexByte("([{<", opener); i >= 0 {
		closer = ")]}>"[i]
	}
	body := s.until(opener, closer)
	switch {
	case command.Listed("s tr y", word):
		if opener != closer {
			s.take(string(opener))
		}
		s.until(opener, closer)
	case opener == '`' || word == "qx" || word == "%x":
		s.shell(call{}, s.interpolate(body))
	case word == "%w" || word == "qw":
		return split(body), true
	case opener == '\'' || word == "q" || word == "%q":
		return text(body), true
	case opener == '"' || word == "qq" || word == "%Q":
		return text(s.interpolate(body)), true
	}
	return v, true
}

// until takes the text up to a closing quote or bracket.
func (s *simple) until(opener, closer byte) string {
	end := 0
	for depth := 0; end < len(s.rest) && (s.rest[end] != closer || depth > 0); end++ {
		switch s.rest[end] {
		case '\\':
			end++
		case closer:
			depth--
		case opener:
			depth++
		}
	}
	body := s.rest[:min(end, len(s.rest))]
	s.rest = s.rest[min(end+1, len(s.rest)):]
	return body
}

func (s *simple) interpolate(body string) string {
	start := "$"
	if s.language == command.Ruby {
		start = "#{"
	}
	var out strings.Builder
	for {
		before, after, found := strings.Cut(body, start)
		out.WriteString(command.Unescape(before))
		if !found {
			return out.String()
		}
		inner := simple{s.machine, after}
		var v value
		if s.language == command.Ruby {
			v = (&simple{s.machine, inner.until('{', '}')}).expression()
		} else if v = s.get("$" + inner.word()); v.text == "$ENV" && inner.take("{") {
			v = s.member(v, strings.Trim(inner.until('{', '}'), `"'`))
		}
		s.Spend(len(v.text))
		out.WriteString(v.String())
		body = inner.rest
	}
}
