package js

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// class says which of the built-in kinds an object is.
type class uint8

const (
	plainClass class = iota
	arrayClass
	errorClass
	functionClass
	regexpClass
	setClass
	mapClass
	iteratorClass
	promiseClass
	bufferClass
	dateClass
	urlClass
	hostClass // a module or another object of Node's
)

// object is any value that is no primitive and no bare [builtin].
type object struct {
	class  class
	bare   bool // it does not inherit from Object.prototype
	frozen bool
	// proto is a prototype that the script has made, or that of an error. The last object
	// of the chain inherits what is built into its class.
	proto      *object
	properties []property
	index      map[string]int // of the properties, once they are many

	items []value // of an array
	text  string  // the bytes of a buffer, or the path of a URL
	*internals
}

// internals is what only a few objects have.
type internals struct {
	closure *closure
	host    *host // also of a built-in constructor
	regexp  *regexp
	promise *promise
	entries []entry
	next    func() (v value, more bool)
}

type property struct {
	key    string
	value  value // or an *accessor, or an alias
	hidden bool  // not enumerable
}

type accessor struct{ get, set value }

func (*accessor) isValue() {}

func special(c class, inside internals) *object { return &object{class: c, internals: &inside} }

func newArray(items ...value) *object { return &object{class: arrayClass, items: items} }

func arrayOfStrings(texts []string) *object {
	items := make([]value, len(texts))
	for i, s := range texts {
		items[i] = str(s)
	}
	return newArray(items...)
}

// as returns a value as an object of one class, or nil.
func as(v value, c class) *object {
	requireType(v)
	if o, is := v.(*object); is && o.class == c {
		return o
	}
	return nil
}

func (o *object) isHost() bool { return o.internals != nil && o.host != nil }

// own returns one of the stored properties, or nil.
func (o *object) own(key string) *property {
	if o.index != nil {
		if i, found := o.index[key]; found {
			return &o.properties[i]
		}
		return nil
	}
	for i := range o.properties {
		if o.properties[i].key == key {
			return &o.properties[i]
		}
	}
	return nil
}

// find is own, along the chain of prototypes.
func (o *object) find(key string) *property {
	for ; o != nil; o = o.proto {
		if p := o.own(key); p != nil {
			return p
		}
	}
	return nil
}

func (o *object) root() *object {
	for o.proto != nil {
		o = o.proto
	}
	return o
}

// put defines a property, and returns the object.
func (o *object) put(key string, v value) *object { return o.define(property{key: key, value: v}) }

// hide is put, for a property that is not enumerable.
func (o *object) hide(key string, v value) *object { return o.define(property{key, v, true}) }

func (o *object) define(p property) *object {
	if old := o.own(p.key); old != nil {
		*old = p
		return o
	}
	o.properties = append(o.properties, p)
	const many = 24
	if o.index == nil && len(o.properties) > many {
		o.index = map[string]int{}
	}
	for i := len(o.index); o.index != nil && i < len(o.properties); i++ {
		o.index[o.properties[i].key] = i
	}
	return o
}

// arrayIndex reads a key such as "12".
func arrayIndex(key string) (index int, is bool) {
	if key == "" || !lex.Digit(key[0]) || (key[0] == '0' && key != "0") {
		return 0, false
	}
	n, err := strconv.ParseUint(key, 10, 32)
	return int(n), err == nil && n < 1<<32-1
}

// keys is Object.keys: indexes come first, in order.
func (m *machine) keys(v value) (keys []string) {
	if nullish(v) {
		m.throw("TypeError")
	}
	if kind := typeOf(known(v)); kind == "number" || kind == "boolean" {
		return nil
	}
	o := inspectable(v)
	m.Spend(64 * (len(o.items) + len(o.properties)))
	for i := range o.items {
		keys = append(keys, strconv.Itoa(i))
	}
	for _, p := range o.properties {
		if !p.hidden {
			keys = append(keys, p.key)
		}
	}
	rank := func(key string) int {
		if index, is := arrayIndex(key); is {
			return index
		}
		return 1 << 32
	}
	slices.SortStableFunc(keys, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	return keys
}

// inspectable returns an object all of whose own properties the model has.
func inspectable(v value) *object {
	o, is := known(v).(*object)
	if !is || (o.class != plainClass && o.class != arrayClass) {
		process.Unmodelled("the properties of this", typeOf(v))
	}
	return o
}

func (m *machine) hasOwn(v value, key string) bool {
	o := inspectable(v)
	if index, is := arrayIndex(key); o.class == arrayClass && (is || key == "length") {
		return !is || index < len(o.items)
	}
	return o.own(key) != nil
}

// has is the operator in.
func (m *machine) has(v value, key string) bool {
	if isPrimitive(v) {
		m.throw("TypeError")
	}
	if o := as(v, hostClass); o != nil && o.host.name == environment {
		return m.get(o, key) != nil
	}
	o := inspectable(v)
	return m.hasOwn(o, key) || o.find(key) != nil || m.inherited(o, key) != nil
}

func (m *machine) set(target value, key string, v value) {
	if nullish(target) {
		m.throw("TypeError")
	}
	o, is := target.(*object)
	if !is {
		process.Unmodelled("an assignment to a property of a", typeOf(target))
	}
	if o.isHost() {
		m.setHost(o, key, v)
		return
	}
	for link := o; link != nil; link = link.proto {
		if link.frozen {
			process.Unmodelled("an assignment to a frozen object")
		}
	}
	if found := o.find(key); found != nil {
		if a, is := found.value.(*accessor); is && a.set != nil {
			m.call(a.set, o, v)
			return
		} else if is || (o.class == functionClass && key == "prototype" && o.closure.class != nil) {
			process.Unmodelled("an assignment to", key)
		}
	}
	switch own := o.own(key); {
	case own != nil:
		own.value = v
	case o.class == arrayClass && m.setItem(o, key, v):
	case key == "__proto__", o.class > functionClass,
		o.class == arrayClass && key == "constructor", // with which its methods make new ones
		o.class == functionClass && lex.Listed(key, "name length caller arguments"):
		process.Unmodelled("an assignment to", key)
	default:
		o.put(key, v)
	}
}

// setItem reports whether a key is an index or the length. An array never has holes.
func (m *machine) setItem(array *object, key string, v value) bool {
	index, is := arrayIndex(key)
	if key == "length" {
		index = exactInteger(v)
	} else if !is {
		return false
	}
	switch {
	case index < 0 || index > len(array.items):
		process.Unmodelled("an array with holes")
	case key == "length":
		array.items = array.items[:index]
	case index == len(array.items):
		array.items = append(array.items, v)
	default:
		array.items[index] = v
	}
	return true
}

func (m *machine) remove(target value, key string) {
	o := inspectable(target)
	permanent := false // as is what Object.defineProperty adds
	if own := o.own(key); own != nil {
		_, permanent = own.value.(*accessor)
	}
	if o.class != plainClass || o.frozen || permanent {
		process.Unmodelled("delete on this object")
	}
	m.Spend(64 * len(o.properties))
	o.properties = slices.DeleteFunc(o.properties, func(p property) bool { return p.key == key })
	o.index = nil
}

// privateKey is how a #name is stored. No string can equal it.
func privateKey(name string) string { return "\xff" + name }

func isPrivate(key string) bool { return strings.HasPrefix(key, "\xff") }
