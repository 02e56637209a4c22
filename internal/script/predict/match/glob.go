package match

import (
	"strings"
	"unicode/utf8"

	"hookmux/internal/script/predict/process"
)

// QuoteGlob returns the shell pattern that matches only text.
func QuoteGlob(text string) string { return quote(text, `\*?[]!^-()|+@:`) }

// NegateAsBash rewrites each [^ that surely opens brackets in a shell pattern as [!.
func NegateAsBash(pattern string) string {
	if !strings.Contains(pattern, "[^") || strings.Contains(pattern, "[!]") || strings.Contains(pattern, `\]`) {
		return pattern
	}
	rewritten := []byte(pattern)
	for i := range min(len(pattern), 256) {
		opens := strings.HasPrefix(pattern[i:], "[^") && !strings.HasSuffix(pattern[:i], `\`)
		if opens && !InBrackets(pattern[:i]) {
			rewritten[i+1] = '!'
		}
	}
	return string(rewritten)
}

func quote(text, special string) string {
	if !strings.ContainsAny(text, special) {
		return text
	}
	var quoted strings.Builder
	for i := range len(text) {
		if strings.IndexByte(special, text[i]) >= 0 {
			quoted.WriteByte('\\')
		}
		quoted.WriteByte(text[i])
	}
	return quoted.String()
}

// Glob reports whether a shell pattern, as `case` takes one, matches all of text.
func Glob(b *process.Budget, pattern, text string) bool {
	var afterStar, retry string // where to go on if the last star must take one more byte
	starred := false
	for {
		b.Spend(4)
		if pattern == "*" || (pattern == "" && text == "") {
			return true
		}
		if strings.HasPrefix(pattern, "*") {
			pattern = pattern[1:]
			starred = true
			afterStar = pattern
			retry = text
			continue
		}
		if pattern != "" && text != "" {
			if rest, ok := globByte(b, pattern, text[0]); ok {
				pattern = rest
				text = text[1:]
				continue
			}
		}
		if !starred || retry == "" {
			return false
		}
		retry = retry[1:]
		pattern = afterStar
		text = retry
	}
}

// FoldedGlob is Glob without regard to case.
func FoldedGlob(b *process.Budget, pattern, text string) bool {
	process.RequireASCII(pattern, "a pattern that ignores case")
	if strings.Contains(pattern, "[") {
		process.Unmodelled("brackets in a pattern that ignores case")
	}
	b.Spend(2 * len(text))
	requireFoldable(text)
	return Glob(b, strings.ToLower(pattern), strings.ToLower(text))
}

// globByte matches the first element of a pattern, which is no star.
func globByte(b *process.Budget, pattern string, c byte) (rest string, ok bool) {
	first, rest := pattern[0], pattern[1:]
	if (first == '?' || first == '[') && c >= utf8.RuneSelf {
		process.RequireASCII(string(rune(c)), "? or [ in a pattern")
	}
	switch first {
	case '?':
		return rest, true
	case '[':
		if strings.HasPrefix(rest, "^") {
			process.GiveUp("has [^ in a pattern, which shells read differently")
		}
		members, negated := strings.CutPrefix(rest, "!")
		set, rest := parseBracket(members, true)
		b.Spend(16 * (len(members) - len(rest)))
		return rest, set.Has(c) != negated
	case '\\':
		if rest == "" {
			process.GiveUp("has a pattern that ends in a backslash")
		}
		return rest[1:], rest[0] == c
	}
	return rest, first == c
}
