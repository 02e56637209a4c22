package js

import (
	"hookmux/internal/script/predict/process"
)

func objectMethod(name string) builtin {
	return only("hasOwnProperty", func(c call) value {
		return boolean(c.hasOwn(c.this, c.string(0)))
	})(name)
}

func objectFunction(name string) builtin {
	switch name {
	case "keys":
		return func(c call) value { return arrayOfStrings(c.keys(c.arg(0))) }
	case "values", "entries":
		return func(c call) value {
			made, next := newArray(), c.enumerate(c.arg(0))
			c.keys(c.arg(0)) // throws on null
			for key, more := next(); more; key, more = next() {
				item := c.get(c.arg(0), exactString(key))
				if name == "entries" {
					item = newArray(key, item)
				}
				made.items = append(made.items, item)
			}
			return made
		}
	case "hasOwn":
		return func(c call) value { return boolean(c.hasOwn(c.arg(0), c.string(1))) }
	case "fromEntries":
		return func(c call) value {
			o := new(object)
			for _, item := range c.collect(c.arg(0)) {
				pair := c.object(item, arrayClass)
				o.put(c.toString(c.get(pair, "0")), c.get(pair, "1"))
			}
			return o
		}
	case "assign":
		return assignProperties
	case "freeze":
		return freeze
	case "create":
		return func(c call) value {
			c.atMost(1)
			if c.arg(0) != (null{}) {
				process.Unmodelled("Object.create with a prototype")
			}
			return &object{bare: true}
		}
	case "defineProperty":
		return defineProperty
	}
	return nil
}

func assignProperties(c call) value {
	target := inspectable(c.arg(0))
	for _, source := range c.from(1) {
		next := c.enumerate(source)
		for key, more := next(); more; key, more = next() {
			c.set(target, exactString(key), c.get(source, exactString(key)))
		}
	}
	return target
}

func freeze(c call) value {
	if o, is := known(c.arg(0)).(*object); is && !o.isHost() {
		o.frozen = true
	} else if !isPrimitive(c.arg(0)) {
		process.Unmodelled("freezing a built-in object")
	}
	return c.arg(0)
}

// defineProperty adds a property that cannot be assigned, as compiled modules do for their exports.
func defineProperty(c call) value {
	o := c.object(c.arg(0), plainClass)
	key := c.keyOf(o, c.arg(1))
	described := c.options(2, "value get enumerable")
	readOnly := &accessor{get: constant(c.get(described, "value"))}
	if described.own("get") != nil {
		readOnly.get = c.object(c.get(described, "get"), functionClass)
	}
	conflicting := described.own("get") != nil && described.own("value") != nil
	hidden := !truthy(c.get(described, "enumerable"))
	if o.frozen || o.own(key) != nil || conflicting || (isSymbol(c.arg(1)) && !hidden) {
		process.Unmodelled("this Object.defineProperty")
	}
	return o.define(property{key, readOnly, hidden})
}
