package match

import (
	"strings"

	"hookmux/internal/script/predict/process"
)

// fromPerl rewrites a pattern in the extended syntax.
// Lazy repetition, \K and lookahead are left to the translator.
func (re *Regex) fromPerl(pattern string) (extended string) {
	for rest := re.lookBehind(pattern); rest != ""; {
		re.budget.Spend(len(extended))
		inside := InBrackets(extended)
		size := 1
		if rest[0] == '\\' {
			size = min(2, len(rest))
		}
		token := rest[:size]
		differs := inside && (strings.ContainsAny(token, `[&~`) || strings.HasPrefix(rest, "--"))
		for _, start := range [...]string{`\<`, `\>`, "[]", "[^]"} {
			differs = differs || strings.HasPrefix(rest, start)
		}
		differs = differs || (!inside && likePOSIXClass(rest))
		switch {
		case differs:
			process.GiveUp("has a pattern that implementations read differently")
		case inside && size == 2:
			token = perlMember(token[1])
		case token == `\d`:
			token = "[0-9]"
		case !inside && strings.HasPrefix(rest, "(?:"):
			size = len("(?:")
			if strings.HasPrefix(rest[size:], "?") {
				process.GiveUp("has a pattern with nothing to repeat")
			}
		}
		extended = extended + token
		rest = rest[size:]
	}
	return extended
}

// likePOSIXClass reports whether a text starts with brackets such as [.!?.], which PCRE
// rejects because they begin and end as a collating element or a class does.
func likePOSIXClass(text string) bool {
	members, _, _ := strings.Cut(text, "]")
	return len(members) > 2 && members[0] == '[' && strings.IndexByte(".=:", members[1]) >= 0 &&
		members[len(members)-1] == members[1]
}

// perlMember rewrites an escape within brackets.
func perlMember(c byte) string {
	switch {
	case c == 'd':
		return "[:digit:]"
	case c == 's':
		return "[:space:]"
	case c == 'w':
		return "_[:alnum:]"
	case strings.IndexByte(`\./"'|(){}*+?$; `, c) < 0:
		process.GiveUp("has a pattern that implementations read differently")
	}
	return string(rune(c))
}

// lookBehind rewrites a leading (?<=LITERAL) with \K, which is the same where the
// literal occurs once.
func (re *Regex) lookBehind(pattern string) string {
	inner, found := strings.CutPrefix(pattern, "(?<=")
	literal, rest, closed := strings.Cut(inner, ")")
	if !found || !closed || literal == "" || re.ignoreCase || strings.Contains(rest, "|") ||
		strings.ContainsAny(literal, `\.[(*+?{|^$`) {
		return pattern
	}
	re.behind = literal
	return literal + `\K` + rest
}

// perlAtom reads \K or a lookahead, if one is next.
func (t *translator) perlAtom() (found bool) {
	switch {
	case strings.HasPrefix(t.rest, `\K`) && t.depth == 1 && t.keep == 0:
		t.Groups++
		t.keep = t.Groups
		t.rest = t.rest[len(`\K`):]
		t.out.WriteString("()")
	case strings.HasPrefix(t.rest, "(?="), strings.HasPrefix(t.rest, "(?!"):
		t.locale = always // so only a text that lacks the other literals has an answer
		t.rest = t.rest[len("(?="):]
		t.group()
	default:
		return false
	}
	return true
}
