// Package template fills {placeholders} into text and into commands.
// Text is for messages, Line for a line that the host will run, and Command for one that
// hookmux runs, whose values the shell never parses.
package template

import (
	"iter"
	"slices"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/text"
)

// Value is what a placeholder stands for.
type Value struct {
	Words []string
	Paths bool // the words are paths, which can be kept from looking like flags
	List  bool // there can be several words, which need quotes even in a here-document
	Flags bool // the words are hookmux's own, and may be flags
	Code  bool // the word is the shell line that is being rewritten
}

// Lookup returns a placeholder's value. A name that it does not know stays as it was written.
type Lookup func(name string) (Value, bool)

// piece is literal text followed by a placeholder's name, which is "" at the end.
type piece struct{ literal, name string }

// pieces splits a template. ${name} is the shell's, and {{name}} is the text {name}.
func pieces(template string) iter.Seq[piece] {
	return func(yield func(piece) bool) {
		from := 0
		for i := 0; i < len(template); i++ {
			if template[i] != '{' || (i > 0 && template[i-1] == '$') {
				continue
			}
			end := i + 1
			for end < len(template) && inName(template[end]) {
				end++
			}
			if end == i+1 || end == len(template) || template[end] != '}' {
				continue
			}
			next := piece{template[from:i], template[i+1 : end]}
			if i > from && template[i-1] == '{' && strings.HasPrefix(template[end:], "}}") {
				next = piece{literal: template[from:i-1] + template[i:end+1]}
				end++
			}
			if !yield(next) {
				return
			}
			from = end + 1
			i = end
		}
		yield(piece{literal: template[from:]})
	}
}

func inName(c byte) bool {
	return command.InName(rune(c)) || c == '.'
}

// Names lists what could be placeholders in a template.
func Names(template string) []string {
	var names []string
	for p := range pieces(template) {
		if p.name != "" {
			names = append(names, p.name)
		}
	}
	return names
}

func (p piece) resolve(lookup Lookup) (literal string, value Value, ok bool) {
	if p.name == "" {
		return p.literal, Value{}, false
	}
	value, ok = lookup(p.name)
	if !ok {
		return p.literal + "{" + p.name + "}", Value{}, false
	}
	return p.literal, value, true
}

// Text fills a template. Several words are joined by spaces.
func Text(template string, lookup Lookup) string {
	var out strings.Builder
	for p := range pieces(template) {
		literal, value, _ := p.resolve(lookup)
		out.WriteString(literal)
		out.WriteString(strings.Join(value.Words, " "))
	}
	return out.String()
}

// Line fills a shell line that the host will run. Each value is quoted, except
// the line that it replaces.
func Line(template string, lookup Lookup) string {
	var out string
	where := standings(template)
	for i, p := range slices.Collect(pieces(template)) {
		asText := where[i] != amongWords
		literal, value, _ := p.resolve(lookup)
		out += literal
		words := make([]string, len(value.Words))
		for i, word := range value.Words {
			switch at := openQuote(out); {
			case value.Code && asText:
				words[i] = word
			case at >= 0: // step out of the quotes and back in
				words[i] = out[at:at+1] + text.Quote(word) + out[at:at+1]
			case value.Code:
				words[i] = word
			default:
				words[i] = text.Quote(word)
			}
		}
		out += strings.Join(words, " ")
	}
	return out
}
