package pattern

import "strings"

// Statements returns the statements of SQL text, each on one line. Comments are
// left out, and so is what stands between quotes, unless it is the body of a DO.
// A query in brackets is a statement of its own. A line for the client itself,
// such as \connect, .mode or GO, is none.
func Statements(sql string) []string {
	s := sqlScanner{escapes: strings.Count(sql, "'")%2 == 1}
	for rest, lineStart := sql, true; rest != ""; {
		size := s.scan(rest, lineStart)
		lineStart = rest[size-1] == '\n' || (lineStart && (rest[0] == ' ' || rest[0] == '\t'))
		rest = rest[size:]
	}
	s.endAll()
	return s.statements
}

type sqlScanner struct {
	statements []string
	text       []byte // the open statements, the innermost last
	starts     []int  // where each but the outermost starts in text
	brackets   []bool // for each open bracket, whether it holds a query
	body       string // the $tag$ that ends the present DO
	trigger    bool   // the present statement has reached the body of a CREATE TRIGGER
	escapes    bool   // the quotes do not pair up unless a backslash escapes one
}

// scan takes one piece from the start of rest, and returns its length.
func (s *sqlScanner) scan(rest string, lineStart bool) int {
	switch c := rest[0]; {
	case c == ';' && s.inTrigger():
		s.space()
	case c == ';':
		s.endAll()
	case c == '\\': // \g and \G end a statement too
		s.endAll()
		return clientLineLength(rest)
	case lineStart && len(s.text) == 0 && (c == '.' || startsWithWord(rest, "use")):
		return clientLineLength(rest)
	case lineStart && startsWithWord(rest, "go"):
		s.endAll()
		return len("go")
	case startsComment(rest, lineStart || len(s.text) == 0):
		s.space()
		return through(rest, 1, "\n")
	case strings.HasPrefix(rest, "/*"):
		s.space()
		return through(rest, 2, "*/")
	case c == '\'' || c == '"' || c == '`':
		s.text = append(s.text, c, c)
		return s.quotedLength(rest)
	case c == '$':
		return s.dollar(rest)
	case c == '(':
		s.open(rest[1:])
	case c == ')':
		s.close()
	case strings.IndexByte(sqlSpace, c) >= 0:
		s.space()
	default:
		s.text = append(s.text, c)
	}
	return 1
}

const sqlSpace = " \t\r\n"

func (s *sqlScanner) space() {
	if last := len(s.text) - 1; last >= 0 && s.text[last] != ' ' {
		s.text = append(s.text, ' ')
	}
}

// end finishes the innermost statement.
func (s *sqlScanner) end() {
	start := 0
	if last := len(s.starts) - 1; last >= 0 {
		start, s.starts = s.starts[last], s.starts[:last]
	}
	if statement := strings.TrimSpace(string(s.text[start:])); statement != "" {
		s.statements = append(s.statements, statement)
	}
	s.text = s.text[:start]
}

func (s *sqlScanner) endAll() {
	for range len(s.starts) + 1 {
		s.end()
	}
	s.brackets = nil
	s.trigger = false
}

// inTrigger reports whether the text ends between a trigger's BEGIN and END, where a ;
// ends nothing.
func (s *sqlScanner) inTrigger() bool {
	if !s.trigger {
		text := strings.ToLower(string(s.text))
		s.trigger = strings.HasPrefix(text, "create trigger ") && strings.Contains(text, " begin ")
	}
	lastWord := string(s.text[max(0, len(s.text)-len(" end ")):])
	return s.trigger && !strings.HasSuffix(strings.ToLower(strings.TrimRight(lastWord, " ")), " end")
}

func (s *sqlScanner) open(inside string) {
	inside = strings.TrimLeft(inside, sqlSpace)
	isQuery := startsWithWord(inside, "select") || startsWithWord(inside, "delete") ||
		startsWithWord(inside, "with")
	s.text = append(s.text, '(')
	s.brackets = append(s.brackets, isQuery)
	if isQuery {
		s.starts = append(s.starts, len(s.text))
	}
}

func (s *sqlScanner) close() {
	if last := len(s.brackets) - 1; last >= 0 {
		if s.brackets[last] {
			s.end()
		}
		s.brackets = s.brackets[:last]
	}
	s.text = append(s.text, ')')
}

// dollar takes PostgreSQL's $tag$...$tag$, or else a lone $.
func (s *sqlScanner) dollar(rest string) int {
	tag := rest[:len(rest)-len(strings.TrimLeftFunc(rest[1:], isSQLLetter))]
	if !strings.HasPrefix(rest[len(tag):], "$") {
		s.text = append(s.text, '$')
		return 1
	}
	tag = rest[:len(tag)+1]
	switch start := string(s.text[:min(len(s.text), len("delimiter "))]); {
	case tag == s.body:
		s.endAll()
	case startsWithWord(start, "do"), startsWithWord(start, "delimiter"):
		// MySQL's DELIMITER $$ quotes nothing.
		s.endAll()
		s.body = tag
	default:
		s.text = append(s.text, "''"...)
		return through(rest, len(tag), tag)
	}
	return len(tag)
}

// quotedLength measures the quoted text at the start. Only some dialects take a
// backslash for an escape, so it is one only where it must be, as in 'it\'s'.
func (s *sqlScanner) quotedLength(text string) int {
	for size := 1; ; {
		size = through(text, size, text[:1])
		if size == len(text) || text[size-2] != '\\' || (!s.escapes && !isSQLLetter(rune(text[size]))) {
			return size
		}
	}
}

// startsComment reports whether a comment starts here that runs to the end of the line.
func startsComment(text string, first bool) bool {
	if first && (text[0] == '#' || strings.HasPrefix(text, "//")) {
		return true
	}
	return strings.HasPrefix(text, "--") || strings.HasPrefix(text, "# ")
}

// clientLineLength measures a command for the client.
// It ends with its line, at a ; or at psql's \\.
func clientLineLength(text string) int {
	for i := 1; i < len(text); i++ {
		if text[i] == '\n' || text[i] == ';' || text[i-1:i+1] == `\\` {
			return i + 1
		}
	}
	return len(text)
}

// startsWithWord reports whether text starts with a word, in any letter case, and then
// a space or nothing.
func startsWithWord(text, word string) bool {
	if len(text) < len(word) || !strings.EqualFold(text[:len(word)], word) {
		return false
	}
	return len(text) == len(word) || strings.IndexByte(sqlSpace, text[len(word)]) >= 0
}

func isSQLLetter(r rune) bool {
	return ('a' <= r && r <= 'z') || ('A' <= r && r <= 'Z') || r == '_'
}

// through returns the length of text up to and with the first end after an offset.
func through(text string, offset int, end string) int {
	if i := strings.Index(text[offset:], end); i >= 0 {
		return offset + i + len(end)
	}
	return len(text)
}
