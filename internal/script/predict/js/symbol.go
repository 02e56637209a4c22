package js

import (
	"strconv"

	"hookmux/internal/script/predict/process"
)

// symbolName is that of a symbol's host. A symbol can be carried, compared, and used to read
// a property or to define a hidden one. Anything else asks for its type, and so gives up.
const symbolName = "a symbol"

// symbol returns the one that has a key, under which properties are stored too.
func (m *machine) symbol(key string) value {
	key = "\xfe" + key // which no string can equal
	if m.globals[key] == nil {
		made := newHost(host{name: symbolName})
		made.text = key
		m.globals[key] = made
	}
	return m.globals[key]
}

func symbolConstructor() host {
	unique := func(c call) value {
		if !isUndefined(c.arg(0)) {
			exactString(c.arg(0))
		}
		return c.symbol(strconv.Itoa(len(c.globals)))
	}
	shared := func(c call) value { return c.symbol("for " + exactString(c.arg(0))) }
	return host{call: unique, methods: only("for", shared)}
}

func isSymbol(v value) bool {
	o, is := v.(*object)
	return is && o.isHost() && o.host.name == symbolName
}

// keyOf returns the key under which an owner has a property. Its name may be a symbol.
func (m *machine) keyOf(owner, name value) string {
	if !isSymbol(name) {
		key := m.toString(name)
		m.Spend(len(key))
		return key
	}
	if o, is := known(owner).(*object); is && o.isHost() {
		process.Unmodelled("a symbol on", o.host.name)
	}
	return name.(*object).text
}
