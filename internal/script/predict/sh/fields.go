package sh

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// fields expands words into arguments.
func (s *shell) fields(words []*syntax.Word) []string {
	split := splitter{shell: s, fields: make([]string, 0, len(words))}
	for _, word := range words {
		e := expansion{shell: s}
		e.word(word)
		if s.dialect != dash && e.hasBraces() {
			process.Unmodelled("brace expansion")
		}
		if e.emptyList && slices.Contains(e.pieces, piece{"", quoted}) {
			process.Unmodelled("an empty list beside empty text") // which may make no word
		}
		for _, p := range e.pieces {
			split.add(p)
		}
		split.end()
	}
	return split.fields
}

func (e *expansion) hasBraces() bool {
	opened := false
	listed := false
	for _, p := range e.pieces {
		if p.origin == written {
			opened = opened || strings.Contains(p.text, "{")
			listed = listed || (opened && (strings.Contains(p.text, ",") || strings.Contains(p.text, "..")))
		}
	}
	return listed
}

// separators returns IFS.
func (s *shell) separators() string {
	ifs, set := s.scalar("IFS")
	if !set {
		return defaultIFS
	}
	if !lex.ASCII(ifs) || strings.ContainsAny(ifs, "\r\v\f\\") {
		process.Unmodelled("this value of IFS")
	}
	return ifs
}

func blank(c byte) bool { return strings.IndexByte(defaultIFS, c) >= 0 }

// splitter gathers the pieces of words into fields.
type splitter struct {
	*shell
	fields  []string
	field   string
	begun   bool // there is a field, even if it is empty
	bracket bool // it has an unquoted [
	literal bool // patterns mean nothing here
}

func (f *splitter) add(p piece) {
	switch p.origin {
	case quoted:
		f.extend(p.text)
	case written:
		f.unquoted(p.text)
	case boundary:
		f.end()
	case expanded:
		f.split(p.text)
	}
}

func (f *splitter) extend(text string) {
	if f.field != "" {
		f.Spend(len(f.field) / 8)
	}
	f.field = f.field + text
	f.begun = true
}

func (f *splitter) unquoted(text string) {
	f.bracket = f.bracket || strings.Contains(text, "[")
	wild := strings.ContainsAny(text, "*?") || (f.bracket && strings.Contains(text, "]"))
	wild = wild || (f.extglob && strings.Contains(text, "("))
	if wild && !f.noglob && !f.literal {
		process.Unmodelled("a pattern for file names")
	}
	f.extend(text)
}

func (f *splitter) split(text string) {
	ifs := f.separators()
	for text != "" {
		f.Spend(32)
		at := strings.IndexAny(text, ifs)
		if at < 0 {
			f.unquoted(text)
			return
		}
		if at > 0 {
			f.unquoted(text[:at])
		}
		if !blank(text[at]) {
			// Only here is it sure that such a separator ends a field of its own.
			if !f.begun && strings.ContainsAny(ifs, defaultIFS) {
				process.Unmodelled("an empty field, with blanks and other separators in IFS")
			}
			f.begun = true
		}
		f.end()
		text = text[at+1:]
	}
}

func (f *splitter) end() {
	if f.begun {
		f.fields = append(f.fields, f.field)
	}
	f.field = ""
	f.begun = false
	f.bracket = false
}
