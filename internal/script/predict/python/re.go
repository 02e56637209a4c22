package python

import (
	"slices"
	"strings"
	"unicode/utf8"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/match"
	"hookmux/internal/script/predict/process"
)

type (
	// regexFlags are a number, but are not shown as one.
	regexFlags int
	patternKey struct {
		source string
		flags  int
	}
	pattern struct {
		*match.Pattern
		source string
	}
	// found is a match object.
	found struct {
		pattern *pattern
		text    string
		bounds  []int
	}
)

func (regexFlags) typeName() string { return "RegexFlag" }
func (*pattern) typeName() string   { return "re.Pattern" }
func (*found) typeName() string     { return "re.Match" }

func reMember(name string) value {
	switch name {
	case "I", "IGNORECASE":
		return regexFlags(match.PythonIgnoreCase)
	case "M", "MULTILINE":
		return regexFlags(match.PythonMultiline)
	case "S", "DOTALL":
		return regexFlags(match.PythonDotAll)
	case "U", "UNICODE":
		return regexFlags(match.PythonUnicode)
	case "X", "VERBOSE":
		return regexFlags(match.PythonVerbose)
	case "A", "ASCII":
		return regexFlags(match.PythonASCII)
	case "error":
		return builtin("re.error")
	}
	return nil
}

func flagsOf(v value) int {
	if flags, ok := v.(regexFlags); ok {
		return int(flags)
	}
	return toInt(or(v, integer(0)))
}

func (m *machine) compile(source, flags value) *pattern {
	if compiled, ok := source.(*pattern); ok && flagsOf(flags) == 0 {
		return compiled
	}
	key := patternKey{text(source), flagsOf(flags)}
	m.Spend(len(key.source))
	if m.patterns == nil {
		m.patterns = map[patternKey]*pattern{}
	}
	if m.patterns[key] == nil {
		m.patterns[key] = &pattern{match.Python(m.Budget, key.source, key.flags), key.source}
	}
	return m.patterns[key]
}

func (m *machine) callRe(name string, c *call) value {
	var flags value
	switch name {
	case "escape":
		return m.escape(text(c.only()))
	case "compile":
		c.signature(1, "pattern", "flags")
		return m.compile(c.args[0], c.args[1])
	case "split", "sub": // from 3.13 they warn of a count or flags that are not given by name
		flags = c.option("flags")
		if len(c.args) != 2+process.Status(name == "split") {
			c.unmodelled()
		}
	default:
		c.signature(2, "pattern", "string", "flags")
		flags = c.args[2]
		c.args = c.args[:2]
	}
	return m.patternMethod(m.compile(c.args[0], flags), &call{name, c.args[1:], c.keywords})
}

func (m *machine) escape(s string) value {
	m.Spend(8 * len(s))
	var out strings.Builder
	for _, r := range s {
		if strings.ContainsRune("()[]{}?*+-|^$\\.&~# \t\n\r\v\f", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return str(out.String())
}

func (p *pattern) search(s string, from int, mode match.Mode) value {
	if bounds := p.Search(s, from, mode); bounds != nil {
		return &found{p, s, bounds}
	}
	return none
}

// searchFrom is search, for a call that may say at which character to start.
func (m *machine) searchFrom(p *pattern, c *call, mode match.Mode) value {
	c.arity(1, 2)
	s, from := text(c.args[0]), 0
	if c.args[1] != nil {
		from = len(text(m.characters(s, &slice{none, integer(max(toInt(c.args[1]), 0)), none})))
	}
	return p.search(s, from, mode)
}

// all returns each match in turn, but at most some number if that is not 0.
func (p *pattern) all(s string, most int) cursor {
	from, count := 0, 0
	var mode match.Mode
	return func() value {
		if from < 0 || (most != 0 && count >= most) {
			return nil
		}
		next, ok := p.search(s, from, mode).(*found)
		if !ok {
			from = -1
			return nil
		}
		count++
		if from, mode = next.bounds[1], 0; next.bounds[0] == from {
			mode = match.Advancing
		}
		return next
	}
}

func (m *machine) patternMethod(p *pattern, c *call) value {
	switch c.name {
	case "search":
		return m.searchFrom(p, c, 0)
	case "match":
		return m.searchFrom(p, c, match.Here)
	case "fullmatch":
		return m.searchFrom(p, c, match.Here|match.ToEnd)
	case "finditer":
		return m.newIterator(p.all(text(c.only()), 0))
	case "findall":
		all := m.items(m.newIterator(p.all(text(c.only()), 0)))
		for i, item := range all {
			if all[i] = as[*found](item).groups(str("")); len(p.Names) <= 2 {
				all[i] = as[*found](item).group(integer(len(p.Names)-1), str(""))
			}
		}
		return &list{all}
	case "split":
		c.signature(1, "string", "maxsplit")
		groups := func(f *found) []value { return f.groups(none).items }
		return &list{m.between(p, c.args[0], c.args[1], groups)}
	case "sub":
		c.signature(2, "repl", "string", "count")
		return m.concatenate(m.between(p, c.args[1], c.args[2], m.replacement(p, c.args[0]))...)
	}
	return c.unmodelled()
}

// between returns the parts of a string around its matches, with what stands for each match.
func (m *machine) between(p *pattern, s, most value, instead func(*found) []value) (parts []value) {
	end := 0
	for _, item := range m.items(m.newIterator(p.all(text(s), toInt(or(most, integer(0)))))) {
		f := as[*found](item)
		parts = append(append(parts, str(f.text[end:f.bounds[0]])), instead(f)...)
		end = f.bounds[1]
	}
	return append(parts, str(text(s)[end:]))
}

// replacement reads the function or template of sub.
func (m *machine) replacement(p *pattern, given value) func(*found) []value {
	if is[*function](given) {
		return func(f *found) []value { return []value{m.apply(given, f)} }
	}
	var template []value // text, and the numbers of groups
	for rest := text(given); rest != ""; {
		before, after, escaped := strings.Cut(rest, `\`)
		template = append(template, str(before))
		if !escaped {
			break
		}
		after += "  "[:max(2-len(after), 0)]
		group := int(after[0] - '0')
		if i := strings.IndexByte(`nt\`, after[0]); i >= 0 {
			template = append(template, str("\n\t\\"[i:i+1]))
		} else if 0 < group && group < min(len(p.Names), 10) && !lex.Digit(after[1]) {
			template = append(template, integer(group))
		} else {
			unmodelled("this escape in a replacement")
		}
		rest = rest[len(before)+2:]
	}
	return func(f *found) []value {
		parts := m.items(&tuple{template})
		for i, part := range parts {
			if is[integer](part) {
				parts[i] = f.group(part, str(""))
			}
		}
		return parts
	}
}

// span returns the offsets of a group, by its number or name.
func (f *found) span(key value) (start, end int) {
	group := -1
	if name, ok := key.(str); !ok {
		group = toInt(key)
	} else if name != "" {
		group = slices.Index(f.pattern.Names, string(name))
	}
	if group < 0 || group >= len(f.pattern.Names) || f.pattern.Unclear(group) {
		unmodelled("this group of a match")
	}
	return f.bounds[2*group], f.bounds[2*group+1]
}

func (f *found) group(key, absent value) value {
	if start, end := f.span(key); start >= 0 {
		return str(f.text[start:end])
	}
	return absent
}

func (f *found) groups(absent value) *tuple {
	all := &tuple{}
	for group := 1; group < len(f.pattern.Names); group++ {
		all.items = append(all.items, f.group(integer(group), absent))
	}
	return all
}

func (m *machine) foundMethod(f *found, c *call) value {
	if c.name == "group" && len(c.args) > 1 {
		c.arity(2, len(c.args))
		several := &tuple{}
		for _, key := range c.args {
			several.items = append(several.items, f.group(key, none))
		}
		return several
	}
	c.arity(0, 1)
	switch c.name {
	case "group":
		return f.group(or(c.args[0], integer(0)), none)
	case "groups":
		return f.groups(or(c.args[0], none))
	case "groupdict":
		named := &dict{}
		for _, name := range f.pattern.Names {
			if name != "" {
				named.add(str(name), f.group(str(name), or(c.args[0], none)))
			}
		}
		return named
	}
	m.Spend(len(f.text))
	characters := func(offset int) value {
		return integer(min(offset, utf8.RuneCountInString(f.text[:max(offset, 0)])))
	}
	switch start, end := f.span(or(c.args[0], integer(0))); c.name {
	case "start":
		return characters(start)
	case "end":
		return characters(end)
	case "span":
		return newTuple(characters(start), characters(end))
	}
	return c.unmodelled()
}
