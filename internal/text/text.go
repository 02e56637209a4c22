// Package text prepares users' text for logs, models and terminals: it decodes it,
// shortens it and makes it safe to show. It also words figures, plurals and suggestions.
package text

import (
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const ellipsis = "…"

// Head returns the start of s in at most limit bytes, marked if it was cut.
func Head(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	end := max(limit-len(ellipsis), 0)
	for end > 0 && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end] + ellipsis
}

// Tail returns the end of s in at most limit bytes, marked if it was cut.
func Tail(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	start := len(s) - max(limit-len(ellipsis), 0)
	for start < len(s) && !utf8.RuneStart(s[start]) {
		start++
	}
	return ellipsis + s[start:]
}

// Ends returns the start and the end of s in about limit bytes.
func Ends(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return Head(s, limit*2/3) + "\n" + Tail(s, limit/3)
}

// Line makes s one line that a terminal shows and does not obey: control
// characters and direction overrides are written as escapes.
func Line(s string) string {
	var out strings.Builder
	for _, r := range s {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Lines is Line for text that may have several lines and tabs.
func Lines(s string) string {
	lines := strings.Split(strings.ReplaceAll(s, "\r\n", "\n"), "\n")
	for i, line := range lines {
		lines[i] = Line(strings.ReplaceAll(line, "\t", "    "))
	}
	return strings.Join(lines, "\n")
}

// Decode returns a saved file as UTF-8, without its byte-order mark.
func Decode(saved string) string {
	decoded, _, _ := transform.String(encoding.BOMOverride(transform.Nop), saved)
	return decoded
}

// WithoutNumbers writes each run of digits as N, so that two reports of one
// failure compare equal whatever their times and counts.
func WithoutNumbers(s string) string {
	var out strings.Builder
	inNumber := false
	for _, r := range s {
		digit := '0' <= r && r <= '9'
		if !digit {
			out.WriteRune(r)
		} else if !inNumber {
			out.WriteByte('N')
		}
		inNumber = digit
	}
	return out.String()
}

// Quote returns s as one word for a POSIX shell.
func Quote(s string) string {
	plain := func(r rune) bool {
		return r < utf8.RuneSelf &&
			(unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_-./:@+,", r))
	}
	if s != "" && strings.TrimFunc(s, plain) == "" {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

// Nearest returns the choice that word is most likely a misspelling of, or "".
func Nearest(word string, choices []string) string {
	const longest = 100
	if len(word) > longest {
		return ""
	}
	best := ""
	least := min(len(word)/3+1, 3) + 1
	for _, choice := range choices {
		if d := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(choice)); d < least {
			best, least = choice, d
		}
	}
	return best
}

// Hint is the next step for an unknown word: the nearest choice, or else all of them.
func Hint(word string, choices []string) string {
	if nearest := Nearest(word, choices); nearest != "" {
		return "did you mean " + strconv.Quote(nearest) + "?"
	}
	return "use one of: " + strings.Join(choices, ", ")
}

// Decoding is Decode for a stream.
func Decoding(saved io.Reader) io.Reader {
	return transform.NewReader(saved, encoding.BOMOverride(transform.Nop))
}
