package bourne

import (
	"strings"

	"hookmux/internal/command"
)

// delimiters end a word that is not quoted.
const delimiters = " \t\n;&|()<>"

func (s *speller) at(text string) bool { return strings.HasPrefix(s.rest, text) }

func (s *speller) write(text string) { s.out = append(s.out, text...) }

func (s *speller) copy(n int) {
	n = min(n, len(s.rest))
	s.write(s.rest[:n])
	s.rest = s.rest[n:]
}

// peek returns the next word, if it is short enough to be a keyword or a name.
func (s *speller) peek() string {
	const longest = 256
	text := s.rest[:min(len(s.rest), longest)]
	if end := strings.IndexAny(text, delimiters+"}"); end >= 0 {
		return text[:end]
	}
	return text
}

// accept copies text, if that comes next.
func (s *speller) accept(text string) bool { return s.replace(text, text) }

// replace writes something else for text, if that comes next.
func (s *speller) replace(text, with string) bool {
	s.blanks()
	rest, ok := strings.CutPrefix(s.rest, text)
	if ok {
		s.write(with)
		s.rest = rest
	}
	return ok
}

// start writes text where a command can start.
func (s *speller) start(text string) {
	end := len(s.out)
	for end > 0 && (s.out[end-1] == ' ' || s.out[end-1] == '\t') {
		end--
	}
	separated := end == 0 || strings.IndexByte(";&\n", s.out[end-1]) >= 0
	escaped := end > 1 && s.out[end-2] == '\\'
	if !separated || escaped {
		s.write(";")
	}
	s.write(" " + text)
}

func (s *speller) blanks() {
	for {
		switch {
		case s.at(" ") || s.at("\t"):
			s.copy(1)
		case s.at("\\\n"):
			s.rest = s.rest[2:]
		default:
			return
		}
	}
}

func (s *speller) atCaseEnd() bool { return s.at(";;") || s.at(";&") || s.at(";|") }

func (s *speller) atSeparator() bool {
	s.blanks()
	return s.at("\n") || s.at("#") || s.at("&") || (s.at(";") && !s.atCaseEnd())
}

// separators copies what stands between two commands, and drops comments.
func (s *speller) separators() {
	for s.atSeparator() {
		switch {
		case s.at("#"):
			comment, _, _ := strings.Cut(s.rest, "\n")
			s.rest = s.rest[len(comment):]
		case s.at("\n"):
			s.copy(1)
			s.hereDocuments()
		case s.at("&|") || s.at("&!"):
			s.replace(s.rest[:2], "&")
		default:
			s.copy(1)
		}
	}
}

func (s *speller) hereDocuments() {
	documents := s.documents
	s.documents = nil
	for _, written := range documents {
		delimiter := strings.NewReplacer(`'`, "", `"`, "", `\`, "").Replace(written)
		for ended := false; !ended && s.rest != ""; s.copy(1) {
			line, _, _ := strings.Cut(s.rest, "\n")
			ended = strings.TrimLeft(line, "\t") == delimiter
			if ended || delimiter != written {
				s.copy(len(line))
			} else {
				s.expansions("\n")
			}
		}
	}
}

// words copies the words and redirects of a simple command.
func (s *speller) words() {
	for more := true; more; {
		more = s.redirect() || s.word()
	}
}

func (s *speller) redirect() bool {
	s.blanks()
	text := strings.TrimLeft(s.rest, "0123456789")
	operand := strings.TrimLeft(strings.TrimPrefix(text, "&"), "<>")
	operator := text[:len(text)-len(operand)]
	isWord := s.at("<(") || s.at(">(") || s.numbers() > 0
	if operator == "" || operator == "&" || isWord {
		return false
	}
	s.copy(len(s.rest) - len(strings.TrimLeft(operand, "&|!-")))
	s.blanks()
	start := len(s.out)
	s.word()
	if operator == "<<" {
		s.documents = append(s.documents, string(s.out[start:]))
	}
	return true
}

// word copies one word, and reports whether there was one.
func (s *speller) word() bool {
	s.blanks()
	s.Descend()
	defer s.Ascend()
	before := len(s.rest)
	braces := 0
	for s.rest != "" {
		first := len(s.rest) == before
		switch c := s.rest[0]; {
		case c == '#' && first, c == '}' && braces == 0 && s.endsWord(1), s.at("()"):
			return !first
		case c == '"':
			s.copy(1)
			s.expansions(`"`)
			s.copy(1)
		case s.quoted() > 0:
			s.copy(s.quoted())
		case c == '$':
			s.dollar()
		case s.at("<(") || s.at(">(") || (s.at("=(") && first):
			s.substitution()
		case s.at("=("): // an array
			s.copy(2)
			s.separators()
			for s.word() {
				s.separators()
			}
			s.accept(")")
		case s.numbers() > 0:
			s.replace(s.rest[:s.numbers()], "[0-9]*")
		case c == '(':
			s.group(first)
		case strings.IndexByte(delimiters, c) >= 0:
			return !first
		default:
			braces += strings.Count(s.rest[:1], "{") - strings.Count(s.rest[:1], "}")
			s.copy(1)
		}
	}
	return before > 0
}

func (s *speller) endsWord(offset int) bool {
	return offset >= len(s.rest) || strings.IndexByte(delimiters+"}", s.rest[offset]) >= 0
}

// quoted returns the length of the escape or the quoted text that comes next, or 0.
func (s *speller) quoted() int {
	opening := 1
	switch {
	case s.at(`\`):
		return 2
	case s.at("$'"):
		opening = 2
	case !s.at("'") && !s.at(`"`) && !s.at("`"):
		return 0
	}
	for i := opening; i < len(s.rest); i++ {
		if s.rest[i] == s.rest[opening-1] {
			return i + 1
		}
		if s.rest[i] == '\\' && !s.at("'") {
			i++
		}
	}
	return len(s.rest)
}

// expansions copies text in which only $, ` and \ are special, up to end.
func (s *speller) expansions(end string) {
	for s.rest != "" && !s.at(end) {
		switch s.rest[0] {
		case '$':
			s.dollar()
		case '\\', '`':
			s.copy(s.quoted())
		default:
			s.copy(1)
		}
	}
}

// dollar copies an expansion. It puts braces around $name:h, which the parser needs.
func (s *speller) dollar() {
	switch {
	case s.at("$(("):
		s.copy(s.balanced('(', ')'))
	case s.at("$("):
		s.substitution()
	case s.at("${"):
		s.copy(s.balanced('{', '}'))
	default:
		after := strings.TrimLeftFunc(s.rest[1:], command.InName)
		name := s.rest[1 : len(s.rest)-len(after)]
		modifiers := modifiersAt(after)
		if name == "" || modifiers == "" {
			s.copy(1 + len(name))
			return
		}
		s.replace("$"+name+modifiers, "${"+name+modifiers+"}")
	}
}

func (s *speller) substitution() {
	s.copy(2)
	s.list()
	s.accept(")")
}

// balanced returns the length of the text up to the bracket that closes its first.
func (s *speller) balanced(opening, closing byte) int {
	depth := 0
	for i := range len(s.rest) {
		switch s.rest[i] {
		case opening:
			depth++
		case closing:
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(s.rest)
}

// numbers returns the length of a pattern such as <1-9> that comes next, or 0.
func (s *speller) numbers() int {
	rest := s.rest
	for _, sign := range [...]string{"<", "-"} {
		after, ok := strings.CutPrefix(rest, sign)
		if !ok {
			return 0
		}
		rest = strings.TrimLeft(after, "0123456789")
	}
	if !strings.HasPrefix(rest, ">") {
		return 0
	}
	return len(s.rest) - len(rest) + 1
}

// group rewrites the parentheses in a pattern. Alternatives become braces.
// Qualifiers, which only narrow the pattern, go, but for the code that they run.
func (s *speller) group(startsWord bool) {
	n := s.balanced('(', ')')
	inner := strings.TrimSuffix(s.rest[1:n], ")")
	s.rest = s.rest[n:]
	switch code := qualifierCode(inner); {
	case code != "" && !startsWord && s.endsWord(0):
		s.write("$(eval " + code + " >/dev/null)")
	case strings.Contains(inner, "|"):
		s.write("{" + strings.ReplaceAll(inner, "|", ",") + "}")
	case startsWord || !s.endsWord(0):
		s.write(inner)
	}
}

// qualifierCode returns the code in the qualifier e:code: or +name, or "".
func qualifierCode(qualifiers string) string {
	_, after, ok := strings.Cut(qualifiers, "e")
	if ok && len(after) > 2 && strings.IndexByte(":{[<", after[0]) >= 0 {
		return after[1:max(1, strings.LastIndexAny(after, ":}]>"))]
	}
	if _, name, _ := strings.Cut(qualifiers, "+"); name != "" && command.IsLetter(rune(name[0])) {
		return name
	}
	return ""
}
