package install

import (
	"slices"
	"strings"
)

// withinLine adds items of one line each to a section that is written in brackets, or as one
// item beside its key. It keeps every other byte, and is not ok if it cannot.
func (d *document) withinLine(entries []string) (extended string, ok bool) {
	var items []string
	for _, line := range entries {
		if item, isItem := strings.CutPrefix(line, "- "); isItem {
			item, _, _ = strings.Cut(item, " #")
			items = append(items, strings.TrimSpace(item))
		} else if !strings.HasPrefix(line, "#") {
			return "", false
		}
	}
	if d.list == nil {
		return "", false
	}
	whole := strings.Join(d.lines, "")
	// A column counts characters, but no byte-order mark.
	line := []rune(strings.TrimPrefix(d.lines[d.list.Line-1], "\uFEFF"))
	start := len(strings.Join(d.lines[:d.list.Line], "")) - len(string(line[d.list.Column-1:]))
	added := strings.Join(items, ", ")
	want := len(d.items()) + len(items)
	// Only the parser can tell the list's end from a bracket in a comment or a string.
	fits := func(text string) bool {
		parsed, err := parseDocument(text, d.section)
		return err == nil && len(parsed.items()) == want
	}
	for end := start; end < len(whole); end++ {
		var tries []string
		before, after := whole[:end], whole[end:]
		switch {
		case d.single() && strings.ContainsRune(" \t\r\n", rune(whole[end])):
			tries = []string{whole[:start] + "[" + whole[start:end] + ", " + added + "]" + after}
		case !d.single() && whole[end] == ']':
			last := strings.TrimRight(before, " \t\r\n")
			gap := before[len(last):]
			tries = []string{
				last + ", " + added + gap + after, last + " " + added + gap + after,
				before + ", " + added + after, before + added + after, // after a comment
			}
		}
		if i := slices.IndexFunc(tries, fits); i >= 0 {
			return tries[i], true
		}
		if d.single() && whole[end] == '\n' {
			break
		}
	}
	return "", false
}
