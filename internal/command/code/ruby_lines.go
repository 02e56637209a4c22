package code

import (
	"strings"

	"hookmux/internal/command"
)

// rubyLines returns a program's lines without comments. One that goes on is joined with the
// next, and a here-document becomes a string in its place.
func (m *machine) rubyLines(code string) (lines []string) {
	var line strings.Builder
	for code != "" {
		end, _ := scanRuby(code, "\n")
		part, _, _ := cutOutside(code[:end], "#")
		code = code[min(end+1, len(code)):]
		switch {
		case part == "__END__":
			code = ""
			continue
		case strings.HasPrefix(part, "=begin"):
			_, code, _ = strings.Cut(code, "\n=end")
			continue
		}
		part, code = m.withDocument(strings.TrimRight(part, " \t"), code)
		line.WriteString(strings.TrimSuffix(part, `\`))
		goesOn := endsWithAny(part, `,([\+.`) ||
			strings.HasSuffix(part, "&&") || strings.HasSuffix(part, " ||") ||
			startsWithAny(strings.TrimLeft(code, " \t"), ".)]")
		if part != "" && !goesOn {
			lines = append(lines, line.String())
			line.Reset()
		}
	}
	return append(lines, line.String())
}

// withDocument moves a here-document that a line opens from the code after it into the line.
func (m *machine) withDocument(line, code string) (whole, rest string) {
	before, after, found := cutOutside(line, "<<")
	if !found {
		before, after, found = strings.Cut(line, "(<<")
		before += "("
	}
	after = strings.TrimLeft(after, "~-")
	s := simple{rest: strings.TrimLeft(after, `'"`)}
	tag := s.word()
	if !found || tag == "" || tag != strings.ToUpper(tag) {
		return line, code
	}
	end := 0
	for one := range strings.Lines(code) {
		if strings.TrimSpace(one) == tag {
			body := code[:end]
			if strings.HasPrefix(after, "'") {
				body = "'" + strings.ReplaceAll(body, "'", `\'`) + "'"
			} else {
				body = `"` + strings.NewReplacer(`\"`, `\"`, `"`, `\"`).Replace(body) + `"`
			}
			return before + body + strings.TrimLeft(s.rest, `'"`), code[end+len(one):]
		}
		end += len(one)
	}
	m.Spend(end)
	return line, code
}

// cutOutside is strings.Cut, for a separator that is in no string, comment or bracket.
func cutOutside(line, separator string) (before, after string, found bool) {
	at, found := scanRuby(line, separator)
	if !found {
		return line, "", false
	}
	return line[:at], line[at+len(separator):], true
}

// scanRuby returns the place of a separator, or else the end. Brackets hide neither the end
// of a line nor a comment.
func scanRuby(code, separator string) (at int, found bool) {
	ignoresBrackets := separator == "\n" || separator == "#"
	for s, open := (simple{rest: code}), 0; s.rest != ""; {
		at = len(code) - len(s.rest)
		if (open <= 0 || ignoresBrackets) && strings.HasPrefix(s.rest, separator) {
			return at, true
		}
		next := s.rest[0]
		s.rest = s.rest[1:]
		switch {
		case next == '#':
			s.rest = s.rest[lineEnd(s.rest):]
		case startsWithAny(s.rest, `'"`) && (next == '$' || strings.HasSuffix(code[:at+1], " ?")):
			s.rest = s.rest[1:] // $' is a variable, and ?' a character
		case next == '"', next == '\'', next == '`':
			s.until(next, next)
		case next == '/' && startsRegex(code[:at]):
			s.until(next, next)
		case next == '%' && len(s.rest) > 1 && command.IsLetter(rune(s.rest[0])) &&
			closerOf(s.rest[1]) != s.rest[1]:
			opener := s.rest[1]
			s.rest = s.rest[2:]
			s.until(opener, closerOf(opener))
		case strings.IndexByte("([{", next) >= 0:
			open++
		case strings.IndexByte(")]}", next) >= 0:
			open--
		}
	}
	return len(code), false
}

// startsRegex reports whether a slash after some code is no division.
func startsRegex(before string) bool {
	before = strings.TrimRight(before, " ")
	return before == "" || endsWithAny(before, "(,=~") || strings.HasSuffix(before, "when")
}
