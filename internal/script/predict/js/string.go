package js

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/match"
	"hookmux/internal/script/predict/process"
)

func (m *machine) stringMember(s str, key string) value {
	if key == "length" {
		return num(m.measure(string(s)).length())
	}
	if index, is := arrayIndex(key); is {
		return m.measure(string(s)).at(index)
	}
	if method := stringMethod(key); method != nil {
		return method
	}
	if method := positionMethod(key); method != nil {
		return method
	}
	return absent(key)
}

// unknownStringMember lets a script cut up a text, such as the date, that it then does not use.
func unknownStringMember(key string) value {
	if key == "length" {
		return someNumber
	}
	if !lex.Listed(key, "slice substring trim toLowerCase replace split") {
		known(someString)
	}
	return builtin(func(c call) value {
		if typeOf(c.this) != "string" {
			known(someString)
		}
		for _, arg := range c.args {
			if o := as(arg, regexpClass); o != nil && key == "replace" && !o.regexp.has('y') {
				c.matches(o, "") // for its effect on lastIndex
			} else if !isPrimitive(arg) {
				known(someString)
			}
		}
		if key != "split" {
			return someString
		}
		if c.atMost(1); c.string(0) == "" {
			known(someString)
		}
		return someStrings
	})
}

// self is the string whose method was called.
func (c call) self() string {
	s := exactString(c.this)
	c.Spend(len(s))
	return s
}

func (c call) text() text { return c.measure(exactString(c.this)) }

func stringMethod(name string) builtin {
	switch name {
	case "toString":
		return primitiveToString
	case "trim":
		return func(c call) value { return str(trim(c.self())) }
	case "trimStart", "trimLeft":
		return func(c call) value { return str(strings.TrimLeftFunc(c.self(), match.JavaScriptSpace)) }
	case "trimEnd", "trimRight":
		return func(c call) value { return str(strings.TrimRightFunc(c.self(), match.JavaScriptSpace)) }
	case "toLowerCase":
		return func(c call) value { return changeCase(c.self(), unicode.LowerCase) }
	case "toUpperCase":
		return func(c call) value { return changeCase(c.self(), unicode.UpperCase) }
	case "concat":
		return func(c call) value { return c.concat(slices.Concat([]value{str(c.self())}, c.args)...) }
	case "normalize":
		return normalize
	case "repeat":
		return func(c call) value { return str(c.repeat(c.self(), c.integer(0, 0))) }
	case "padStart":
		return func(c call) value { return str(c.padding() + c.self()) }
	case "padEnd":
		return func(c call) value { return str(c.self() + c.padding()) }
	case "split":
		return split
	case "match":
		return matchString
	case "matchAll":
		return matchAll
	case "search":
		return search
	case "replace", "replaceAll":
		return func(c call) value { return replace(c, name == "replaceAll") }
	}
	return nil
}

// positionMethod returns a method that takes or gives a place in the string.
func positionMethod(name string) builtin {
	switch name {
	case "includes", "startsWith", "indexOf":
		return func(c call) value { return searchForwards(c, name) }
	case "endsWith":
		return func(c call) value {
			t := c.text()
			end := t.offset(t.clamp(c.integer(1, t.length())))
			return boolean(strings.HasSuffix(t.string[:end], c.string(0)))
		}
	case "lastIndexOf":
		return lastIndexOf
	case "slice":
		return func(c call) value {
			t := c.text()
			return t.slice(c.position(0, 0, t.length()), c.position(1, t.length(), t.length()))
		}
	case "substring":
		return func(c call) value {
			t := c.text()
			from, to := t.clamp(c.integer(0, 0)), t.clamp(c.integer(1, t.length()))
			return t.slice(min(from, to), max(from, to))
		}
	case "substr":
		return func(c call) value {
			t := c.text()
			from := c.position(0, 0, t.length())
			return t.slice(from, t.clamp(from+c.integer(1, t.length())))
		}
	case "at":
		return func(c call) value { return c.text().at(fromEither(c.integer(0, 0), c.text().length())) }
	case "charAt":
		return func(c call) value {
			t, index := c.text(), c.integer(0, 0)
			return t.slice(t.clamp(index), t.clamp(index+1))
		}
	case "charCodeAt":
		return func(c call) value {
			if unit, is := c.text().at(c.integer(0, 0)).(str); is {
				return num([]rune(unit)[0])
			}
			return num(math.NaN())
		}
	}
	return nil
}

// fromEither counts a negative index from the end.
func fromEither(index, length int) int {
	if index < 0 {
		return index + length
	}
	return index
}

func searchForwards(c call, name string) value {
	t := c.text()
	sought := c.string(0)
	from := t.offset(t.clamp(c.integer(1, 0)))
	if name == "startsWith" {
		return boolean(strings.HasPrefix(t.string[from:], sought))
	}
	c.Spend(len(t.string) / 4)
	at := strings.Index(t.string[from:], sought)
	switch {
	case name == "includes":
		return boolean(at >= 0)
	case at < 0:
		return num(-1)
	}
	return num(t.index(from + at))
}

func lastIndexOf(c call) value {
	t := c.text()
	sought := c.string(0)
	end := len(c.self())
	if !math.IsNaN(c.number(1)) {
		end = min(end, t.offset(t.clamp(c.integer(1, 0)))+len(sought))
	}
	return num(t.index(strings.LastIndex(t.string[:end], sought)))
}

func normalize(c call) value {
	form := c.arg(0)
	valid := form == nil || slices.Contains([]string{"NFC", "NFD", "NFKC", "NFKD"}, exactString(form))
	if !valid || c.text().offsets != nil {
		process.Unmodelled("normalize on text that is not ASCII")
	}
	return c.this
}

func (m *machine) repeat(s string, count int) string {
	if count < 0 || count >= 1<<32 {
		process.GiveUp("repeats a string an invalid number of times")
	}
	m.Spend(len(s) * count)
	return strings.Repeat(s, count)
}

func (c call) padding() string {
	missing := c.integer(0, 0) - c.text().length()
	filler := " "
	if !isUndefined(c.arg(1)) {
		filler = c.string(1)
	}
	if missing <= 0 || filler == "" {
		return ""
	}
	return string(c.measure(c.repeat(filler, missing)).slice(0, missing))
}

func split(c call) value {
	s := c.self()
	var parts *object
	switch separator := c.arg(0); {
	case isUndefined(separator):
		parts = newArray(str(s))
	case as(separator, regexpClass) != nil:
		parts = splitAtMatches(s, as(separator, regexpClass).regexp)
	default:
		if c.string(0) == "" && strings.ContainsFunc(s, isPair) {
			process.Unmodelled("half a surrogate pair")
		}
		c.Spend(itemCost * strings.Count(s, c.string(0)))
		parts = arrayOfStrings(strings.Split(s, c.string(0)))
	}
	if !isUndefined(c.arg(1)) {
		parts.items = parts.items[:min(len(parts.items), int(uint32(toInt32(c.number(1)))))]
	}
	return parts
}

func isPair(r rune) bool { return utf16.RuneLen(r) == 2 }

func fromCharCode(c call) value {
	var s []rune
	for i := range c.args {
		unit := rune(uint16(toInt32(c.number(i))))
		if utf16.IsSurrogate(unit) {
			process.Unmodelled("half a surrogate pair")
		}
		s = append(s, unit)
	}
	return str(s)
}
