package python

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/match"
	"hookmux/internal/script/predict/process"
)

func space(r rune) bool { return unicode.IsSpace(r) || (0x1c <= r && r <= 0x1f) }

func (m *machine) strMethod(s string, c *call) value {
	m.Spend(64 + len(s)/2)
	switch c.name {
	case "lower", "upper", "casefold":
		c.arity(0, 0)
		return str(changeCase(s, c.name))
	case "strip", "lstrip", "rstrip":
		return str(m.strip(s, c))
	case "startswith", "endswith":
		has := strings.HasPrefix
		if c.name == "endswith" {
			has = strings.HasSuffix
		}
		searched, _ := m.window(s, c)
		return boolean(slices.ContainsFunc(alternatives(c.args[0]), func(v value) bool {
			m.Spend(16 + len(text(v))/8)
			return has(searched, text(v))
		}))
	case "removeprefix":
		return str(strings.TrimPrefix(s, text(c.only())))
	case "removesuffix":
		return str(strings.TrimSuffix(s, text(c.only())))
	case "split", "rsplit":
		return m.strings(split(s, c))
	case "splitlines":
		c.signature(0, "keepends")
		return m.strings(splitLines(s, toInt(or(c.args[0], integer(0))) != 0))
	case "partition", "rpartition":
		return partition(s, text(c.only()), c)
	case "join":
		if unordered(c.only()) {
			return m.joinUnordered(m.bag(c.only()))
		}
		var parts []value
		for i, item := range m.items(c.only()) {
			if i > 0 {
				parts = append(parts, str(s))
			}
			parts = append(parts, item)
		}
		return m.concatenate(parts...)
	case "replace":
		c.arity(2, 3)
		old, replacement := text(c.args[0]), text(c.args[1])
		m.Spend(strings.Count(s, old) * len(replacement))
		return str(strings.Replace(s, old, replacement, toInt(or(c.args[2], integer(-1)))))
	case "count":
		searched, _ := m.window(s, c)
		return integer(strings.Count(searched, text(c.args[0])))
	case "find", "rfind", "index", "rindex":
		return m.position(s, c)
	case "translate":
		return m.translate(s, as[*dict](c.only()))
	case "format":
		return m.format(s, c)
	case "encode":
		c.signature(0, "encoding", "errors")
		requireUTF8(c.args[0], c.args[1])
		return bytes(s)
	}
	c.arity(0, 0)
	return classify(s, c)
}

// changeCase gives up on the letters whose other case is not one letter in every version.
func changeCase(s, how string) string {
	if !lex.ASCII(s) {
		for _, r := range s {
			simple := (0xc0 <= r && r <= 0xfe && r != 'ß') || (0x400 <= r && r <= 0x45f)
			caseless := unicode.In(r, unicode.Lo, unicode.P, unicode.S, unicode.Z, unicode.N, unicode.Cf,
				unicode.Variation_Selector) && unicode.SimpleFold(r) == r
			if r >= utf8.RuneSelf && !simple && !caseless {
				unmodelled("the case of " + string(r))
			}
		}
	}
	if how == "upper" {
		return strings.ToUpper(s)
	}
	return strings.ToLower(s)
}

func (m *machine) strip(s string, c *call) string {
	c.arity(0, 1)
	dropped := space
	if given := or(c.args[0], none); given != none {
		m.Spend(len(s) * len(text(given)) / 16)
		dropped = func(r rune) bool { return strings.ContainsRune(text(given), r) }
	}
	if c.name != "rstrip" {
		s = strings.TrimLeftFunc(s, dropped)
	}
	if c.name != "lstrip" {
		s = strings.TrimRightFunc(s, dropped)
	}
	return s
}

func split(s string, c *call) (parts []string) {
	c.signature(0, "sep", "maxsplit")
	most := toInt(or(c.args[1], integer(-1)))
	if most < 0 {
		most = len(s) + 1
	}
	if or(c.args[0], none) == none {
		if c.name == "rsplit" && most <= len(s) {
			c.unmodelled()
		}
		for s = strings.TrimLeftFunc(s, space); s != ""; s = strings.TrimLeftFunc(s, space) {
			end := strings.IndexFunc(s, space)
			if end < 0 || len(parts) == most {
				end = len(s)
			}
			parts = append(parts, s[:end])
			s = s[end:]
		}
		return parts
	}
	separator := text(c.args[0])
	if separator == "" {
		c.unmodelled()
	}
	if c.name == "split" {
		return strings.SplitN(s, separator, most+1)
	}
	for len(parts) < most && strings.Contains(s, separator) {
		i := strings.LastIndex(s, separator)
		parts = append(parts, s[i+len(separator):])
		s = s[:i]
	}
	parts = append(parts, s)
	slices.Reverse(parts)
	return parts
}

func splitLines(s string, keepEnds bool) (lines []string) {
	for s != "" {
		end := strings.IndexAny(s, "\n\v\f\r\x1c\x1d\x1e\u0085\u2028\u2029")
		if end < 0 {
			return append(lines, s)
		}
		_, size := utf8.DecodeRuneInString(s[end:])
		if strings.HasPrefix(s[end:], "\r\n") {
			size++
		}
		line := s[:end]
		if keepEnds {
			line = s[:end+size]
		}
		lines = append(lines, line)
		s = s[end+size:]
	}
	return lines
}

func partition(s, separator string, c *call) value {
	i := strings.Index(s, separator)
	if c.name == "rpartition" {
		i = strings.LastIndex(s, separator)
	}
	switch {
	case separator == "":
		return c.unmodelled()
	case i >= 0:
		return newTuple(str(s[:i]), str(separator), str(s[i+len(separator):]))
	case c.name == "rpartition":
		return newTuple(str(""), str(""), str(s))
	}
	return newTuple(str(s), str(""), str(""))
}

// window returns the part of a string that a search's optional start and end leave,
// and how many characters come before it.
func (m *machine) window(s string, c *call) (searched string, skipped int) {
	if c.arity(1, 3); c.args[1] == nil {
		return s, 0
	}
	if slices.Contains(alternatives(c.args[0]), value(str(""))) {
		c.unmodelled() // it is not found in a part that starts after its end
	}
	searched = text(m.characters(s, &slice{c.args[1], or(c.args[2], none), none}))
	return searched, clamp(toInt(c.args[1]), utf8.RuneCountInString(s), 0)
}

// position is find, index and their like.
func (m *machine) position(s string, c *call) value {
	searched, skipped := m.window(s, c)
	sought := text(c.args[0])
	i := strings.Index(searched, sought)
	if c.name[0] == 'r' {
		i = strings.LastIndex(searched, sought)
	}
	if i >= 0 {
		return integer(skipped + utf8.RuneCountInString(searched[:i]))
	}
	if strings.HasSuffix(c.name, "index") {
		m.raise("ValueError")
	}
	return integer(-1)
}

// classify calls a method that has no argument, and goes by the class of each character.
func classify(s string, c *call) value {
	if c.name == "isascii" {
		return boolean(lex.ASCII(s))
	}
	if !lex.Listed(c.name, "isspace isalpha isalnum") && !lex.ASCII(s) {
		c.unmodelled()
	}
	only := func(class func(rune) bool) value {
		return boolean(s != "" && strings.TrimFunc(s, class) == "")
	}
	switch c.name {
	case "isspace":
		return only(space)
	case "isdigit", "isdecimal", "isnumeric":
		return only(unicode.IsDigit)
	case "isalpha":
		return only(func(r rune) bool { return match.PythonAlphanumeric(r) && unicode.IsLetter(r) })
	case "isalnum":
		return only(match.PythonAlphanumeric)
	case "isidentifier":
		return boolean(s != "" && lex.Word(s) == s && !lex.Digit(s[0]))
	case "islower":
		return boolean(s == strings.ToLower(s) && s != strings.ToUpper(s))
	case "isupper":
		return boolean(s != strings.ToLower(s) && s == strings.ToUpper(s))
	case "capitalize":
		first := min(len(s), 1)
		return str(strings.ToUpper(s[:first]) + strings.ToLower(s[first:]))
	}
	return c.unmodelled()
}

// requireUTF8 gives up unless the optional encoding and error handler leave valid UTF-8 as it is.
func requireUTF8(encoding, errors value) {
	const handlers = "strict replace ignore surrogateescape backslashreplace"
	if !lex.Listed(text(or(encoding, str("utf8"))), "utf-8 utf8 UTF-8") ||
		!lex.Listed(text(or(errors, str("strict"))), handlers) {
		unmodelled("this encoding")
	}
}

// droppedMark is requireUTF8 for decoding. It returns what the encoding drops from the start.
func droppedMark(encoding, errors value) string {
	if encoding == str("utf-8-sig") {
		requireUTF8(nil, errors)
		return "\ufeff"
	}
	requireUTF8(encoding, errors)
	return ""
}

func (m *machine) bytesMethod(b string, c *call) value {
	m.Spend(len(b))
	switch c.name {
	case "decode":
		c.signature(0, "encoding", "errors")
		process.RequireText(b)
		return str(strings.TrimPrefix(b, droppedMark(c.args[0], c.args[1])))
	case "strip":
		c.arity(0, 0)
		return bytes(strings.Trim(b, " \t\n\r\v\f"))
	}
	return c.unmodelled()
}
