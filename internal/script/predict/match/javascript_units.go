package match

import (
	"strings"
	"unicode/utf16"

	"hookmux/internal/script/predict/process"
)

// RegExp is a pattern of JavaScript. Without the flag u it matches UTF-16 units, so each
// half of a surrogate pair is then replaced by a character of its own, from the last plane.
type RegExp struct {
	*Pattern
	unicode     bool
	text, units string // the latest text, and the same with its pairs split
}

const lastPlane = 0x100000

func splitPairs(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > 0xffff }) {
		return text
	}
	var units []rune
	for _, r := range text {
		if high, low := utf16.EncodeRune(r); r > 0xffff {
			units = append(units, lastPlane+high, lastPlane+low)
		} else {
			units = append(units, r)
		}
	}
	return string(units)
}

// Find is [Pattern.Search]. It gives up on a match that divides a surrogate pair.
func (re *RegExp) Find(text string, from int, mode Mode) []int {
	if !re.unicode && text != re.text {
		re.budget.Spend(2 * len(text))
		re.text = text
		re.units = splitPairs(text)
	}
	if re.unicode || len(re.units) == len(text) {
		return re.Search(text, from, mode)
	}
	re.budget.Spend(2 * len(text) * len(re.Names))
	bounds := re.Search(re.units, len(splitPairs(text[:from])), mode)
	for i, at := range bounds {
		const firstByteOfHalf = "\xf4"
		halves := strings.Count(re.units[:max(at, 0)], firstByteOfHalf)
		if halves%2 == 1 {
			process.GiveUp("matches half of a character")
		}
		bounds[i] -= 2 * halves
	}
	return bounds
}
