package template

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/command"
	"hookmux/internal/command/bourne/words"
)

// standing is where in a shell line a placeholder stands.
type standing uint8

const (
	amongWords   standing = iota
	inDocument            // in the text of a here-document, where quotes are only text
	inUnfillable          // in one that is not expanded, or that a shell will parse again
)

// standings returns that of each piece of a template.
func standings(template string) (all []standing) {
	var script string
	var offsets []int
	for p := range pieces(template) {
		script += p.literal
		offsets = append(offsets, len(script))
		if p.name != "" {
			script += "{" + p.name + "}"
		}
	}
	all = make([]standing, len(offsets))
	for _, d := range words.Documents(script) {
		forShell := command.Listed("sh bash dash zsh ksh ssh", path.Base(d.Program))
		for i, at := range offsets {
			substitutes := func(part syntax.WordPart) bool {
				_, is := part.(*syntax.CmdSubst)
				return is && int(part.Pos().Offset()) <= at && at < int(part.End().Offset())
			}
			switch {
			case at < d.From || at >= d.To || slices.ContainsFunc(d.Word.Parts, substitutes):
			case d.Verbatim || forShell:
				all[i] = inUnfillable
			default:
				all[i] = inDocument
			}
		}
	}
	return all
}

// openQuote returns the index of the quote that is open at the end of script, or -1.
func openQuote(script string) int {
	open := -1
	for i := 0; i < len(script); i++ {
		switch c := script[i]; {
		case c == '\\' && (open < 0 || script[open] == '"'):
			i++
		case open < 0 && strings.IndexByte(`'"`, c) >= 0:
			open = i
		case open >= 0 && c == script[open]:
			open = -1
		}
	}
	return open
}
