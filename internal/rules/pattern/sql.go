package pattern

import (
	"iter"
	"strings"
)

// Statements yields the statements of SQL text, each on one line. Comments are
// left out, and so is what stands between quotes. A line for the client itself,
// such as \connect or .mode, is no statement.
func Statements(sql string) iter.Seq[string] {
	return func(yield func(string) bool) {
		var statement []byte
		finish := func() bool {
			text := strings.Join(strings.Fields(string(statement)), " ")
			statement = statement[:0]
			return text == "" || yield(text)
		}
		for rest, lineStart := sql, true; rest != ""; {
			c, size := rest[0], 1
			switch {
			case c == ';' || c == '\\': // \g and \G end a statement too
				if c == '\\' {
					size = through(rest, 1, "\n")
				}
				if !finish() {
					return
				}
			case strings.HasPrefix(rest, "--"), lineStart && (c == '#' || c == '.'):
				statement, size = append(statement, ' '), through(rest, 1, "\n")
			case strings.HasPrefix(rest, "/*"):
				statement, size = append(statement, ' '), through(rest, 2, "*/")
			case c == '\'' || c == '"' || c == '`':
				statement, size = append(statement, c, c), quotedLength(rest)
			default:
				statement = append(statement, c)
			}
			lineStart = rest[size-1] == '\n' || (lineStart && (c == ' ' || c == '\t'))
			rest = rest[size:]
		}
		finish()
	}
}

// through returns the length of text up to and with the first end after an offset.
func through(text string, offset int, end string) int {
	if i := strings.Index(text[offset:], end); i >= 0 {
		return offset + i + len(end)
	}
	return len(text)
}

// quotedLength measures the quoted text at the start. Only some dialects take a
// backslash for an escape, so it is one only within a word, as in 'it\'s'.
func quotedLength(text string) int {
	size := 1
	for {
		size = through(text, size, text[:1])
		beforeLetter := size < len(text) && 'a' <= text[size] && text[size] <= 'z'
		if !beforeLetter || text[size-2] != '\\' {
			return size
		}
	}
}
