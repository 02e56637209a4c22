package bourne

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/command"
)

// maxSequence is the longest {1..9} that is spelled out; a longer one is an unknown name.
const maxSequence = 16

// braces returns the words that brace expansion makes of w.
func (r *reader) braces(w *syntax.Word) [][]syntax.WordPart {
	opened := 0
	size := len(w.Parts)
	for _, part := range w.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			opened += strings.Count(lit.Value, "{")
			size += strings.Count(lit.Value, ",") + strings.Count(lit.Value, "..")
		}
	}
	if opened == 0 {
		return [][]syntax.WordPart{w.Parts}
	}
	// SplitBraces copies the parts at each level.
	r.Spend(opened * (opened + size) * command.PointerCost)
	split := *w
	syntax.SplitBraces(&split)
	return r.product(split.Parts)
}

func (r *reader) product(parts []syntax.WordPart) [][]syntax.WordPart {
	r.Descend()
	defer r.Ascend()
	words := [][]syntax.WordPart{nil}
	for _, part := range parts {
		brace, ok := part.(*syntax.BraceExp)
		if !ok {
			r.Spend(len(words) * command.WordCost)
			for i := range words {
				words[i] = append(words[i], part)
			}
			continue
		}
		var longer [][]syntax.WordPart
		tails := r.alternatives(brace)
		for _, head := range words {
			for _, tail := range tails {
				r.Spend((1 + len(head) + len(tail)) * command.WordCost)
				longer = append(longer, slices.Concat(head, tail))
			}
		}
		words = longer
	}
	return words
}

func (r *reader) alternatives(brace *syntax.BraceExp) (tails [][]syntax.WordPart) {
	if !brace.Sequence {
		for _, elem := range brace.Elems {
			tails = append(tails, r.product(elem.Parts)...)
		}
		return tails
	}
	for _, item := range sequence(brace.Elems) {
		tails = append(tails, []syntax.WordPart{&syntax.Lit{Value: item}})
	}
	return tails
}

// sequence spells out a short, rising {1..5} or {a..e}.
func sequence(bounds []*syntax.Word) (items []string) {
	from := bounds[0].Lit()
	to := bounds[1].Lit()
	first, err := strconv.Atoi(from)
	last, _ := strconv.Atoi(to)
	spell := strconv.Itoa
	if err != nil {
		first = int(from[0])
		last = int(to[0])
		spell = func(c int) string { return string(rune(c)) }
	}
	rises := 0 <= first && first <= last
	if len(bounds) > 2 || spell(first) != from || !rises || last-first >= maxSequence {
		return []string{command.SomeName}
	}
	for i := range last - first + 1 {
		items = append(items, spell(first+i))
	}
	return items
}
