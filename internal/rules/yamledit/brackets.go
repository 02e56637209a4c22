package yamledit

import (
	"slices"
	"strings"
)

// withinLine adds items of one line each to a list that is written in brackets, or as one
// item beside its key. It keeps every other byte, and returns "" if it cannot.
func (l *list) withinLine(items string, agrees func(string) bool) string {
	var values []string
	for line := range strings.Lines(items) {
		if item, isItem := strings.CutPrefix(line, "- "); isItem {
			item, _, _ = strings.Cut(item, " #")
			values = append(values, strings.TrimSpace(item))
		} else if !strings.HasPrefix(line, "#") {
			return ""
		}
	}
	if l.value == nil {
		return ""
	}
	whole := strings.Join(l.lines, "")
	// A column counts characters, but no byte-order mark.
	line := []rune(strings.TrimPrefix(l.lines[l.value.Line-1], "\uFEFF"))
	start := len(strings.Join(l.lines[:l.value.Line], "")) - len(string(line[l.value.Column-1:]))
	added := strings.Join(values, ", ")
	// Only the parser can tell the list's end from a bracket in a comment or a string.
	for end := start; end < len(whole); end++ {
		var tries []string
		before, after := whole[:end], whole[end:]
		switch {
		case l.single() && strings.ContainsRune(" \t\r\n", rune(whole[end])):
			tries = []string{whole[:start] + "[" + whole[start:end] + ", " + added + "]" + after}
		case !l.single() && whole[end] == ']':
			last := strings.TrimRight(before, " \t\r\n")
			gap := before[len(last):]
			tries = []string{
				last + ", " + added + gap + after, last + " " + added + gap + after,
				before + ", " + added + after, before + added + after, // after a comment
			}
		}
		if i := slices.IndexFunc(tries, agrees); i >= 0 {
			return tries[i]
		}
		if l.single() && whole[end] == '\n' {
			break
		}
	}
	return ""
}
