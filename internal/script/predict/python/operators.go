package python

import (
	"math"
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
)

func (m *machine) compare(op string, a, b value) bool {
	switch op {
	case "==", "!=":
		return m.equal(a, b) == (op == "==")
	case "is", "is not":
		return identical(a, b) == (op == "is")
	case "in", "not in":
		return m.contains(b, a) == (op == "in")
	}
	if running, ok := a.(version); ok {
		return running.before(m, b) == (op[0] == '<')
	}
	if op[0] == '>' {
		a, b = b, a
	}
	if len(op) == 1 {
		return m.less(a, b)
	}
	if members, ok := a.(*set); ok {
		return m.subset(members, as[*set](b))
	}
	return !m.less(b, a)
}

func (m *machine) contains(container, item value) bool {
	switch c := container.(type) {
	case str:
		m.Spend(len(c) / 4)
		return strings.Contains(string(c), text(item))
	case bytes:
		m.Spend(len(c) / 4)
		return strings.Contains(string(c), string(as[bytes](item)))
	case *dict:
		return m.find(c, item) >= 0
	case *set:
		return m.find(&c.dict, item) >= 0
	case environ:
		return m.variable(item) != nil
	case view:
		if c.part == "items" {
			unmodelled("a search of items()")
		}
		if c.part == "keys" {
			m.requireHashable(item)
		}
	}
	for next := m.iterate(container); ; {
		member := next()
		if member == nil || m.equal(member, item) {
			return member != nil
		}
	}
}

// inPlace is operate for +=, |= and the like, which change a container.
func (m *machine) inPlace(op string, a, b value) value {
	switch a := a.(type) {
	case *list:
		if op == "+" {
			m.mutate()
			m.extend(a, b)
			return a
		}
	case *set:
		if op == "|" && !a.frozen {
			m.mutate()
			return m.include(a, as[*set](b).keys)
		}
	case *dict:
	default:
		return m.operate(op, a, b)
	}
	unmodelled(op + "= on " + a.typeName())
	return nil
}

func (m *machine) operate(op string, a, b value) value {
	if op == "|" && !is[integer](a) && !is[*set](a) && !is[*dict](a) && !is[regexFlags](a) {
		return m.union(a, b)
	}
	switch x := a.(type) {
	case boolean, integer, float, regexFlags:
		return m.arithmetic(op, a, b)
	case unknown:
		return operateOnUnknown(op, x, b)
	case path:
		if op == "/" {
			return m.joinPath(x, b)
		}
	case purePath:
		if op == "/" {
			return purified(m.joinPath(x, b))
		}
	case *set:
		if op == "|" || op == "&" || op == "-" {
			return m.combine(op, x, as[*set](b))
		}
	case *dict:
		if op == "|" {
			return m.update(m.update(&dict{}, x), as[*dict](b))
		}
	case str:
		switch op {
		case "+":
			return m.concatenate(x, b)
		case "%":
			if object, ok := b.(*instance); ok && object.kind == "tuple" {
				break
			}
			return m.percent(string(x), alternatives(b))
		case "*":
			return str(strings.Repeat(string(x), m.times(b, len(x))))
		case "/":
			return m.joinPath(newPath(string(x)), as[path](b))
		}
	case *list:
		if op == "+" {
			return &list{append(m.items(x), m.items(as[*list](b))...)}
		}
		if op == "*" {
			return &list{slices.Repeat(x.items, m.times(b, 16*len(x.items)))}
		}
	case *tuple:
		if op == "+" {
			return &tuple{append(m.items(x), m.items(as[*tuple](b))...)}
		}
	}
	unmodelled(op + " on " + a.typeName())
	return nil
}

// times pays for the repetition of something of a size, and returns its count.
func (m *machine) times(count value, size int) int {
	n := max(toInt(count), 0)
	m.Spend(min(n, 1<<30) * max(size, 1))
	return n
}

// concatenate joins strings, of which some may be unknown.
func (m *machine) concatenate(parts ...value) value {
	var joined strings.Builder
	known := true
	for _, part := range parts {
		if part == unknown("str") {
			known = false
			continue
		}
		m.Spend(8 + len(text(part)))
		joined.WriteString(text(part))
	}
	if !known {
		return unknown("str")
	}
	return str(joined.String())
}

func (m *machine) arithmetic(op string, a, b value) value {
	if op == "|" && (is[regexFlags](a) || is[regexFlags](b)) {
		return regexFlags(flagsOf(a) | flagsOf(b))
	}
	x, numeric := number(a)
	y, ok := number(b)
	divides := op == "/" || op == "//" || op == "%"
	switch {
	case !numeric || !ok:
	case divides && y == 0:
		m.raise("ZeroDivisionError")
	case op == "/":
		return newFloat(x / y)
	case !is[float](a) && !is[float](b):
		return integerOperation(op, toInt(a), toInt(b))
	case op == "+":
		return newFloat(x + y)
	case op == "-":
		return newFloat(x - y)
	case op == "*":
		return newFloat(x * y)
	}
	unmodelled(a.typeName() + " " + op + " " + b.typeName())
	return nil
}

func integerOperation(op string, x, y int) value {
	switch op {
	case "+":
		return newInteger(x + y)
	case "-":
		return newInteger(x - y)
	case "|":
		return newInteger(x | y)
	case "*":
		if math.Abs(float64(x)*float64(y)) < maxInteger {
			return newInteger(x * y)
		}
	case "//", "%":
		quotient := x / y
		if x%y != 0 && (x < 0) != (y < 0) {
			quotient--
		}
		if op == "%" {
			return integer(x - quotient*y)
		}
		return integer(quotient)
	case "**":
		if y >= 0 && y < 54 {
			var power value = integer(1)
			for range y {
				power = integerOperation("*", toInt(power), x)
			}
			return power
		}
	}
	unmodelled("this use of " + op)
	return nil
}

// item is container[key].
func (m *machine) item(container, key value) value {
	part, sliced := key.(*slice)
	switch c := container.(type) {
	case *dict:
		return m.orRaise(m.get(c, key), "KeyError")
	case environ:
		return m.orRaise(m.variable(key), "KeyError")
	case *found:
		return c.group(key, none)
	case parents:
		if toInt(key) < 0 {
			unmodelled("a negative index of parents") // which 3.9 lacks
		}
		return m.item(m.ancestors(c.of), key)
	case version:
		return m.item(c.start(key), key)
	case builtin:
		return m.generic(c, key)
	case str:
		return m.characters(string(c), key)
	}
	items, ok := sequence(container)
	switch {
	case !ok:
		unmodelled("a subscript of " + container.typeName())
	case !sliced:
		return items[m.place(key, len(items))]
	}
	m.Spend(16 * len(items))
	if is[*list](container) {
		return &list{cut(items, part)}
	}
	return &tuple{cut(items, part)}
}

// characters is s[key].
func (m *machine) characters(s string, key value) value {
	part, sliced := key.(*slice)
	m.Spend(len(s))
	if !lex.ASCII(s) {
		m.Spend(4 * len(s))
		runes := []rune(s)
		if sliced {
			return str(cut(runes, part))
		}
		return str(runes[m.place(key, len(runes))])
	}
	if sliced {
		return str(cut([]byte(s), part))
	}
	i := m.place(key, len(s))
	return str(s[i : i+1])
}

func (m *machine) setItem(container, key, v value) {
	m.mutate()
	switch c := container.(type) {
	case *list:
		c.items[m.place(key, len(c.items))] = v
	case environ:
		m.setVariable(key, v)
	default:
		m.put(as[*dict](container), key, v)
	}
}
