package sieve

import (
	"regexp"
	"slices"
	"strings"

	"hookmux/internal/command"
)

// This file follows a sed that masks some secrets, such as those that start with sk_.

// A value is masked if only its start is left, and no more than this of its first word.
const (
	mostLeft      = 8
	mostLeftShare = 4 // one part in so many
)

// longestLine bounds the work. A longer line counts as a secret.
const longestLine = 4096

// substitution is an s command of sed.
type substitution struct {
	pattern     *regexp.Regexp
	replacement string
	times       int // -1 is at every match
}

// substitutionsOf returns the steps of a sed that only substitutes, or else nil.
func substitutionsOf(sed *command.Command) (steps []substitution) {
	if !strings.HasSuffix(sed.Program, "sed") || !onlyEdits(sed) {
		return nil
	}
	for text := range strings.SplitSeq(strings.Join(patterns(sed, "-e --expression"), ";"), ";") {
		step, ok := substitutionOf(strings.TrimSpace(text), has(sed, "-E -r"))
		if !ok {
			return nil
		}
		steps = append(steps, step)
	}
	return steps
}

// onlyEdits reports whether a sed's flags give just its script, and one syntax for all of that.
// GNU's sed does not apply -E to an earlier -e, and macOS's does.
func onlyEdits(sed *command.Command) bool {
	isSyntax := func(flag string) bool { return command.Listed("-E -r", flag) }
	return sed.HasOnlyFlags("-E -r -e --expression") && slices.IndexFunc(sed.Flags, isSyntax) <= 0
}

// substitutionOf gives up on what macOS's sed or package regexp would read in another way.
func substitutionOf(text string, extended bool) (s substitution, ok bool) {
	const (
		unportable  = `\\[+?|swb]|[*+?}(]\?|\^\*|[{,]0\d|\{,|\n`
		replacement = `^([^\\\n]|\\[1-9])*$`
	)
	if !matches(`^s[/|#,@]`, text) {
		return s, false
	}
	parts := strings.Split(text[2:], text[1:2])
	if len(parts) != 3 || parts[0] == "" || (parts[2] != "" && parts[2] != "g") {
		return s, false
	}
	source, ok := fromPOSIX(parts[0], extended)
	pattern, err := regexp.Compile(source)
	if !ok || err != nil || matches(unportable, parts[0]) || !matches(replacement, parts[1]) {
		return s, false
	}
	pattern.Longest()
	s = substitution{pattern: pattern, replacement: parts[1], times: 1}
	if parts[2] == "g" {
		s.times = -1
	}
	return s, true
}

// substitute returns the lines after the steps. One stays a secret unless its value is masked.
func (l Lines) substitute(steps []substitution) Lines {
	l.all = slices.Clone(l.all)
	for i, before := range l.all {
		text := before.text
		marks := secretMarks(before)
		for _, step := range steps {
			if len(text) > longestLine || before.madeUp {
				return Unknown(false)
			}
			text, marks = step.apply(text, marks)
		}
		// Whether a dot takes another byte than one of ASCII depends on the locale.
		masked := !matches(`[[:^ascii:]]`, before.text) && !strings.Contains(marks, toHide)
		l.all[i] = line{text: text, secret: before.secret && !masked}
	}
	return l
}

// Marks say of each byte of a line whether it may be shown.
const (
	toHide = "x"
	toShow = "-"
)

// secretMarks lets only a name and the start of its value be shown. A short password may lie
// anywhere in a long value, as in a URL, or be followed by a long comment.
func secretMarks(l line) string {
	shown := 0
	if l.named {
		_, value, _ := strings.Cut(l.text, "=")
		value = strings.TrimLeft(value, `"'`)
		word := value
		if end := strings.IndexAny(value, " \t\r\"'#,;:@&|"); end >= 0 {
			word = value[:end]
		}
		shown = len(l.text) - len(value) + min(mostLeft, len(word)/mostLeftShare)
	}
	return strings.Repeat(toShow, shown) + strings.Repeat(toHide, len(l.text)-shown)
}

// apply substitutes in a line, and moves its marks with its bytes.
func (s substitution) apply(text, marks string) (newText, newMarks string) {
	keep := func(from, to int) {
		newText += text[from:to]
		newMarks += marks[from:to]
	}
	end := 0
	for _, match := range s.pattern.FindAllStringSubmatchIndex(text, s.times) {
		keep(end, match[0])
		end = match[1]
		for i := 0; i < len(s.replacement); i++ {
			switch s.replacement[i] {
			case '&':
				keep(match[0], match[1])
			case '\\':
				i++
				if group := 2 * int(s.replacement[i]-'0'); group < len(match) && match[group] >= 0 {
					keep(match[group], match[group+1])
				}
			default:
				newText += s.replacement[i : i+1]
				newMarks += toShow
			}
		}
	}
	keep(end, len(text))
	return newText, newMarks
}
