package config

import (
	"fmt"
	"slices"
	"strings"
)

// A save that is cut short can leave a valid file, in which a gate has lost some of its
// patterns. If it ends inside a line it counts as broken, so its last good text holds. If
// it lacks whole lines it looks like any edit that deletes them: it holds, and the user is told.

// withCut marks the files that end inside a line of their last good text, in an entry
// that can refuse.
func withCut(sources []source, good []File) []source {
	sources = slices.Clone(sources)
	for i, s := range sources {
		if s.err != nil || !s.cutInsideLine(good) {
			continue
		}
		if id := s.weakens(good); id != "" {
			const format = `%s:%d:1: the file now ends inside %q, as if a save was cut short; ` +
				`restore it or, if that was meant, end it with a line break`
			lastLine := strings.Count(strings.TrimSuffix(s.Text, "\n"), "\n") + 1
			sources[i].err = fmt.Errorf(format, s.Name, lastLine, id)
		}
	}
	return sources
}

// shortened lists the entries that may refuse less because their file has lost its last lines.
func shortened(sources []source, good []File) (ids []string) {
	for _, s := range sources {
		if s.err != nil || !s.cutShort(good) || s.cutInsideLine(good) {
			continue
		}
		if id := s.weakens(good); id != "" {
			ids = append(ids, id)
		}
	}
	return ids
}

func (s source) cutInsideLine(good []File) bool {
	if !s.cutShort(good) || strings.HasSuffix(s.Text, "\n") {
		return false
	}
	old, _ := s.in(good)
	next := old.Text[len(s.Text)]
	return next != '\n' && next != '\r'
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
