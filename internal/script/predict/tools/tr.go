package tools

import (
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/match"
	"hookmux/internal/script/predict/process"
)

// Tr models tr.
func Tr(p *process.Process) int {
	found, sets := options(p, "ds")
	deletes := slices.Contains(found, option{letter: 'd'})
	squeezes := slices.Contains(found, option{letter: 's'})
	translates := len(sets) == 2 && !deletes
	if !translates && (len(sets) != 1 || deletes == squeezes) {
		process.Unmodelled("this form of tr")
	}
	var becomes [256]byte
	for c := range becomes {
		becomes[c] = byte(c)
	}
	from := trSet(sets[0])
	last := from // the set that is deleted or squeezed
	if translates {
		const cases = "[:upper:] [:lower:]"
		changesCase := lex.Listed(sets[0], cases) && lex.Listed(sets[1], cases)
		if strings.Contains(sets[1], "[:") && !changesCase {
			process.Unmodelled("tr to a character class")
		}
		last = trSet(sets[1])
		for i := range len(from) {
			becomes[from[i]] = last[min(i, len(last)-1)]
		}
	}
	text := p.ReadText(nil)
	if !process.GNU {
		process.RequireASCII(text, "tr") // only GNU's works on bytes
	}
	p.Spend(4 * len(text))
	out := make([]byte, 0, len(text))
	for i := range len(text) {
		c := becomes[text[i]]
		repeats := len(out) > 0 && out[len(out)-1] == c
		if dropped := deletes || (squeezes && repeats); !dropped || strings.IndexByte(last, c) < 0 {
			out = append(out, c)
		}
	}
	p.Print(string(out))
	return 0
}

// trSet spells out a set.
func trSet(text string) string {
	process.RequireASCII(text, "a set of tr")
	if text == "" || len(text) > 256 {
		process.Unmodelled("this set of tr")
	}
	var set []byte
	addRange := func(from, to byte) {
		for c := from; c <= to; c++ {
			set = append(set, c)
		}
	}
	for text != "" {
		if class, ok := strings.CutPrefix(text, "[:"); ok {
			name, rest, closed := strings.Cut(class, ":]")
			if !closed {
				process.Unmodelled("this set of tr")
			}
			for ends := match.Class(name); ends != ""; ends = ends[2:] {
				addRange(ends[0], ends[1])
			}
			text = rest
			continue
		}
		if text[0] == '[' && strings.ContainsAny(text, "*=") {
			process.Unmodelled("this set of tr")
		}
		from, rest := trChar(text)
		to := from
		if len(rest) > 1 && rest[0] == '-' {
			to, rest = trChar(rest[1:])
		}
		if to < from {
			process.GiveUp("has a reversed range in tr")
		}
		addRange(from, to)
		text = rest
	}
	return string(set)
}

func trChar(text string) (c byte, rest string) {
	if text[0] != '\\' {
		return text[0], text[1:]
	}
	if len(text) > 1 {
		if i := strings.IndexByte(`ntr\"'`, text[1]); i >= 0 {
			return "\n\t\r\\\"'"[i], text[2:]
		}
	}
	process.Unmodelled("this escape in tr")
	return 0, ""
}
