package python

import (
	"os"
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// glob is Path.glob, for the patterns on which all versions agree. Its paths have no fixed order.
func (m *machine) glob(root path, pattern string) value {
	globs := strings.Split(pattern, "/")
	odd := func(glob string) bool {
		m.fnmatch("", glob) // an invalid one may fail though there is nothing to match
		noName := len(glob) > 255 || strings.Contains(glob, "\x00")
		return noName || strings.Trim(glob, ".") == "" || strings.Contains(glob, "**")
	}
	if slices.ContainsFunc(globs, odd) || !lex.ASCII(pattern) {
		unmodelled("this pattern for a path")
	}
	matches := []value{root}
	for _, glob := range globs {
		var inside []value
		for _, folder := range matches {
			inside = append(inside, m.children(as[path](folder), glob)...)
		}
		matches = inside
	}
	it := m.newIterator(func() value { return nil })
	it.bag = func() []value { return matches }
	return it
}

// children returns the entries of a folder that match. Anything else has none.
func (m *machine) children(folder path, glob string) (matches []value) {
	if m.testFile("dir", string(folder)) != boolean(true) {
		return nil
	}
	for _, name := range m.listing(m.Physical(m.located(string(folder)))) {
		matched := m.fnmatch(m.decoded(name), glob)
		if !matched && strings.EqualFold(name, glob) {
			unmodelled("a name that some file systems would match")
		}
		if !matched {
			continue
		}
		child := m.joinPath(folder, str(name))
		m.Spend(process.LookCost)
		info, err := os.Lstat(m.located(fspath(child)))
		if err != nil || info.Mode()&os.ModeSymlink != 0 { // on which versions differ
			unmodelled("a link that matches a pattern")
		}
		matches = append(matches, child)
	}
	return matches
}
