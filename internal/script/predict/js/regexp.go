package js

import (
	"slices"
	"strings"
	"unicode/utf8"

	"hookmux/internal/script/predict/match"
	"hookmux/internal/script/predict/process"
)

type regexp struct {
	*match.RegExp
	source, flags string
}

func newRegexp(compiled *match.RegExp, source, flags string) *object {
	o := special(regexpClass, internals{regexp: &regexp{compiled, source, flags}})
	return o.hide("lastIndex", num(0))
}

func (re *regexp) has(flag byte) bool { return strings.IndexByte(re.flags, flag) >= 0 }

func constructRegexp(c call) value {
	source, flags := "", ""
	if other := as(c.arg(0), regexpClass); other != nil {
		source, flags = other.regexp.source, other.regexp.flags
	} else if !isUndefined(c.arg(0)) {
		source = c.string(0)
	}
	if !isUndefined(c.arg(1)) {
		flags = c.string(1)
	}
	return newRegexp(match.JavaScript(c.Budget, source, flags), source, flags)
}

// regexpArg converts the argument of match or search.
func (c call) regexpArg(flags string) *object {
	if o := as(c.arg(0), regexpClass); o != nil {
		return o
	}
	return constructRegexp(call{c.machine, nil, []value{c.arg(0), str(flags)}}).(*object)
}

func regexpMember(re *regexp, key string) (v value, found bool) {
	switch key {
	case "test":
		return builtin(func(c call) value {
			return boolean(c.exec(c.object(c.this, regexpClass), c.string(0)) != nil)
		}), true
	case "exec":
		return builtin(func(c call) value {
			return c.execArray(c.object(c.this, regexpClass), c.string(0))
		}), true
	case "source":
		// Node would escape these.
		unescaped := strings.Count(re.source, "/") > strings.Count(re.source, `\/`) ||
			strings.Contains(re.source, `\\/`) || strings.ContainsAny(re.source, "\n\r\u2028\u2029")
		if unescaped || re.source == "" {
			return someString, true
		}
		return str(re.source), true
	case "flags":
		return str(slices.Sorted(slices.Values([]byte(re.flags)))), true
	case "global":
		return boolean(re.has('g')), true
	}
	return nil, false
}

// exec returns the bounds of the next match, or nil, and keeps lastIndex.
func (m *machine) exec(o *object, s string) []int {
	re := o.regexp
	if !re.has('g') && !re.has('y') {
		return re.Find(s, 0, 0)
	}
	t := m.measure(s)
	var bounds []int
	if from := max(0, exactInteger(m.get(o, "lastIndex"))); from <= t.length() {
		bounds = re.Find(s, t.offset(from), re.mode())
	}
	next := 0
	if bounds != nil {
		next = t.index(bounds[1])
	}
	m.set(o, "lastIndex", num(next))
	return bounds
}

func (re *regexp) mode() match.Mode {
	if re.has('y') {
		return match.Here
	}
	return 0
}

func (m *machine) execArray(o *object, s string) value {
	if bounds := m.exec(o, s); bounds != nil {
		return m.matchArray(o.regexp, s, bounds)
	}
	return null{}
}

// groups returns a match and its groups.
func (re *regexp) groups(s string, bounds []int) []value {
	groups := make([]value, len(bounds)/2)
	for i := range groups {
		if i > 0 && re.Unclear(i) {
			groups[i] = anything
		} else if bounds[2*i] >= 0 {
			groups[i] = str(s[bounds[2*i]:bounds[2*i+1]])
		}
	}
	return groups
}

// named returns the object of the named groups, or undefined.
func (re *regexp) named(groups []value) value {
	o := &object{bare: true}
	for i := 1; i < len(groups); i++ {
		if re.Names[i] != "" {
			o.put(re.Names[i], groups[i])
		}
	}
	if len(o.properties) == 0 {
		return nil
	}
	return o
}

func (m *machine) matchArray(re *regexp, s string, bounds []int) *object {
	m.Step()
	a := newArray(re.groups(s, bounds)...)
	a.put("index", num(m.measure(s).index(bounds[0]))).put("input", str(s))
	return a.put("groups", re.named(a.items))
}

// all returns the bounds of every match from an offset on.
func (re *regexp) all(s string, from int) (all [][]int) {
	for from <= len(s) {
		bounds := re.Find(s, from, re.mode())
		if bounds == nil {
			break
		}
		all = append(all, bounds)
		if from = bounds[1]; bounds[0] == bounds[1] {
			from = re.advance(s, from)
		}
	}
	return all
}

// advance steps over the character after an empty match.
func (re *regexp) advance(s string, at int) int {
	r, size := utf8.DecodeRuneInString(s[at:])
	if isPair(r) && !re.has('u') {
		process.Unmodelled("half a surrogate pair")
	}
	return at + max(size, 1)
}

// matches returns the one match, or with the flag g all of them.
func (m *machine) matches(o *object, s string) [][]int {
	if o.regexp.has('g') {
		m.set(o, "lastIndex", num(0))
		return o.regexp.all(s, 0)
	}
	if bounds := m.exec(o, s); bounds != nil {
		return [][]int{bounds}
	}
	return nil
}

func matchString(c call) value {
	s, o := c.self(), c.regexpArg("")
	if !o.regexp.has('g') {
		return c.execArray(o, s)
	}
	found := newArray()
	for _, bounds := range c.matches(o, s) {
		found.items = append(found.items, str(s[bounds[0]:bounds[1]]))
	}
	if len(found.items) == 0 {
		return null{}
	}
	return found
}

func matchAll(c call) value {
	s, o := c.self(), c.regexpArg("g")
	if !o.regexp.has('g') {
		c.throw("TypeError")
	}
	if c.get(o, "lastIndex") != num(0) {
		process.Unmodelled("matchAll after exec")
	}
	found := newArray()
	for _, bounds := range o.regexp.all(s, 0) {
		found.items = append(found.items, c.matchArray(o.regexp, s, bounds))
	}
	return newIterator(c.iterator(found))
}

func search(c call) value {
	re := c.regexpArg("").regexp
	if bounds := re.Find(c.self(), 0, re.mode()); bounds != nil {
		return num(c.text().index(bounds[0]))
	}
	return num(-1)
}

func splitAtMatches(s string, re *regexp) *object {
	parts := newArray()
	if s == "" && re.Find(s, 0, 0) != nil {
		return parts
	}
	start := 0
	for from := 0; from < len(s); {
		bounds := re.Find(s, from, 0)
		if bounds == nil || bounds[0] == len(s) {
			break
		}
		if bounds[1] == start {
			from = re.advance(s, from)
			continue
		}
		parts.items = append(parts.items, str(s[start:bounds[0]]))
		parts.items = append(parts.items, re.groups(s, bounds)[1:]...)
		start, from = bounds[1], bounds[1]
	}
	parts.items = append(parts.items, str(s[start:]))
	return parts
}
