package js

import (
	"cmp"
	"slices"
	"strings"

	"hookmux/internal/script/predict/process"
)

// itemCost is the work of making or looking at one item.
const itemCost = 16

// array is the one whose method was called.
func (c call) array() *object {
	a := c.object(c.this, arrayClass)
	c.Spend(len(a.items))
	return a
}

// items is the same, for a method that goes through them.
func (c call) items() []value {
	c.Spend(itemCost * len(c.array().items))
	return c.array().items
}

// changing is the same, for a method that changes it.
func (c call) changing() *object {
	if c.array().frozen {
		process.Unmodelled("a change to a frozen array")
	}
	return c.array()
}

func arrayMethod(name string) builtin {
	switch name {
	case "includes", "indexOf":
		return func(c call) value { return findItem(c, name == "includes") }
	case "at":
		return func(c call) value {
			items := c.array().items
			if index := fromEither(c.integer(0, 0), len(items)); index >= 0 && index < len(items) {
				return items[index]
			}
			return nil
		}
	case "slice":
		return func(c call) value {
			items := c.items()
			from, to := c.position(0, 0, len(items)), c.position(1, len(items), len(items))
			return newArray(slices.Clone(items[from:max(from, to)])...)
		}
	case "concat":
		return func(c call) value { return newArray(c.flatten(slices.Clone(c.items()), c.args, 1)...) }
	case "flat":
		return func(c call) value { return newArray(c.flatten(nil, c.items(), c.integer(0, 1))...) }
	case "join":
		return func(c call) value {
			if isUndefined(c.arg(0)) {
				return str(c.join(c.array(), ","))
			}
			return str(c.join(c.array(), c.string(0)))
		}
	case "keys", "values", "entries":
		return func(c call) value { return newIterator(viewOf(name, arrayEntries(c.array()))) }
	case "forEach", "map", "flatMap", "filter", "some", "every", "find", "findIndex":
		return func(c call) value { return visitItems(c, name) }
	case "findLast", "findLastIndex":
		return func(c call) value { return findLast(c, name == "findLastIndex") }
	case "reduce":
		return reduce
	}
	return changingMethod(name)
}

func changingMethod(name string) builtin {
	switch name {
	case "push", "unshift":
		return func(c call) value {
			a := c.changing()
			if name == "push" {
				a.items = append(a.items, c.args...)
			} else {
				a.items = slices.Concat(c.args, c.items())
			}
			return num(len(a.items))
		}
	case "pop", "shift":
		return func(c call) (item value) {
			switch a := c.changing(); {
			case len(a.items) == 0:
			case name == "pop":
				item, a.items = a.items[len(a.items)-1], a.items[:len(a.items)-1]
			default:
				item, a.items = a.items[0], a.items[1:]
			}
			return item
		}
	case "splice":
		return splice
	case "reverse":
		return func(c call) value {
			slices.Reverse(c.changing().items)
			return c.this
		}
	case "sort":
		return sortItems
	}
	return nil
}

func findItem(c call, includes bool) value {
	items := c.items()
	for i := c.position(1, 0, len(items)); i < len(items); i++ {
		if includes && same(items[i], c.arg(0)) {
			return boolean(true)
		} else if !includes && identical(items[i], c.arg(0)) {
			return num(i)
		}
	}
	if includes {
		return boolean(false)
	}
	return num(-1)
}

// flatten appends items, or down to some depth the items of those that are arrays.
func (m *machine) flatten(flat, items []value, depth int) []value {
	defer m.Nesting.Enter().Leave()
	m.Spend(itemCost * len(items))
	for _, item := range items {
		if depth > 0 && as(item, arrayClass) != nil {
			flat = m.flatten(flat, as(item, arrayClass).items, depth-1)
		} else {
			flat = append(flat, item)
		}
	}
	return flat
}

func (m *machine) join(a *object, separator string) string {
	defer m.Nesting.Enter().Leave()
	texts := make([]string, len(a.items))
	for i, item := range slices.Clone(a.items) {
		if !nullish(item) {
			texts[i] = m.toString(item)
		}
		m.Spend(itemCost + len(separator) + len(texts[i]))
	}
	return strings.Join(texts, separator)
}

// item returns one of an array that a callback may have shortened.
func (a *object) item(index int) value {
	if index >= len(a.items) {
		process.Unmodelled("an array that shrinks while it is visited")
	}
	return a.items[index]
}

// visitItems is each method that gives the items to a callback, from the first on.
func visitItems(c call, name string) value {
	a, callback := c.array(), c.callback(0)
	made := newArray()
	for i := range len(a.items) {
		item := a.item(i)
		result := c.call(callback, c.arg(1), item, num(i), a)
		switch {
		case name == "forEach":
		case name == "map":
			made.items = append(made.items, result)
		case name == "flatMap":
			made.items = c.flatten(made.items, []value{result}, 1)
		case truthy(result) == (name == "every"):
		case name == "filter":
			made.items = append(made.items, item)
		case name == "find":
			return item
		case name == "findIndex":
			return num(i)
		default:
			return boolean(name == "some")
		}
	}
	switch name {
	case "forEach", "find":
		return nil
	case "findIndex":
		return num(-1)
	case "some", "every":
		return boolean(name == "every")
	}
	return made
}

func findLast(c call, wantsIndex bool) value {
	a, callback := c.array(), c.callback(0)
	index, item := len(a.items)-1, value(nil)
	for ; index >= 0; index-- {
		if candidate := a.item(index); truthy(c.call(callback, c.arg(1), candidate, num(index), a)) {
			item = candidate
			break
		}
	}
	if wantsIndex {
		return num(index)
	}
	return item
}

func reduce(c call) value {
	a, callback := c.array(), c.callback(0)
	total, first := c.arg(1), 0
	if len(c.args) < 2 {
		if len(a.items) == 0 {
			c.throw("TypeError")
		}
		total, first = a.items[0], 1
	}
	for i, length := first, len(a.items); i < length; i++ {
		total = c.call(callback, nil, total, a.item(i), num(i), a)
	}
	return total
}

func splice(c call) value {
	a := c.changing()
	items := c.items()
	from := c.position(0, 0, len(items))
	to := len(items)
	if len(c.args) != 1 {
		to = min(to, from+max(0, c.integer(1, 0)))
	}
	a.items = slices.Concat(items[:from], c.from(2), items[to:])
	return newArray(slices.Clone(items[from:to])...)
}

// sortItems takes a comparison only if it has no effects and is consistent, since
// the order of its calls is the implementation's.
func sortItems(c call) value {
	items := c.changing().items
	if slices.ContainsFunc(items, isUndefined) {
		process.Unmodelled("sorting undefined")
	}
	if isUndefined(c.arg(0)) {
		byText := func(a, b value) int { return c.compare(c.toString(a), c.toString(b)) }
		slices.SortStableFunc(items, byText)
		return c.this
	}
	by := c.object(c.arg(0), functionClass)
	if by.isHost() || by.closure.class != nil || !onlyReads(by.closure.node) {
		process.Unmodelled("sort with this comparison")
	}
	order := func(a, b value) (sign int) {
		c.uncatchably(func() { sign = cmp.Compare(c.toNumber(c.call(by, nil, a, b)), 0) })
		return sign
	}
	slices.SortStableFunc(items, order)
	for i, first := range items {
		tied := true
		for j := i + 1; j < len(items); j++ {
			tied = tied && order(items[j-1], items[j]) == 0
			sign := order(first, items[j])
			if sign > 0 || (sign == 0) != tied || order(items[j], first) != -sign {
				process.GiveUp("sorts by a comparison that is not consistent")
			}
		}
	}
	return c.this
}

func arrayFunction(name string) builtin {
	switch name {
	case "isArray":
		return func(c call) value { return boolean(as(c.arg(0), arrayClass) != nil) }
	case "of":
		return func(c call) value { return newArray(slices.Clone(c.args)...) }
	case "from":
		return arrayFrom
	}
	return nil
}

func arrayFrom(c call) value {
	if kind := typeOf(c.arg(0)); kind == "number" || kind == "boolean" || kind == "function" {
		process.Unmodelled("Array.from of a", kind)
	}
	c.atMost(2)
	made := newArray()
	next := c.iterator(c.arg(0))
	mapped := !isUndefined(c.arg(1)) && c.callback(1) != nil
	for item, more := next(); more; item, more = next() {
		c.Spend(itemCost)
		if mapped {
			item = c.call(c.arg(1), nil, item, num(len(made.items)))
		}
		made.items = append(made.items, item)
	}
	return made
}
