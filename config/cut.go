package config

import (
	"fmt"
	"slices"
	"strings"
)

// A save that is cut short can leave a valid file, in which a gate has lost some of its
// patterns. Such a file counts as broken, so its last good text holds.

// withCut marks the files that are the start of their last good text, and end inside an
// entry that can refuse.
func withCut(sources []source, good []File) []source {
	sources = slices.Clone(sources)
	for i, s := range sources {
		if s.err != nil || !s.cutShort(good) {
			continue
		}
		if id := s.weakens(good); id != "" {
			const format = `%s:%d:1: the file now ends inside %q, as if a save was cut short; ` +
				`restore it or, if that was meant, add a last line such as "# end"`
			lastLine := strings.Count(strings.TrimSuffix(s.Text, "\n"), "\n") + 1
			sources[i].err = fmt.Errorf(format, s.Name, lastLine, id)
		}
	}
	return sources
}

func (s source) cutShort(good []File) bool {
	old, known := s.in(good)
	return known && s.Text != old.Text && strings.HasPrefix(old.Text, s.Text)
}

// weakens returns the id of the entry that may refuse less for the cut, or "".
func (s source) weakens(good []File) string {
	old, _ := s.in(good)
	if onlyExcuses(old.Text[len(s.Text):]) {
		return ""
	}
	files := slices.Clone(good)
	for i := range files {
		if files[i].samePlace(s.File) {
			files[i].Text = s.Text
		}
	}
	before, err := merge(good)
	after, cutErr := merge(files)
	if err != nil || cutErr != nil {
		return ""
	}
	remaining := entriesOf(after)
	for _, was := range entriesOf(before) {
		changed := func(now entry) bool { return now.id == was.id && !now.same(was) }
		if was.refuses() && slices.ContainsFunc(remaining, changed) {
			return was.id
		}
	}
	return ""
}

// onlyExcuses reports whether some lines are the value of one key that holds a rule back.
func onlyExcuses(lines string) bool {
	first, rest, _ := strings.Cut(strings.TrimLeft(lines, "\r\n"), "\n")
	key, _, _ := strings.Cut(strings.TrimLeft(first, " "), ":")
	deeper := first[:strings.Index(first, key)] + " "
	for line := range strings.Lines(rest) {
		if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, deeper) {
			return false
		}
	}
	return slices.Contains([]string{"unless", "exempt", "once", "count"}, key)
}
