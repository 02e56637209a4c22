package js

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/match"
	"hookmux/internal/script/predict/process"
)

// text is a string, with what is needed to count it in UTF-16 units.
type text struct {
	string
	// offsets has the place in bytes of each unit, and of the end. The second half of a pair has
	// that of the first. It is nil for ASCII.
	offsets []int32
}

// measure remembers the latest string, since a loop asks for the same one again and again.
func (m *machine) measure(s string) text {
	if s == m.lastText.string {
		m.Spend(len(s) / 256)
		return m.lastText
	}
	m.Spend(len(s))
	t := text{string: s}
	if !lex.ASCII(s) {
		m.Spend(4 * len(s))
		for at, r := range s {
			for range utf16.RuneLen(r) {
				t.offsets = append(t.offsets, int32(at))
			}
		}
		t.offsets = append(t.offsets, int32(len(s)))
	}
	if len(s) > 4 {
		m.lastText = t
	}
	return t
}

func (t text) length() int {
	if t.offsets == nil {
		return len(t.string)
	}
	return len(t.offsets) - 1
}

// offset converts a place in units to one in bytes.
func (t text) offset(index int) int {
	if t.offsets == nil {
		return index
	}
	if index > 0 && t.offsets[index] == t.offsets[index-1] {
		process.Unmodelled("half a surrogate pair")
	}
	return int(t.offsets[index])
}

// index converts a place in bytes to one in units. It leaves -1 as it is.
func (t text) index(offset int) int {
	if t.offsets == nil || offset < 0 {
		return offset
	}
	index, _ := slices.BinarySearch(t.offsets, int32(offset))
	return index
}

func (t text) slice(from, to int) str {
	if from >= to {
		return ""
	}
	return str(t.string[t.offset(from):t.offset(to)])
}

// at returns one unit, or undefined.
func (t text) at(index int) value {
	if index < 0 || index >= t.length() {
		return nil
	}
	return t.slice(index, index+1)
}

func (t text) clamp(index int) int { return max(0, min(index, t.length())) }

// compare orders strings by their units.
func (m *machine) compare(a, b string) int {
	m.Spend(16 + len(a) + len(b))
	if lex.ASCII(a) || lex.ASCII(b) {
		return strings.Compare(a, b)
	}
	return slices.Compare(utf16.Encode([]rune(a)), utf16.Encode([]rune(b)))
}

func trim(s string) string { return strings.TrimFunc(s, match.JavaScriptSpace) }

// changeCase gives up on a character that may become several, or depend on its neighbours
// or on the version of Unicode.
func changeCase(s string, to int) str {
	return str(strings.Map(func(r rune) rune {
		within := func(first, last rune) bool { return first <= r && r <= last }
		several := r == 'İ' || (to == unicode.UpperCase && (r == 'ß' || r == 'ŉ'))
		alphabets := r < 0x180 || within(0x400, 0x45f) || within(0x1ea0, 0x1ef9)
		symbols := within(0x2000, 0x20ff) || within(0x2190, 0x23ff) || within(0x2500, 0x2bff) ||
			within(0xfe00, 0xfe0f) || within(0x1f000, 0x1faff)
		caseless := within(0x590, 0xfff) || within(0x3000, 0x9fff) || within(0xac00, 0xd7a3) ||
			within(0xff01, 0xff20)
		if several || (!alphabets && !symbols && !caseless) {
			process.Unmodelled("a change of case of", string(r))
		}
		return unicode.To(to, r)
	}, s))
}
