package js

import (
	"unicode/utf8"

	"hookmux/internal/script/predict/process"
)

// entry is a member of a Set or a Map. One that is deleted stays, for the iterators' sake.
type entry struct {
	key, value value
	deleted    bool
}

// iterator returns the function that gives each value of a for-of in turn.
func (m *machine) iterator(v value) func() (item value, more bool) {
	switch v := known(v).(type) {
	case str:
		return func() (value, bool) {
			if v == "" {
				return nil, false
			}
			_, size := utf8.DecodeRuneInString(string(v))
			character := v[:size]
			v = v[size:]
			return character, true
		}
	case *object:
		switch v.class {
		case arrayClass:
			return viewOf("values", arrayEntries(v))
		case setClass:
			return viewOf("values", collectionEntries(v))
		case mapClass:
			return viewOf("entries", collectionEntries(v))
		case iteratorClass:
			return v.next
		default:
			process.Unmodelled("iteration over this object")
		}
	}
	m.throw("TypeError")
	return nil
}

func (m *machine) drain(next func() (value, bool)) (items []value) {
	for item, more := next(); more; item, more = next() {
		m.Spend(4 * itemCost)
		items = append(items, item)
	}
	return items
}

func (m *machine) collect(v value) []value { return m.drain(m.iterator(v)) }

func newIterator(next func() (value, bool)) *object {
	return special(iteratorClass, internals{next: next})
}

func iteratorMethod(name string) builtin {
	if name != "next" {
		return nil
	}
	return func(c call) value {
		item, more := c.object(c.this, iteratorClass).next()
		return new(object).put("value", item).put("done", boolean(!more))
	}
}

// arrayEntries and collectionEntries see the changes that are made while they are in use.
func arrayEntries(a *object) func() (entry, bool) {
	index := -1
	return func() (entry, bool) {
		if index++; index >= len(a.items) {
			return entry{}, false
		}
		return entry{key: num(index), value: a.items[index]}, true
	}
}

func collectionEntries(o *object) func() (entry, bool) {
	index := -1
	return func() (entry, bool) {
		for index++; index < len(o.entries); index++ {
			if !o.entries[index].deleted {
				return o.entries[index], true
			}
		}
		return entry{}, false
	}
}

// viewOf returns the keys, the values or the entries. Once it has ended it stays so.
func viewOf(view string, next func() (entry, bool)) func() (value, bool) {
	more := true
	return func() (value, bool) {
		var e entry
		if more {
			e, more = next()
		}
		switch {
		case !more:
			return nil, false
		case view == "keys":
			return e.key, true
		case view == "values":
			return e.value, true
		}
		return newArray(e.key, e.value), true
	}
}

func (m *machine) findEntry(o *object, key value) *entry {
	size := 4
	if s, is := known(key).(str); is {
		size += len(s) / 32
	}
	m.Spend(size * len(o.entries))
	for i := range o.entries {
		if e := &o.entries[i]; !e.deleted && same(e.key, key) {
			return e
		}
	}
	return nil
}

func (m *machine) addEntry(o *object, key, v value) *object {
	if key == num(0) {
		key = num(0) // and not -0
	}
	if o.class == setClass {
		v = key
	}
	if e := m.findEntry(o, key); e != nil {
		e.value = v
	} else {
		o.entries = append(o.entries, entry{key: key, value: v})
	}
	return o
}

func (m *machine) size(o *object) (size int) {
	m.Spend(len(o.entries))
	for _, e := range o.entries {
		if !e.deleted {
			size++
		}
	}
	return size
}

func constructCollection(kind class) builtin {
	return func(c call) value {
		o := special(kind, internals{})
		if nullish(c.arg(0)) {
			return o
		}
		for _, item := range c.collect(c.arg(0)) {
			if kind == setClass {
				c.addEntry(o, item, nil)
			} else {
				pair := c.object(item, arrayClass)
				c.addEntry(o, c.get(pair, "0"), c.get(pair, "1"))
			}
		}
		return o
	}
}

func collectionMethod(kind class, name string) builtin {
	find := func(c call) *entry { return c.findEntry(c.object(c.this, kind), c.arg(0)) }
	switch {
	case name == "has":
		return func(c call) value { return boolean(find(c) != nil) }
	case name == "add" && kind == setClass, name == "set" && kind == mapClass:
		return func(c call) value { return c.addEntry(c.object(c.this, kind), c.arg(0), c.arg(1)) }
	case name == "get" && kind == mapClass:
		return func(c call) value {
			if e := find(c); e != nil {
				return e.value
			}
			return nil
		}
	case name == "delete":
		return func(c call) value {
			e := find(c)
			if e != nil {
				e.deleted = true
			}
			return boolean(e != nil)
		}
	case name == "keys", name == "values", name == "entries":
		return func(c call) value {
			return newIterator(viewOf(name, collectionEntries(c.object(c.this, kind))))
		}
	case name == "forEach":
		return func(c call) value {
			next, callback := collectionEntries(c.object(c.this, kind)), c.callback(0)
			for e, more := next(); more; e, more = next() {
				c.call(callback, c.arg(1), e.value, e.key, c.this)
			}
			return nil
		}
	}
	return nil
}
