package code

import (
	"slices"
	"strings"

	"hookmux/internal/command"
)

// simple reads Ruby, Perl and PHP without a grammar. It knows strings, comments, lists,
// assignments and calls, steps over all else, and takes every branch in its text to be reached.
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
		s.rest = s.rest[lineEnd(s.rest):]
	}
}

func startsWithAny(s, bytes string) bool { return s != "" && strings.IndexByte(bytes, s[0]) >= 0 }

func endsWithAny(s, bytes string) bool { return s != "" && startsWithAny(s[len(s)-1:], bytes) }

func lineEnd(code string) int {
	line, _, _ := strings.Cut(code, "\n")
	return len(line)
}

func (s *simple) take(symbol string) (found bool) {
	s.skipBlanks()
	s.rest, found = strings.CutPrefix(s.rest, symbol)
	return found
}

func (s *simple) startsValue() bool {
	s.skipBlanks()
	return s.rest != "" && (command.InName(rune(s.rest[0])) || startsWithAny(s.rest, "\"'`$@%/["))
}

func (s *simple) word() string {
	inWord := func(r rune) bool { return command.InName(r) || r == '$' || r == '@' }
	word := s.rest[:len(s.rest)-len(strings.TrimLeftFunc(s.rest, inWord))]
	s.rest = s.rest[len(word):]
	return word
}

// name reads a word, with the ? or ! in which a Ruby method may end.
func (s *simple) name() string {
	start := s.rest
	word := s.word()
	if word != "" && startsWithAny(s.rest, "?!") && !strings.HasPrefix(s.rest, "!=") {
		s.rest = s.rest[1:]
	}
	return start[:len(start)-len(s.rest)]
}

// assigned reads the value of an assignment. That is unknown if it is only the start of one.
func (s *simple) assigned() value {
	v := s.expression()
	if s.skipBlanks(); s.language == command.Ruby && startsWithAny(s.rest, "?=!<>&*-,") {
		return unknown()
	}
	return v
}

// block reads a Ruby block in braces, and runs it for each of the items.
func (s *simple) block(items value) {
	body := strings.TrimSpace(s.until('{', '}'))
	parameters := ""
	if rest, ok := strings.CutPrefix(body, "|"); ok {
		parameters, body, _ = strings.Cut(rest, "|")
	}
	s.each(items, func(item value) {
		s.Spend(len(body))
		s.rubyRound(parameters, item)
		s.rubyLine(strings.TrimSpace(body))
	})
}

// expression reads values that are joined into one string.
func (s *simple) expression() value {
	s.Descend()
	defer s.Ascend()
	v := s.chain(s.primary())
	for s.take("+") || (s.language != command.Ruby && s.take(".")) {
		v = s.operate(v, "+", s.chain(s.primary()))
	}
	if s.language == command.Ruby && s.take("||") {
		other := s.expression()
		return s.logical(v, false, func() value { return other })
	}
	if v.variables != nil && s.language == command.Ruby {
		return s.afterTests(v)
	}
	return v
}

// afterTests returns what is left of a value that may only be tested, as in key ? "set" : "no".
func (s *simple) afterTests(v value) value {
	for {
		switch {
		case s.take("== "), s.take("!= "), s.take("=~ "):
			s.chain(s.primary())
			v = unknown()
		case s.take("? "), s.take("&& "):
			v = unknown().holding(s.expression())
		case s.take(": "):
			v = unknown().holding(v, s.expression())
		default:
			return v
		}
	}
}

func (s *simple) primary() value {
	s.Spend(command.WordCost)
	if !s.startsValue() {
		return unknown()
	}
	if s.take("[") {
		return someOf(s.arguments("]").args...) // what changes it later is not followed
	}
	if s.language == command.PHP {
		s.take("@") // it only hides warnings
	}
	word := s.name()
	if word == "" && len(s.rest) > 1 && s.rest[0] == '%' && command.IsLetter(rune(s.rest[1])) {
		word, s.rest = s.rest[:2], s.rest[2:]
	}
	if v, quoted := s.quoted(word); quoted {
		return v
	}
	if s.skipBlanks(); strings.HasPrefix(s.rest, "=") && !startsWithAny(s.rest[1:], "=~>") {
		s.rest = s.rest[1:]
		s.set(word, s.assigned())
		return unknown()
	}
	if s.take("+=") || s.take("||=") || (s.language == command.Ruby && s.take("<<")) {
		s.set(word, unknown())
		return unknown()
	}
	if word != "" && strings.Trim(word, "0123456789") == "" {
		return value{kind: aNumber, text: word}
	}
	if word == "ARGV" && len(s.argv) > 1 && s.take(".shift") {
		first := s.argv[1]
		s.argv = slices.Concat(s.argv[:1], s.argv[2:])
		return first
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
			name := s.name()
			c, called := s.call(value{text: name})
			if member := s.member(v, name); !called && !v.isEnvironment() && isConstant(member, name) {
				v = member
			} else {
				v, _ = s.method(v, name, c)
			}
			if command.Listed("each each_pair map", name) && s.take("{") {
				s.block(v)
				return unknown()
			}
		default:
			return v
		}
	}
}

// isConstant reports whether a member that is given no arguments is a value, and no call.
func isConstant(member value, name string) bool {
	return member.kind != aFunction && (member.kind != opaque || isModel(name))
}

// call reads the arguments that follow a name, with or without brackets.
func (s *simple) call(f value) (c call, called bool) {
	switch {
	case (f.kind != opaque && f.kind != aFunction) || strings.HasPrefix(f.text, "$"):
		return c, false
	case s.take("("):
		return s.arguments(")"), true
	case !s.startsValue() || strings.IndexByte("[/", s.rest[0]) >= 0 || isModel(f.text):
		return c, f.kind == aFunction
	}
	return s.arguments(""), true
}

func (s *simple) arguments(closer string) (c call) {
	for {
		if closer != "" {
			s.rest = strings.TrimLeft(s.rest, " \t\n")
		}
		s.argument(&c)
		if !s.take(",") {
			break
		}
	}
	if !s.take(closer) {
		c.args = append(c.args, unknown()) // more that is not understood
	}
	return c
}

// blockOption is the argument that holds the method of Ruby's &:name.
const blockOption = "&:"

// argument reads one, which in Ruby may have a name or be spread.
func (s *simple) argument(c *call) {
	if s.take(blockOption) {
		c.setOption(blockOption, text(s.name()))
		return
	}
	isSpread := s.language == command.Ruby && s.take("*")
	if !s.startsValue() {
		return
	}
	ahead := *s
	switch name := ahead.word(); {
	case isSpread:
		c.args = append(c.args, spread(s.expression())...)
	case s.language == command.Ruby && name != "" && strings.HasPrefix(ahead.rest, ": "):
		s.rest = ahead.rest[1:]
		c.setOption(name, s.expression())
	default:
		c.args = append(c.args, s.expression())
	}
	s.Spend(len(c.args))
}

func closerOf(opener byte) byte {
	if i := strings.IndexByte("([{<", opener); i >= 0 {
		return ")]}>"[i]
	}
	return opener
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
	closer := closerOf(opener)
	body := s.until(opener, closer)
	switch {
	case command.Listed("s tr y", word):
		if opener != closer {
			s.take(string(opener))
		}
		s.until(opener, closer)
	case opener == '`' || word == "qx" || word == "%x":
		s.shell(call{}, s.interpolate(body).text)
	case word == "%w" || word == "qw":
		return someOf(split(body).items...), true
	case opener == '\'' || word == "q" || word == "%q":
		return text(body), true
	case opener == '"' || word == "qq" || word == "%Q":
		return s.interpolate(body), true
	case opener == '/' && word == "":
		return regex(body, s.word()), true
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

func (s *simple) interpolate(body string) value {
	start := "$"
	if s.language == command.Ruby {
		start = "#{"
	}
	var out strings.Builder
	var held value
	for {
		before, after, found := strings.Cut(body, start)
		out.WriteString(command.Unescape(before))
		if !found {
			return text(out.String()).madeOf(held).holding(held)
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
		held = held.madeOf(v).holding(v)
		body = inner.rest
	}
}
