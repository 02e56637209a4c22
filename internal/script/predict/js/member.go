package js

import (
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// objectMembers are those of Object.prototype.
const objectMembers = `constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString
	toString valueOf __proto__ __defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__`

// builtinMembers are the other names that a string, number, array, function, error, regex, set,
// map or promise has in some Node. Any name that is in neither list is surely undefined on these.
const builtinMembers = `add anchor apply arguments at big bind blink bold call caller catch charAt
	charCodeAt clear codePointAt compile concat copyWithin delete difference dotAll endsWith entries
	every exec fill filter finally find findIndex findLast findLastIndex fixed flags flat flatMap
	fontcolor fontsize forEach get getOrInsert getOrInsertComputed global has hasIndices ignoreCase
	includes indexOf intersection isDisjointFrom isSubsetOf isSupersetOf isWellFormed italics join
	keys lastIndexOf length link localeCompare map match matchAll multiline name normalize padEnd
	padStart pop prototype push reduce reduceRight repeat replace replaceAll reverse search set shift
	size slice small some sort source splice split stack startsWith sticky strike sub substr substring
	sup symmetricDifference test then toExponential toFixed toLocaleLowerCase toLocaleUpperCase
	toLowerCase toPrecision toReversed toSorted toSpliced toUpperCase toWellFormed trim trimEnd
	trimLeft trimRight trimStart unicode unicodeSets union unshift values with`

// get reads a property.
func (m *machine) get(v value, key string) value {
	switch v := v.(type) {
	case nil, null:
		m.throw("TypeError")
	case str:
		return m.stringMember(v, key)
	case unknown:
		if v == someString {
			return unknownStringMember(key)
		}
		if v == someStrings && key == "0" {
			return someString
		}
		known(v)
	case builtin:
		if method := functionMethod(key); method != nil {
			return method
		}
		process.Unmodelled(key, "of a built-in function")
	case *object:
		return m.getFrom(v, v, key)
	}
	if key == "toString" {
		return builtin(primitiveToString)
	}
	return absent(key)
}

// getFrom reads a property of an object, for a receiver that may inherit from it.
func (m *machine) getFrom(o *object, receiver value, key string) value {
	if o.class == functionClass && !o.isHost() && o.own(key) == nil {
		// A function has these for itself, whatever its parent class has.
		switch {
		case key == "prototype":
			o.makePrototype()
		case key == "name" && o.closure.name != "":
			return str(o.closure.name)
		case key == "name", key == "length":
			process.Unmodelled("the", key, "of this function")
		}
	}
	found := o.find(key)
	if found == nil {
		return m.inherited(o, key)
	}
	switch v := found.value.(type) {
	case *accessor:
		if v.get == nil {
			return nil
		}
		return m.call(v.get, receiver)
	case alias:
		return m.initialized(*v.slot)
	default:
		return v
	}
}

// inherited returns a member that is built in, or nil if there surely is none.
func (m *machine) inherited(o *object, key string) value {
	root := o.root()
	if root.isHost() {
		if root != o {
			process.Unmodelled(key, "of a subclass of", root.host.name)
		}
		return m.hostMember(o, key)
	}
	if v, found := m.classMember(o, key); found {
		return v
	}
	switch {
	case root.bare:
		return nil
	case key == "hasOwnProperty":
		return objectMethod(key)
	case key == "toString" && root.class != functionClass:
		return builtin(objectToString)
	case root.class == plainClass && !lex.Listed(key, objectMembers):
		return nil
	case o.class == iteratorClass, o.class >= bufferClass:
		process.Unmodelled(key, "of this object")
	}
	return absent(key)
}

// classMember returns what the model has of the members of an object's class.
func (m *machine) classMember(o *object, key string) (v value, found bool) {
	var method builtin
	switch o.class {
	case arrayClass:
		if index, is := arrayIndex(key); is && index < len(o.items) {
			return o.items[index], true
		} else if key == "length" {
			return num(len(o.items)), true
		}
		method = arrayMethod(key)
	case functionClass:
		method = functionMethod(key)
	case regexpClass:
		return regexpMember(o.regexp, key)
	case setClass, mapClass:
		if key == "size" {
			return num(m.size(o)), true
		}
		method = collectionMethod(o.class, key)
	case iteratorClass:
		method = iteratorMethod(key)
	case promiseClass:
		method = promiseMethod(key)
	case bufferClass:
		if key == "length" {
			return num(len(o.text)), true
		}
	case dateClass:
		method = dateMethod(key)
	default:
	}
	return method, method != nil
}

// absent is the value of a name that the model lacks on a built-in kind of value.
func absent(key string) value {
	if lex.Listed(key, builtinMembers) || lex.Listed(key, objectMembers) {
		process.Unmodelled("." + key)
	}
	return nil
}

func primitiveToString(c call) value {
	if len(c.args) > 0 || nullish(c.this) || !isPrimitive(c.this) {
		process.Unmodelled("this toString")
	}
	return c.stringOf(c.this)
}

func objectToString(c call) value {
	o, is := c.this.(*object)
	if !is {
		process.Unmodelled("this toString")
	}
	if len(c.args) > 0 {
		requireUTF8(c.arg(0))
		c.atMost(1)
	}
	return c.primitive(o)
}

// host describes an object of Node's, or a built-in constructor. The model has only some of its
// members, so it gives up on any other name, and on whatever would list them.
type host struct {
	name      string
	methods   func(name string) builtin
	data      func(m *machine, name string) value // nil for a name that it lacks
	others    string                              // functions that surely exist, but are not modelled
	call, new builtin
}

func newHost(h host) *object {
	if h.call != nil || h.new != nil {
		return special(functionClass, internals{host: &h})
	}
	return special(hostClass, internals{host: &h})
}

func (m *machine) hostMember(o *object, key string) value {
	h := o.host
	if h.name == environment {
		return m.variable(key)
	}
	if o == m.globals["process"] && key == "exitCode" {
		return m.exitCode
	}
	if h.methods != nil {
		if method := h.methods(key); method != nil {
			return method
		}
	}
	if h.data != nil {
		if v := h.data(m, key); v != nil {
			o.put(key, v)
			return v
		}
	}
	if !lex.Listed(key, h.others) {
		refuse(h.name + "." + key)
	}
	return unmodelled(h.name + "." + key)
}

func (m *machine) setHost(o *object, key string, v value) {
	switch name := o.host.name + "." + key; {
	case name == "module.exports":
		o.put(key, v)
	case name == "process.exitCode" && v != (null{}): // versions differ on what null becomes
		m.exitCode = v
		m.status()
	case o.host.name == environment && (key == "FORCE_COLOR" || strings.HasPrefix(key, "NODE_")) &&
		key != "NODE_ENV": // Node reads these as it goes
		process.Unmodelled("an assignment to", name)
	case o.host.name == environment && key != "" && lex.Word(key) == key:
		m.setenv.put(key, decoded(exactString(v)))
	default:
		process.Unmodelled("an assignment to", name)
	}
}

func constant(v value) builtin { return func(call) value { return v } }
