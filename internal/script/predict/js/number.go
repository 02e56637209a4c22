package js

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"hookmux/internal/script/predict/process"
)

const (
	decimalDigits  = "0123456789"
	maxSafeInteger = 1<<53 - 1
)

func formatNumber(n float64) string {
	switch size := math.Abs(n); {
	case n == 0:
		return "0"
	case math.IsInf(n, 0):
		return strings.TrimPrefix(strconv.FormatFloat(n, 'f', 0, 64), "+") + "inity"
	case size >= 1e21 || size < 1e-6:
		return strings.Replace(strconv.FormatFloat(n, 'e', -1, 64), "e-0", "e-", 1)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// parseNumber is Number(text).
func parseNumber(text string) float64 {
	text = trim(text)
	if text == "" {
		return 0
	}
	if len(text) > 2 && text[0] == '0' {
		if i := strings.IndexByte("bBoOxX", text[1]); i >= 0 {
			return parseInteger(text[2:], [...]int{2, 8, 16}[i/2])
		}
	}
	if n, rest := leadingNumber(text); rest == "" {
		return n
	}
	return math.NaN()
}

func parseInteger(digits string, base int) float64 {
	n, err := strconv.ParseUint(digits, base, 53)
	switch {
	case errors.Is(err, strconv.ErrRange):
		process.Unmodelled("an integer of this size")
	case err != nil:
		return math.NaN()
	}
	return float64(n)
}

func cutSign(text string) (sign float64, rest string) {
	if rest, negative := strings.CutPrefix(text, "-"); negative {
		return -1, rest
	}
	return 1, strings.TrimPrefix(text, "+")
}

// leadingNumber reads a decimal number, as parseFloat does.
func leadingNumber(text string) (n float64, rest string) {
	sign, unsigned := cutSign(text)
	if rest, found := strings.CutPrefix(unsigned, "Infinity"); found {
		return math.Inf(int(sign)), rest
	}
	rest = strings.TrimLeft(unsigned, decimalDigits)
	rest = strings.TrimLeft(strings.TrimPrefix(rest, "."), decimalDigits)
	if mantissa := unsigned[:len(unsigned)-len(rest)]; mantissa == "" || mantissa == "." {
		return math.NaN(), text
	}
	if rest != "" && rest[0]|0x20 == 'e' {
		_, exponent := cutSign(rest[1:])
		if after := strings.TrimLeft(exponent, decimalDigits); after != exponent {
			rest = after
		}
	}
	n, _ = strconv.ParseFloat(text[:len(text)-len(rest)], 64) // beyond its range it is infinite
	return n, rest
}

func parseFloat(c call) value {
	n, _ := leadingNumber(trim(c.string(0)))
	return num(n)
}

func parseInt(c call) value {
	sign, digits := cutSign(trim(c.string(0)))
	base := int(toInt32(c.number(1)))
	if (base == 0 || base == 16) && len(digits) > 1 && strings.EqualFold(digits[:2], "0x") {
		digits = digits[2:]
		base = 16
	}
	if base == 0 {
		base = 10
	}
	if base < 2 || base > 36 {
		return num(math.NaN())
	}
	alphabet := (decimalDigits + "abcdefghijklmnopqrstuvwxyz")[:base]
	rest := strings.TrimLeft(digits, alphabet+strings.ToUpper(alphabet))
	return num(sign * parseInteger(digits[:len(digits)-len(rest)], base))
}

func toInt32(n float64) int32 {
	if !finite(n) {
		return 0
	}
	return int32(int64(math.Mod(n, 1<<32)))
}

func finite(n float64) bool { return !math.IsNaN(n) && !math.IsInf(n, 0) }

// power is exact only for whole numbers.
func power(base, exponent float64) float64 {
	result := math.Pow(base, exponent)
	whole := base == math.Trunc(base) && exponent == math.Trunc(exponent)
	if !whole || exponent < 0 || exponent > 64 || (math.Abs(result) > 1<<40 && base != 2) {
		process.Unmodelled("this power")
	}
	return result
}

func numberFunction(name string) builtin {
	test := func(holds func(float64) bool) builtin {
		return func(c call) value {
			n, is := known(c.arg(0)).(num)
			return boolean(is && holds(float64(n)))
		}
	}
	switch name {
	case "isNaN":
		return test(math.IsNaN)
	case "isFinite":
		return test(finite)
	case "isInteger":
		return test(func(n float64) bool { return finite(n) && n == math.Trunc(n) })
	case "isSafeInteger":
		return test(func(n float64) bool { return math.Abs(n) <= maxSafeInteger && n == math.Trunc(n) })
	case "parseInt":
		return parseInt
	case "parseFloat":
		return parseFloat
	}
	return nil
}

func mathFunction(name string) builtin {
	unary := func(f func(float64) float64) builtin {
		return func(c call) value {
			if c.arg(0) == someNumber {
				return someNumber
			}
			return num(f(c.number(0)))
		}
	}
	extreme := func(first float64, pick func(a, b float64) float64) builtin {
		return func(c call) value {
			best := first
			for i := range c.args {
				best = pick(best, c.number(i))
			}
			return num(best)
		}
	}
	switch name {
	case "abs":
		return unary(math.Abs)
	case "floor":
		return unary(math.Floor)
	case "ceil":
		return unary(math.Ceil)
	case "trunc":
		return unary(math.Trunc)
	case "round":
		return unary(round)
	case "min":
		return extreme(math.Inf(1), func(a, b float64) float64 { return min(a, b) })
	case "max":
		return extreme(math.Inf(-1), func(a, b float64) float64 { return max(a, b) })
	case "pow":
		return func(c call) value { return num(power(c.number(0), c.number(1))) }
	case "random":
		return constant(someNumber)
	}
	return nil
}

// round takes a half upwards.
func round(n float64) float64 {
	below := math.Floor(n)
	if n-below >= 0.5 {
		below++
	}
	return math.Copysign(below, n)
}
