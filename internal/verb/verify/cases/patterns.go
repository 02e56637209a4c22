package cases

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
)

// mostTexts bounds what one pattern yields.
const mostTexts = 200

// matching returns texts that a regular expression matches, so that each
// alternative, option and end of a range is in at least one. The first is the
// plainest. It takes the dialects of grep, Python and JavaScript too.
func matching(expression string) []string {
	plain, excluded := withoutLookAround(expression)
	toGo := strings.NewReplacer(`\<`, "", `\>`, "", `\Z`, "$", `\/`, "/")
	tree, err := syntax.Parse(toGo.Replace(plain), syntax.Perl)
	if err != nil {
		return nil
	}
	texts := expand(tree)
	// What a look-ahead rules out is on the border, and so worth a try.
	for _, ahead := range excluded {
		texts = append(texts, matching(ahead)...)
	}
	return texts
}

// withoutLookAround drops what RE2 lacks. It also returns the expression with each negative
// look made a match.
func withoutLookAround(expression string) (plain string, excluded []string) {
	looks := regexp.MustCompile(`\(\?<?([=!])((?:[^()\\]|\\.|\((?:[^()\\]|\\.)*\))*)\)`)
	plain = looks.ReplaceAllStringFunc(expression, func(look string) string {
		parts := looks.FindStringSubmatch(look)
		if parts[1] == "=" {
			return "(" + parts[2] + ")"
		}
		required := strings.Replace(expression, look, "("+parts[2]+")", 1)
		excluded = append(excluded, looks.ReplaceAllString(required, ""))
		return ""
	})
	return plain, excluded
}

// fromBasic turns grep's and sed's basic syntax, in which operators have a backslash, into
// the extended one.
func fromBasic(expression string) string {
	var swaps []string
	for _, operator := range strings.Split("|(){}+?", "") {
		swaps = append(swaps, `\`+operator, operator, operator, `\`+operator)
	}
	return strings.NewReplacer(swaps...).Replace(expression)
}

func expand(re *syntax.Regexp) (texts []string) {
	switch re.Op {
	case syntax.OpLiteral:
		if re.Flags&syntax.FoldCase != 0 {
			return []string{strings.ToLower(string(re.Rune))}
		}
		return []string{string(re.Rune)}
	case syntax.OpCharClass:
		return members(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return []string{" ", ".", "x"}
	case syntax.OpCapture:
		return expand(re.Sub[0])
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			texts = append(texts, expand(sub)...)
		}
	case syntax.OpConcat:
		var parts [][]string
		for _, sub := range re.Sub {
			parts = append(parts, expand(sub))
		}
		texts = eachChoice(parts, func(a, b string) string { return a + b })
	case syntax.OpQuest, syntax.OpStar, syntax.OpPlus, syntax.OpRepeat:
		texts = repeat(re)
	default:
		return []string{""}
	}
	return distinct(texts[:min(len(texts), mostTexts)])
}

func repeat(re *syntax.Regexp) (texts []string) {
	once := expand(re.Sub[0])
	least := min(re.Min, 200)
	if re.Op == syntax.OpPlus {
		least = 1
	}
	// A gap such as .* stands for further words.
	gap := re.Sub[0]
	if re.Op != syntax.OpQuest && least <= 1 && admits(gap, ' ') && admits(gap, 'x') {
		return []string{" ", " x ", strings.Repeat("x", least)}
	}
	if least == 0 {
		texts = []string{""}
	}
	for _, text := range once {
		texts = append(texts, strings.Repeat(text, max(least, 1)))
	}
	if re.Op == syntax.OpQuest || len(once) == 0 {
		return texts
	}
	return append(texts, strings.Repeat(once[0], max(least+1, 2)))
}

func admits(re *syntax.Regexp, r rune) bool {
	isDot := re.Op == syntax.OpAnyChar || re.Op == syntax.OpAnyCharNotNL
	return isDot || (re.Op == syntax.OpCharClass && inClass(re.Rune, r))
}

func inClass(ranges []rune, r rune) bool {
	for pair := range slices.Chunk(ranges, 2) {
		if pair[0] <= r && r <= pair[1] {
			return true
		}
	}
	return false
}

// members returns all of a short class, and one of each sort from a long one.
func members(ranges []rune) (texts []string) {
	const short = 8
	size := 0
	for pair := range slices.Chunk(ranges, 2) {
		size += int(pair[1]-pair[0]) + 1
	}
	candidates := []rune(" xA1")
	if size <= short {
		candidates = []rune{' '}
		for pair := range slices.Chunk(ranges, 2) {
			for r := pair[0]; r <= pair[1]; r++ {
				candidates = append(candidates, r)
			}
		}
	}
	for _, r := range candidates {
		if inClass(ranges, r) && (unicode.IsPrint(r) || r == '\t') {
			texts = append(texts, string(r))
		}
	}
	if texts == nil && ranges != nil {
		return []string{string(ranges[0])}
	}
	return distinct(texts)
}

// eachChoice joins one item of each part: first the first of all, then each other item once.
func eachChoice[T any](parts [][]T, join func(a, b T) T) (all []T) {
	if slices.ContainsFunc(parts, func(part []T) bool { return len(part) == 0 }) {
		return nil
	}
	build := func(changed, choice int) (joined T) {
		for i, part := range parts {
			item := part[0]
			if i == changed {
				item = part[choice]
			}
			joined = join(joined, item)
		}
		return joined
	}
	all = []T{build(0, 0)}
	for i, part := range parts {
		for choice := 1; choice < len(part); choice++ {
			all = append(all, build(i, choice))
		}
	}
	return all
}

// globbed returns texts that a glob or a wildcard matches.
func globbed(glob string) []string {
	var expression strings.Builder
	inBraces := 0
	inBrackets := false
	for _, r := range strings.NewReplacer("**/", "\x00", "**", "*").Replace(glob) {
		switch {
		case inBrackets || r == '[':
			expression.WriteRune(r)
			inBrackets = r != ']'
		case r == 0:
			expression.WriteString("(src/)?")
		case r == '*':
			expression.WriteString("(a||\\x20)")
		case r == '?':
			expression.WriteString("a")
		case r == '{':
			expression.WriteString("(")
			inBraces++
		case r == '}' && inBraces > 0:
			expression.WriteString(")")
			inBraces--
		case r == ',' && inBraces > 0:
			expression.WriteString("|")
		default:
			expression.WriteString(regexp.QuoteMeta(string(r)))
		}
	}
	return matching(strings.ReplaceAll(expression.String(), "[!", "[^"))
}

// distinct keeps the first of equal items.
func distinct[T comparable](items []T) (kept []T) {
	seen := map[T]bool{}
	for _, item := range items {
		if !seen[item] {
			seen[item] = true
			kept = append(kept, item)
		}
	}
	return kept
}
